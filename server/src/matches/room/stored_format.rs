//! The JSON in which a checkpoint holds a room and its members. This is a released format.
//!
//! The names of these fields and variants must not change, and a new field needs
//! `#[serde(default)]`. A change that earlier releases would misread needs a new `FORMAT`. Each type
//! marked `remote` defines the JSON for one of the room's own types, so those types need no serde
//! attributes.

use std::{collections::BTreeSet, time::Duration};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};
use snakepit_rules::{Mode, Participant, Strength};

use super::{
    command::{MemberId, Time},
    evening::{Evening, Standing},
    purse::BetOutcome,
    settings::{RoomSettings, Times},
    state::Phase,
};
use crate::{
    config::RoomConfig,
    identity::{Identity, Tag},
    results::{Opponents, Unranked},
    rulebook::Options,
    secret::Hashed,
};

pub const FORMAT: u32 = 1;

/// The only field that every version of the format has.
#[derive(Deserialize)]
pub struct FormatOnly {
    pub format: u32,
}

#[derive(Serialize, Deserialize)]
pub struct StateJson {
    pub format: u32,
    /// The room's time at the checkpoint. A restored room's clock continues from this value.
    pub now: Time,
    pub room: RoomJson,
    #[serde(rename = "match")]
    pub stored_match: Option<MatchJson>,
}

#[derive(Serialize, Deserialize)]
pub struct RoomJson {
    #[serde(with = "SettingsJson")]
    pub settings: RoomSettings,
    pub next_member: MemberId,
    pub host: MemberId,
    pub expelled: Vec<ExpelledJson>,
    pub waiting_seats: Vec<Participant>,
    #[serde(with = "PhaseJson")]
    pub phase: Phase,
    pub called_off: bool,
    pub reopens_at: Option<Time>,
    pub match_number: u32,
    pub paused: bool,
    pub revision: u64,
    #[serde(default)]
    pub evening: EveningJson,
}

#[derive(Default, Serialize, Deserialize)]
pub struct EveningJson {
    standings: Vec<StandingJson>,
    goal: u32,
    matches: u32,
}

#[derive(Serialize, Deserialize)]
struct StandingJson(#[serde(with = "StandingFields")] Standing);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Standing")]
struct StandingFields {
    member: Option<MemberId>,
    name: String,
    key: Option<Hashed>,
    bot: bool,
    seat: Option<u8>,
    points: u32,
    gained: u32,
}

impl From<Evening> for EveningJson {
    fn from(Evening { standings, goal, matches }: Evening) -> Self {
        Self { standings: standings.into_iter().map(StandingJson).collect(), goal, matches }
    }
}

impl From<EveningJson> for Evening {
    fn from(EveningJson { standings, goal, matches }: EveningJson) -> Self {
        Self { standings: standings.into_iter().map(|json| json.0).collect(), goal, matches }
    }
}

/// The facts about a match that are not in its recording.
#[derive(Serialize, Deserialize)]
pub struct MatchJson {
    pub id: i64,
    pub roster: Vec<Participant>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub colours: Vec<u8>,
    pub members: Vec<MemberId>,
    pub opponents: Opponents,
    pub unranked: Option<Unranked>,
    pub turn_limit: u32,
    /// How long the match had really taken when this was written.
    pub wall: Duration,
    /// How long the match had lasted in game time when this was written. The recording may have
    /// later turns.
    pub played: Duration,
    pub recording_is_partial: bool,
    pub bets_are_open: bool,
}

#[derive(Serialize, Deserialize)]
pub struct MemberJson {
    pub id: MemberId,
    pub identity: Identity,
    pub numbered_name: Option<String>,
    pub address: Option<Tag>,
    pub token: Hashed,
    pub spectator: bool,
    pub seat: Option<u8>,
    pub has_result: bool,
    pub away_since: Option<Time>,
    pub has_attended: bool,
    pub is_ready: bool,
    pub purse: PurseJson,
    #[serde(default)]
    pub is_away: bool,
    #[serde(default)]
    pub last_match: u32,
    #[serde(default)]
    pub times_benched: u32,
    #[serde(default)]
    pub colour: Option<u8>,
}

#[derive(Serialize, Deserialize)]
pub struct PurseJson {
    pub balance: u32,
    pub bet: Option<BetJson>,
}

#[derive(Serialize, Deserialize)]
pub struct BetJson {
    pub seat: u32,
    pub stake: u32,
    pub outcome: Option<BetOutcomeJson>,
    pub payout: u32,
}

#[derive(Serialize, Deserialize)]
pub struct BetOutcomeJson(#[serde(with = "BetOutcomeNames")] pub BetOutcome);

#[derive(Serialize, Deserialize)]
#[serde(remote = "BetOutcome")]
enum BetOutcomeNames {
    Won,
    Lost,
    Refunded,
}

#[derive(Serialize, Deserialize)]
pub struct ExpelledJson {
    pub id: MemberId,
    pub identity: Identity,
    pub address: Option<Tag>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub token: Option<Hashed>,
    pub reason: ExpulsionJson,
}

#[derive(Serialize, Deserialize)]
pub enum ExpulsionJson {
    Removed,
    Banned { until: String, reason: String },
    BannedForGood { reason: String },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Phase")]
enum PhaseJson {
    Waiting { opened: Time, gathered: Option<Time> },
    Countdown { until: Time },
    Running { next_tick: Option<Time> },
    Stopped,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "RoomSettings")]
struct SettingsJson {
    #[serde(serialize_with = "write_mode", deserialize_with = "read_mode")]
    mode: StaticMode,
    options: Options,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    undecided: BTreeSet<String>,
    interval: Duration,
    wanted_players: u8,
    max_players: u8,
    max_spectators: u32,
    seats_per_address: u32,
    private: bool,
    #[serde(default)]
    party_size: Option<u8>,
    #[serde(default)]
    is_listed_party: bool,
    locked: bool,
    held: bool,
    lockstep: Option<Duration>,
    alone: bool,
    bots: Option<u8>,
    bot_strength: Strength,
    seed: Option<u64>,
    #[serde(with = "TimesJson")]
    times: Times,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Times")]
struct TimesJson {
    wait: Duration,
    gather: Duration,
    countdown: Duration,
    betting: Duration,
    seat_hold: Duration,
    results: Duration,
    idle: Duration,
    #[serde(default = "default_away")]
    away: Duration,
    #[serde(default = "default_pause")]
    pause: Duration,
}

fn default_away() -> Duration {
    RoomConfig::default().away_seconds.0
}

fn default_pause() -> Duration {
    RoomConfig::default().pause_seconds.0
}

/// Without this alias, serde would try to borrow the mode from its input.
type StaticMode = &'static Mode;

fn write_mode<S: Serializer>(mode: &StaticMode, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(mode.id)
}

fn read_mode<'de, D: Deserializer<'de>>(deserializer: D) -> Result<StaticMode, D::Error> {
    Mode::find(&String::deserialize(deserializer)?).map_err(D::Error::custom)
}
