//! The statistics of entrants. Tournament journals store a `Finish` as JSON, and the ladder
//! stores a `Conduct`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use snakepit_battlesnake::{Fault, FaultKind};

use super::answer_times::AnswerTimes;

/// A bot's response times and faults.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conduct {
    pub times: AnswerTimes,
    /// For each kind of fault, the count and the description of the first occurrence.
    pub faults: BTreeMap<FaultKind, (u64, String)>,
}

impl Conduct {
    pub(super) fn add(&mut self, micros: u32, fault: Option<&Fault>) {
        // A refused connection fails at once, and must not count as a fast answer.
        if fault.is_none_or(|fault| fault.kind != FaultKind::Connection) {
            self.times.add(micros);
        }
        if let Some(Fault { kind, detail }) = fault {
            self.faults.entry(*kind).or_insert_with(|| (0, detail.clone())).0 += 1;
        }
    }

    fn merge(&mut self, other: &Self) {
        self.times.merge(&other.times);
        for (kind, (count, detail)) in &other.faults {
            self.faults.entry(*kind).or_insert_with(|| (0, detail.clone())).0 += count;
        }
    }

    pub fn timeouts(&self) -> u64 {
        self.faults.get(&FaultKind::Timeout).map_or(0, |&(count, _)| count)
    }

    /// Returns the number of faults other than timeouts.
    pub fn errors(&self) -> u64 {
        self.faults.values().map(|(count, _)| count).sum::<u64>() - self.timeouts()
    }
}

/// How one seat's game went.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Finish {
    pub place: u32,
    pub won: bool,
    pub turns: u32,
    pub conduct: Conduct,
}

/// The totals of an entrant's games.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    pub games: u64,
    pub wins: u64,
    /// The number of games in which the entrant shared first place without winning.
    pub draws: u64,
    pub turns: u64,
    pub conduct: Conduct,
}

impl Totals {
    /// Adds the entrant's `finish`. `game` has the finishes of all seats.
    pub fn add<'a>(&mut self, finish: &Finish, game: impl IntoIterator<Item = &'a Finish>) {
        let firsts = game.into_iter().filter(|other| other.place == 1).count();
        self.games += 1;
        self.wins += u64::from(finish.won);
        self.draws += u64::from(finish.place == 1 && !finish.won && firsts > 1);
        self.turns += u64::from(finish.turns);
        self.conduct.merge(&finish.conduct);
    }
}
