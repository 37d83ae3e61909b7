//! The jitter buffer: frames arrive unevenly, and are shown at an even pace.

use std::{collections::VecDeque, time::Duration};

use web_time::Instant;

use super::seconds_between;
use crate::session::link::Arrival;

/// Playback catches up on a lag over about this many seconds.
const CATCH_UP_TIME: f64 = 0.2;
/// The highest playback speed, as a multiple of the normal speed.
const MAX_SPEED: f64 = 2.5;
/// A lag of more seconds than this is skipped, for example after the window was hidden.
const MAX_LAG: f64 = 1.0;
/// How far playback advances in the first picture after a rest, so that this picture shows
/// movement.
const HEAD_START: Duration = Duration::from_millis(16);

#[derive(Default)]
pub struct JitterBuffer {
    waiting: VecDeque<Arrival>,
    /// The newest frame's turn, and when it should appear.
    newest: Option<(u32, Instant)>,
    /// The playback position in turns. A frame appears when the cursor reaches its turn, and is
    /// fully interpolated in one turn later.
    cursor: f64,
    /// When the cursor last moved. It is `None` at rest.
    moved: Option<Instant>,
}

impl JitterBuffer {
    pub fn push(&mut self, arrival: Arrival, due: Instant) {
        let turn = arrival.frame.turn;
        match self.newest {
            Some((newest, _)) if turn == newest => {}
            Some((newest, _)) if turn > newest => self.newest = Some((turn, due)),
            // The first frame is shown at once, as is an earlier frame from a restarted server.
            _ => (self.newest, self.cursor) = (Some((turn, due)), f64::from(turn) + 1.0),
        }
        self.waiting.push_back(arrival);
    }

    /// Returns the frames that are due by `now`, or all the frames if `at_once` is set.
    pub fn advance(&mut self, now: Instant, interval: Duration, at_once: bool) -> Vec<Arrival> {
        let Some((newest, due)) = self.newest else { return Vec::new() };
        let (interval, end) = (interval.as_secs_f64(), f64::from(newest) + 1.0);
        let elapsed = self.moved.map_or(HEAD_START, |moved| now - moved).as_secs_f64();
        let lag =
            (f64::from(newest) - self.cursor) * interval + seconds_between(due, now) - elapsed;
        let speed = (1.0 + lag / CATCH_UP_TIME.max(elapsed)).clamp(0.0, MAX_SPEED);
        let skips = at_once || lag > MAX_LAG;
        self.cursor = if skips { end } else { (self.cursor + speed * elapsed / interval).min(end) };
        self.moved = (self.cursor < end).then_some(now);
        // After a server has gone back to an earlier turn, older frames lie beyond the cursor.
        let last_due =
            self.waiting.iter().rposition(|arrival| f64::from(arrival.frame.turn) <= self.cursor);
        self.waiting.drain(..last_due.map_or(0, |index| index + 1)).collect()
    }

    /// How far the frame of `turn` has been interpolated in, from 0 to 1.
    pub fn progress(&self, turn: u32) -> f32 {
        (self.cursor - f64::from(turn)).clamp(0.0, 1.0) as f32
    }

    pub fn is_moving(&self) -> bool {
        self.moved.is_some()
    }
}
