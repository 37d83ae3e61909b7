//! Classic's medals, and the feats that its badges ask for.

use std::time::Duration;

use super::{ClassicOptions, field::Size, speed};
use crate::{Feat, Medals, badges::Feats};

/// The scores for the medals with the default options.
const PLAIN_SCORES: [u32; 3] = [600, 2500, 6000];
const FRESH_POINTS: u32 = 80;
const TURNS_BEYOND_EDGE: u32 = 3;

/// Scales the plain game's scores by a percentage for each option that makes points easier or
/// harder to get.
pub fn medals(options: ClassicOptions, interval: Duration) -> Medals {
    let ClassicOptions { size, wraps, obstacles, tasks, feast, rising } = options;
    let percent_if = |applies, percent| if applies { percent } else { 100 };
    let percentages = [
        match interval.as_millis() as u64 {
            _ if rising => 90,
            speed::SLOW => 130,
            speed::FAST => 70,
            _ => 100,
        },
        match size {
            Size::Small => 55,
            Size::Normal => 100,
            Size::Large => 110,
        },
        percent_if(wraps, 120),
        percent_if(obstacles, 75),
        percent_if(tasks, 130),
        percent_if(feast, 90),
    ];
    let scale = |score| percentages.iter().fold(score, |score, percent| score * percent / 100);
    Medals::Scores(PLAIN_SCORES.map(|score| scale(score).next_multiple_of(50)))
}

/// Follows the streaks from which Classic's feats come.
#[derive(Clone, Default)]
pub struct Streaks {
    pub feats: Feats,
    fresh_fruit: u32,
    /// The turn on which the head last crossed an edge.
    pub crossed_edge: Option<u32>,
}

impl Streaks {
    pub fn note_fruit(&mut self, points: u32, turn: u32) {
        self.fresh_fruit = if points >= FRESH_POINTS { self.fresh_fruit + 1 } else { 0 };
        self.feats.raise(Feat::FreshFruitInARow, self.fresh_fruit);
        if self.crossed_edge.is_some_and(|crossed| turn - crossed < TURNS_BEYOND_EDGE) {
            self.feats.raise(Feat::PointsBeyondEdge, points);
        }
    }
}
