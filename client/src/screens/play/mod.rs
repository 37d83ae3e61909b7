//! What games on either clock, and replays, have in common.

pub mod ending;
pub mod guide;
mod pause;
mod playfield;
mod targets;

pub use pause::{Pause, count_down};
pub use playfield::{Areas, Playfield};
pub use targets::Targets;
