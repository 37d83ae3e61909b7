//! Measures how long a match really takes, to tell when a player has sped it up or slowed it down.

use std::time::Duration;

use super::{command::Time, controls::max_lead};
use crate::results::Pace;

/// A gap between two turns counts as at most this many turn lengths, because it may have been a
/// pause. With this cap and `FACTOR`, a game is too slow only if more than half of its turns were
/// delayed.
const LONGEST_GAP: u32 = 3;
/// A game is too fast or too slow if its real duration differs from its game time by more than this
/// factor. A slow game also gets extra time for `FREE_PAUSES` pauses.
const FACTOR: u32 = 2;
/// The number of pauses that is allowed even in the shortest game.
const FREE_PAUSES: u32 = 3;

#[derive(Clone, Copy, Default)]
pub struct Stopwatch {
    pub wall: Duration,
    /// When the last turn was played. This is `None` after a restart, which counts as a pause.
    last_turn: Option<Time>,
    /// The part of a long gap that was not counted. After a network stall, the delayed turns arrive
    /// in a burst, and this time is credited to them.
    reserve: Duration,
}

impl Stopwatch {
    /// Makes a paused stopwatch for a match that has taken `wall` of real time so far.
    pub fn resumed(wall: Duration) -> Self {
        Self { wall, ..Self::default() }
    }

    /// Counts a turn that was played at `now`, and that lasts `length` by the game's clock.
    pub fn count_turn(&mut self, now: Time, length: Duration) {
        let gap =
            self.last_turn.replace(now).map_or(Duration::MAX, |last| now.saturating_sub(last));
        let available = gap.saturating_add(self.reserve);
        let counted = gap.clamp(available.min(length), LONGEST_GAP * length);
        self.wall += counted;
        self.reserve = (available - counted).min(length.saturating_mul(max_lead(length)));
    }

    /// Leaves the time since the last turn uncounted.
    pub fn skip_to(&mut self, now: Time) {
        self.last_turn = Some(now);
    }

    /// Returns whether a game that lasted `played` by its own clock was too fast or too slow, or
    /// `None` if its pace was normal.
    pub fn pace(&self, played: Duration, interval: Duration) -> Option<Pace> {
        // The first turn is played as soon as its key is pressed, so it may take no time at all.
        if FACTOR * (self.wall + interval) < played {
            return Some(Pace::Fast);
        }
        let allowance = FREE_PAUSES * (LONGEST_GAP - 1) * interval;
        (self.wall > FACTOR * played + allowance).then_some(Pace::Slow)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TURN: Duration = Duration::from_millis(150);

    /// Returns the pace of a game in which `gap(turn)` milliseconds pass before each turn.
    fn pace(turns: u32, gap: impl Fn(u32) -> u64) -> Option<Pace> {
        let mut now = Time::ZERO;
        let mut watch = Stopwatch::default();
        watch.skip_to(now);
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
            let pause_at_every_other_turn = |turn| if turn % 2 == 0 { 3_600_000 } else { 150 };
            assert_eq!(pace(turns, pause_at_every_other_turn), None);
            let three_pauses_at_once = |turn| if turn < 4 { 60_000 } else { 150 };
            assert_eq!(pace(turns, three_pauses_at_once), None);
            let only_bursts = |turn| if turn % 8 == 0 { 1200 } else { 0 };
            assert_eq!(pace(turns, only_bursts), None);
            let round_trip_of_10_s = |turn| if turn % 8 == 0 { 10_000 } else { 150 };
            assert_eq!(pace(turns, round_trip_of_10_s), None);
            let waiting_for_each_answer = |_| 280;
            assert_eq!(pace(turns, waiting_for_each_answer), None);
        }
    }

    #[test]
    fn a_game_far_off_its_clock_is_marked() {
        assert_eq!(pace(3, |_| 2), Some(Pace::Fast));
        assert_eq!(pace(400, |_| 50), Some(Pace::Fast));
        let one_long_wait = |turn| if turn == 200 { 3_600_000 } else { 2 };
        assert_eq!(pace(400, one_long_wait), Some(Pace::Fast));
        assert_eq!(pace(7, |_| 450), Some(Pace::Slow));
        assert_eq!(pace(400, |_| 330), Some(Pace::Slow));
        assert_eq!(pace(10, |_| 60_000), Some(Pace::Slow));
    }
}
