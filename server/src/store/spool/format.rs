//! The stored format of a spool record: a `Header` and an `Entry`, in postcard.
//!
//! Postcard stores fields by position. Once a version is released its types must not change, and a
//! change needs a new `VERSION` with types of its own.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use snakepit_rules::{Mode, Strength};

use super::{Backlog, RoomBacklog, count_results};
use crate::{
    identity::Tag,
    secret::Hashed,
    store::{
        self,
        rows::{Opponents, Pace, Unranked},
    },
};

pub const VERSION: u8 = 1;
const PHASES: [&str; 4] = ["waiting", "countdown", "running", "stopped"];

/// Every record repeats it, so that a record can be used whatever became of the others.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Header {
    /// The first byte of a record in every version.
    pub version: u8,
    pub database_id: [u8; 32],
    pub is_sqlite: bool,
    /// How many records the whole file has.
    pub records: u64,
}

#[derive(Serialize, Deserialize)]
pub enum Entry {
    Results(Results),
    Room(Room),
    Game(Game),
}

#[derive(Serialize, Deserialize)]
pub struct Results {
    match_id: i64,
    claim: Option<i64>,
    leaderboard: String,
    seats: u8,
    bots: u8,
    bot_strength: Option<String>,
    ended_at: i64,
    race_result_id: Option<i64>,
    recording: Vec<u8>,
    is_partial: bool,
    mode: String,
    options: BTreeMap<String, String>,
    room_code: Option<String>,
    room_is_public: bool,
    outcome: Outcome,
    results: Vec<SeatResult>,
}

#[derive(Serialize, Deserialize)]
struct SeatResult {
    seat: u8,
    player_name: String,
    score: u32,
    length: u32,
    place: u32,
    duration_ms: i64,
    wall_ms: i64,
    /// These two are numbered as in the database.
    pace: i32,
    unranked: i32,
    splits_ms: Vec<i64>,
    key: Option<[u8; 32]>,
    token: Option<[u8; 32]>,
    address: Option<[u8; 6]>,
}

#[derive(Serialize, Deserialize)]
struct Outcome {
    turns: u32,
    duration_ms: i64,
    standings: Vec<Standing>,
}

