//! A jitter buffer: frames come unevenly, and are shown at an even pace.

use std::{collections::VecDeque, time::Duration};

use web_time::Instant;

use super::seconds_between;
use crate::session::link::Arrival;

/// A lag is made up over about this many seconds.
const CATCH_UP_TIME: f64 = 0.2;
const FASTEST: f64 = 2.5;
/// A lag of more seconds than this is skipped, as when the window was hidden.
const LONGEST_LAG: f64 = 1.0;
/// A glide from rest is this far along when first painted, so that the first picture shows it.
const HEAD_START: Duration = Duration::from_millis(16);

#[derive(Default)]
pub struct Playout {
    waiting: VecDeque<Arrival>,
    /// The newest frame's turn, and when it should appear.
    newest: Option<(u32, Instant)>,
    /// In turns. A frame appears when this reaches its turn, and has glided in one turn later.
    cursor: f64,
    /// When the cursor last moved. It is `None` at rest.
    moved: Option<Instant>,
}

impl Playout {
    pub fn push(&mut self, arrival: Arrival, due: Instant) {
        let turn = arrival.frame.turn;
        match self.newest {
            Some((newest, _)) if turn == newest => {}
            Some((newest, _)) if turn > newest => self.newest = Some((turn, due)),
            // The first frame, or one that a restarted server went back to, is shown at once.
            _ => (self.newest, self.cursor) = (Some((turn, due)), f64::from(turn) + 1.0),
        }
        self.waiting.push_back(arrival);
    }

    /// Gives the frames that are due by `now`, or with `at_once` all of them.
    pub fn advance(&mut self, now: Instant, interval: Duration, at_once: bool) -> Vec<Arrival> {
        let Some((newest, due)) = self.newest else { return Vec::new() };
        let (interval, end) = (interval.as_secs_f64(), f64::from(newest) + 1.0);
        let elapsed = self.moved.map_or(HEAD_START, |moved| now - moved).as_secs_f64();
        let lag =
            (f64::from(newest) - self.cursor) * interval + seconds_between(due, now) - elapsed;
        let speed = (1.0 + lag / CATCH_UP_TIME.max(elapsed)).clamp(0.0, FASTEST);
        let skips = at_once || lag > LONGEST_LAG;
        self.cursor = if skips { end } else { (self.cursor + speed * elapsed / interval).min(end) };
        self.moved = (self.cursor < end).then_some(now);
        // After going back in time, the frames of before are later than the cursor.
        let last_due =
            self.waiting.iter().rposition(|arrival| f64::from(arrival.frame.turn) <= self.cursor);
        self.waiting.drain(..last_due.map_or(0, |index| index + 1)).collect()
    }

    /// How far the frame of this turn has glided in, from 0 to 1.
    pub fn progress(&self, turn: u32) -> f32 {
        (self.cursor - f64::from(turn)).clamp(0.0, 1.0) as f32
    }

    pub fn is_moving(&self) -> bool {
        self.moved.is_some()
    }
}
