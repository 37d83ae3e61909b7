//! Built-in players.

use serde::{Deserialize, Serialize};

use crate::{Input, Scene, Seat};

/// A player that sees only what a frame shows. Its thinking is bounded by work, not by a clock.
pub trait Bot: Send {
    /// The keys for the turn after this scene.
    fn choose(&mut self, scene: &Scene, seat: Seat) -> Input;
}

/// A mode with only one built-in player ignores this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Strength {
    Easy,
    Medium,
    Hard,
}

impl Strength {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn find(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|known| known.id() == id)
    }

    /// The name on a command line and in the database.
    pub fn id(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}
