//! When the next turn of a game on the client's clock is due, and which key it carries.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use snakepit_proto::v1::{Direction, Frame, Phase};

/// More presses than this within a turn are a slip of the hand.
const QUEUED_KEYS: usize = 3;
/// Keys meant for the board that was just cleared must not start the next one.
const DEAF_AFTER_A_BOARD: Duration = Duration::from_millis(800);

pub struct TurnTimer {
    interval: Duration,
    keys: VecDeque<Direction>,
    heading: Direction,
    waiting_for_key: bool,
    paused: bool,
    deaf_until: Instant,
    due: Instant,
    sent: Option<Instant>,
    quickest_answer: Duration,
}

impl TurnTimer {
    pub fn new(interval: Duration, frame: &Frame, now: Instant) -> Self {
        let mut timer = Self {
            interval,
            keys: VecDeque::new(),
            heading: Direction::Unspecified,
            waiting_for_key: true,
            paused: false,
            deaf_until: now,
            due: now + interval,
            sent: None,
            quickest_answer: Duration::MAX,
        };
        timer.saw(frame, now);
        timer
    }

    pub fn steer(&mut self, direction: Direction, now: Instant) {
        let going = self.keys.back().copied().or((!self.waiting_for_key).then_some(self.heading));
        let deaf = self.paused || now < self.deaf_until;
        if deaf || going == Some(direction) || self.keys.len() == QUEUED_KEYS {
            return;
        }
        if self.waiting_for_key {
            self.due = now;
        }
        self.keys.push_back(direction);
    }

    pub fn set_paused(&mut self, paused: bool, now: Instant) {
        self.paused = paused;
        self.keys.clear();
        self.due = now + self.interval;
    }

    /// `None` while no turn passes.
    pub fn due(&self) -> Option<Instant> {
        let idle = self.paused || (self.waiting_for_key && self.keys.is_empty());
        (!idle).then_some(self.due)
    }

    /// Gives the direction for the turn that is sent now.
    pub fn take_turn(&mut self, now: Instant) -> Direction {
        self.sent = Some(now);
        self.due += self.interval;
        self.keys.pop_front().unwrap_or(Direction::Unspecified)
    }

    pub fn saw(&mut self, frame: &Frame, now: Instant) {
        if let Some(sent) = self.sent.take() {
            self.quickest_answer = self.quickest_answer.min(now - sent);
            // Lost time is never made up: after a stall, this frame still gets most of a turn.
            let on_screen = (self.interval * 3 / 4).saturating_sub(self.quickest_answer);
            self.due = self.due.max(now + on_screen);
        }
        let waiting = frame.phase() == Phase::WaitingForKey;
        if waiting && !self.waiting_for_key {
            self.keys.clear();
            self.deaf_until = now + DEAF_AFTER_A_BOARD;
        }
        self.waiting_for_key = waiting;
        if let Some(snake) = frame.snakes.iter().find(|snake| !snake.ghost) {
            self.heading = snake.heading();
        }
    }
}

#[cfg(test)]
mod tests {
    use snakepit_proto::v1::{
        Direction::{Down, Left, Right, Unspecified, Up},
        Snake,
    };

    use super::*;

    const TURN: Duration = Duration::from_millis(100);

    fn heading_right(phase: Phase) -> Frame {
        let snake = Snake { heading: Right.into(), ..Snake::default() };
        Frame { phase: phase.into(), snakes: vec![snake], ..Frame::default() }
    }

    fn timer(phase: Phase) -> (TurnTimer, Instant) {
        let now = Instant::now();
        (TurnTimer::new(TURN, &heading_right(phase), now), now)
    }

    fn turns_after(presses: &[Direction]) -> [Direction; 4] {
        let (mut timer, now) = timer(Phase::Running);
        presses.iter().for_each(|&press| timer.steer(press, now));
        [(); 4].map(|()| timer.take_turn(now))
    }

    #[test]
    fn nothing_is_due_until_the_first_key_which_goes_at_once() {
        let (mut timer, start) = timer(Phase::WaitingForKey);
        assert_eq!(timer.due(), None);
        let later = start + TURN * 50;
        timer.steer(Right, later);
        assert_eq!(timer.due(), Some(later));
        assert_eq!(timer.take_turn(later), Right);
        timer.saw(&heading_right(Phase::Running), later);
        assert_eq!(timer.due(), Some(later + TURN));
    }

    #[test]
    fn quick_presses_take_a_turn_each() {
        assert_eq!(turns_after(&[Up, Left]), [Up, Left, Unspecified, Unspecified]);
        assert_eq!(turns_after(&[Up, Left, Down, Right]), [Up, Left, Down, Unspecified]);
    }

    #[test]
    fn pressing_the_way_it_goes_delays_no_turn() {
        assert_eq!(turns_after(&[Right, Right, Up, Up])[..2], [Up, Unspecified]);
    }

    #[test]
    fn a_pause_takes_no_keys_and_no_time() {
        let (mut timer, start) = timer(Phase::Running);
        timer.set_paused(true, start);
        timer.steer(Up, start);
        assert_eq!(timer.due(), None);
        let later = start + Duration::from_secs(60);
        timer.set_paused(false, later);
        assert_eq!(timer.due(), Some(later + TURN));
        assert_eq!(timer.take_turn(later + TURN), Unspecified);
    }

    #[test]
    fn small_delays_do_not_add_up_and_a_stall_brings_no_burst() {
        let (mut timer, start) = timer(Phase::Running);
        let mut play_at = |now| {
            timer.take_turn(now);
            timer.saw(&heading_right(Phase::Running), now);
            timer.due().unwrap()
        };
        assert_eq!(play_at(start + TURN + TURN / 10), start + TURN * 2);
        assert_eq!(play_at(start + TURN * 30), start + TURN * 30 + TURN * 3 / 4);
    }

    #[test]
    fn keys_for_a_cleared_stage_do_not_start_the_next() {
        let (mut timer, now) = timer(Phase::Running);
        timer.steer(Up, now);
        timer.saw(&heading_right(Phase::WaitingForKey), now);
        timer.steer(Down, now + TURN);
        assert_eq!(timer.due(), None);
        timer.steer(Down, now + DEAF_AFTER_A_BOARD);
        assert_eq!(timer.take_turn(now + DEAF_AFTER_A_BOARD), Down);
    }
}
