//! When each turn of a match on the client's clock is sent, and which key it carries.
//!
//! A turn is sent when it is due, without waiting for the last answer, so the pace and the keys do
//! not depend on the distance. This is a state machine with the time passed in. The server answers
//! each request once, in order.

#[cfg(test)]
mod tests;

use std::{collections::VecDeque, time::Duration};

use web_time::Instant;

use crate::{
    connection::{
        TurnRequest,
        model::{Direction, EntityKind, Frame, Phase, SoloMatch},
    },
    session::{latency::Samples, prediction::steered, tempo::turn_interval},
};

/// More presses than this within a turn are a slip of the hand.
const QUEUED_KEYS: usize = 3;
/// The most turns in flight, whatever the server allows.
const WINDOW: usize = 8;
/// Keys meant for the board that was just cleared must not start the next one.
const DEAF_AFTER_A_BOARD: Duration = Duration::from_millis(800);
/// Something is sent at least this often, so that a silent server is noticed.
const HEARTBEAT: Duration = Duration::from_millis(250);
/// An answer that is this much later than usual stops the clock.
const OVERDUE: Duration = Duration::from_millis(120);
const ROUND_TRIP_SAMPLES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SentTurn {
    /// The turn of the frame that it answers.
    pub turn: u32,
    pub direction: Direction,
    pub at: Instant,
}

struct Request {
    sent_at: Instant,
    /// False for a look at the present frame, and for a turn that the server will not play.
    plays: bool,
}

pub struct TurnTimer {
    interval: Duration,
    /// How many turns may be in flight.
    max_lead: usize,
    /// The newest frame, without its tiles.
    frame: Frame,
    keys: VecDeque<Direction>,
    /// The latest turns, oldest first. Those from the frame's turn on are in flight.
    sent: VecDeque<SentTurn>,
    unanswered: VecDeque<Request>,
    /// The turns in flight that the present stream has not carried.
    to_resend: usize,
    position: Position,
    paused: bool,
    /// A turn is due, but is held back for want of answers.
    stalled: bool,
    deaf_until: Instant,
    due: Instant,
    last_sent: Instant,
    round_trips: Samples,
}

/// Whether the timer knows which turn the server is at.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    /// It does, but the stream must still be opened with a look.
    Opening,
    Known,
    /// No turn is sent until a look has told.
    Unknown,
}

impl TurnTimer {
    pub fn new(solo: &SoloMatch, now: Instant) -> Self {
        Self {
            interval: turn_interval(&solo.frame, solo.interval),
            max_lead: (solo.max_lead as usize).clamp(1, WINDOW),
            frame: without_tiles(&solo.frame),
            keys: VecDeque::new(),
            sent: VecDeque::new(),
            unanswered: VecDeque::new(),
            to_resend: 0,
            position: Position::Opening,
            paused: false,
            stalled: false,
            deaf_until: now,
            due: now + solo.interval,
            last_sent: now,
            round_trips: Samples::new(ROUND_TRIP_SAMPLES),
        }
    }

    /// The stream has failed, so what was sent on it gets no answer.
    pub fn lose_stream(&mut self) {
        self.unanswered.clear();
        self.position = Position::Unknown;
    }

    pub fn steer(&mut self, direction: Direction, now: Instant) {
        let idle_keys = usize::from(self.first_key_is_idle());
        let is_full = self.keys.len() >= QUEUED_KEYS + idle_keys;
        if self.paused || now < self.deaf_until || is_full || self.keys.back() == Some(&direction) {
            return;
        }
        if self.waits_for_key() {
            self.due = now;
        }
        self.keys.push_back(direction);
    }

    pub fn set_paused(&mut self, paused: bool, now: Instant) {
        if std::mem::replace(&mut self.paused, paused) != paused {
            self.keys.clear();
            (self.due, self.stalled) = (now + self.interval, false);
        }
    }

