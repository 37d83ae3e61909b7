//! The duration of a turn at each of Classic's speeds.

use std::time::Duration;

use super::START_LENGTH;

/// The duration of a turn at each fixed speed, in milliseconds.
pub const SLOW: u64 = 250;
pub const NORMAL: u64 = 150;
pub const FAST: u64 = 90;
/// The rising speed reaches `FAST` once the snake has grown by this many cells.
const GROWTH_TO_FAST: u64 = 50;

/// Returns the duration of a turn at the rising speed. Each cell of growth adds the same number of
/// turns per second.
pub fn rising(length: u32) -> Duration {
    let growth = u64::from(length.saturating_sub(START_LENGTH)).min(GROWTH_TO_FAST);
    let speed = FAST * GROWTH_TO_FAST + (SLOW - FAST) * growth;
    Duration::from_millis(SLOW * FAST * GROWTH_TO_FAST / speed)
}
