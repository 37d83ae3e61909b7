//! How long a turn lasts.

use std::time::Duration;

use super::START_LENGTH;

/// In milliseconds.
pub const SLOW: u64 = 250;
pub const NORMAL: u64 = 150;
pub const FAST: u64 = 90;
/// A rising speed is fast once the snake has grown by this much.
const GROWTH_TO_FAST: u64 = 50;

/// Each cell of growth adds the same number of turns a second.
pub fn rising(length: u32) -> Duration {
    let growth = u64::from(length.saturating_sub(START_LENGTH)).min(GROWTH_TO_FAST);
    let speed = FAST * GROWTH_TO_FAST + (SLOW - FAST) * growth;
    Duration::from_millis(SLOW * FAST * GROWTH_TO_FAST / speed)
}
