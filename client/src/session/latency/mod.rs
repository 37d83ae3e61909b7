//! Latency compensation. A match is drawn at two times at once: the player's own snake or character
//! is predicted into the present, and everything else is played from a jitter buffer, slightly in
//! the past.

mod jitter_buffer;
mod room_clock;
mod samples;

use std::time::Duration;

pub use samples::Samples;
use web_time::Instant;

use self::{jitter_buffer::JitterBuffer, room_clock::RoomClock};
use crate::{
    connection::model::{self, Direction, Frame, Keys, Phase, Room, RoomState},
    session::{
        grid::Grid,
        link::{Arrival, SentTurn},
        prediction::{Plan, Pose, Prediction, RenderTime},
        steering::{InputTurns, Steering},
        tempo::turn_interval,
    },
};

/// A key applies to the cell in the last picture if that picture was painted within this time.
const PICTURE_AGE: Duration = Duration::from_millis(40);
/// Safety margin on top of the jitter, for the inaccuracy of the timers at both ends.
const TIMER_MARGIN: Duration = Duration::from_millis(5);
/// How often a player in a room sends a latency probe.
const PROBE_INTERVAL: Duration = Duration::from_millis(250);

/// The clocks of one live match: when each frame is shown, and which turn an input can still reach.
pub struct Timeline {
    pub keys: Keys,
    interval: Duration,
    max_lead: u32,
    source: TimeSource,
    buffer: JitterBuffer,
    prediction: Prediction,
    /// The turn of the newest frame that has arrived, even if it is still in the jitter buffer.
    newest_turn: Option<u32>,
    /// The turn that is accepting input now. The fraction is how much of its input time has passed.
    open_turn: f64,
    next_probe: Instant,
    /// Whether the next `advance` empties the jitter buffer.
    flush: bool,
}

/// Who supplies the time of a match.
enum TimeSource {
    /// `sent` holds the latest turns that the client has sent, oldest first.
    Client { sent: Vec<SentTurn>, round_trip: Option<Duration> },
    /// `ticks` is whether the room says that it is running, at its usual pace.
    Room { clock: RoomClock, ticks: bool },
}

impl Timeline {
    pub fn solo(interval: Duration, now: Instant) -> Self {
        let source = TimeSource::Client { sent: Vec::new(), round_trip: None };
        Self::new(Keys::Tapped, interval, source, now)
    }

    pub fn room(keys: Keys, now: Instant) -> Self {
        let source = TimeSource::Room { clock: RoomClock::new(now), ticks: false };
        Self::new(keys, Duration::from_secs(1), source, now)
    }

    fn new(keys: Keys, interval: Duration, source: TimeSource, now: Instant) -> Self {
        Self {
            keys,
            interval,
            max_lead: 0,
            source,
            buffer: JitterBuffer::default(),
            prediction: Prediction::default(),
            newest_turn: None,
            open_turn: 0.0,
            next_probe: now,
            flush: false,
        }
    }

    /// Forgets the last match, but keeps the measured round trips.
    pub fn clear(&mut self) {
        (self.buffer, self.prediction) = Default::default();
        (self.newest_turn, self.open_turn) = (None, 0.0);
        self.stop_room_clock();
    }

    /// Discards the estimate of the room's clock, for when its ticks may have stopped and
    /// restarted.
    pub fn stop_room_clock(&mut self) {
        if let TimeSource::Room { clock, .. } = &mut self.source {
            clock.stop();
        }
    }

    /// Applies a description of the room that was received at `arrived`.
    pub fn note_room(&mut self, room: &Room, arrived: Instant) {
        let TimeSource::Room { clock, ticks } = &mut self.source else { return };
        let interval = model::interval(room.turn_interval);
        let start = arrived + model::duration(room.starts_in);
        self.interval = interval;
        self.max_lead = room.max_lead;
        *ticks = room.state() == RoomState::Running && !room.paused && room.fast_forward == 0;
        match (room.state(), self.newest_turn) {
            // A match counts down again after its server's restart.
            (RoomState::Countdown, turn) => clock.start(turn.unwrap_or(0), start, interval),
            _ if !*ticks => clock.stop(),
            (_, Some(turn)) if !clock.is_running() => {
                clock.start(turn, arrived + interval, interval)
            }
            _ => {}
        }
    }

    pub fn note_round_trip(&mut self, time: Duration) {
        match &mut self.source {
            TimeSource::Client { round_trip, .. } => *round_trip = Some(time),
            TimeSource::Room { clock, .. } => clock.note_round_trip(time),
        }
    }

    pub fn note_sent_turns(&mut self, turns: Vec<SentTurn>) {
        if let TimeSource::Client { sent, .. } = &mut self.source {
            *sent = turns;
        }
    }

    pub fn note_sent_input(&mut self, sequence: u32, now: Instant) {
        if let TimeSource::Room { clock, .. } = &mut self.source {
            clock.note_sent(sequence, now);
            self.next_probe = now + PROBE_INTERVAL;
        }
    }

    /// Puts a frame into the jitter buffer.
    pub fn push(&mut self, arrival: Arrival) {
        let turn = arrival.frame.turn;
        self.interval = turn_interval(&arrival.frame, self.interval);
        let is_tick = self.newest_turn.replace(turn).is_some_and(|before| before < turn);
        // A new board must not wait behind the frames before it.
        self.flush |= arrival.frame.phase() == Phase::WaitingForKey;
        let due = match &mut self.source {
            TimeSource::Room { clock, ticks: true } if !clock.is_running() => {
                clock.start(turn, arrival.at + self.interval, self.interval);
                arrival.at
            }
            TimeSource::Room { clock, .. } if is_tick && clock.is_running() => {
                clock.note_tick(&arrival)
            }
            _ => arrival.at,
        };
        self.buffer.push(arrival, due);
    }

