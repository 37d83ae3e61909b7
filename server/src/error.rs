//! The errors with which a request is refused. Each has a gRPC status code, an id and an English
//! sentence.

use std::{
    any::Any,
    fmt::{self, Display},
};

use snakepit_rules::{Phrase, RecordingError, SetupError};
use tonic::Code;

use crate::resource::Resource;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Defines `Error` from rows of the form `Variant { values } => Code, "id", "sentence";`.
macro_rules! errors {
    ($($variant:ident $({ $($value:ident: $type:ty),+ })? => $code:ident, $id:literal, $sentence:literal;)+) => {
        /// Why a request is refused. A `problem` field holds a sentence from the game's rules, and a
        /// `cause` field holds the database's own error message.
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[cfg_attr(not(feature = "postgres"), allow(dead_code, reason = "only nodes have some errors"))]
        pub enum Error {
            $($variant $({ $($value: $type),+ })?,)+
            /// An error that another node returned in a gRPC status. This node passes it on unchanged.
            Received { code: Code, phrase: Box<Phrase> },
        }

        impl Error {
            /// Every error's id and sentence. A test compares them with the client's copy.
            #[cfg(test)]
            pub const SENTENCES: &[(&str, &str)] = &[$(($id, $sentence)),+];

            pub fn code(&self) -> Code {
                match self {
                    $(Self::$variant { .. } => Code::$code,)+
                    Self::Received { code, .. } => *code,
                }
            }

            /// Returns the English sentence, with the id and the values that a translation needs.
            pub fn phrase(&self) -> Phrase {
                match self {
                    $(Self::$variant $({ $($value),+ })? => {
                        let english = format!($sentence).trim_end().into();
                        let phrase = Phrase { id: $id.into(), english, values: Vec::new() };
                        $($(let phrase = with_value(phrase, stringify!($value), $value);)+)?
                        phrase
                    })+
                    Self::Received { phrase, .. } => Phrase::clone(phrase),
                }
            }
        }
    };
}

