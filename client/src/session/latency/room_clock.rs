//! When a room's ticks fall, as seen from here, and so which turn a key can still reach.

use std::{collections::VecDeque, time::Duration};

use web_time::Instant;

use super::{Samples, seconds_between};
use crate::session::link::Arrival;

/// The clock eases into a new estimate over about this many seconds, so that nothing drawn jumps.
const EASING_TIME: f64 = 0.3;
/// It jumps to an estimate that is more seconds away than this.
const LONGEST_EASE: f64 = 0.25;
const ROUND_TRIP_SAMPLES: usize = 24;
/// The frames of about this many seconds, within the bounds below, tell when the next will come.
const ARRIVAL_WINDOW: f64 = 1.5;
const ARRIVAL_SAMPLES: (usize, usize) = (16, 64);
/// No frame is shown more seconds than this from its arrival, whatever turn it claims.
const LONGEST_SHIFT: f64 = 2.0;
const REMEMBERED_INPUTS: usize = 64;

pub struct RoomClock {
    /// Times are kept as seconds since this.
    epoch: Instant,
    interval: f64,
    /// When the frame of turn 0 would have come, going by each frame that a tick has sent.
    origins: Samples,
    /// The same as the room has announced it, for the time before its first tick.
    announced_origin: Option<f64>,
    round_trips: Samples,
    /// The sequence numbers of the latest inputs, and when they were sent.
    sent: VecDeque<(u32, Instant)>,
    /// When turn 0 opened for input, and when that was last eased.
    opening: Option<(f64, Instant)>,
}

impl RoomClock {
    pub fn new(now: Instant) -> Self {
        Self {
            epoch: now,
            interval: 1.0,
            origins: Samples::new(ARRIVAL_SAMPLES.0),
            announced_origin: None,
            round_trips: Samples::new(ROUND_TRIP_SAMPLES),
            sent: VecDeque::new(),
            opening: None,
        }
    }

    /// The ticks have stopped, and will start afresh.
    pub fn stop(&mut self) {
        self.origins.clear();
        (self.announced_origin, self.opening) = (None, None);
    }

    pub fn is_running(&self) -> bool {
        self.announced_origin.is_some()
    }

    /// The room says that the frame after that of `turn` will come at `next_frame`.
    pub fn start(&mut self, turn: u32, next_frame: Instant, interval: Duration) {
        self.interval = interval.as_secs_f64();
        let (fewest, most) = ARRIVAL_SAMPLES;
        self.origins =
            Samples::new(((ARRIVAL_WINDOW / self.interval) as usize).clamp(fewest, most));
        self.announced_origin = Some(self.origin_of(turn.saturating_add(1), next_frame));
    }

    pub fn note_round_trip(&mut self, time: Duration) {
        self.round_trips.push(time.as_secs_f64());
    }

    pub fn note_sent(&mut self, sequence: u32, now: Instant) {
        if self.sent.len() == REMEMBERED_INPUTS {
            self.sent.pop_front();
        }
        self.sent.push_back((sequence, now));
    }

    /// Learns from a frame that a tick has sent, and gives the time at which to show it.
    pub fn note_tick(&mut self, arrival: &Arrival) -> Instant {
        let origin = self.origin_of(arrival.frame.turn, arrival.at);
        self.origins.push(origin);
        if let Some(timing) = arrival.timing
            && let Some(&(_, sent)) = self.sent.iter().find(|sent| sent.0 == timing.sequence)
        {
            // An input sent at `deadline` would just have made its tick. That tick's frame comes
            // one round trip after it.
            let early = f64::from(timing.early_micros) / 1e6;
            let deadline = self.origin_of(timing.turn.saturating_add(1), sent) + early;
            self.round_trips.push((origin - deadline).max(0.0));
        }
        let wait = self.origins.high().unwrap_or(origin) - origin;
        let shift = Duration::from_secs_f64(wait.abs().min(LONGEST_SHIFT));
        if wait >= 0.0 {
            arrival.at + shift
        } else {
            arrival.at.checked_sub(shift).unwrap_or(arrival.at)
        }
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trips.usual().map(Duration::from_secs_f64)
    }

    /// The turn that an input sent now reaches with `margin` to spare. The fraction is how much of
    /// that turn's time for input has gone.
    pub fn open_turn(&mut self, now: Instant, margin: Duration) -> Option<f64> {
        let origin =
            self.origins.usual().or(self.announced_origin).filter(|_| self.is_running())?;
        let wanted = origin - self.round_trips.high().unwrap_or(0.0) - margin.as_secs_f64();
        let opening = match self.opening {
            Some((opening, since)) if (wanted - opening).abs() < LONGEST_EASE => {
                let share = 1.0 - (-(now - since).as_secs_f64() / EASING_TIME).exp();
                opening + (wanted - opening) * share
            }
            _ => wanted,
        };
        self.opening = Some((opening, now));
        Some((seconds_between(self.epoch, now) - opening) / self.interval)
    }

    fn origin_of(&self, turn: u32, moment: Instant) -> f64 {
        seconds_between(self.epoch, moment) - f64::from(turn) * self.interval
    }
}
