//! The keys that one seat presses in one turn.

use serde::{Deserialize, Serialize};

use crate::Direction;

/// A set of pressed keys. There are five keys: four directions and an action. In a mode with tapped
/// keys, the set holds at most one direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input(u8);

impl Input {
    /// No key is pressed, so a snake keeps its heading.
    pub const NONE: Self = Self(0);
    pub const ACTION: Self = Self(1 << 4);

    /// Returns the union of two sets of keys.
    #[must_use]
    pub fn with(self, other: impl Into<Self>) -> Self {
        Self(self.0 | other.into().0)
    }

    pub fn holds(self, key: impl Into<Self>) -> bool {
        self.0 & key.into().0 != 0
    }

    /// Returns the pressed direction, for modes with tapped keys.
    pub fn direction(self) -> Option<Direction> {
        Direction::ALL.get(self.0.trailing_zeros() as usize).copied()
    }

    pub(crate) fn to_bits(self) -> u8 {
        self.0
    }

    pub(crate) fn from_bits(bits: u8) -> Option<Self> {
        (bits < Self::ACTION.0 << 1).then_some(Self(bits))
    }
}

impl From<Direction> for Input {
    fn from(direction: Direction) -> Self {
        Self(1 << direction as u8)
    }
}

impl From<Option<Direction>> for Input {
    fn from(direction: Option<Direction>) -> Self {
        direction.map_or(Self::NONE, Self::from)
    }
}
