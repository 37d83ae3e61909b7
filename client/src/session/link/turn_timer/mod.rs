//! Decides when each turn of a match on the client's clock is sent, and which tap it carries.
//!
//! A turn is sent when it is due, without waiting for the last answer, so the pace and the input do
//! not depend on the latency. This is a state machine with the time passed in. The server answers
//! each request once, in order. A *sync request* plays no turn, and only asks for the current
//! frame.

#[cfg(test)]
mod tests;

use std::{collections::VecDeque, time::Duration};

use web_time::Instant;

use crate::{
    connection::{
        TurnRequest,
        model::{Direction, Frame, Phase, SoloMatch},
    },
    session::{
        grid::Grid,
        latency::Samples,
        prediction::{heading_after, is_reversal, snake_of},
        steering::TapQueue,
        tempo::turn_interval,
    },
};

/// The most turns in flight, whatever the server allows.
const MAX_IN_FLIGHT: usize = 8;
/// How long keys are ignored after a board is cleared, so that late keys don't start the next
/// board.
const NEW_BOARD_INPUT_DELAY: Duration = Duration::from_millis(800);
/// A request is sent at least this often, so that a silent server is noticed.
const HEARTBEAT: Duration = Duration::from_millis(250);
/// An answer that is this much later than usual stops the clock.
const OVERDUE: Duration = Duration::from_millis(120);
const ROUND_TRIP_SAMPLES: usize = 16;

/// A turn that the client has sent to the server.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SentTurn {
    /// The turn of the frame that this input answers.
    pub turn: u32,
    pub direction: Direction,
    pub at: Instant,
}

/// A request that the server has not answered yet.
struct PendingRequest {
    sent_at: Instant,
    /// False for a sync request, and for a turn that the server will not play.
    plays: bool,
}

pub struct TurnTimer {
    interval: Duration,
    /// How many turns may be in flight.
    max_lead: usize,
    /// The newest frame that the server has sent.
    frame: Frame,
    grid: Grid,
    taps: TapQueue,
    /// The latest turns, oldest first. Those from the frame's turn on are in flight.
    sent: VecDeque<SentTurn>,
    unanswered: VecDeque<PendingRequest>,
    /// How many of the turns in flight must be resent on the current stream.
    to_resend: usize,
    sync: SyncState,
    paused: bool,
    /// Whether the next tap that would reverse the snake is to be held back.
    pub catches_reversal: bool,
    /// Whether a turn is due but held back, because the server's answers are late.
    stalled: bool,
    ignore_keys_until: Instant,
    due: Instant,
    last_sent: Instant,
    round_trips: Samples,
}

/// Whether the timer knows which turn the server is at.
#[derive(Clone, Copy, PartialEq)]
enum SyncState {
    /// The turn is known, but the stream must still be opened with a sync request.
    Opening,
    Known,
    /// No turn is sent until a sync request has been answered.
    Unknown,
}

impl TurnTimer {
    pub fn new(solo: &SoloMatch, now: Instant) -> Self {
        let mut grid = Grid::default();
        solo.frame.board.iter().for_each(|board| _ = grid.update(board));
        Self {
            interval: turn_interval(&solo.frame, solo.interval),
            max_lead: (solo.max_lead as usize).clamp(1, MAX_IN_FLIGHT),
            frame: solo.frame.clone(),
            grid,
            taps: TapQueue::default(),
            sent: VecDeque::new(),
            unanswered: VecDeque::new(),
            to_resend: 0,
            sync: SyncState::Opening,
            paused: false,
            catches_reversal: false,
            stalled: false,
            ignore_keys_until: now,
            due: now + solo.interval,
            last_sent: now,
            round_trips: Samples::new(ROUND_TRIP_SAMPLES),
        }
    }

    /// Forgets the requests on a stream that has failed, because they will get no answers.
    pub fn lose_stream(&mut self) {
        self.unanswered.clear();
        self.sync = SyncState::Unknown;
    }

    /// Whether this tap is the reversal that was to be held back. That happens only once.
    pub fn catches_as_reversal(&mut self, direction: Direction) -> bool {
        let heading = self.predicted_heading(self.taps.directions());
        let reverses = heading.is_some_and(|heading| is_reversal(heading, direction));
        reverses && !self.paused && std::mem::take(&mut self.catches_reversal)
    }

