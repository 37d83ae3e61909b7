//! The values that several tables hold.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use snakepit_rules::Strength;

/// Why a result does not count. The numbers are stored, with 0 for one that counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unranked {
    NoPoints = 2,
    ChosenSeed = 3,
    LoadedSave = 4,
    Bot = 5,
    Race = 6,
    Practice = 8,
    OwnMap = 9,
    EarlierDay = 10,
    Lockstep = 12,
    DayClosed = 13,
    TooFast = 40,
    TooSlow = 41,
    AfterRemoval = 42,
}

/// Stands in that column once the player has a better result in a daily game.
pub(super) const OUTDONE: i32 = 11;

impl Unranked {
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

/// Marks a game that ran far off its clock. The numbers are stored, with 0 for no mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Fast = 1,
    Slow = 2,
}

impl Pace {
    pub(super) fn from_column(number: i32) -> Option<Self> {
        [Self::Fast, Self::Slow].into_iter().find(|&pace| pace as i32 == number)
    }
}

impl From<Pace> for Unranked {
    fn from(pace: Pace) -> Self {
        match pace {
            Pace::Fast => Self::TooFast,
            Pace::Slow => Self::TooSlow,
        }
    }
}

/// Where a stored result stood when it came in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing {
    pub id: i64,
    /// From 1 to 10, or 0.
    pub rank: u32,
    pub personal_best: bool,
    /// The player had a better result in this daily game, so this one has no row.
    pub outdone: bool,
}

impl Placing {
    /// From a row's columns. One that was outdone only later keeps what its player was told.
    pub(super) fn told(id: i64, rank: u32, personal_best: bool, unranked: i32) -> Self {
        Self {
            id,
            rank,
            personal_best,
            outdone: unranked == OUTDONE && rank == 0 && !personal_best,
        }
    }
}

/// Whom a result was played against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opponents {
    /// The player's own is one of them.
    pub seats: u8,
    /// How many of the seats built-in bots had.
    pub bots: u8,
    pub bot_strength: Option<Strength>,
}

/// A save or an unfinished game.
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

/// Milliseconds since 1970.
pub fn now() -> i64 {
    millis(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default())
}
