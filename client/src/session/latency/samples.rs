//! A sliding window of time measurements that have jitter and occasional stalls.

use std::collections::VecDeque;

/// A sample that is more than this many seconds above the median counts as a stall, not as jitter.
const MAX_JITTER: f64 = 0.04;

/// The latest measurements, in seconds.
pub struct Samples {
    values: VecDeque<f64>,
    capacity: usize,
}

impl Samples {
    pub fn new(capacity: usize) -> Self {
        Self { values: VecDeque::new(), capacity }
    }

    pub fn push(&mut self, seconds: f64) {
        if self.values.len() >= self.capacity {
            self.values.pop_front();
        }
        self.values.push_back(seconds);
    }

    pub fn clear(&mut self) {
        self.values.clear();
    }

    /// Returns the median. Of two middle samples it takes the lower.
    pub fn median(&self) -> Option<f64> {
        let mut sorted = Vec::from_iter(self.values.iter().copied());
        sorted.sort_by(f64::total_cmp);
        sorted.get(sorted.len().checked_sub(1)? / 2).copied()
    }

    /// Returns the highest sample, capped so that a stall does not count as jitter.
    pub fn upper_bound(&self) -> Option<f64> {
        let highest = self.values.iter().copied().reduce(f64::max)?;
        Some(highest.min(self.median()? + MAX_JITTER))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stall_moves_neither_figure_far_and_old_samples_are_forgotten() {
        let mut samples = Samples::new(5);
        assert_eq!((samples.median(), samples.upper_bound()), (None, None));
        [0.1, 0.12, 0.11, 0.6, 0.09].into_iter().for_each(|seconds| samples.push(seconds));
        assert_eq!(
            (samples.median(), samples.upper_bound()),
            (Some(0.11), Some(0.11 + MAX_JITTER))
        );
        [0.2; 5].into_iter().for_each(|seconds| samples.push(seconds));
        assert_eq!((samples.median(), samples.upper_bound()), (Some(0.2), Some(0.2)));
    }
}
