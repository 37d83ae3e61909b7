//! The interface that every game implements: a deterministic state machine.

use std::time::Duration;

use crate::{Award, Cause, Feat, Input, Phrase, Player, Scene, Seat, Tempo};

pub trait Game: Send + Sync {
    /// Plays a turn, with one input for each seat.
    ///
    /// Normally `turn` rises by one. If the game is over or is waiting for a key, nothing changes.
    fn step(&mut self, inputs: &[Input]);

    /// Ends the game for one seat, or for all seats if `seat` is `None`. No turn passes, and a seat
    /// that already has a fate keeps it.
    fn end(&mut self, seat: Option<Seat>, cause: Cause);

    /// Ends the game for all seats without a winner. The seats that are still playing all get the
    /// same place.
    fn end_in_a_draw(&mut self, cause: Cause) {
        self.end(None, cause);
    }

    /// Moves the player to another safe cell. Called when a save is loaded.
    fn relocate(&mut self) {}

    /// Returns the reason to reject an input, if the rules forbid it. `after` is the input that is
    /// queued just before it, or `Input::NONE`.
    fn refusal(&self, _seat: Seat, _after: Input, _input: Input) -> Option<Phrase> {
        None
    }

    /// Returns whether a seat has already won although it is still playing. A bot should then stop.
    fn has_won(&self, _seat: Seat) -> bool {
        false
    }

    /// Returns the score that every seat has before the first turn.
    fn starting_score(&self) -> u32 {
        0
    }

    /// Returns whether a seat has achieved anything that the player should be congratulated on.
    fn has_gained(&self, seat: Seat) -> bool {
        self.player(seat).score > self.starting_score()
    }

    fn turn(&self) -> u32;

    /// Returns the timing of a game whose speed changes, or `None` if every turn lasts the setup's
    /// interval.
    fn tempo(&self) -> Option<Tempo> {
        None
    }

    /// Returns the time played up to `turn`, which must be the current turn or the turn of a fate.
    /// `interval` is the setup's turn duration.
    fn time_at(&self, turn: u32, interval: Duration) -> Duration {
        self.tempo().map_or(interval * turn, |tempo| tempo.played)
    }

    /// Returns how many turns each cleared stage took. The list is empty in a game without stages.
    fn splits(&self) -> &[u32] {
        &[]
    }

    /// Returns the stars that the cleared stages have earned.
    fn stars(&self) -> Vec<Award> {
        Vec::new()
    }

    /// Returns a seat's best value of a feat so far, or 0 for a feat of another game.
    fn feat(&self, seat: Seat, feat: Feat) -> u32;

    /// Returns whether every seat's game has ended.
    fn is_over(&self) -> bool;

    /// Returns a seat's status as the scene shows it, or the default status for an unknown seat.
    fn player(&self, seat: Seat) -> Player;

    fn scene(&self) -> Scene;

    /// Returns a hash of the whole state, including the parts that a scene hides.
    fn checksum(&self) -> u64;

    fn boxed_clone(&self) -> Box<dyn Game>;
}

impl Clone for Box<dyn Game> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// An outside event, other than a key press, that changes a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intervention {
    Finish(Seat),
    Abandon(Seat),
    TurnLimit,
    ServerStopped,
    Relocate,
    /// The three `Draw` variants end the match for all seats without a winner. `Finish`, `Abandon`
    /// and `ServerStopped` end it for the same reasons, but may produce a winner.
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
