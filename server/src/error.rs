//! The reasons for which a request is refused. `api::wording` gives each its status code, its id and
//! its sentence.

use snakepit_rules::{Phrase, RecordingError, SetupError};

use crate::resource::Resource;

pub type Result<T> = std::result::Result<T, Error>;

/// Why a request is refused. A `problem` field holds a sentence from the game's rules, and a `cause`
/// field holds the database's own error message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    // The call itself.
    TlsRequired,
    ForeignOrigin,
    ForeignHost,
    PasswordNeeded,
    WrongPassword,
    Banned { until: String, reason: String },
    BannedForGood { reason: String },
    MalformedMessage,
    MessageTooLarge { limit: usize },
    CallTooSlow,
    ClientSilent { seconds: u64 },
    ClientGone,
    FirstMessageNeedsGame,
    FirstMessageNeedsTicket,
    StreamReplaced,

    // Limits.
    AddressLimit { resource: Resource, limit: u64 },
    ServerLimit { resource: Resource, limit: u64 },
    RequestRate { limit: u32 },
    InputRate { limit: u32 },
    SaveRate { limit: u32 },
    WriteRate { limit: u32 },
    CpuShare { percent: u32 },
    TooManyPendingResults,
    TooManySaves { limit: u32 },

    // Names, keys and the setup of a game.
    NameTooLong { limit: usize },
    NameHasControl { code: String },
    NameInvisible,
    BadKeyLength { bytes: usize },
    BadSetup { problem: Phrase },
    NeedsClientClock { title: String },
    NeedsServerClock { title: String },
    BadPlayerCount { title: String, min: u8, max: u8, wanted: u32 },
    UnknownBotStrength { number: i32 },
    NotRaceable { title: String },
    StageNotReached { stage: usize, reached: usize },
    BadDay,
    DayNotBegun { day: String, today: String },
    NoDailyGame,
    UnknownPeriod { number: i32 },

    // Inputs.
    UnknownDirection { number: i32 },
    KeysAreTapped,
    KeysAreHeld,
    InputRefused { problem: Phrase },
    InputQueueFull,
    NothingToSteer,
    WrongTurn { present: u32, given: u32 },
    TurnTooFarAhead { present: u32, given: u32, limit: u32 },

    // Games and rooms.
    UnknownGameToken,
    UnknownRoomToken,
    UnknownCode,
    UnknownUnfinishedGame,
    SeatsTaken { seats: u8 },
    TooManySpectators,
    OnlyHostStarts,
    OnlyPlayersRestart,
    ClosedByOwner,
    NobodyCameBack,
    DamagedRoom { problem: String },
    NewerRoom,
    MatchBegun,
    MatchRunning,
    NoSeat,
    PauseNeedsAlone,
    LockstepNeedsPrivate,
    BadTurnTimeout { least_ms: u32, most_ms: u32 },

    // A room's host.
    OnlyHostChanges,
    OnlyHostRemoves,
    OnlyBetweenMatches,
    NoBotsInMode { title: String },
    TooManyBots { seats: u8 },
    TooFewPlayers { min: u8 },
    UnknownMember,
    HostRemovesSelf,
    Removed,
    RoomLocked,
    SeatsOfAddress { limit: u32 },

    // Bets.
    NothingToBetOn,
    BetsClosed,
    OnlySpectatorsBet,
    UnknownSeat { seat: u32 },
    BadStake { available: u32, stake: u32 },

    // Saves.
    NotSaveable { title: String },
    SaveNeedsAlone,
    SaveNeedsKey,
    SaveAfterEnd,
    SavedTooOften,
    NoSave,
    DamagedSave { problem: Phrase },

    // Replays.
    NoReplaySource,
    UnknownResult { id: u64 },
    UnknownReplay,
    ReplayStillSecret,
    DailyRunStillSecret,
    ReplayTooShort { last: u32, turn: u32 },
    ReplayFileTooLarge { mib: usize },
    BadReplayFile { problem: Phrase },
    BadNameInReplayFile,
    DamagedRecording { problem: Phrase },

    // Bots' requests, tournaments and the ladder.
    NotForHttpBots { title: String },
    NotOnBoard { seat: u32, turn: u32 },
    NotAnEntrant { names: String },
    NotInTournament,
    TournamentOver,
    NoLadder,

    // The server.
    ShuttingDown,
    Database { cause: String },
    NotStoredYet,
    TakenOver,
    HeldElsewhere,
    Panicked,

    // Several nodes.
    LeaseInDoubt,
    UnknownNode,
}

impl Error {
    /// Returns the error for a fault in a recording that the server itself has stored.
    pub fn damaged(error: RecordingError) -> Self {
        Self::DamagedRecording { problem: error.phrase() }
    }
}

impl From<SetupError> for Error {
    fn from(error: SetupError) -> Self {
        Self::BadSetup { problem: error.0 }
    }
}
