//! What a match leaves behind: a result for each seat, a recording, and its entry in the list of
//! matches. Rooms and the ladder make these values, and the store turns them into rows.

use std::{collections::BTreeMap, time::Duration};

use serde::{Deserialize, Serialize};
use snakepit_rules::{Award, Game, Participant, Seat, Strength};
use strum::{FromRepr, IntoStaticStr};

use crate::{identity::Tag, secret::Hashed};

/// The results of those seats of a match that finished at the same moment.
#[derive(Serialize, Deserialize)]
pub struct MatchResults {
    pub match_id: i64,
    pub leaderboard: String,
    pub opponents: Opponents,
    /// When the seats finished, as a Unix time in milliseconds.
    pub ended_at: i64,
    /// The result whose ghost this match raced against.
    pub race_result_id: Option<i64>,
    pub recording: Vec<u8>,
    /// True if the match goes on for other seats, so that the recording stops before its end.
    pub is_partial: bool,
    pub listing: Listing,
    pub seats: Vec<SeatResult>,
}

/// How one player's game ended.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SeatResult {
    pub seat: Seat,
    /// The name as it was typed, without the number that tells look-alike names apart.
    pub name: String,
    pub key: Option<Hashed>,
    pub address: Option<Tag>,
    /// The player's token, with which they can ask for the result again. It is set only for games
    /// on the client's clock.
    pub token: Option<Hashed>,
    pub score: u32,
    pub length: u32,
    /// The place in a contest, counted from 1. It is 0 in other games.
    pub place: u32,
    /// True if the player achieved enough to be congratulated, as `Match::has_gained` decides.
    pub has_gained: bool,
    /// The game time: how long the turns take at the game's intended speed.
    pub duration: Duration,
    /// How long the game really took, without pauses.
    pub wall: Duration,
    pub pace: Option<Pace>,
    /// How long each cleared stage took.
    pub splits: Vec<Duration>,
    pub unranked: Option<Unranked>,
    /// What the game has earned. It is kept only if the result is ranked.
    pub awards: Vec<Award>,
}

/// The complete recording of a match that continued after its last player got a result, for example
/// because only built-in bots were left.
#[derive(Serialize, Deserialize)]
pub struct WholeRecording {
    pub match_id: i64,
    pub bytes: Vec<u8>,
    pub outcome: Outcome,
}

/// Why a result does not enter its leaderboard. The database stores these numbers, and
/// `scores export` prints these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromRepr, IntoStaticStr)]
#[repr(i32)]
#[strum(serialize_all = "snake_case")]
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
    NotCleared = 43,
    /// A result with this reason is never stored.
    Unrecorded = 44,
}

/// Marks a game that was played much faster or slower than its clock. The database stores these
/// numbers, and `scores export` prints these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromRepr, IntoStaticStr)]
#[repr(i32)]
#[strum(serialize_all = "snake_case")]
pub enum Pace {
    Fast = 1,
    Slow = 2,
}

impl From<Pace> for Unranked {
    fn from(pace: Pace) -> Self {
        match pace {
            Pace::Fast => Self::TooFast,
            Pace::Slow => Self::TooSlow,
        }
    }
}

/// Whom a result was played against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opponents {
    /// The number of seats in the match, including the player's own.
    pub seats: u8,
    /// How many of those seats were played by built-in bots.
    pub bots: u8,
    pub bot_strength: Option<Strength>,
}

/// A match as the list of matches shows it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub mode: String,
    pub options: BTreeMap<String, String>,
    /// The code of the match's room, or `None` for a solo game.
    pub room_code: Option<String>,
    pub room_is_public: bool,
    pub outcome: Outcome,
}

/// The length of a match so far, and the score and place of every seat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub turns: u32,
    pub duration: Duration,
    /// The standing of each seat, in seat order.
    pub standings: Vec<Standing>,
}

/// One seat's line in a match's final table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub name: String,
    pub bot: bool,
    pub score: u32,
    /// The place, counted from 1, or 0 if the seat has no place yet.
    pub place: u32,
    pub won: bool,
}

impl Outcome {
    /// Reads the outcome from a game whose turns last `interval`.
    pub fn of(game: &dyn Game, roster: &[Participant], interval: Duration) -> Self {
        let standings = roster.iter().zip(0..=Seat::MAX).map(|(participant, seat)| {
            let player = game.player(seat);
            Standing {
                name: participant.name.clone(),
                bot: participant.bot,
                score: player.score,
                place: player.place,
                won: player.fate.is_some_and(|fate| fate.won),
            }
        });
        let duration = game.time_at(game.turn(), interval);
        Self { turns: game.turn(), duration, standings: standings.collect() }
    }
}
