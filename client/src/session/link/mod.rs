//! The connection to a live match. It has the same interface on the client's clock and in a room.

mod room;
mod solo;
mod turn_timer;
mod watchdog;

use std::{collections::VecDeque, time::Duration};

use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use web_time::Instant;

pub use self::turn_timer::SentTurn;
use self::{room::RoomDriver, solo::SoloDriver};
use crate::connection::Server;
use crate::{
    connection::{
        Failure, RoomInput,
        model::{
            Frame, GameOver, InputTiming, MemberReaction, Purse, Reaction, Role, Room, RoomChange,
            SoloMatch, Ticket,
        },
    },
    platform::Task,
    text::Message,
};

/// How many frames are kept while nobody reads the updates. Older frames are dropped.
const KEPT_FRAMES: usize = 32;

/// A request from the player to the match or its room.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Input(RoomInput),
    SetPaused(bool),
    /// On the client's clock: holds back the next key that would reverse the snake.
    CatchReversal,
    Finish,
    Save,
    PlayAgain,
    StartMatch,
    SetReady(bool),
    React(Reaction),
    Change(RoomChange),
    Remove {
        member: u64,
    },
    Bet {
        seat: u32,
        stake: u32,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum LinkStatus {
    Connected,
    /// The stream has failed. The link stops trying to reconnect at `until`.
    Reconnecting {
        until: Instant,
    },
    Lost(Failure),
}

/// A received frame, with the room's acknowledgement of the player's inputs.
pub struct Arrival {
    pub frame: Frame,
    /// The sequence number of the last input that a turn has used.
    pub applied_sequence: u32,
    pub timing: Option<InputTiming>,
    /// When the frame arrived. On the client's clock, when it would have arrived with the worst
    /// jitter.
    pub at: Instant,
}

impl Arrival {
    /// Wraps a frame that acknowledges no input.
    pub fn bare(frame: Frame, at: Instant) -> Self {
        Self { frame, applied_sequence: 0, timing: None, at }
    }
}

/// What the link has received since the last call of [`Link::updates`].
#[derive(Default)]
pub struct Updates {
    /// A new description of the room, and when it arrived.
    pub room: Option<(Room, Instant)>,
    pub role: Option<Role>,
    pub frames: VecDeque<Arrival>,
    /// The player's result. A pending result is reported again once it is stored.
    pub result: Option<GameOver>,
    pub purse: Option<Purse>,
    /// The latest reactions, oldest first.
    pub reactions: Vec<MemberReaction>,
    /// Why the room refused an input.
    pub refusal: Option<Message>,
    /// The outcomes of the commands that have no other answer.
    pub outcomes: Vec<(Command, Result<(), Failure>)>,
    pub status: Option<LinkStatus>,
    /// Whether the link went down, even if it is up again by now.
    pub interrupted: bool,
    pub round_trip: Option<Duration>,
    /// The latest turns of a match on the client's clock, oldest first.
    pub sent_turns: Option<Vec<SentTurn>>,
    /// Whether the client's clock has stalled because the server's answers are late.
    pub waiting: Option<bool>,
    /// Whether a key has been held back after `Command::CatchReversal`.
    pub caught_reversal: bool,
}

impl Updates {
    pub(super) fn push_frame(&mut self, arrival: Arrival) {
        self.frames.push_back(arrival);
        if self.frames.len() > KEPT_FRAMES
            && let Some(dropped) = self.frames.pop_front().and_then(|oldest| oldest.frame.board)
            && let Some(next) = self.frames.front_mut().and_then(|next| next.frame.board.as_mut())
            && next.tiles.is_empty()
            && next.revision == dropped.revision
        {
            // The server sends each revision's tiles only once.
            next.tiles = dropped.tiles;
        }
    }
}

/// A handle to the task that talks to the server. Dropping the link leaves the match unfinished.
pub struct Link {
    server: Server,
    token: String,
    /// The tokens of all the players at this screen.
    together: Vec<String>,
    commands: UnboundedSender<Command>,
    task: Task<Updates>,
}

impl Link {
    pub fn solo(server: &Server, token: String, solo: &SoloMatch) -> Self {
        let (commands, inbox) = unbounded_channel();
        let task = Task::spawn(server.platform(), |reporter| {
            SoloDriver::new(server.clone(), token.clone(), solo, inbox, reporter).run()
        });
        Self { server: server.clone(), token, together: Vec::new(), commands, task }
    }

    /// Connects to a room. `together` holds the tokens of all the players at this screen.
    pub fn room(server: &Server, ticket: &Ticket, together: Vec<String>) -> Self {
        let (commands, inbox) = unbounded_channel();
        let task = Task::spawn(server.platform(), |reporter| {
            RoomDriver::new(server.clone(), ticket, together.clone(), inbox, reporter).run()
        });
        Self { server: server.clone(), token: ticket.token.clone(), together, commands, task }
    }

    pub fn token(&self) -> String {
        self.token.clone()
    }

    pub fn send(&self, command: Command) {
        // Sending fails only after the link is lost, which the updates have already reported.
        _ = self.commands.send(command);
    }

    /// Whether the task has ended, so that no command can be carried out any more.
    pub fn has_ended(&self) -> bool {
        self.commands.is_closed()
    }

    pub fn updates(&self) -> Updates {
        self.task.take()
    }

    /// Gives up the place in a room, which finishes a match in progress.
    pub fn leave_room(&self) {
        self.server.leave_room(self.token(), self.together.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::connection::model::Board;

    #[test]
    fn a_dropped_frame_hands_on_its_tiles() {
        let mut updates = Updates::default();
        for turn in 0..100 {
            let tiles = if turn == 0 { vec![1, 2] } else { Vec::new() };
            let board = Some(Board { revision: 1, tiles, ..Board::default() });
            let frame = Frame { turn, board, ..Frame::default() };
            updates.push_frame(Arrival::bare(frame, Instant::now()));
        }
        assert_eq!(updates.frames.len(), KEPT_FRAMES);
        assert_eq!(updates.frames[0].frame.board.as_ref().unwrap().tiles, [1, 2]);
    }
}