    pub fn has_turns_in_flight(&self) -> bool {
        self.in_flight().next().is_some()
    }

    pub fn sent_turns(&self) -> Vec<SentTurn> {
        self.sent.iter().copied().collect()
    }

    /// Whether the clock has had to stop.
    pub fn is_waiting(&self) -> bool {
        self.stalled
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trips.usual().map(Duration::from_secs_f64)
    }

    /// When `poll` next has something to do.
    pub fn next_event(&self) -> Instant {
        match self.turn_due() {
            _ if self.must_look() || self.must_resend() => self.last_sent,
            Some(due) if due <= self.last_sent + HEARTBEAT + HEARTBEAT / 4 => due,
            _ => self.last_sent + HEARTBEAT,
        }
    }

    /// Gives a request that is to be sent now.
    pub fn poll(&mut self, now: Instant) -> Option<TurnRequest> {
        if now < self.next_event() {
            return None;
        }
        let turn = if self.must_resend() {
            self.to_resend -= 1;
            self.sent.iter().nth_back(self.to_resend).copied()
        } else if self.must_look() || self.turn_due().is_none_or(|due| now < due) {
            None
        } else if self.must_wait(now) {
            self.stalled = true;
            return None;
        } else {
            Some(self.take_turn(now))
        };
        if self.position == Position::Opening {
            self.position = Position::Known;
        }
        self.unanswered.push_back(Request { sent_at: now, plays: turn.is_some() });
        self.last_sent = now;
        Some(TurnRequest {
            turn: turn.map_or(self.frame.turn, |sent| sent.turn),
            direction: turn.map(|sent| sent.direction),
            ahead: turn.is_some_and(|sent| sent.turn != self.frame.turn),
            board_revision: revision(&self.frame),
        })
    }

    /// Takes the answer to the oldest request. If its frame is new, this gives the time to show it.
    pub fn answered(&mut self, frame: &Frame, now: Instant) -> Option<Instant> {
        let Request { sent_at, plays } = self.unanswered.pop_front()?;
        self.round_trips.push((now - sent_at).as_secs_f64());
        let before = std::mem::replace(&mut self.frame, without_tiles(frame));
        self.interval = turn_interval(frame, self.interval);
        let is_new = (frame.turn, revision(frame)) != (before.turn, revision(&before));
        let waits = frame.phase() == Phase::WaitingForKey;
        if self.position == Position::Unknown {
            self.rejoin(!waits && frame.turn >= before.turn, now);
        }
        if waits && is_new {
            self.void_turns_in_flight();
            self.keys.clear();
            self.deaf_until = (sent_at + DEAF_AFTER_A_BOARD).max(now + DEAF_AFTER_A_BOARD / 2);
        } else if plays && waits {
            // The server did not start on this key. The keys after it get another try.
            let later = self.void_turns_in_flight().into_iter().skip(1).rev();
            later
                .filter(|&key| key != Direction::Unspecified)
                .for_each(|key| self.keys.push_front(key));
            self.due = now;
        }
        if self.stalled && !self.must_wait(now) {
            self.stalled = false;
            // Lost time is never made up: the player gets a look at the field first.
            self.due = self.due.max(now + self.interval);
        }
        let jitter_allowed = Duration::from_secs_f64(self.round_trips.high()?);
        is_new.then_some(sent_at + jitter_allowed)
    }

    /// The oldest request named the wrong turn.
    pub fn refused(&mut self) {
        self.unanswered.pop_front();
        self.void_turns_in_flight();
        self.position = Position::Unknown;
    }

    fn take_turn(&mut self, now: Instant) -> SentTurn {
        // After a stall of this program, the turn still gets most of its time on screen.
        self.due = (self.due + self.interval).max(now + self.interval * 3 / 4);
        if self.keys.len() > 1 && self.first_key_is_idle() {
            self.keys.pop_front();
        }
        let turn = self.frame.turn.saturating_add(self.in_flight().count() as u32);
        let direction = self.keys.pop_front().unwrap_or(Direction::Unspecified);
        let sent = SentTurn { turn, direction, at: now };
        if self.sent.len() >= 4 * WINDOW {
            self.sent.pop_front();
        }
        self.sent.push_back(sent);
        sent
    }

