//! Built-in players.

use crate::{Input, Scene, Seat};

/// A player that sees only what a frame shows. Its thinking is bounded by work, not by a clock.
pub trait Bot: Send {
    /// The keys for the turn after this scene.
    fn choose(&mut self, scene: &Scene, seat: Seat) -> Input;
}

/// A mode with only one built-in player ignores this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    Easy,
    Medium,
    Hard,
}
