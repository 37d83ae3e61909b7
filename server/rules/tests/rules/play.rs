//! Ways to play a match, for the other modules.

use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};
use snakepit_rules::{Bot, Match, Mode, Participant, Recording, Setup, Strength};

/// The same cases on every run.
pub fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn setup(mode: &str, seed: u64, options: &[(&str, &str)]) -> Setup {
    let mut setup = Setup { seed, ..Setup::new(Mode::find(mode).unwrap()) };
    setup.options.extend(options.iter().map(|&(id, choice)| (id.into(), choice.into())));
    setup
}

pub fn roster(seats: u8) -> Vec<Participant> {
    (0..seats).map(|seat| Participant { name: format!("Player_{seat}"), bot: true }).collect()
}

pub fn parse(bytes: Vec<u8>) -> Arc<Recording> {
    Arc::new(Recording::parse(bytes).unwrap())
}

/// A match with a built-in player on each seat.
pub struct Table {
    pub played: Match,
    pub bots: Vec<Box<dyn Bot>>,
}

impl Table {
    pub fn new(setup: &Setup) -> Self {
        let played = Match::start(setup, &roster(setup.seats)).unwrap();
        let bot = |seat| (played.mode().bot)(Strength::Medium, setup.seed ^ u64::from(seat));
        Self { bots: (0..setup.seats).map(bot).collect(), played }
    }

    /// Plays up to a turn, or to the end.
    pub fn play_to(&mut self, turn: u32) -> &mut Match {
        while !self.played.game().is_over() && self.played.game().turn() < turn {
            let scene = self.played.game().scene();
            assert!(self.played.step(|seat| self.bots[usize::from(seat)].choose(&scene, seat)));
        }
        &mut self.played
    }
}
