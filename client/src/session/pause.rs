//! Pausing a match, and the short countdown before it resumes.

use std::time::Duration;

use web_time::Instant;

/// One step of the countdown.
pub const COUNTDOWN_STEP: Duration = Duration::from_millis(500);
const COUNTDOWN_STEPS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pause {
    Off,
    On,
    /// The connection is down. The pause ends by itself when the connection is back.
    Interrupted,
    /// The countdown runs until this moment.
    EndsAt(Instant),
}

impl Pause {
    pub fn new(is_paused: bool) -> Self {
        if is_paused { Self::On } else { Self::Off }
    }

    pub fn counting_down(now: Instant) -> Self {
        Self::EndsAt(now + COUNTDOWN_STEP * COUNTDOWN_STEPS)
    }

    pub fn stops_the_clock(self) -> bool {
        self != Self::Off
    }

    /// During the countdown, a player may already hold the keys to set off with.
    pub fn ignores_keys(self) -> bool {
        matches!(self, Self::On | Self::Interrupted)
    }
}
