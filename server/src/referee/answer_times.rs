//! A histogram of a bot's response times, which takes bounded memory.

use std::{collections::BTreeMap, time::Duration};

use serde::{Deserialize, Serialize};

/// Each time is rounded to this many significant bits, which is accurate to within 1%.
const BITS: u32 = 7;

/// Maps a rounded time in microseconds to the number of answers that took that long.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AnswerTimes(BTreeMap<u32, u64>);

impl AnswerTimes {
    pub fn add(&mut self, micros: u32) {
        let step = 1 << (u32::BITS - micros.leading_zeros()).saturating_sub(BITS);
        *self.0.entry(micros / step * step + step / 2).or_default() += 1;
    }

    pub fn merge(&mut self, other: &Self) {
        for (&micros, count) in &other.0 {
            *self.0.entry(micros).or_default() += count;
        }
    }

    /// Returns the time within which this percentage of the answers arrived.
    pub fn percentile(&self, percent: u64) -> Option<Duration> {
        let wanted = (self.0.values().sum::<u64>() * percent).div_ceil(100);
        let mut seen = 0;
        let found = self.0.iter().find(|&(_, count)| {
            seen += count;
            seen >= wanted
        });
        found.map(|(&micros, _)| Duration::from_micros(micros.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_right_to_a_hundredth_in_few_entries() {
        let mut odd = AnswerTimes::default();
        let mut even = AnswerTimes::default();
        assert_eq!(odd.percentile(50), None);
        for micros in 1..=500_000 {
            if micros % 2 == 1 { &mut odd } else { &mut even }.add(micros);
        }
        odd.merge(&even);
        for (percent, exact) in [(50, 250_000.0), (99, 495_000.0)] {
            let found = odd.percentile(percent).unwrap().as_micros() as f64;
            assert!((found / exact - 1.0).abs() < 0.01, "{found}");
        }
        assert!(odd.0.len() < 1000);
        odd.add(u32::MAX);
        assert!(odd.percentile(100) > Some(Duration::from_secs(4000)));
    }
}
