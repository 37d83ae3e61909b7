//! How long a match really takes, which on the client's clock only the client decides.

use std::time::Duration;

use super::{command::Time, controls::max_lead};
use crate::store::Pace;

/// A pause looks like a slow turn, so a gap between two turns counts for no more than this.
const LONGEST_GAP: Duration = Duration::from_secs(2);
/// A game is too fast or too slow if it is off by this factor, beyond the allowances below.
const FACTOR: u32 = 2;
/// So many pauses are free even in the shortest game.
const FREE_PAUSES: u32 = 3;

#[derive(Clone, Copy, Default)]
pub struct Stopwatch {
    pub wall: Duration,
    /// `None` before a fresh match's first turn, for which a player may wait as long as they like.
    last_turn: Option<Time>,
}

impl Stopwatch {
    /// For a match that has taken `wall` so far. `since` is when one that was restored came back.
    pub fn at(wall: Duration, since: Option<Time>) -> Self {
        Self { wall, last_turn: since }
    }

    pub fn count_turn(&mut self, now: Time, interval: Duration) {
        let gap = self.last_turn.replace(now).map_or(interval, |last| now.saturating_sub(last));
        self.wall += gap.min(longest_gap(interval));
    }

    /// How a game that took `played` by its clock is marked, if at all.
    pub fn pace(&self, played: Duration, interval: Duration) -> Option<Pace> {
        if FACTOR * self.wall + in_flight(interval) < played {
            Some(Pace::Fast)
        } else {
            (self.wall > FACTOR * played + FREE_PAUSES * longest_gap(interval))
                .then_some(Pace::Slow)
        }
    }
}

/// The turns that come in one burst after the network has stalled.
fn in_flight(interval: Duration) -> Duration {
    interval * max_lead(interval)
}

/// A stall must count in full, or the burst after it would look fast.
fn longest_gap(interval: Duration) -> Duration {
    LONGEST_GAP.max(in_flight(interval))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TURN: Duration = Duration::from_millis(150);

    /// `gap` gives the milliseconds before each turn.
    fn pace(turns: u32, gap: impl Fn(u32) -> u64) -> Option<Pace> {
        let (mut watch, mut now) = (Stopwatch::default(), Time::ZERO);
        for turn in 0..turns {
            now += Duration::from_millis(gap(turn));
            watch.count_turn(now, TURN);
        }
        watch.pace(TURN * turns, TURN)
    }

    #[test]
    fn an_honest_game_of_any_length_is_not_marked() {
        for turns in 1..400 {
            assert_eq!(pace(turns, |_| 150), None);
            let pause_every_3_s = |turn| if turn % 20 == 0 { 3_600_000 } else { 150 };
            assert_eq!(pace(turns, pause_every_3_s), None);
            let three_pauses_at_once = |turn| if turn < 4 { 60_000 } else { 150 };
            assert_eq!(pace(turns, three_pauses_at_once), None);
            let only_bursts = |turn| if turn % 8 == 0 { 1200 } else { 0 };
            assert_eq!(pace(turns, only_bursts), None);
            let waiting_for_each_answer = |_| 280;
            assert_eq!(pace(turns, waiting_for_each_answer), None);
        }
    }

    #[test]
    fn a_game_far_off_its_clock_is_marked() {
        assert_eq!(pace(20, |_| 2), Some(Pace::Fast));
        assert_eq!(pace(400, |_| 50), Some(Pace::Fast));
        let one_long_wait = |turn| if turn == 200 { 3_600_000 } else { 2 };
        assert_eq!(pace(400, one_long_wait), Some(Pace::Fast));
        assert_eq!(pace(400, |_| 450), Some(Pace::Slow));
        assert_eq!(pace(10, |_| 60_000), Some(Pace::Slow));
    }
}