#[derive(Serialize, Deserialize)]
struct Standing {
    name: String,
    bot: bool,
    score: u32,
    place: u32,
    won: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Room {
    code: String,
    claim: i64,
    is_new: bool,
    is_closed: bool,
    /// The room and its members are JSON, which names its own format.
    state: String,
    members: Vec<([u8; 32], String)>,
    mode: String,
    private: bool,
    phase: String,
    players: u32,
    spectators: u32,
    journal: Option<Journal>,
    results: Vec<Results>,
    recordings: Vec<Recording>,
}

#[derive(Serialize, Deserialize)]
struct Journal {
    match_id: i64,
    turn: u32,
    seal: [u8; 16],
    bytes: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Recording {
    match_id: i64,
    bytes: Vec<u8>,
    outcome: Outcome,
}

#[derive(Serialize, Deserialize)]
pub struct Game {
    match_id: i64,
    claim: i64,
    token: [u8; 32],
    key: Option<[u8; 32]>,
    mode: String,
    leaderboard: Option<String>,
    in_room: bool,
    unranked: i32,
    race_result_id: Option<i64>,
    score: u32,
    duration_ms: i64,
    wall_ms: i64,
    seal: [u8; 16],
    journal: Vec<u8>,
}

/// The entries of a backlog, each with its number of results. Those with results come first, in case
/// the disk has no room for all.
pub fn entries(backlog: Backlog) -> Vec<(Entry, usize)> {
    let Backlog { results, rooms, games } = backlog;
    let mut entries = Vec::new();
    for results in results {
        let count = results.seats.len();
        entries.push((Entry::Results(results.into()), count));
    }
    for room in rooms {
        let count = count_results(&room.results);
        entries.push((Entry::Room(room.into()), count));
    }
    entries.extend(games.into_iter().map(|game| (Entry::Game(game.into()), 0)));
    entries.sort_by_key(|&(_, results)| results == 0);
    entries
}

impl Entry {
    /// Returns `None` if the entry has a value that this release does not know.
    pub fn add_to(self, backlog: &mut Backlog) -> Option<()> {
        match self {
            Self::Results(results) => backlog.results.push(results.into()),
            Self::Room(room) => backlog.rooms.push(room.into_backlog()?),
            Self::Game(game) => backlog.games.push(game.into_checkpoint()?),
        }
        Some(())
    }
}

fn convert_all<T, U: From<T>>(values: Vec<T>) -> Vec<U> {
    values.into_iter().map(U::from).collect()
}

impl From<store::NewResults> for Results {
    fn from(new: store::NewResults) -> Self {
        Self {
            match_id: new.match_id,
            claim: new.claim,
            leaderboard: new.leaderboard,
            seats: new.opponents.seats,
            bots: new.opponents.bots,
            bot_strength: new.opponents.bot_strength.map(|strength| strength.id().into()),
            ended_at: new.ended_at,
            race_result_id: new.race_result_id,
            recording: new.recording,
            is_partial: new.is_partial,
            mode: new.listing.mode,
            options: new.listing.options,
            room_code: new.listing.room_code,
            room_is_public: new.listing.room_is_public,
            outcome: new.listing.outcome.into(),
            results: convert_all(new.seats),
        }
    }
}

impl From<Results> for store::NewResults {
    fn from(stored: Results) -> Self {
        Self {
            match_id: stored.match_id,
            claim: stored.claim,
            leaderboard: stored.leaderboard,
            opponents: Opponents {
                seats: stored.seats,
                bots: stored.bots,
                bot_strength: stored.bot_strength.as_deref().and_then(Strength::find),
            },
            ended_at: stored.ended_at,
            race_result_id: stored.race_result_id,
            recording: stored.recording,
            is_partial: stored.is_partial,
            listing: store::Listing {
                mode: stored.mode,
                options: stored.options,
                room_code: stored.room_code,
                room_is_public: stored.room_is_public,
                outcome: stored.outcome.into(),
            },
            seats: convert_all(stored.results),
        }
    }
}

impl From<store::NewResult> for SeatResult {
    fn from(new: store::NewResult) -> Self {
        Self {
            seat: new.seat,
            player_name: new.player_name,
            score: new.score,
            length: new.length,
            place: new.place,
            duration_ms: new.duration_ms,
            wall_ms: new.wall_ms,
            pace: new.pace.map_or(0, |pace| pace as i32),
            unranked: Unranked::to_column(new.unranked),
            splits_ms: new.splits_ms,
            key: new.key.map(|key| key.0),
            token: new.token.map(|token| token.0),
            address: new.address.map(|address| address.0),
        }
    }
}

impl From<SeatResult> for store::NewResult {
    fn from(stored: SeatResult) -> Self {
        Self {
            seat: stored.seat,
            player_name: stored.player_name,
            score: stored.score,
            length: stored.length,
            place: stored.place,
            duration_ms: stored.duration_ms,
            wall_ms: stored.wall_ms,
            pace: Pace::from_column(stored.pace),
            unranked: Unranked::from_column(stored.unranked),
            splits_ms: stored.splits_ms,
            key: stored.key.map(Hashed),
            token: stored.token.map(Hashed),
            address: stored.address.map(Tag),
        }
    }
}

impl From<store::Outcome> for Outcome {
    fn from(store::Outcome { turns, duration_ms, standings }: store::Outcome) -> Self {
        let standings = standings.into_iter().map(|standing| {
            let store::matches::Standing { name, bot, score, place, won } = standing;
            Standing { name, bot, score, place, won }
        });
        Self { turns, duration_ms, standings: standings.collect() }
    }
}

impl From<Outcome> for store::Outcome {
    fn from(Outcome { turns, duration_ms, standings }: Outcome) -> Self {
        let standings = standings.into_iter().map(|standing| {
            let Standing { name, bot, score, place, won } = standing;
            store::matches::Standing { name, bot, score, place, won }
        });
        Self { turns, duration_ms, standings: standings.collect() }
    }
}

impl From<RoomBacklog> for Room {
    fn from(room: RoomBacklog) -> Self {
        let recordings = room.recordings.into_iter().map(|(match_id, whole)| Recording {
            match_id,
            bytes: whole.bytes,
            outcome: whole.outcome.into(),
        });
        Self {
            code: room.code,
            claim: room.claim,
            is_new: room.is_new,
            is_closed: room.is_closed,
            state: room.state.json,
            members: room.members.into_iter().map(|(token, state)| (token.0, state)).collect(),
            mode: room.state.mode.into(),
            private: room.state.private,
            phase: room.state.phase.into(),
            players: room.state.players,
            spectators: room.state.spectators,
            journal: room.journal.map(|store::Journal { match_id, turn, seal, chunk, .. }| {
                Journal { match_id, turn, seal, bytes: chunk }
            }),
            results: convert_all(room.results),
            recordings: recordings.collect(),
        }
    }
}

impl Room {
    fn into_backlog(self) -> Option<RoomBacklog> {
        let recordings =
            self.recordings.into_iter().map(|Recording { match_id, bytes, outcome }| {
                (match_id, store::WholeRecording { bytes, outcome: outcome.into() })
            });
        let members = self.members.into_iter().map(|(token, state)| (Hashed(token), state));
        Some(RoomBacklog {
            code: self.code,
            claim: self.claim,
            is_new: self.is_new,
            is_closed: self.is_closed,
            state: store::RoomState {
                json: self.state,
                mode: Mode::find(&self.mode).ok()?.id,
                private: self.private,
                phase: PHASES.into_iter().find(|&phase| phase == self.phase)?,
                players: self.players,
                spectators: self.spectators,
            },
            members: members.collect(),
            journal: self.journal.map(|Journal { match_id, turn, seal, bytes }| store::Journal {
                match_id,
                turn,
                seal,
                start: 0,
                chunk: bytes,
            }),
            results: convert_all(self.results),
            recordings: recordings.collect(),
        })
    }
}

impl From<store::Checkpoint> for Game {
    fn from(store::Checkpoint { match_id, claim, progress, .. }: store::Checkpoint) -> Self {
        Self {
            match_id,
            claim,
            token: progress.token.0,
            key: progress.key.map(|key| key.0),
            mode: progress.mode.into(),
            leaderboard: progress.leaderboard,
            in_room: progress.in_room,
            unranked: Unranked::to_column(progress.unranked),
            race_result_id: progress.race_result_id,
            score: progress.score,
            duration_ms: progress.duration_ms,
            wall_ms: progress.wall_ms,
            seal: progress.seal,
            journal: progress.chunk,
        }
    }
}

impl Game {
    fn into_checkpoint(self) -> Option<store::Checkpoint> {
        let progress = store::Progress {
            token: Hashed(self.token),
            key: self.key.map(Hashed),
            mode: Mode::find(&self.mode).ok()?.id,
            leaderboard: self.leaderboard,
            in_room: self.in_room,
            unranked: Unranked::from_column(self.unranked),
            race_result_id: self.race_result_id,
            score: self.score,
            duration_ms: self.duration_ms,
            wall_ms: self.wall_ms,
            seal: self.seal,
            start: 0,
            chunk: self.journal,
        };
        let Self { match_id, claim, .. } = self;
        Some(store::Checkpoint { match_id, claim, owner: None, changes_hands: true, progress })
    }
}
