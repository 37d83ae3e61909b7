//! Hides the distance to the server. A match is drawn at two times at once: the player's own snake
//! or character in the present, and everything else a little in the past, at an even pace.

mod playout;
mod room_clock;
mod samples;

use std::time::Duration;

pub use samples::Samples;
use web_time::Instant;

use self::{playout::Playout, room_clock::RoomClock};
use crate::{
    connection::model::{Direction, Frame, Keys, Phase, Room, RoomState},
    session::{
        link::{Arrival, SentTurn},
        prediction::{Moment, Prediction},
        steering::{InputTurns, Plan},
        tempo::turn_interval,
    },
    ui::FieldView,
};

/// A key counts for the cell in the last picture, if that was painted within this time.
const PICTURE_AGE: Duration = Duration::from_millis(40);
/// What an input keeps in hand beyond the jitter, for the timers at both ends.
const SLACK: Duration = Duration::from_millis(5);
/// How often a player in a room asks how punctual an input would be.
const PROBE_INTERVAL: Duration = Duration::from_millis(250);

/// The times of one live match.
pub struct Timeline {
    keys: Keys,
    interval: Duration,
    max_lead: u32,
    clock: Clock,
    playout: Playout,
    prediction: Prediction,
    /// The turn of the newest frame that has come, whether it is shown yet or not.
    newest_turn: Option<u32>,
    /// The turn that a key pressed now is for, and how much of its time has gone.
    open_turn: f64,
    next_probe: Instant,
    /// All the frames that wait are to be shown at once.
    flush: bool,
}

enum Clock {
    /// The latest turns that the client has sent, oldest first, and the usual round trip.
    Client(Vec<SentTurn>, Option<Duration>),
    /// With whether the room says that it ticks.
    Room(RoomClock, bool),
}

impl Timeline {
    pub fn solo(interval: Duration, max_lead: u32, now: Instant) -> Self {
        Self::new(Keys::Tapped, interval, max_lead, Clock::Client(Vec::new(), None), now)
    }

    pub fn room(keys: Keys, now: Instant) -> Self {
        Self::new(keys, Duration::from_secs(1), 0, Clock::Room(RoomClock::new(now), false), now)
    }

    fn new(keys: Keys, interval: Duration, max_lead: u32, clock: Clock, now: Instant) -> Self {
        Self {
            keys,
            interval,
            max_lead,
            clock,
            playout: Playout::default(),
            prediction: Prediction::default(),
            newest_turn: None,
            open_turn: 0.0,
            next_probe: now,
            flush: false,
        }
    }

    /// Forgets the last match, and keeps what is known of the link.
    pub fn clear(&mut self) {
        (self.playout, self.prediction) = Default::default();
        (self.newest_turn, self.open_turn) = (None, 0.0);
        self.stop_room_clock();
    }

    /// The room's ticks may have stopped and started again unseen.
    pub fn stop_room_clock(&mut self) {
        if let Clock::Room(clock, _) = &mut self.clock {
            clock.stop();
        }
    }

    /// Takes in a description of the room, which came at `arrived`.
    pub fn note_room(&mut self, room: &Room, interval: Duration, arrived: Instant, start: Instant) {
        let Clock::Room(clock, ticks) = &mut self.clock else { return };
        (self.interval, self.max_lead) = (interval, room.max_lead);
        *ticks = room.state() == RoomState::Running && !room.paused;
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
        match &mut self.clock {
            Clock::Client(_, round_trip) => *round_trip = Some(time),
            Clock::Room(clock, _) => clock.note_round_trip(time),
        }
    }

    pub fn note_sent_turns(&mut self, turns: Vec<SentTurn>) {
        if let Clock::Client(sent, _) = &mut self.clock {
            *sent = turns;
        }
    }

    pub fn note_sent_input(&mut self, sequence: u32, now: Instant) {
        if let Clock::Room(clock, _) = &mut self.clock {
            clock.note_sent(sequence, now);
            self.next_probe = now + PROBE_INTERVAL;
        }
    }

    pub fn push(&mut self, arrival: Arrival) {
        let turn = arrival.frame.turn;
        self.interval = turn_interval(&arrival.frame, self.interval);
        let is_tick = self.newest_turn.replace(turn).is_some_and(|before| before < turn);
        // A new board must not wait behind the frames before it.
        self.flush |= arrival.frame.phase() == Phase::WaitingForKey;
        let due = match &mut self.clock {
            Clock::Room(clock, true) if !clock.is_running() => {
                clock.start(turn, arrival.at + self.interval, self.interval);
                arrival.at
            }
            Clock::Room(clock, _) if is_tick && clock.is_running() => clock.note_tick(&arrival),
            _ => arrival.at,
        };
        self.playout.push(arrival, due);
    }

