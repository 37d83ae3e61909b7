//! When each turn of a match on the client's clock is sent, and which key it carries.
//!
//! This is a state machine with the time passed in. The server answers each request once, in order.

#[cfg(test)]
mod tests;

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use crate::protocol::{
    TurnRequest,
    model::{Direction, Frame, Phase, SoloMatch},
};

/// More presses than this within a turn are a slip of the hand.
const QUEUED_KEYS: usize = 3;
/// Keys meant for the board that was just cleared must not start the next one.
const DEAF_AFTER_A_BOARD: Duration = Duration::from_millis(800);
/// Something is sent at least this often, so that a silent server is noticed.
const HEARTBEAT: Duration = Duration::from_millis(250);

struct Request {
    sent_at: Instant,
    /// The turn and its key. It is `None` for a look at the present frame.
    turn: Option<(u32, Direction)>,
}

pub struct TurnTimer {
    interval: Duration,
    /// The newest frame, without its tiles.
    frame: Frame,
    keys: VecDeque<Direction>,
    unanswered: VecDeque<Request>,
    /// No turn is sent until a look has told where the server is.
    in_step: bool,
    paused: bool,
    deaf_until: Instant,
    due: Instant,
    last_sent: Instant,
    quickest_answer: Duration,
}

impl TurnTimer {
    pub fn new(solo: &SoloMatch, now: Instant) -> Self {
        Self {
            interval: solo.interval,
            frame: without_tiles(&solo.frame),
            keys: VecDeque::new(),
            unanswered: VecDeque::new(),
            in_step: false,
            paused: false,
            deaf_until: now,
            due: now + solo.interval,
            last_sent: now,
            quickest_answer: Duration::MAX,
        }
    }

    /// What was sent on an earlier stream gets no answer now.
    pub fn start_stream(&mut self) {
        self.unanswered.clear();
        self.in_step = false;
    }

    pub fn steer(&mut self, direction: Direction, now: Instant) {
        let going = self.keys.back().copied().or_else(|| self.heading());
        let deaf = self.paused || now < self.deaf_until;
        if deaf || going == Some(direction) || self.keys.len() == QUEUED_KEYS {
            return;
        }
        if self.waits_for_key() {
            self.due = now;
        }
        self.keys.push_back(direction);
    }

    pub fn set_paused(&mut self, paused: bool, now: Instant) {
        self.paused = paused;
        self.keys.clear();
        self.due = now + self.interval;
    }

    pub fn has_turns_in_flight(&self) -> bool {
        self.in_flight().next().is_some()
    }

    /// When `poll` next has something to do.
    pub fn next_event(&self) -> Instant {
        match self.turn_due() {
            _ if self.needs_look() => self.last_sent,
            Some(due) if due <= self.last_sent + HEARTBEAT + HEARTBEAT / 4 => due,
            _ => self.last_sent + HEARTBEAT,
        }
    }

    /// Gives a request that is to be sent now.
    pub fn poll(&mut self, now: Instant) -> Option<TurnRequest> {
        if now < self.next_event() {
            return None;
        }
        let turn = self.turn_due().filter(|&due| due <= now).map(|_| {
            self.due += self.interval;
            (self.frame.turn, self.keys.pop_front().unwrap_or(Direction::Unspecified))
        });
        self.unanswered.push_back(Request { sent_at: now, turn });
        self.last_sent = now;
        Some(TurnRequest {
            turn: self.frame.turn,
            direction: turn.map(|(_, direction)| direction),
            ahead: false,
            board_revision: revision(&self.frame),
        })
    }

    /// Takes the answer to the oldest request. Tells whether the frame is a new one.
    pub fn answered(&mut self, frame: &Frame, now: Instant) -> bool {
        if let Some(Request { sent_at, turn: Some(_) }) = self.unanswered.pop_front() {
            self.quickest_answer = self.quickest_answer.min(now - sent_at);
            // Lost time is never made up: after a stall, this frame still gets most of a turn.
            let on_screen = (self.interval * 3 / 4).saturating_sub(self.quickest_answer);
            self.due = self.due.max(now + on_screen);
        }
        self.in_step = true;
        let is_new = (frame.turn, revision(frame)) != (self.frame.turn, revision(&self.frame));
        if is_new && frame.phase() == Phase::WaitingForKey {
            self.keys.clear();
            self.deaf_until = now + DEAF_AFTER_A_BOARD;
        }
        self.frame = without_tiles(frame);
        is_new
    }

    /// The oldest request named the wrong turn.
    pub fn refused(&mut self) {
        self.unanswered.pop_front();
        self.in_step = false;
    }

    fn in_flight(&self) -> impl Iterator<Item = (u32, Direction)> {
        self.unanswered.iter().filter_map(|request| request.turn)
    }

    fn needs_look(&self) -> bool {
        !self.in_step && self.unanswered.is_empty()
    }

    fn waits_for_key(&self) -> bool {
        let is_idle = self.keys.is_empty() && !self.has_turns_in_flight();
        is_idle && self.frame.phase() == Phase::WaitingForKey
    }

    /// `None` while no turn may be sent.
    fn turn_due(&self) -> Option<Instant> {
        let held = self.paused || !self.in_step || self.has_turns_in_flight();
        (!held && !self.waits_for_key()).then_some(self.due)
    }

    /// Where the snake goes after the turns in flight.
    fn heading(&self) -> Option<Direction> {
        let snake = self.frame.snakes.iter().find(|snake| !snake.ghost);
        let shown = snake.filter(|_| self.frame.phase() == Phase::Running);
        let sent = self.in_flight().map(|(_, key)| key);
        sent.filter(|&key| key != Direction::Unspecified)
            .last()
            .or(shown.map(|snake| snake.heading()))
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
