//! Which turn of a replay is due.

use std::time::Duration;

use web_time::Instant;

/// A longer gap between two paints is a hidden window, and the replay waits for the viewer.
const LONGEST_STRIDE: Duration = Duration::from_millis(250);

pub struct Playhead {
    pub speed: f32,
    pub last_turn: u32,
    pub interval: Duration,
    /// In turns.
    position: f64,
    /// When it last moved; `None` while it is paused.
    moved: Option<Instant>,
}

impl Playhead {
    pub fn new(last_turn: u32, interval: Duration, now: Instant) -> Self {
        Self { speed: 1.0, last_turn, interval, position: 0.0, moved: Some(now) }
    }

    pub fn turn(&self) -> u32 {
        self.position as u32
    }

    pub fn is_playing(&self) -> bool {
        self.moved.is_some()
    }

    /// At the end, playing starts over.
    pub fn toggle(&mut self, now: Instant) {
        if self.moved.take().is_none() {
            self.moved = Some(now);
            if self.turn() == self.last_turn {
                self.position = 0.0;
            }
        }
    }

    pub fn seek(&mut self, turn: u32) {
        self.position = turn.min(self.last_turn).into();
    }

    pub fn step(&mut self, turns: i32) {
        self.pause_at(self.turn().saturating_add_signed(turns));
    }

    pub fn pause_at(&mut self, turn: u32) {
        self.moved = None;
        self.seek(turn);
    }

    /// Moves on with the clock, unless it is `starved` of frames. Gives the time to the next turn.
    pub fn advance(&mut self, now: Instant, starved: bool) -> Option<Duration> {
        let turn_time = self.interval.div_f32(self.speed);
        let elapsed = (now - self.moved?).min(turn_time.max(LONGEST_STRIDE));
        if !starved {
            self.position += elapsed.div_duration_f64(turn_time);
        }
        self.position = self.position.min(self.last_turn.into());
        self.moved = (self.turn() < self.last_turn).then_some(now);
        self.moved.map(|_| turn_time.mul_f64(1.0 - self.position.fract()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TURN: Duration = Duration::from_millis(125);

    #[test]
    fn it_plays_at_its_speed_waits_for_frames_and_stops_at_the_end() {
        let start = Instant::now();
        let mut head = Playhead::new(20, TURN, start);
        head.speed = 16.0;
        let turns = [(1, false), (2, true), (3, false)].map(|(turns, starved)| {
            head.advance(start + TURN * turns, starved);
            head.turn()
        });
        assert_eq!(turns, [16, 16, 20]);
        assert!(!head.is_playing());
        head.toggle(start);
        assert_eq!((head.turn(), head.is_playing()), (0, true));
    }

    #[test]
    fn a_step_pauses_and_stays_within_the_game() {
        let mut head = Playhead::new(1, TURN, Instant::now());
        let turns = [-1, 1, 1, -1].map(|step| {
            head.step(step);
            head.turn()
        });
        assert_eq!(turns, [0, 1, 1, 0]);
        assert!(!head.is_playing());
    }
}