    /// Queues a tap. The first tap on a board that waits for a key is sent at once.
    pub fn steer(&mut self, direction: Direction, now: Instant) {
        if self.paused || now < self.ignore_keys_until {
            return;
        }
        if self.waits_for_key() {
            self.due = now;
        }
        self.queue_tap(direction);
    }

    pub fn set_paused(&mut self, paused: bool, now: Instant) {
        if std::mem::replace(&mut self.paused, paused) != paused {
            self.taps.clear();
            (self.due, self.stalled) = (now + self.interval, false);
        }
    }

    pub fn has_turns_in_flight(&self) -> bool {
        self.in_flight().next().is_some()
    }

    pub fn sent_turns(&self) -> Vec<SentTurn> {
        self.sent.iter().copied().collect()
    }

    /// Whether the clock has stalled because the server's answers are late.
    pub fn is_waiting(&self) -> bool {
        self.stalled
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trips.median().map(Duration::from_secs_f64)
    }

    /// When `poll` next has something to do.
    pub fn next_event(&self) -> Instant {
        match self.turn_due() {
            _ if self.must_sync() || self.must_resend() => self.last_sent,
            Some(due) if due <= self.last_sent + HEARTBEAT + HEARTBEAT / 4 => due,
            _ => self.last_sent + HEARTBEAT,
        }
    }

    /// Returns the next request, if one is due now.
    pub fn poll(&mut self, now: Instant) -> Option<TurnRequest> {
        if now < self.next_event() {
            return None;
        }
        let turn = if self.must_resend() {
            self.to_resend -= 1;
            self.sent.iter().nth_back(self.to_resend).copied()
        } else if self.must_sync() || self.turn_due().is_none_or(|due| now < due) {
            None
        } else if self.must_wait(now) {
            self.stalled = true;
            return None;
        } else {
            Some(self.take_turn(now))
        };
        if self.sync == SyncState::Opening {
            self.sync = SyncState::Known;
        }
        self.unanswered.push_back(PendingRequest { sent_at: now, plays: turn.is_some() });
        self.last_sent = now;
        Some(TurnRequest {
            turn: turn.map_or(self.frame.turn, |sent| sent.turn),
            direction: turn.map(|sent| sent.direction),
            ahead: turn.is_some_and(|sent| sent.turn != self.frame.turn),
            board_revision: revision(&self.frame),
        })
    }

    /// Handles the answer to the oldest request. If its frame is new, returns when to show the
    /// frame.
    pub fn answered(&mut self, frame: &Frame, now: Instant) -> Option<Instant> {
        let PendingRequest { sent_at, plays } = self.unanswered.pop_front()?;
        self.round_trips.push((now - sent_at).as_secs_f64());
        let before = std::mem::replace(&mut self.frame, frame.clone());
        frame.board.iter().for_each(|board| _ = self.grid.update(board));
        self.interval = turn_interval(frame, self.interval);
        let is_new = (frame.turn, revision(frame)) != (before.turn, revision(&before));
        let waits = frame.phase() == Phase::WaitingForKey;
        if self.sync == SyncState::Unknown {
            self.rejoin(!waits && frame.turn >= before.turn, now);
        }
        if waits && is_new {
            self.cancel_turns_in_flight();
            self.taps.clear();
            self.ignore_keys_until =
                (sent_at + NEW_BOARD_INPUT_DELAY).max(now + NEW_BOARD_INPUT_DELAY / 2);
        } else if plays && waits {
            // The server did not start the game on this key, so the keys after it are queued again.
            let mut retries = self.cancel_turns_in_flight();
            retries.extend(std::mem::take(&mut self.taps).directions());
            let later = retries.into_iter().skip(1).filter(|&key| key != Direction::Unspecified);
            later.for_each(|key| self.queue_tap(key));
            self.due = now;
        }
        if self.stalled && !self.must_wait(now) {
            self.stalled = false;
            // Lost time is never made up, and the player gets a full turn to see the field.
            self.due = self.due.max(now + self.interval);
        }
        let jitter_allowed = Duration::from_secs_f64(self.round_trips.upper_bound()?);
        is_new.then_some(sent_at + jitter_allowed)
    }

