//! What power-ups do.

use std::iter::repeat_n;

use crate::{EntityKind, Powers};

pub const FIRST: Powers = Powers { bombs: 1, reach: 2, speed: 0, kick: false };
const MOST: Powers = Powers { bombs: 8, reach: 8, speed: 3, kick: true };
/// In hundredths of a cell a tick.
const FIRST_PACE: i32 = 13;
const PACE_A_STEP: i32 = 2;

/// The powers after a power-up. Anything else leaves them as they are.
pub fn with(mut powers: Powers, kind: EntityKind) -> Powers {
    match kind {
        EntityKind::ExtraBomb => powers.bombs = MOST.bombs.min(powers.bombs + 1),
        EntityKind::ExtraReach => powers.reach = MOST.reach.min(powers.reach + 1),
        EntityKind::ExtraSpeed => powers.speed = MOST.speed.min(powers.speed + 1),
        EntityKind::Kick => powers.kick = true,
        _ => {}
    }
    powers
}

/// The power-ups that make up these powers.
pub fn collected(powers: Powers) -> impl Iterator<Item = EntityKind> {
    let counts = [
        (EntityKind::ExtraBomb, powers.bombs - FIRST.bombs),
        (EntityKind::ExtraReach, powers.reach - FIRST.reach),
        (EntityKind::ExtraSpeed, powers.speed),
        (EntityKind::Kick, powers.kick.into()),
    ];
    counts.into_iter().flat_map(|(kind, count)| repeat_n(kind, count.into()))
}

/// How far a fighter walks in a tick, in hundredths of a cell.
pub fn pace(powers: Powers) -> i32 {
    FIRST_PACE + PACE_A_STEP * i32::from(powers.speed)
}