    /// Advances the clocks, and returns the frames that are due on screen now.
    pub fn advance(&mut self, now: Instant, at_once: bool) -> Vec<Arrival> {
        let (newest, margin) = (f64::from(self.newest_turn.unwrap_or(0)), self.margin());
        if let TimeSource::Room { clock, .. } = &mut self.source {
            let open = clock.open_turn(now, margin).unwrap_or(newest);
            // The release of a brief key takes the turn after the open one.
            let last = newest + f64::from(self.max_lead.saturating_sub(1));
            self.open_turn = open.clamp(newest, last);
        }
        let at_once = std::mem::take(&mut self.flush) || at_once;
        self.buffer.advance(now, self.interval, at_once)
    }

    /// Safety margin: how early we stop accepting input for a turn. It leaves time to assign a key
    /// to the turn of the last picture or, for a character, to the turn that it is drawn leaving.
    fn margin(&self) -> Duration {
        if self.keys == Keys::Held {
            self.interval + PICTURE_AGE / 2
        } else {
            PICTURE_AGE + TIMER_MARGIN
        }
    }

    /// Returns the turns that an input for a room may name, or `None` on the client's clock.
    pub fn input_turns(&self) -> Option<InputTurns> {
        let TimeSource::Room { .. } = self.source else { return None };
        let newest = self.newest_turn.unwrap_or(0);
        let open = self.open_turn as u32;
        let is_fresh = self.interval.mul_f64(self.open_turn.fract()) < PICTURE_AGE;
        let earliest = match self.keys {
            Keys::Held => open.saturating_sub(2),
            _ => open.saturating_sub(is_fresh.into()),
        };
        let drawn = self.prediction.turn_of_drawn_cell(earliest.max(newest)..=open).unwrap_or(open);
        Some(InputTurns { open, drawn, last: newest.saturating_add(self.max_lead) })
    }

    /// Returns the turn for a latency probe, if a probe is due.
    pub fn probe_turn(&self, now: Instant) -> Option<u32> {
        let is_due =
            now >= self.next_probe && matches!(self.source, TimeSource::Room { ticks: true, .. });
        (is_due && self.newest_turn.is_some()).then_some(self.open_turn as u32)
    }

    /// Whether a turn has been sent that the newest frame does not show yet.
    pub fn has_turn_in_flight(&self) -> bool {
        let TimeSource::Client { sent, .. } = &self.source else { return false };
        sent.last().is_some_and(|last| Some(last.turn) >= self.newest_turn)
    }

    pub fn round_trip(&self) -> Option<Duration> {
        match &self.source {
            TimeSource::Client { round_trip, .. } => *round_trip,
            TimeSource::Room { clock, .. } => clock.round_trip(),
        }
    }

    /// Returns where to draw `frame` and the player on `seat` at `now`.
    pub fn pose(
        &mut self,
        frame: &Frame,
        grid: &Grid,
        seat: Option<u32>,
        steering: &Steering,
        now: Instant,
        snap_to_cells: bool,
    ) -> Pose {
        let turn = frame.turn;
        let (target, is_ticking, plan) = match &self.source {
            TimeSource::Client { sent, .. } => {
                let target = gliding_turn(sent, frame, now, self.interval);
                let in_flight = sent.iter().skip_while(|sent| sent.turn < turn);
                let taps: Vec<Direction> = in_flight.map(|sent| sent.direction).collect();
                let is_ticking = target.fract() > 0.0 || !taps.is_empty();
                (
                    if snap_to_cells { target.ceil() } else { target },
                    is_ticking,
                    Plan { taps, dash: None },
                )
            }
            TimeSource::Room { clock, .. } => {
                // A snake's head is drawn on a cell for exactly as long as a key would turn it
                // there. A character is drawn on the step that was already sent, so that a new key
                // can't make it jump.
                let behind = if self.keys == Keys::Held { 1.0 } else { 0.5 };
                let target = (self.open_turn - behind).max(turn.into());
                let target = if snap_to_cells { target.round() } else { target };
                (target, clock.is_running(), steering.taps().plan(turn))
            }
        };
        let time = RenderTime { now, interval: self.interval, target, snap_to_cells };
        let own = seat.and_then(|seat| {
            self.prediction.predict(frame, grid, seat, &plan, steering.holds(), &time)
        });
        let own_moves = own.is_some() && (is_ticking || self.prediction.is_easing());
        let is_moving = own_moves || self.buffer.is_moving();
        Pose { progress: self.buffer.progress(turn), own, is_moving }
    }
}

/// Returns the time to draw on the client's clock, in turns. The snake glides through the turn that
/// was sent last.
fn gliding_turn(sent: &[SentTurn], frame: &Frame, now: Instant, interval: Duration) -> f64 {
    // The turn that led to a new board was played on the old one.
    let led_here = u32::from(frame.phase() != Phase::WaitingForKey);
    let last = sent.last().filter(|last| last.turn.saturating_add(led_here) >= frame.turn);
    last.map_or(frame.turn.into(), |last| {
        let share = now.saturating_duration_since(last.at).div_duration_f64(interval);
        f64::from(last.turn) + share.min(1.0)
    })
}

/// Returns the signed time from `from` to `to`, which is negative if `to` is earlier.
fn seconds_between(from: Instant, to: Instant) -> f64 {
    to.saturating_duration_since(from).as_secs_f64()
        - from.saturating_duration_since(to).as_secs_f64()
}