// Clients and other nodes recognise an error by its id, so an id never changes.
errors! {
    // The call itself.
    TlsRequired => FailedPrecondition, "tls_required",
        "This server needs TLS: write its address with https://.";
    ForeignOrigin => PermissionDenied, "foreign_origin",
        "Only this server's own page may call it from a browser.";
    ForeignHost => PermissionDenied, "foreign_host",
        "A browser must reach this server by its IP address.";
    PasswordNeeded => Unauthenticated, "password_needed", "This server needs a password.";
    WrongPassword => Unauthenticated, "wrong_password", "The password is wrong.";
    Banned { until: String, reason: String } => PermissionDenied, "banned",
        "You are banned from this server until {until} UTC. {reason}";
    BannedForGood { reason: String } => PermissionDenied, "banned_for_good",
        "You are banned from this server for good. {reason}";
    MalformedMessage => InvalidArgument, "malformed_message",
        "The request is not a valid protobuf message of this call.";
    MessageTooLarge { limit: usize } => ResourceExhausted, "message_too_large",
        "The message is too large: the limit is {limit} bytes.";
    CallTooSlow => DeadlineExceeded, "call_too_slow", "The call took longer than a minute.";
    ClientSilent { seconds: u64 } => Unavailable, "client_silent",
        "The server heard nothing from the client for {seconds} s.";
    ClientGone => Cancelled, "client_gone", "The client's half of the stream broke off.";
    FirstMessageNeedsGame => NotFound, "first_message_needs_game",
        "A stream's first message needs a game's token.";
    FirstMessageNeedsTicket => InvalidArgument, "first_message_needs_ticket",
        "A stream's first message needs a ticket's token.";
    StreamReplaced => Aborted, "stream_replaced",
        "A newer stream or token has taken this one's place.";

    // Limits.
    AddressLimit { resource: Resource, limit: u64 } => ResourceExhausted, "address_limit",
        "One address may have at most {limit} {resource} at once.";
    ServerLimit { resource: Resource, limit: u64 } => ResourceExhausted, "server_limit",
        "The server is full: it has its limit of {limit} {resource}.";
    RequestRate { limit: u32 } => ResourceExhausted, "request_rate",
        "One address may send at most {limit} requests a second.";
    InputRate { limit: u32 } => ResourceExhausted, "input_rate",
        "A stream may send at most {limit} inputs a second.";
    SaveRate { limit: u32 } => ResourceExhausted, "save_rate",
        "One address may save for at most {limit} new players an hour.";
    WriteRate { limit: u32 } => ResourceExhausted, "write_rate",
        "One address may have at most {limit} MiB written an hour; try again shortly.";
    CpuShare { percent: u32 } => ResourceExhausted, "cpu_share",
        "The matches of one address may use at most {percent}% of a CPU core.";
    TooManyPendingResults => ResourceExhausted, "too_many_pending_results",
        "The server can't store results just now, so it starts no new game.";
    TooManySaves { limit: u32 } => ResourceExhausted, "too_many_saves",
        "The server has no room for a new save: it keeps {limit}.";

    // Names, keys and the setup of a game.
    NameTooLong { limit: usize } => InvalidArgument, "name_too_long",
        "A name has at most {limit} characters.";
    NameHasControl { code: String } => InvalidArgument, "name_has_control",
        "A name can't hold the control or direction-changing character U+{code}.";
    NameInvisible => InvalidArgument, "name_invisible",
        "A name needs at least one visible character.";
    BadKeyLength { bytes: usize } => InvalidArgument, "bad_key_length",
        "A player key has 16 to 128 bytes, not {bytes}.";
    BadSetup { problem: Phrase } => InvalidArgument, "bad_setup", "{problem}";
    NeedsClientClock { title: Phrase } => InvalidArgument, "needs_client_clock",
        "{title} runs on the client's clock: use GameService.";
    NeedsServerClock { title: Phrase } => InvalidArgument, "needs_server_clock",
        "{title} runs on the server's clock: use RoomService.";
    BadPlayerCount { title: Phrase, min: u8, max: u8, wanted: u32 } => InvalidArgument, "bad_player_count",
        "{title} takes {min} to {max} players, not {wanted}.";
    UnknownBotStrength { number: i32 } => InvalidArgument, "unknown_bot_strength",
        "Unknown bot strength {number}.";
    NotRaceable { title: Phrase } => InvalidArgument, "not_raceable",
        "A record of {title} can't be raced.";
    StageNotReached { stage: usize, reached: usize } => FailedPrecondition, "stage_not_reached",
        "Stage {stage} can be practised once you have reached it; you have come to stage {reached}.";
    BadDay => InvalidArgument, "bad_day", "A day is `today`, or a date such as 2027-01-31.";
    DayNotBegun { day: String, today: String } => FailedPrecondition, "day_not_begun",
        "The game of {day} is still secret; today is {today} in UTC.";
    NoDailyGame => FailedPrecondition, "no_daily_game", "Only a running server has a daily game.";
    UnknownPeriod { number: i32 } => InvalidArgument, "unknown_period",
        "There is no period number {number}.";

    // Inputs.
    UnknownDirection { number: i32 } => InvalidArgument, "unknown_direction",
        "Unknown direction {number}.";
    KeysAreTapped => InvalidArgument, "keys_are_tapped",
        "This mode's keys are tapped: send `direction`, not `held` or `action`.";
    KeysAreHeld => InvalidArgument, "keys_are_held",
        "This mode's keys are held: send `held` and `action`, not `direction`.";
    InputRefused { problem: Phrase } => InvalidArgument, "input_refused", "{problem}";
    InputQueueFull => ResourceExhausted, "input_queue_full", "Two directions are queued already.";
    NothingToSteer => FailedPrecondition, "nothing_to_steer", "You have nothing to steer just now.";
    WrongTurn { present: u32, given: u32 } => FailedPrecondition, "wrong_turn",
        "The game is at turn {present}, not at turn {given}.";
    TurnTooFarAhead { present: u32, given: u32, limit: u32 } => InvalidArgument, "turn_too_far_ahead",
        "The match is at turn {present}, and turn {given} is more than {limit} ahead.";

    // Games and rooms.
    UnknownGameToken => NotFound, "unknown_game_token", "No game has this token.";
    UnknownRoomToken => NotFound, "unknown_room_token", "No room has this token.";
    UnknownCode => NotFound, "unknown_code", "No room has this code.";
    UnknownUnfinishedGame => NotFound, "unknown_unfinished_game",
        "This player has no such unfinished game.";
    SeatsTaken { seats: u8 } => ResourceExhausted, "seats_taken",
        "All {seats} seats of the room are taken; you can still watch.";
    TooManySpectators => ResourceExhausted, "too_many_spectators",
        "The room has no place for more spectators.";
    OnlyHostStarts => PermissionDenied, "only_host_starts", "Only the host may start the match.";
    OnlyPlayersRestart => PermissionDenied, "only_players_restart",
        "Only a player or the host may ask for another match.";
    ClosedByOwner => Aborted, "closed_by_owner", "The server's owner has closed this room.";
    NobodyCameBack => Aborted, "nobody_came_back",
        "The match was interrupted, and no player came back to it.";
    DamagedRoom { problem: String } => DataLoss, "damaged_room",
        "The room can't be restored: {problem}";
    NewerRoom => FailedPrecondition, "newer_room",
        "The room was stored by a newer release of the server.";
    MatchBegun => FailedPrecondition, "match_begun", "The match has begun already.";
    MatchRunning => FailedPrecondition, "match_running", "The match is still being played.";
    NoSeat => FailedPrecondition, "no_seat", "You have no seat in a match.";
    PauseNeedsAlone => FailedPrecondition, "pause_needs_alone",
        "Only a game played alone, or a private match played at one screen, can be paused.";
    LockstepNeedsPrivate => InvalidArgument, "lockstep_needs_private",
        "Only a private room can run in lockstep.";
    BadTurnTimeout { least_ms: u32, most_ms: u32 } => InvalidArgument, "bad_turn_timeout",
        "A turn timeout is for a room in lockstep, and is from {least_ms} to {most_ms} ms.";

    // A room's host.
    OnlyHostChanges => PermissionDenied, "only_host_changes", "Only the host may change the room.";
    OnlyHostRemoves => PermissionDenied, "only_host_removes", "Only the host may remove somebody.";
    OnlyBetweenMatches => FailedPrecondition, "only_between_matches",
        "Options and bots can change only between the matches of a room with a lobby.";
    NoBotsInMode { title: Phrase } => FailedPrecondition, "no_bots_in_mode",
        "{title} is not played against bots.";
    TooManyBots { seats: u8 } => InvalidArgument, "too_many_bots",
        "The room has only {seats} seats for players and bots.";
    TooFewPlayers { min: u8 } => FailedPrecondition, "too_few_players",
        "A match needs at least {min} players. Add a bot, or wait for somebody.";
    UnknownMember => NotFound, "unknown_member", "That member is not in the room.";
    HostRemovesSelf => InvalidArgument, "host_removes_self",
        "You can't remove yourself; leave the room instead.";
    Removed => PermissionDenied, "removed", "The host has removed you from this room.";
    RoomLocked => PermissionDenied, "room_locked", "The host has locked this room.";
    SeatsOfAddress { limit: u32 } => ResourceExhausted, "seats_of_address",
        "One address may have at most {limit} seats in a public room. A private room has no such limit.";

    // Bets.
    NothingToBetOn => FailedPrecondition, "nothing_to_bet_on", "This mode has no winner to bet on.";
    BetsClosed => FailedPrecondition, "bets_closed", "Bets are taken only in the countdown.";
    OnlySpectatorsBet => FailedPrecondition, "only_spectators_bet", "Only a spectator may bet.";
    UnknownSeat { seat: u32 } => InvalidArgument, "unknown_seat", "The match has no seat {seat}.";
    BadStake { available: u32, stake: u32 } => InvalidArgument, "bad_stake",
        "A stake is from 1 to your {available} points, not {stake}.";

    // Saves.
    NotSaveable { title: Phrase } => FailedPrecondition, "not_saveable", "{title} can't be saved.";
    SaveNeedsAlone => FailedPrecondition, "save_needs_alone",
        "Only a game played alone can be saved.";
    SaveNeedsKey => FailedPrecondition, "save_needs_key",
        "Saving needs a player key, and this game was started without one.";
    SaveAfterEnd => FailedPrecondition, "save_after_end",
        "The game is over; there is nothing to save.";
    SavedTooOften => FailedPrecondition, "saved_too_often",
        "This game has been saved and loaded too often; your last save is kept.";
    NoSave => NotFound, "no_save", "There is no saved game yet.";
    DamagedSave { problem: Phrase } => DataLoss, "damaged_save",
        "The save can't be loaded. {problem}";

    // Replays.
    NoReplaySource => InvalidArgument, "no_replay_source", "Name a result, a file or a demo.";
    UnknownResult { id: u64 } => NotFound, "unknown_result", "There is no result {id}.";
    UnknownReplay => NotFound, "unknown_replay", "No replay with this id is open; open it again.";
    ReplayStillSecret => FailedPrecondition, "replay_still_secret",
        "This match is still being played; its replay opens when it is over.";
    DailyRunStillSecret => FailedPrecondition, "daily_run_still_secret",
        "Until the day is over, only its own player can watch or race a run of the daily game.";
    ReplayTooShort { last: u32, turn: u32 } => InvalidArgument, "replay_too_short",
        "The replay ends at turn {last}, before turn {turn}.";
    ReplayFileTooLarge { mib: usize } => ResourceExhausted, "replay_file_too_large",
        "A replay file has at most {mib} MiB.";
    BadReplayFile { problem: Phrase } => InvalidArgument, "bad_replay_file", "{problem}";
    BadNameInReplayFile => InvalidArgument, "bad_name_in_replay_file",
        "The recording can't be played. It holds a name that no player may have.";
    DamagedRecording { problem: Phrase } => DataLoss, "damaged_recording", "{problem}";

    // Bots' requests, tournaments and the ladder.
    NotForHttpBots { title: Phrase } => FailedPrecondition, "not_for_http_bots",
        "HTTP bots can't play {title}.";
    NotOnBoard { seat: u32, turn: u32 } => FailedPrecondition, "not_on_board",
        "Seat {seat} has no snake on the board at turn {turn}.";
    NotAnEntrant { names: String } => PermissionDenied, "not_an_entrant",
        "This tournament takes only these names: {names}.";
    NotInTournament => Unimplemented, "not_in_tournament",
        "This is a tournament, which takes only QuickJoin, JoinRoom, Attend, PlayAgain and LeaveRoom.";
    TournamentOver => Aborted, "tournament_over", "The tournament is over.";
    NoLadder => NotFound, "no_ladder", "This server has no ladder.";

    // The server.
    ShuttingDown => Unavailable, "shutting_down", "The server is shutting down.";
    Database { cause: String } => Unavailable, "database",
        "The server's database can't be used just now: {cause}.";
    NotStoredYet => Unavailable, "not_stored_yet",
        "This is done, but it is not stored yet, so a crash of the server would undo it.";
    TakenOver => Aborted, "taken_over", "The game has been resumed somewhere else.";
    HeldElsewhere => Unavailable, "held_elsewhere",
        "The game is still held by another process, or waits for the disk; try again.";
    Panicked => Internal, "panicked", "The game failed on the server and was stopped.";

    // Several nodes.
    LeaseInDoubt => Unavailable, "lease_in_doubt",
        "The game is moving to another of the server's machines; try again.";
    OwnerUnknown => Unavailable, "owner_unknown",
        "The server can't find the game while its database is away; try again.";
    NodeUnreachable => Unavailable, "node_unreachable",
        "The server can't reach its machine that has the game; try again.";
    NodeLost => Unavailable, "node_lost",
        "The server has lost touch with its machine that has the game.";
    UnknownNode => PermissionDenied, "unknown_node", "The caller is not a node of this database.";
}

/// Adds a named value to a phrase. A value that is itself a phrase is nested, so that the client can
/// translate it too.
fn with_value(mut phrase: Phrase, name: &str, value: &(impl Display + Any)) -> Phrase {
    phrase.values.push((name.into(), format!("{value:#}")));
    match (value as &dyn Any).downcast_ref() {
        Some(inner) => phrase.quoting(name, inner),
        None => phrase,
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.phrase().english)
    }
}

impl std::error::Error for Error {}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_has_its_values_in_the_sentence_and_beside_it() {
        let error = Error::AddressLimit { resource: Resource::Ticket, limit: 2 };
        let phrase = error.phrase();
        assert_eq!((error.code(), &*phrase.id), (Code::ResourceExhausted, "address_limit"));
        assert_eq!(phrase.english, "One address may have at most 2 places in rooms at once.");
        assert_eq!(
            phrase.values,
            [("resource".into(), "tickets".into()), ("limit".into(), "2".into())]
        );
    }
}
