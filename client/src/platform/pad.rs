//! Gamepads, as a platform reads them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// One gamepad, from when it is plugged in until it is unplugged.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PadId(pub u32);

/// The four buttons under the right thumb are named by their places, since their letters vary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PadButton {
    Up,
    Left,
    Down,
    Right,
    South,
    East,
    West,
    North,
    LeftShoulder,
    RightShoulder,
    Select,
    Start,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PadState {
    pub down: BTreeSet<PadButton>,
    /// The left stick, from -1 to 1, to the right and downwards.
    pub stick: [f32; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct PadReading {
    /// Identifies a pad while it is plugged in. The number may be reused afterwards.
    pub port: usize,
    /// `None` when the pad is unplugged.
    pub state: Option<PadState>,
}
