//! The stars of the stages, the medals of the courses, and the feats that the badges ask for.

use std::{collections::VecDeque, time::Duration};

use super::{Mission, built_in, clearing_points, map::Map};
use crate::{
    Feat, Medals, StageGoals,
    Star::{self, FewTurns, Length, NoSpareGate, NoSparePoison},
    badges::Feats,
    checksum::Checksum,
    open_option::without_title,
};

/// The par time in seconds and the third star of each built-in stage, as in [`built_in::MAPS`].
const BUILT_IN: [&[(u32, Star)]; 5] = [
    &[(25, FewTurns(18)), (30, Length(10)), (35, NoSparePoison), (55, FewTurns(52))],
    &[
        (10, FewTurns(7)),
        (15, Length(10)),
        (25, FewTurns(23)),
        (30, Length(12)),
        (40, NoSpareGate),
        (45, FewTurns(45)),
    ],
    &[
        (25, FewTurns(18)),
        (30, NoSparePoison),
        (30, FewTurns(28)),
        (45, Length(13)),
        (65, NoSparePoison),
        (55, FewTurns(30)),
    ],
    &[
        (20, FewTurns(14)),
        (30, NoSpareGate),
        (30, Length(12)),
        (35, Length(13)),
        (55, FewTurns(42)),
        (50, NoSpareGate),
    ],
    &[
        (25, FewTurns(24)),
        (30, FewTurns(21)),
        (40, FewTurns(38)),
        (40, Length(14)),
        (50, NoSparePoison),
        (70, FewTurns(70)),
    ],
];
/// The par time that the medals assume for a stage that is not built in.
const USUAL_PAR: u32 = 60;
/// Bronze and silver allow this many times the par time.
const LEISURELY: u32 = 3;

/// Returns an id that is the same for all maps that play the same. `position` is the map's index in
/// its course, which matters only if it selects the default mission.
pub fn stage_id(map: &str, position: usize) -> String {
    let map = without_title(map);
    let mission = (!map.starts_with("mission:")).then(|| format!("{}\n", Mission::at(position)));
    let text = mission.iter().flat_map(|line| line.bytes()).chain(map.bytes());
    format!("{:016x}", Checksum::default().add_all(text).finish())
}

/// Returns a map's stars. A map that is not built in has no par time, and so only the first star.
pub fn of_map(map: &str, position: usize) -> StageGoals {
    let id = stage_id(map, position);
    let mut courses = built_in::MAPS.iter().zip(BUILT_IN);
    match courses.find(|(maps, _)| maps.get(position) == Some(&map)) {
        Some((_, goals)) => StageGoals::new(id, goals[position]),
        None => StageGoals { id, stars: vec![Star::Cleared] },
    }
}

fn par(map: &Map) -> Option<u32> {
    map.goals.stars.iter().find_map(|star| match star {
        Star::Within(seconds) => Some(*seconds),
        _ => None,
    })
}

pub fn is_built_in(map: &Map) -> bool {
    par(map).is_some()
}

/// Bronze takes the first stage, silver the whole course, and gold the whole course at par.
pub fn medals(course: &[Map], interval: Duration) -> Medals {
    let score = |maps: &[Map], slowness: u32| {
        let points = maps.iter().map(|map| {
            let time = Duration::from_secs((slowness * par(map).unwrap_or(USUAL_PAR)).into());
            map.mission.points() + clearing_points(time.div_duration_f32(interval) as u32)
        });
        points.fold(0, u32::saturating_add) / 50 * 50
    };
    let first = course.get(..1).unwrap_or_default();
    Medals::Scores([score(first, LEISURELY + 1), score(course, LEISURELY), score(course, 1)])
}

/// Measures a feat that is the most actions within a number of turns.
#[derive(Clone)]
pub struct Burst {
    feat: Feat,
    span: u32,
    turns: VecDeque<u32>,
}

impl Burst {
    pub const GATES: Self = Self::new(Feat::GatesInTwentyTurns, 20);
    pub const ITEMS: Self = Self::new(Feat::ItemsInFiveTurns, 5);

    const fn new(feat: Feat, span: u32) -> Self {
        Self { feat, span, turns: VecDeque::new() }
    }

    pub fn note(&mut self, turn: u32, feats: &mut Feats) {
        self.turns.retain(|earlier| turn - earlier < self.span);
        self.turns.push_back(turn);
        feats.raise(self.feat, self.turns.len() as u32);
    }
}
