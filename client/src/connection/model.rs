//! The values that the rest of the client works with.
//!
//! The messages that only describe something to show are used as they are generated. A copy of each
//! would have the same fields, and would cost a conversion for every frame.

use std::{collections::BTreeMap, time::Duration};

use jiff::{Timestamp, civil::Date};
use prost::Message as _;
use serde::{Deserialize, Serialize};
use snakepit_proto::v1::ListModesResponse;
pub use snakepit_proto::v1::{
    Announcement, Badge, BetOutcome, Board, BotAnswer, BotFault, BotStrength, Cause, Clock,
    Condition, Counter, CounterStyle, Direction, Entity, EntityKind, Entrant, Escape, Evening,
    Event, EventKind, Fate, FinishedMatch, Frame, GameOver, GameProgress,
    GetProgressResponse as Progress, InputTiming, KeptGame, Keys, LadderMatch, LadderRow,
    LadderTable, LossReview, Medal, MemberReaction, Mode, ModeOption, Pace, Period, Phase, Player,
    PlayerPoints, Purse, Reaction, Room, RoomState, Round, RoundPhase, ScoreEntry, Seat, Snake,
    Stage, Star, StarKind, Storage, TableMedals, Tile, Unranked,
    WatchLadderRequest as LadderPosition, Watcher,
};

pub use super::maps::{
    COURSE, MAP, MapCheck, MapDraft, MapDrawing, MapFault, MapSign, Mission, PRACTICE, SHARED_MAP,
    SharedMap, SharedMapPage, StageRecord,
};
use crate::text::Message;

/// Choices by option id.
pub type Options = BTreeMap<String, String>;

/// A mode with its options. Each setup has its own leaderboard.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub mode: String,
    pub options: Options,
}

/// What a server offers.
#[derive(Clone, Debug, PartialEq)]
pub struct Menu {
    /// Never empty.
    pub modes: Vec<Mode>,
    pub has_ladder: bool,
}

/// A way to look at a leaderboard. The default is the plain top 10.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TableView {
    pub period: Period,
    pub one_per_player: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Leaderboard {
    pub entries: Vec<ScoreEntry>,
    /// The place of the player's best result, from 1.
    pub own: Option<(u32, ScoreEntry)>,
    /// Only a result's own player can watch or race it.
    pub replays_are_secret: bool,
}

impl Leaderboard {
    /// Whether the player may watch or race a row's game.
    pub fn can_open(&self, entry: &ScoreEntry) -> bool {
        !self.replays_are_secret || self.own.as_ref().is_some_and(|(_, own)| own.id == entry.id)
    }

    /// The player's best, if the top 10 does not show it.
    pub fn own_below(&self) -> Option<&(u32, ScoreEntry)> {
        self.own.as_ref().filter(|(place, _)| *place as usize > self.entries.len())
    }
}

/// A match on the client's clock, as it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct SoloMatch {
    pub frame: Frame,
    pub interval: Duration,
    /// How many turns may be in flight.
    pub max_lead: u32,
}

/// The right to be in a room.
#[derive(Clone, Debug, PartialEq)]
pub struct Ticket {
    pub token: String,
    pub room: Room,
}

/// What a member is in a room.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Role {
    /// The number by which the room lists this member.
    pub member: u64,
    pub seat: Option<u32>,
    pub host: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct NewRoom {
    pub setup: Setup,
    /// With 0 the mode's default holds.
    pub wanted_players: u32,
    pub private: bool,
    /// A private room that no timer starts, and that waits for people who are away.
    pub party: bool,
    /// The list of rooms shows the party.
    pub listed: bool,
    pub bot_strength: BotStrength,
    pub spectate: bool,
}

/// One thing that a room's host sets.
#[derive(Clone, Debug, PartialEq)]
pub enum RoomChange {
    Locked(bool),
    Held(bool),
    Options(Options),
    Bots(u32),
    BotStrength(BotStrength),
    /// The next game. With `None` the server draws one.
    Mode(Option<Setup>),
    /// The points that win the evening, or 0.
    Goal(u32),
}

/// What a player can go on with.
#[derive(Clone, Debug, PartialEq)]
pub struct KeptGames {
    pub has_save: bool,
    /// Newest first.
    pub unfinished: Vec<KeptGame>,
}

/// A player's results in one setup.
#[derive(Clone, Debug, PartialEq)]
pub struct History {
    pub best: Option<ScoreEntry>,
    /// Oldest first.
    pub results: Vec<ScoreEntry>,
    /// The stages of the setup's course, or the floors of its campaign.
    pub stages: Vec<StageRecord>,
    pub medals: Option<TableMedals>,
}

/// The option that holds the date of a daily game.
pub const DAY: &str = "day";

impl Setup {
    /// The same setup, for one stage of its course by itself.
    #[must_use]
    pub fn for_stage(mut self, number: u32) -> Self {
        self.options.insert(PRACTICE.into(), number.to_string());
        self
    }

    /// The number of the one stage that it plays, if it is not a whole course.
    pub fn stage(&self) -> Option<u32> {
        self.options.get(PRACTICE)?.parse().ok()
    }

    /// For a daily game, the game of whichever day it is when the server starts it.
    #[must_use]
    pub fn for_today(mut self) -> Self {
        self.options.entry(DAY.into()).and_modify(|day| *day = "today".into());
        self
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct DailyGame {
    pub setup: Setup,
    pub day: Date,
    /// The server's date.
    pub today: Date,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ReplaySource {
    Result(u64),
    File(Vec<u8>),
    Demo { setup: Setup, seed: Option<u64> },
}

/// A replay that is open on the server.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub id: String,
    pub setup: Setup,
    pub last_turn: u32,
    pub interval: Duration,
    pub seats: Vec<Seat>,
    /// The seat whose result was asked for.
    pub seat: u32,
    /// How that seat's match ended.
    pub description: Message,
    pub first_frame: Frame,
    /// The seats whose answers its frames hold.
    pub noted_seats: Vec<u32>,
}

/// Some finished matches, newest first.
#[derive(Clone, Debug, PartialEq)]
pub struct MatchPage {
    pub matches: Vec<FinishedMatch>,
    /// Asks for the next page, if there is one.
    pub next_before: Option<u64>,
}

pub fn duration(sent: Option<prost_types::Duration>) -> Duration {
    let sent = sent.and_then(|sent| Duration::try_from(sent).ok()).unwrap_or_default();
    // Sums with an `Instant` must not overflow, whatever a server sends.
    sent.min(Duration::from_secs(u32::MAX.into()))
}

/// How long a turn lasts, within what a timer can work with.
pub fn interval(sent: Option<prost_types::Duration>) -> Duration {
    duration(sent).clamp(Duration::from_millis(1), Duration::from_secs(60))
}

pub fn timestamp(sent: Option<prost_types::Timestamp>) -> Option<Timestamp> {
    Timestamp::from_second(sent?.seconds).ok()
}

/// The form in which the modes are stored for a start without a server.
pub fn encode_modes(modes: &[Mode]) -> Vec<u8> {
    ListModesResponse { modes: modes.to_vec(), ..Default::default() }.encode_to_vec()
}

/// Damaged bytes give no modes.
pub fn decode_modes(bytes: &[u8]) -> Vec<Mode> {
    ListModesResponse::decode(bytes).unwrap_or_default().modes
}