    /// Moves the clocks on, and gives the frames that are to be shown now.
    pub fn advance(&mut self, now: Instant, at_once: bool) -> Vec<Arrival> {
        let (newest, margin) = (f64::from(self.newest_turn.unwrap_or(0)), self.margin());
        if let Clock::Room(clock, _) = &mut self.clock {
            let open = clock.open_turn(now, margin).unwrap_or(newest);
            // The release of a brief key takes the turn after the open one.
            let last = newest + f64::from(self.max_lead.saturating_sub(1));
            self.open_turn = open.clamp(newest, last);
        }
        let at_once = std::mem::take(&mut self.flush) || at_once;
        self.playout.advance(now, self.interval, at_once)
    }

    /// How much sooner than it must a turn closes for input. That leaves time to give a key to the
    /// turn of the last picture, and for a character, to the turn that it is drawn walking out of.
    fn margin(&self) -> Duration {
        if self.keys == Keys::Held { self.interval + PICTURE_AGE / 2 } else { PICTURE_AGE + SLACK }
    }

    /// The turns to name in an input for a room. With `None` the room queues it.
    pub fn input_turns(&self) -> Option<InputTurns> {
        let newest = self.newest_turn.filter(|_| self.is_room())?;
        let open = self.open_turn as u32;
        let is_fresh = self.interval.mul_f64(self.open_turn.fract()) < PICTURE_AGE;
        let earliest = match self.keys {
            Keys::Held => open.saturating_sub(2),
            _ => open.saturating_sub(is_fresh.into()),
        };
        let drawn = self.prediction.turn_of_drawn_cell(earliest.max(newest)..=open).unwrap_or(open);
        Some(InputTurns { open, drawn, last: newest.saturating_add(self.max_lead) })
    }

    /// The turn for a probe, when it is time to send one.
    pub fn probe_turn(&self, now: Instant) -> Option<u32> {
        let is_due = now >= self.next_probe && matches!(self.clock, Clock::Room(_, true));
        Some(self.input_turns().filter(|_| is_due)?.open)
    }

    /// Whether a turn has been sent that the newest frame does not show yet.
    pub fn has_set_off(&self) -> bool {
        let Clock::Client(sent, _) = &self.clock else { return false };
        sent.last().is_some_and(|last| Some(last.turn) >= self.newest_turn)
    }

    fn is_room(&self) -> bool {
        matches!(self.clock, Clock::Room(..))
    }

    pub fn round_trip(&self) -> Option<Duration> {
        match &self.clock {
            Clock::Client(_, round_trip) => *round_trip,
            Clock::Room(clock, _) => clock.round_trip(),
        }
    }

    /// Puts everything on `view` where it is at `now`. Tells whether anything is on the move.
    pub fn draw(
        &mut self,
        view: &mut FieldView,
        seat: Option<u32>,
        plan: &Plan,
        now: Instant,
        on_cells: bool,
    ) -> bool {
        let Some(frame) = view.frame() else { return false };
        let turn = frame.turn;
        let (target, is_ticking, taps) = match &self.clock {
            Clock::Client(sent, _) => {
                let target = gliding_turn(sent, frame, now, self.interval);
                let in_flight = sent.iter().skip_while(|sent| sent.turn < turn);
                let taps: Vec<Direction> = in_flight.map(|sent| sent.direction).collect();
                let is_ticking = target.fract() > 0.0 || !taps.is_empty();
                (if on_cells { target.ceil() } else { target }, is_ticking, taps)
            }
            Clock::Room(clock, _) => {
                // A head is on a cell for just as long as a key turns it there. A character is
                // drawn on the step that is sent already, so that no key makes it jump.
                let behind = if self.keys == Keys::Held { 1.0 } else { 0.5 };
                let target = (self.open_turn - behind).max(turn.into());
                let target = if on_cells { target.round() } else { target };
                (target, clock.is_running(), plan.taps_from(turn))
            }
        };
        let moment = Moment { now, interval: self.interval, target, on_cells };
        let own = seat.and_then(|seat| self.prediction.draw(view, seat, &taps, plan, &moment));
        let own_moves = own.is_some() && (is_ticking || self.prediction.is_easing());
        view.pace(self.playout.progress(turn), own);
        own_moves || self.playout.is_moving()
    }
}

/// On the client's clock the snake glides through the turn that was sent last.
fn gliding_turn(sent: &[SentTurn], frame: &Frame, now: Instant, interval: Duration) -> f64 {
    // The turn that led to a new board was played on the old one.
    let led_here = u32::from(frame.phase() != Phase::WaitingForKey);
    let last = sent.last().filter(|last| last.turn.saturating_add(led_here) >= frame.turn);
    last.map_or(frame.turn.into(), |last| {
        let share = now.saturating_duration_since(last.at).div_duration_f64(interval);
        f64::from(last.turn) + share.min(1.0)
    })
}

/// Negative if `to` is the earlier.
fn seconds_between(from: Instant, to: Instant) -> f64 {
    to.saturating_duration_since(from).as_secs_f64()
        - from.saturating_duration_since(to).as_secs_f64()
}
