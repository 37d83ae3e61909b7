//! Estimates when a room ticks, and from that which turn an input can still reach.

use std::{collections::VecDeque, time::Duration};

use web_time::Instant;

use super::{Samples, seconds_between};
use crate::session::link::Arrival;

/// The clock eases into a new estimate over about this many seconds, so that nothing drawn jumps.
const EASING_TIME: f64 = 0.3;
/// The clock jumps to an estimate that is more than this many seconds away.
const MAX_EASED_ERROR: f64 = 0.25;
const ROUND_TRIP_SAMPLES: usize = 24;
/// Arrival times are estimated from about this many seconds of frames, within `ARRIVAL_SAMPLES`.
const ARRIVAL_WINDOW: f64 = 1.5;
const ARRIVAL_SAMPLES: (usize, usize) = (16, 64);
/// A frame is shown within this many seconds of its arrival, whatever turn it claims.
const MAX_SHIFT: f64 = 2.0;
const REMEMBERED_INPUTS: usize = 64;

pub struct RoomClock {
    /// The other times are stored as seconds since this instant.
    epoch: Instant,
    interval: f64,
    /// When the frame of turn 0 would have arrived, extrapolated from each recent frame.
    origins: Samples,
    /// The origin that the room has announced, which is used until its first tick.
    announced_origin: Option<f64>,
    round_trips: Samples,
    /// The sequence numbers of the latest inputs, and when they were sent.
    sent: VecDeque<(u32, Instant)>,
    /// The smoothed time at which turn 0 opened for input, and when that time was last updated.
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

    /// Discards the estimate, because the room has stopped ticking.
    pub fn stop(&mut self) {
        self.origins.clear();
        (self.announced_origin, self.opening) = (None, None);
    }

    pub fn is_running(&self) -> bool {
        self.announced_origin.is_some()
    }

    /// Starts the clock, given that the frame after `turn` will arrive at `next_frame`.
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

    /// Updates the estimates from a tick's frame, and returns when to show that frame.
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
        let wait = self.origins.upper_bound().unwrap_or(origin) - origin;
        let shift = Duration::from_secs_f64(wait.abs().min(MAX_SHIFT));
        if wait >= 0.0 {
            arrival.at + shift
        } else {
            arrival.at.checked_sub(shift).unwrap_or(arrival.at)
        }
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trips.median().map(Duration::from_secs_f64)
    }

    /// Returns the turn that an input sent now reaches with `margin` to spare. The fraction is how
    /// much of that turn's input time has passed.
    pub fn open_turn(&mut self, now: Instant, margin: Duration) -> Option<f64> {
        let origin =
            self.origins.median().or(self.announced_origin).filter(|_| self.is_running())?;
        let wanted = origin - self.round_trips.upper_bound().unwrap_or(0.0) - margin.as_secs_f64();
        let opening = match self.opening {
            Some((opening, since)) if (wanted - opening).abs() < MAX_EASED_ERROR => {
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