    /// The player has seen the turns in flight happen, so those that never arrived are sent again.
    fn rejoin(&mut self, can_go_on: bool, now: Instant) {
        if !can_go_on {
            self.sent.clear();
        }
        (self.position, self.to_resend) = (Position::Known, self.in_flight().count());
        self.due = self.due.max(now + self.interval);
    }

    /// The server will play none of them. Gives their keys.
    fn void_turns_in_flight(&mut self) -> Vec<Direction> {
        let keys = self.in_flight().map(|sent| sent.direction).collect();
        self.sent.retain(|sent| sent.turn < self.frame.turn);
        self.unanswered.iter_mut().for_each(|request| request.plays = false);
        self.to_resend = 0;
        keys
    }

    fn in_flight(&self) -> impl Iterator<Item = &SentTurn> {
        self.sent.iter().filter(|sent| sent.turn >= self.frame.turn)
    }

    fn must_look(&self) -> bool {
        self.position != Position::Known && self.unanswered.is_empty()
    }

    fn must_resend(&self) -> bool {
        self.position == Position::Known && self.to_resend > 0
    }

    fn must_wait(&self, now: Instant) -> bool {
        let oldest = self.unanswered.front().zip(self.round_trip());
        let is_overdue =
            oldest.is_some_and(|(oldest, usual)| now > oldest.sent_at + usual + OVERDUE);
        is_overdue || self.in_flight().count() >= self.max_lead
    }

    fn waits_for_key(&self) -> bool {
        let is_idle = self.keys.is_empty() && !self.has_turns_in_flight();
        is_idle && self.frame.phase() == Phase::WaitingForKey
    }

    /// `None` while no turn may be sent.
    fn turn_due(&self) -> Option<Instant> {
        let is_held = self.paused || self.stalled || self.position != Position::Known;
        (!is_held && !self.waits_for_key()).then_some(self.due)
    }

    /// A key for the way that the snake goes anyway gives up its turn to a key behind it. It is not
    /// dropped when pressed, because the heading is not sure until the turns in flight are answered.
    fn first_key_is_idle(&self) -> bool {
        self.keys.front().is_some_and(|&key| Some(key) == self.heading())
    }

    /// Where the snake goes after the turns in flight. It is unknown if one of them enters a gate.
    fn heading(&self) -> Option<Direction> {
        let snake = self.frame.snakes.iter().find(|snake| !snake.ghost)?;
        let mut heading = match self.frame.phase() {
            Phase::WaitingForKey => self.in_flight().next()?.direction,
            _ => snake.heading(),
        };
        let width = self.frame.board.as_ref().map_or(0, |board| board.width);
        let mut head = snake.cells.first().copied().unwrap_or_default();
        for sent in self.in_flight() {
            heading = steered(heading, sent.direction);
            head = match heading {
                Direction::Up => head.wrapping_sub(width),
                Direction::Down => head.wrapping_add(width),
                Direction::Left => head.wrapping_sub(1),
                Direction::Right | Direction::Unspecified => head.wrapping_add(1),
            };
            let mut entities = self.frame.entities.iter();
            if entities.any(|entity| entity.kind() == EntityKind::Gate && entity.cell == head) {
                return None;
            }
        }
        Some(heading)
    }
}

fn revision(frame: &Frame) -> u32 {
    frame.board.as_ref().map_or(0, |board| board.revision)
}

fn without_tiles(frame: &Frame) -> Frame {
    let mut frame = frame.clone();
    frame.board.iter_mut().for_each(|board| board.tiles = Vec::new());
    frame
}
