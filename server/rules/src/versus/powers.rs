//! The effects of the power-ups in Versus.

use std::iter::repeat_n;

use crate::{EntityKind, Powers};

pub const FIRST: Powers = Powers { bombs: 1, reach: 2, speed: 0, kick: false };
const MOST: Powers = Powers { bombs: 8, reach: 8, speed: 3, kick: true };
/// A fighter's initial speed, and the gain from each speed power-up, in hundredths of a cell per
/// tick.
const FIRST_PACE: i32 = 13;
const PACE_PER_POWER_UP: i32 = 2;

/// Returns the powers after collecting an entity. An entity that is not a power-up changes nothing.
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

/// Returns the power-ups that a fighter must have collected to have these powers.
pub fn collected(powers: Powers) -> impl Iterator<Item = EntityKind> {
    let counts = [
        (EntityKind::ExtraBomb, powers.bombs - FIRST.bombs),
        (EntityKind::ExtraReach, powers.reach - FIRST.reach),
        (EntityKind::ExtraSpeed, powers.speed),
        (EntityKind::Kick, powers.kick.into()),
    ];
    counts.into_iter().flat_map(|(kind, count)| repeat_n(kind, count.into()))
}

/// Returns how far a fighter walks in a tick, in hundredths of a cell.
pub fn pace(powers: Powers) -> i32 {
    FIRST_PACE + PACE_PER_POWER_UP * i32::from(powers.speed)
}

/// Returns how many different kinds of power-up a fighter has collected.
pub fn kinds_collected(Powers { bombs, reach, speed, kick }: Powers) -> u32 {
    [bombs > FIRST.bombs, reach > FIRST.reach, speed > 0, kick].map(u32::from).iter().sum()
}
