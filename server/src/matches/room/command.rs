//! What goes into a room, and what comes out.

use std::{collections::BTreeSet, time::Duration};

use snakepit_rules::{Input, Participant, Scene, Seat};

use super::{entry::Entrant, host::Change, room_match::RoomMatch};
use crate::{
    error::Error,
    results::{MatchResults, WholeRecording},
    rulebook::Options,
    secret::Hashed,
};

/// The time since the room opened.
pub type Time = Duration;

/// Counts up in the order of arrival.
pub type MemberId = u64;

#[derive(Clone)]
pub enum Command {
    /// Makes a new member, or gives a held place the new token.
    Join(Entrant),
    Act(MemberId, Action),
    /// Puts a member out, whose stream ends with this error.
    Expel(MemberId, Error),
    /// The match that `Effect::NeedsMatch` asked for, or one that is restored or loaded.
    Begin(Box<RoomMatch>),
    /// A player has come in who wants certain options.
    ChooseOptions(Box<OptionChoice>),
    /// Time has passed.
    Clock,
    /// The built-in bots' inputs for the next turn, by seat.
    Plan(Vec<Input>),
    /// Adds a member to a refereed room, on this seat if the room has a match.
    Seat(Entrant, Option<Seat>),
    /// Plays a turn in a refereed room, with an input for each seat.
    Turn(Vec<Input>),
    /// Ends the match of a refereed room as if it had reached its turn limit.
    CutShort,
    /// The match can't go on by its rules. Stakes go back, and the scores so far count.
    Fail(Error),
    /// The rules have panicked, so nothing may be asked of the match any more.
    Break,
    /// Like `Fail`, and then the room is gone. A game for one stays as it is, to be restored.
    Close(Error),
    /// The room is gone from here, and stays as it is, to be restored.
    Suspend(Error),
}

impl Command {
    /// Returns whether this kind of command comes many times a second, and usually changes nothing
    /// but the match. Every other command raises the room's revision.
    pub(super) fn is_frequent(&self) -> bool {
        matches!(
            self,
            Self::Clock
                | Self::Plan(_)
                | Self::Turn(_)
                | Self::Act(
                    _,
                    Action::Press(_) | Action::BadPress(_) | Action::Step(_) | Action::Look
                )
        )
    }
}

/// The options of a waiting room after a player has come in.
#[derive(Clone)]
pub struct OptionChoice {
    /// All the options, checked.
    pub options: Options,
    /// The length of a turn with them.
    pub interval: Duration,
    /// The ids of the options that nobody has named yet.
    pub undecided: BTreeSet<String>,
}

/// What a member does.
#[derive(Clone, Debug)]
pub enum Action {
    /// Opens a stream, which replaces an older one.
    Attach,
    Detach,
    /// Gives up the token, and finishes a game in progress.
    Leave,
    Start,
    Change(Box<Change>),
    Remove(MemberId),
    PlayAgain,
    Finish,
    /// Comes before `Finish` or `Leave`, and names by their tokens those who finish in the same moment.
    FinishWith(Vec<Hashed>),
    /// Ends the game as that of a player who never came back.
    Abandon,
    /// A room that is not of one needs the tokens of all who have a seat.
    Pause(bool, Vec<Hashed>),
    Bet {
        seat: u32,
        stake: u32,
    },
    /// An input on the server's clock.
    Press(Press),
    /// An input that was refused before it reached the room, for this reason.
    BadPress(Error),
    /// A turn on the client's clock.
    Step(Turn),
    /// A sign of life on the client's clock.
    Look,
    /// Changes the member's token, and drops its stream.
    Rekey(Hashed),
}

#[derive(Clone, Copy, Debug)]
pub struct Press {
    /// `None` only asks for the timing.
    pub input: Option<Input>,
    pub sequence: u32,
    /// The turn of the frame that it answers.
    pub turn: Option<u32>,
    /// It waits for earlier taps that came late, rather than take their place.
    pub in_order: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// The turn of the frame that it answers.
    pub turn: u32,
    pub input: Input,
    /// It was sent before that frame was seen.
    pub ahead: bool,
}

/// What the driver must do.
pub enum Effect {
    /// Answer with `Command::Begin`, if the match may be played.
    NeedsMatch(Lineup),
    /// The match has a new scene.
    Scene,
    /// A turn has passed, which was due at this time if it was on the server's clock.
    Turn {
        due: Option<Time>,
    },
    /// A new match has begun. The effects before this one belong to the match before.
    Began,
    /// The games of some members have ended.
    Ended(Box<Ended>),
    /// A match has ended that went on after its last result.
    Recording(WholeRecording),
    Timing(MemberId, Timing),
    Left(MemberId),
}

/// The results of the members whose games ended in one moment.
pub struct Ended {
    /// The driver fills in `ended_at` and the room's code, which the room does not know.
    pub results: MatchResults,
    /// The member on each of the results' seats, in the same order.
    pub members: Vec<MemberId>,
    pub last_scene: Scene,
}

/// Who plays the next match.
pub struct Lineup {
    /// The built-in bots come last.
    pub roster: Vec<Participant>,
    /// The same, with numbers on the names that look alike.
    pub shown: Vec<Participant>,
    pub bots: u8,
    pub chosen_seed: Option<u64>,
}

/// How long before its tick an input arrived.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    pub sequence: u32,
    pub turn: u32,
    /// Negative if it came after.
    pub early_micros: i32,
}
