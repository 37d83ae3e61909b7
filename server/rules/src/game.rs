//! The one automaton that every game implements.

use std::time::Duration;

use crate::{Cause, Input, Phrase, Player, Scene, Seat, Tempo};

pub trait Game: Send + Sync {
    /// Plays a turn, with one input for each seat.
    ///
    /// Either `turn` rises by one, or the game waits for a key or is over, and nothing changes.
    fn step(&mut self, inputs: &[Input]);

    /// Ends one seat's game, or with `None` everyone's at once. No turn passes, and a seat that
    /// has a fate keeps it.
    fn end(&mut self, seat: Option<Seat>, cause: Cause);

    /// Ends everyone's game at once, but names no winner: those who still play share their place.
    fn end_in_a_draw(&mut self, cause: Cause) {
        self.end(None, cause);
    }

    /// Puts the player on another safe cell, as loading a save does.
    fn relocate(&mut self) {}

    /// Why an input is to be turned down with an error, if the rules say so. `after` is the
    /// input that waits to be played before it, or `Input::NONE`.
    fn refusal(&self, _seat: Seat, _after: Input, _input: Input) -> Option<Phrase> {
        None
    }

    /// Whether a seat that still plays has nothing left to win, so that a bot should make way.
    fn has_won(&self, _seat: Seat) -> bool {
        false
    }

    /// The score that every seat has before the first turn, and so has not earned.
    fn starting_score(&self) -> u32 {
        0
    }

    /// Whether a seat has achieved anything that deserves praise.
    fn has_gained(&self, seat: Seat) -> bool {
        self.player(seat).score > self.starting_score()
    }

    fn turn(&self) -> u32;

    /// `None` where every turn lasts as long as the setup says.
    fn tempo(&self) -> Option<Tempo> {
        None
    }

    /// The time played up to the present turn or that of a fate, given the setup's interval.
    fn time_at(&self, turn: u32, interval: Duration) -> Duration {
        self.tempo().map_or(interval * turn, |tempo| tempo.played)
    }

    /// How many turns each cleared stage took, in a game that has stages.
    fn splits(&self) -> &[u32] {
        &[]
    }

    /// Whether every seat has a fate.
    fn is_over(&self) -> bool;

    /// How a seat is doing, as the scene has it. An unknown seat gives the default.
    fn player(&self, seat: Seat) -> Player;

    fn scene(&self) -> Scene;

    /// A digest of the whole state, hidden parts too.
    fn checksum(&self) -> u64;

    fn boxed_clone(&self) -> Box<dyn Game>;
}

impl Clone for Box<dyn Game> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// What reaches a game from outside, other than keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intervention {
    Finish(Seat),
    Abandon(Seat),
    TurnLimit,
    ServerStopped,
    Relocate,
    /// These end a contest without a winner, where the others would name one.
    DrawFinished,
    DrawAbandoned,
    DrawServerStopped,
}

impl Intervention {
    pub(crate) fn is_draw(self) -> bool {
        matches!(self, Self::DrawFinished | Self::DrawAbandoned | Self::DrawServerStopped)
    }

    pub(crate) fn apply_to(self, game: &mut dyn Game) {
        match self {
            Self::Finish(seat) => game.end(Some(seat), Cause::Finished),
            Self::Abandon(seat) => game.end(Some(seat), Cause::Abandoned),
            Self::DrawFinished => game.end_in_a_draw(Cause::Finished),
            Self::DrawAbandoned => game.end_in_a_draw(Cause::Abandoned),
            Self::DrawServerStopped => game.end_in_a_draw(Cause::ServerStopped),
            Self::TurnLimit => game.end(None, Cause::TurnLimit),
            Self::ServerStopped => game.end(None, Cause::ServerStopped),
            Self::Relocate => game.relocate(),
        }
    }
}
