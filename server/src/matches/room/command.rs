//! The commands that a room takes, and the effects that it returns.

use std::{collections::BTreeSet, time::Duration};

use snakepit_rules::{Input, Participant, Scene, Seat};

use super::{entry::Newcomer, host::Change, reactions::Reaction, room_match::RoomMatch};
use crate::{
    error::Error,
    results::{MatchResults, WholeRecording},
    rulebook::Options,
    secret::Hashed,
};

/// The time since the room opened.
pub type Time = Duration;

/// Identifies a member within a room. Ids count up in the order of joining.
pub type MemberId = u64;

#[derive(Clone)]
pub enum Command {
    /// Adds a member. If the player is a disconnected member who has come back, that member gets the
    /// new token instead.
    Join(Newcomer),
    Act(MemberId, Action),
    /// Expels a member, whose stream ends with this error.
    Expel(MemberId, Error),
    /// Begins a match: the one that `Effect::NeedsMatch` asked for, or a restored or loaded game.
    Begin(Box<RoomMatch>),
    /// Sets the options that a newly joined player wants.
    ChooseOptions(Box<OptionChoice>),
    /// Does whatever is due by now, such as a turn or a timeout.
    Clock,
    /// The built-in bots' inputs for the next turn, by seat.
    Plan(Vec<Input>),
    /// Adds a member to a refereed room, on this seat if the room has a match.
    Seat(Newcomer, Option<Seat>),
    /// Plays a turn in a refereed room, with an input for each seat.
    Turn(Vec<Input>),
    /// Ends the match of a refereed room as if it had reached its turn limit.
    CutShort,
    /// Stops the match early for this reason. Bets are refunded, and the scores so far count.
    Fail(Error),
    /// Stops the match after a panic in the rules, without calling the rules again.
    Break,
    /// Like `Fail`, but also closes the room. A solo game is left unfinished, so it can be restored.
    Close(Error),
    /// Closes the room in this process without ending its match, so that it can be restored.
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
                    Action::Press(_)
                        | Action::BadPress(_)
                        | Action::Step(_)
                        | Action::Look
                        | Action::React(_)
                )
        )
    }
}

/// A new set of options for a room's next match.
#[derive(Clone, Debug)]
pub struct OptionChoice {
    /// The complete options, already validated.
    pub options: Options,
    /// The length of a turn with these options.
    pub interval: Duration,
    /// The ids of the options that no player has chosen yet.
    pub undecided: BTreeSet<String>,
}

/// Something that a member does.
#[derive(Clone, Debug)]
pub enum Action {
    /// Opens a stream, which replaces an older one.
    Attach,
    Detach,
    /// Asks for a solo room to be put aside, and not ended, when it has been idle for too long.
    AllowSleep,
    /// Leaves the room, and finishes the member's game if it is in progress.
    Leave,
    Start,
    Change(Box<Change>),
    Remove(MemberId),
    PlayAgain,
    SetReady(bool),
    React(Reaction),
    Finish,
    /// Finishes the member's game at the same moment as the games of the members who have these
    /// tokens. The caller must send `Finish` or `Leave` next, because this action does nothing
    /// unless the order of quitting could affect the places.
    FinishWith(Vec<Hashed>),
    /// Ends the member's game as abandoned.
    Abandon,
    /// Pauses or resumes the match. In a shared room, this needs the tokens of all seated players.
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
    /// Resets the idle timeout of a game on the client's clock.
    Look,
    /// Changes the member's token, and drops its stream.
    Rekey(Hashed),
}

#[derive(Clone, Copy, Debug)]
pub struct Press {
    /// The input, or `None` if the client is only asking for a `Timing`.
    pub input: Option<Input>,
    pub sequence: u32,
    /// The turn of the frame that this input responds to.
    pub turn: Option<u32>,
    /// True if this input queues behind earlier inputs that arrived late, instead of replacing
    /// them.
    pub in_order: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// The turn of the frame that this input responds to.
    pub turn: u32,
    pub input: Input,
    /// True if the client sent this input before it had seen that frame.
    pub ahead: bool,
}

/// Something that the driver must do or know after a command.
pub enum Effect {
    /// A match is due. The driver responds with `Command::Begin` if the limits allow it.
    NeedsMatch(Lineup),
    /// The match has a new scene.
    Scene,
    /// A turn has been played. On the server's clock, `due` is when it was scheduled.
    Turn {
        due: Option<Time>,
    },
    /// A new match has begun. Earlier effects in the same list belong to the previous match.
    Began,
    /// The games of some members have ended.
    Ended(Box<Ended>),
    /// The whole recording of a match that continued after its last result was stored.
    Recording(WholeRecording),
    Timing(MemberId, Timing),
    /// A member has become away, as `absence.rs` describes.
    Away(MemberId),
    Left(MemberId),
}

/// The results of the members whose games ended at the same moment.
pub struct Ended {
    /// The driver fills in `ended_at` and the room's code, which the room does not know.
    pub results: MatchResults,
    /// The member who owns each entry of `results.seats`, in the same order.
    pub members: Vec<MemberId>,
    pub last_scene: Scene,
}

/// The players of the next match.
pub struct Lineup {
    /// The players by seat, with the built-in bots last.
    pub roster: Vec<Participant>,
    /// The roster as it is displayed, with numbers added to names that look alike.
    pub shown: Vec<Participant>,
    pub bots: u8,
    pub chosen_seed: Option<u64>,
}

/// Tells a client how early its input arrived before the tick that was meant to play it. The client
/// uses this to adjust how far ahead it sends its inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    pub sequence: u32,
    pub turn: u32,
    /// This is negative if the input arrived after its tick.
    pub early_micros: i32,
}
