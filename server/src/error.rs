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
        "This server requires TLS, so its address must start with https://.";
    ForeignOrigin => PermissionDenied, "foreign_origin",
        "This server only accepts browser requests from its own web page.";
    ForeignHost => PermissionDenied, "foreign_host",
        "To use this server from a browser, open it by its IP address.";
    PasswordNeeded => Unauthenticated, "password_needed", "This server requires a password.";
    WrongPassword => Unauthenticated, "wrong_password", "Incorrect password.";
    Banned { until: String, reason: String } => PermissionDenied, "banned",
        "You are banned from this server until {until} UTC. {reason}";
    BannedForGood { reason: String } => PermissionDenied, "banned_for_good",
        "You are permanently banned from this server. {reason}";
    MalformedMessage => InvalidArgument, "malformed_message",
        "The request is not a valid protobuf message for this call.";
    MessageTooLarge { limit: usize } => ResourceExhausted, "message_too_large",
        "The message is too large: the limit is {limit} bytes.";
    CallTooSlow => DeadlineExceeded, "call_too_slow", "The request timed out after one minute.";
    ClientSilent { seconds: u64 } => Unavailable, "client_silent",
        "The server received nothing from the client for {seconds} s.";
    ClientGone => Cancelled, "client_gone", "The stream was interrupted on the client's side.";
    FirstMessageNeedsGame => NotFound, "first_message_needs_game",
        "The first message on a stream must include a game token.";
    FirstMessageNeedsTicket => InvalidArgument, "first_message_needs_ticket",
        "The first message on a stream must include a ticket token.";
    StreamReplaced => Aborted, "stream_replaced",
        "This game is now open on a newer connection, possibly in another window or on another device.";

    // Limits.
    AddressLimit { resource: Resource, limit: u64 } => ResourceExhausted, "address_limit",
        "Each network address is limited to {limit} {resource} at a time.";
    ServerLimit { resource: Resource, limit: u64 } => ResourceExhausted, "server_limit",
        "The server is full: it has reached its limit of {limit} {resource}.";
    RequestRate { limit: u32 } => ResourceExhausted, "request_rate",
        "Too many requests: each network address is limited to {limit} per second.";
    InputRate { limit: u32 } => ResourceExhausted, "input_rate",
        "Too many inputs: each stream is limited to {limit} per second.";
    ReactionRate => ResourceExhausted, "reaction_rate",
        "Too many reactions. Wait a moment.";
    SaveRate { limit: u32 } => ResourceExhausted, "save_rate",
        "Too many new players are saving games: each network address is limited to {limit} per hour.";
    WriteRate { limit: u32 } => ResourceExhausted, "write_rate",
        "Each network address can store up to {limit} MiB per hour. Try again shortly.";
    CpuShare { percent: u32 } => ResourceExhausted, "cpu_share",
        "Matches from one network address are limited to {percent}% of a CPU core.";
    TooManyPendingResults => ResourceExhausted, "too_many_pending_results",
        "The server can't save results right now, so it isn't starting new games.";
    TooManySaves { limit: u32 } => ResourceExhausted, "too_many_saves",
        "The server has no room for more saved games: the limit is {limit}.";

    // Names, keys and the setup of a game.
    NameTooLong { limit: usize } => InvalidArgument, "name_too_long",
        "Names can be up to {limit} characters long.";
    NameHasControl { code: String } => InvalidArgument, "name_has_control",
        "Names can't contain the control or text-direction character U+{code}.";
    NameInvisible => InvalidArgument, "name_invisible",
        "Names must contain at least one visible character.";
    BadKeyLength { bytes: usize } => InvalidArgument, "bad_key_length",
        "A player key must be 16 to 128 bytes long, not {bytes}.";
    UnknownColour { number: u32, last: u8 } => InvalidArgument, "unknown_colour",
        "Colours are numbered from 1 to {last}, not {number}.";
    BadTransferCode => InvalidArgument, "bad_transfer_code",
        "This link is incomplete, or it is from another server.";
    TransferExpired => FailedPrecondition, "transfer_expired",
        "This link has expired. Create a new one on your other device.";
    BadSetup { problem: Phrase } => InvalidArgument, "bad_setup", "{problem}";
    NeedsClientClock { title: Phrase } => InvalidArgument, "needs_client_clock",
        "{title} runs on the client's clock: use GameService.";
    NeedsServerClock { title: Phrase } => InvalidArgument, "needs_server_clock",
        "{title} runs on the server's clock: use RoomService.";
    BadPlayerCount { title: Phrase, min: u8, max: u8, wanted: u32 } => InvalidArgument, "bad_player_count",
        "{title} needs {min} to {max} players, not {wanted}.";
    UnknownBotStrength { number: i32 } => InvalidArgument, "unknown_bot_strength",
        "Unknown bot strength {number}.";
    UnknownReaction { number: i32 } => InvalidArgument, "unknown_reaction",
        "Unknown reaction {number}.";
    NotRaceable { title: Phrase } => InvalidArgument, "not_raceable",
        "You can't race against a replay in {title}.";
    StageNotReached { stage: usize, reached: usize } => FailedPrecondition, "stage_not_reached",
        "You can't play stage {stage} by itself until you reach it. Your furthest stage is {reached}.";
    UnplayableMap { line: u32, column: u32, problem: Phrase } => InvalidArgument, "unplayable_map",
        "This map can't be played. Line {line}, column {column}: {problem}.";
    UnknownSharedMap => NotFound, "unknown_shared_map",
        "This map isn't on this server. The link may be wrong, or the map may have been removed.";
    MapRemoved => PermissionDenied, "map_removed", "The server's owner has removed this map.";
    TooManyOwnMaps { limit: u32 } => ResourceExhausted, "too_many_own_maps",
        "Each network address can share up to {limit} maps. A map that nobody has played for 30 days makes room for a new one.";
    TooManySharedMaps { limit: u32 } => ResourceExhausted, "too_many_shared_maps",
        "The server has no room for more shared maps: the limit is {limit}.";
    BadDay => InvalidArgument, "bad_day", "The day must be `today` or a date such as 2027-01-31.";
    DayNotBegun { day: String, today: String } => FailedPrecondition, "day_not_begun",
        "The daily game for {day} isn't available yet. Today is {today} (UTC).";
    NoDailyGame => FailedPrecondition, "no_daily_game",
        "The daily game is only available on a running server.";
    UnknownPeriod { number: i32 } => InvalidArgument, "unknown_period",
        "Unknown period {number}.";

    // Inputs.
    UnknownDirection { number: i32 } => InvalidArgument, "unknown_direction",
        "Unknown direction {number}.";
    KeysAreTapped => InvalidArgument, "keys_are_tapped",
        "This mode uses key presses: send `direction`, not `held` or `action`.";
    KeysAreHeld => InvalidArgument, "keys_are_held",
        "This mode uses held keys: send `held` and `action`, not `direction`.";
    InputRefused { problem: Phrase } => InvalidArgument, "input_refused", "{problem}";
    InputQueueFull => ResourceExhausted, "input_queue_full",
        "The input queue is full: two directions are already waiting.";
    NothingToSteer => FailedPrecondition, "nothing_to_steer",
        "You have nothing to control right now.";
    WrongTurn { present: u32, given: u32 } => FailedPrecondition, "wrong_turn",
        "The game is on turn {present}, not turn {given}.";
    TurnTooFarAhead { present: u32, given: u32, limit: u32 } => InvalidArgument, "turn_too_far_ahead",
        "Turn {given} is too far ahead: the match is on turn {present}, and the limit is {limit} ahead.";

    // Games and rooms.
    UnknownGameToken => NotFound, "unknown_game_token", "No game was found for this token.";
    UnrecordedGameGone => NotFound, "unrecorded_game_gone",
        "This unrecorded game has ended, or its server has stopped.";
    UnknownRoomToken => NotFound, "unknown_room_token", "No room was found for this token.";
    UnknownCode => NotFound, "unknown_code", "No room was found with this code.";
    UnknownUnfinishedGame => NotFound, "unknown_unfinished_game",
        "That unfinished game wasn't found for this player.";
    SeatsTaken { seats: u8 } => ResourceExhausted, "seats_taken",
        "The room is full ({seats} of {seats} players), but you can still watch.";
    TooManySpectators => ResourceExhausted, "too_many_spectators",
        "This room can't take any more spectators.";
    OnlyHostStarts => PermissionDenied, "only_host_starts", "Only the host can start the match.";
    OnlyPlayersRestart => PermissionDenied, "only_players_restart",
        "Only a player or the host can request a rematch.";
    ClosedByOwner => Aborted, "closed_by_owner", "The server's owner has closed this room.";
    NobodyCameBack => Aborted, "nobody_came_back",
        "The match was interrupted and no players reconnected.";
    DamagedRoom { problem: String } => DataLoss, "damaged_room",
        "The room can't be restored: {problem}";
    NewerRoom => FailedPrecondition, "newer_room",
        "This room was saved by a newer version of the server.";
    MatchBegun => FailedPrecondition, "match_begun", "The match has already started.";
    MatchRunning => FailedPrecondition, "match_running", "The match is still in progress.";
    NoSeat => FailedPrecondition, "no_seat", "You aren't playing in a match.";
    PauseNeedsAlone => FailedPrecondition, "pause_needs_alone",
        "Only single-player games and private local multiplayer matches can be paused.";
    LockstepNeedsPrivate => InvalidArgument, "lockstep_needs_private",
        "Only a private room can run in lockstep.";
    BadTurnTimeout { least_ms: u32, most_ms: u32 } => InvalidArgument, "bad_turn_timeout",
        "A turn timeout requires a lockstep room and must be from {least_ms} to {most_ms} ms.";

    // A room's host.
    OnlyHostChanges => PermissionDenied, "only_host_changes",
        "Only the host can change the room's settings.";
    OnlyHostRemoves => PermissionDenied, "only_host_removes",
        "Only the host can remove people from the room.";
    OnlyBetweenMatches => FailedPrecondition, "only_between_matches",
        "Options and bots can only be changed between matches, in a room with a lobby.";
    NoBotsInMode { title: Phrase } => FailedPrecondition, "no_bots_in_mode",
        "{title} can't be played against bots.";
    TooManyBots { seats: u8 } => InvalidArgument, "too_many_bots",
        "This room's player limit is {seats}, including bots.";
    TooFewPlayers { min: u8 } => FailedPrecondition, "too_few_players",
        "A match needs at least {min} players. Add a bot or wait for someone to join.";
    UnknownMember => NotFound, "unknown_member", "That member is not in the room.";
    HostRemovesSelf => InvalidArgument, "host_removes_self",
        "You can't remove yourself; leave the room instead.";
    Removed => PermissionDenied, "removed", "The host has removed you from this room.";
    RoomLocked => PermissionDenied, "room_locked", "The host has locked this room.";
    SeatsOfAddress { limit: u32 } => ResourceExhausted, "seats_of_address",
        "In a public room, the player limit per network address is {limit}. Private rooms have no such limit.";

    // Bets.
    NothingToBetOn => FailedPrecondition, "nothing_to_bet_on", "This mode has no winner to bet on.";
    BetsClosed => FailedPrecondition, "bets_closed",
        "Bets can only be placed during the countdown.";
    OnlySpectatorsBet => FailedPrecondition, "only_spectators_bet", "Only spectators can bet.";
    UnknownSeat { seat: u32 } => InvalidArgument, "unknown_seat", "The match has no seat {seat}.";
    BadStake { available: u32, stake: u32 } => InvalidArgument, "bad_stake",
        "The stake must be from 1 to your balance of {available}, not {stake}.";

    // Saves.
    NotSaveable { title: Phrase } => FailedPrecondition, "not_saveable",
        "{title} games can't be saved.";
    SaveUnrecorded => FailedPrecondition, "save_unrecorded", "Unrecorded games can't be saved.";
    SaveNeedsAlone => FailedPrecondition, "save_needs_alone",
        "Only single-player games can be saved.";
    SaveNeedsKey => FailedPrecondition, "save_needs_key",
        "Saving requires a player key, but this game was started without one.";
    SaveAfterEnd => FailedPrecondition, "save_after_end",
        "The game is over; there is nothing to save.";
    SavedTooOften => FailedPrecondition, "saved_too_often",
        "This game has been saved and loaded too many times to save again. Your last save has been kept.";
    NoSave => NotFound, "no_save", "There is no saved game yet.";
    DamagedSave { problem: Phrase } => DataLoss, "damaged_save",
        "The save can't be loaded. {problem}";

    // Replays.
    NoReplaySource => InvalidArgument, "no_replay_source", "Specify a result, a file or a demo.";
    UnknownResult { id: u64 } => NotFound, "unknown_result", "Result {id} wasn't found.";
    UnknownReplay => NotFound, "unknown_replay",
        "No replay with this ID is open. Open the replay again.";
    ReplayStillSecret => FailedPrecondition, "replay_still_secret",
        "This match is still in progress. The replay will be available when it ends.";
    DailyRunStillSecret => FailedPrecondition, "daily_run_still_secret",
        "You can't watch or race another player's daily game until the day ends.";
    ReplayTooShort { last: u32, turn: u32 } => InvalidArgument, "replay_too_short",
        "The replay ends at turn {last}, before turn {turn}.";
    ReplayFileTooLarge { mib: usize } => ResourceExhausted, "replay_file_too_large",
        "The replay file is too large: the limit is {mib} MiB.";
    BadReplayFile { problem: Phrase } => InvalidArgument, "bad_replay_file", "{problem}";
    BadNameInReplayFile => InvalidArgument, "bad_name_in_replay_file",
        "The replay can't be played. It contains an invalid player name.";
    DamagedRecording { problem: Phrase } => DataLoss, "damaged_recording", "{problem}";

    // Bots' requests, tournaments and the ladder.
    NotForHttpBots { title: Phrase } => FailedPrecondition, "not_for_http_bots",
        "HTTP bots can't play {title}.";
    NotOnBoard { seat: u32, turn: u32 } => FailedPrecondition, "not_on_board",
        "Seat {seat} has no snake on the board at turn {turn}.";
    NotAnEntrant { names: String } => PermissionDenied, "not_an_entrant",
        "This tournament is only open to these players: {names}.";
    NotInTournament => Unimplemented, "not_in_tournament",
        "This is a tournament server. It only accepts QuickJoin, JoinRoom, Attend, PlayAgain and LeaveRoom.";
    TournamentOver => Aborted, "tournament_over", "The tournament is over.";
    NoLadder => NotFound, "no_ladder", "This server has no ladder.";
    LadderClosed => PermissionDenied, "ladder_closed",
        "This ladder is closed. Only the server's owner can add bots to it.";
    LadderNeedsBot => InvalidArgument, "ladder_needs_bot",
        "Only a bot with a name and a player key can enter the ladder.";
    LadderNameTaken { name: String } => AlreadyExists, "ladder_name_taken",
        "The ladder already has a bot named {name}. Choose another name.";
    LadderFull { limit: usize } => ResourceExhausted, "ladder_full",
        "The ladder has no room for more bots: the limit is {limit}.";
    LadderEntriesOfAddress { limit: u32 } => ResourceExhausted, "ladder_entries_of_address",
        "On the ladder, the bot limit per network address is {limit}.";
    RemovedFromLadder => PermissionDenied, "removed_from_ladder",
        "The server's owner has removed this bot from the ladder.";
    NotOnLadder => FailedPrecondition, "not_on_ladder",
        "A bot on the ladder can only call Attend, PlayAgain and LeaveRoom.";

    // The server.
    ShuttingDown => Unavailable, "shutting_down", "The server is shutting down.";
    Database { cause: String } => Unavailable, "database",
        "The server's database is unavailable right now: {cause}.";
    NotStoredYet => Unavailable, "not_stored_yet",
        "The change was made but hasn't been saved yet, so it would be lost if the server crashed.";
    TakenOver => Aborted, "taken_over", "The game has been resumed somewhere else.";
    HeldElsewhere => Unavailable, "held_elsewhere",
        "The game is still in use by another process or waiting to be written to disk. Try again.";
    Panicked => Internal, "panicked", "The game was stopped because of a server error.";

    // Several nodes.
    LeaseInDoubt => Unavailable, "lease_in_doubt",
        "The game is moving to another server node. Try again.";
    OwnerUnknown => Unavailable, "owner_unknown",
        "The server can't find the game while its database is unavailable. Try again.";
    NodeUnreachable => Unavailable, "node_unreachable",
        "The server node hosting this game can't be reached. Try again.";
    NodeLost => Unavailable, "node_lost",
        "The connection to the server node hosting this game was lost.";
    UnknownNode => PermissionDenied, "unknown_node",
        "The caller is not a node registered in this database.";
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
        assert_eq!(
            phrase.english,
            "Each network address is limited to 2 places in rooms at a time."
        );
        assert_eq!(
            phrase.values,
            [("resource".into(), "tickets".into()), ("limit".into(), "2".into())]
        );
    }
}
