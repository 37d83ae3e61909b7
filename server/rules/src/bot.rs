//! The interface of the built-in bots.

use serde::{Deserialize, Serialize};

use crate::{Input, Scene, Seat};

/// A built-in bot. It sees only the scene, as a human player does. Its thinking is limited by an
/// amount of work rather than by a timeout, so it plays the same on every machine.
pub trait Bot: Send {
    /// Returns the bot's input for the turn after this scene.
    fn choose(&mut self, scene: &Scene, seat: Seat) -> Input;
}

/// How well a bot plays. A mode that has only one bot ignores the strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Strength {
    Easy,
    Medium,
    Hard,
    /// Only a mode whose `strongest_bot` says so has this strength. The others play it as `Hard`.
    Expert,
}

impl Strength {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub fn find(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|known| known.id() == id)
    }

    /// Returns the name that is used on the command line and in the database.
    pub fn id(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }
}