    /// Handles the server's refusal of the oldest request, which named the wrong turn.
    pub fn refused(&mut self) {
        self.unanswered.pop_front();
        self.cancel_turns_in_flight();
        self.sync = SyncState::Unknown;
    }

    /// Queues a tap, unless the queue is full or the tap would change nothing. A reversal takes a
    /// turn like any other tap, because the server decides what it does.
    fn queue_tap(&mut self, direction: Direction) {
        let heading = self.predicted_heading(self.taps.directions());
        if heading != Some(direction)
            && self.taps.directions().last() != Some(direction)
            && let Some(turn) = self.taps.free_turn(self.next_turn()..=u32::MAX)
        {
            // The server answers turns in order, so they need no sequence numbers.
            self.taps.push(turn, direction, 0);
        }
    }

    /// The first turn that has not been sent yet.
    fn next_turn(&self) -> u32 {
        self.frame.turn.saturating_add(self.in_flight().count() as u32)
    }

    fn take_turn(&mut self, now: Instant) -> SentTurn {
        // After a stall of this program, the turn still gets most of its time on screen.
        self.due = (self.due + self.interval).max(now + self.interval * 3 / 4);
        let mut direction = self.taps.pop().unwrap_or(Direction::Unspecified);
        // A tap that was queued while a gate hid the heading may have turned out to be redundant.
        if Some(direction) == self.predicted_heading([]) {
            direction = self.taps.pop().unwrap_or(direction);
        }
        let turn = self.next_turn();
        let sent = SentTurn { turn, direction, at: now };
        if self.sent.len() >= 4 * MAX_IN_FLIGHT {
            self.sent.pop_front();
        }
        self.sent.push_back(sent);
        sent
    }

    /// Resumes after a sync request. The player has already seen the turns in flight, so the turns
    /// that never reached the server are resent.
    fn rejoin(&mut self, can_resend: bool, now: Instant) {
        if !can_resend {
            self.sent.clear();
        }
        (self.sync, self.to_resend) = (SyncState::Known, self.in_flight().count());
        self.due = self.due.max(now + self.interval);
    }

    /// Forgets the turns in flight, which the server will not play, and returns their directions.
    fn cancel_turns_in_flight(&mut self) -> Vec<Direction> {
        let keys = self.in_flight().map(|sent| sent.direction).collect();
        self.sent.retain(|sent| sent.turn < self.frame.turn);
        self.unanswered.iter_mut().for_each(|request| request.plays = false);
        self.to_resend = 0;
        keys
    }

    fn in_flight(&self) -> impl Iterator<Item = &SentTurn> {
        self.sent.iter().filter(|sent| sent.turn >= self.frame.turn)
    }

    fn must_sync(&self) -> bool {
        self.sync != SyncState::Known && self.unanswered.is_empty()
    }

    fn must_resend(&self) -> bool {
        self.sync == SyncState::Known && self.to_resend > 0
    }

    fn must_wait(&self, now: Instant) -> bool {
        let oldest = self.unanswered.front().zip(self.round_trip());
        let is_overdue =
            oldest.is_some_and(|(oldest, usual)| now > oldest.sent_at + usual + OVERDUE);
        is_overdue || self.in_flight().count() >= self.max_lead
    }

    fn waits_for_key(&self) -> bool {
        let is_idle = self.taps.is_empty() && !self.has_turns_in_flight();
        is_idle && self.frame.phase() == Phase::WaitingForKey
    }

    /// Returns when the next turn is due, or `None` while no turn may be sent.
    fn turn_due(&self) -> Option<Instant> {
        let is_held = self.paused || self.stalled || self.sync != SyncState::Known;
        (!is_held && !self.waits_for_key()).then_some(self.due)
    }

    /// Predicts the snake's heading after the turns in flight and then one turn for each of `later`.
    fn predicted_heading(&self, later: impl IntoIterator<Item = Direction>) -> Option<Direction> {
        let taps: Vec<_> = self.in_flight().map(|sent| sent.direction).chain(later).collect();
        heading_after(&self.frame, &self.grid, snake_of(&self.frame, 0)?, &taps)
    }
}

fn revision(frame: &Frame) -> u32 {
    frame.board.as_ref().map_or(0, |board| board.revision)
}
