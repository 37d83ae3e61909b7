//! The medals of Bomber's single maps, and the feat that both ways to play it share.

use super::{
    game::{BOX_POINTS, ENEMY_POINTS, PAR_SECONDS, POINTS_PER_SECOND, WIN_POINTS},
    settings::MapSettings,
};
use crate::{Feat, Medals, badges::Feats, flame::Flame};

/// Gold allows this many seconds for each enemy, and one second for each box.
const SECONDS_PER_ENEMY: u32 = 10;

/// Bronze takes about half of the enemies, silver an escape, and gold a quick escape.
pub fn medals(&MapSettings { enemies, boxes, .. }: &MapSettings) -> Medals {
    let escape = enemies * ENEMY_POINTS + WIN_POINTS;
    let seconds_left = PAR_SECONDS.saturating_sub(enemies * SECONDS_PER_ENEMY + boxes);
    let gold = escape + boxes * BOX_POINTS / 2 + seconds_left * POINTS_PER_SECOND;
    Medals::Scores([enemies.div_ceil(2) * ENEMY_POINTS, escape, gold / 50 * 50])
}

/// The bomb that has destroyed each enemy so far.
#[derive(Clone, Debug, Default)]
pub struct Victims(Vec<u32>);

impl Victims {
    /// Notes that a flame has destroyed an enemy. `feats` is indexed by seat.
    pub fn note(&mut self, flame: Flame, feats: &mut [Feats]) {
        self.0.push(flame.bomb);
        let count = self.0.iter().filter(|&&bomb| bomb == flame.bomb).count();
        feats[usize::from(flame.owner)].raise(Feat::EnemiesWithOneBomb, count as u32);
    }
}
