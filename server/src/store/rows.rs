//! Values that several tables hold, and how they are stored in columns.

use std::time::{Duration, SystemTime};

pub(super) use crate::results::{Opponents, Pace, Unranked};

/// The value of the `unranked` column once the player has a better result in the same daily game.
pub(super) const OUTDONE: i32 = 11;

impl Unranked {
    /// Returns the value of the `unranked` column, which is 0 for a ranked result.
    pub(super) fn to_column(reason: Option<Self>) -> i32 {
        reason.map_or(0, |reason| reason as i32)
    }

    pub(super) fn from_column(number: i32) -> Option<Self> {
        use Unranked::*;
        let all = [
            NoPoints,
            ChosenSeed,
            LoadedSave,
            Bot,
            Race,
            Practice,
            OwnMap,
            EarlierDay,
            Lockstep,
            DayClosed,
            TooFast,
            TooSlow,
            AfterRemoval,
        ];
        all.into_iter().find(|&reason| reason as i32 == number)
    }
}

impl Pace {
    pub(super) fn from_column(number: i32) -> Option<Self> {
        [Self::Fast, Self::Slow].into_iter().find(|&pace| pace as i32 == number)
    }
}

/// The rank that a result had when it was stored, which is what its player is told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placing {
    pub id: i64,
    /// The rank from 1 to 10, or 0 outside the top 10.
    pub rank: u32,
    pub personal_best: bool,
    /// True if the player already had a better result in this daily game, which stays their entry.
    pub outdone: bool,
}

impl Placing {
    /// Reads a placing from a result's columns. A result that was only outdone later keeps the
    /// placing that its player was told.
    pub(super) fn told(id: i64, rank: u32, personal_best: bool, unranked: i32) -> Self {
        Self {
            id,
            rank,
            personal_best,
            outdone: unranked == OUTDONE && rank == 0 && !personal_best,
        }
    }
}

/// What a profile shows of a save or an unfinished game.
#[derive(Debug)]
pub struct KeptGame {
    pub match_id: i64,
    pub mode: String,
    pub score: u32,
    pub duration_ms: i64,
    pub kept_at: i64,
}

impl From<(i64, String, u32, i64, i64)> for KeptGame {
    fn from((match_id, mode, score, duration_ms, kept_at): (i64, String, u32, i64, i64)) -> Self {
        Self { match_id, mode, score, duration_ms, kept_at }
    }
}

pub fn millis(duration: Duration) -> i64 {
    duration.as_millis().try_into().unwrap_or(i64::MAX)
}

/// Returns the time in milliseconds since 1970.
pub fn now() -> i64 {
    millis(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default())
}
