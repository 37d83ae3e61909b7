//! The sequential probability ratio test, which stops a tournament once the evidence decides.
//!
//! Each sample is the first bot's share of the points in one set of paired games. The test compares
//! the most likely distribution of samples whose mean is that of a lead of ELO0 with the most likely one
//! for ELO1 (a generalised SPRT). It therefore needs no assumption about draws or about the pairs.

use std::{collections::BTreeMap, process::ExitCode, str::FromStr};

use serde::Serialize;

use crate::referee::elo::ELO_PER_LOGIT;

/// The chance of passing a bot that leads by ELO0, and that of failing a bot that leads by ELO1.
const ERROR_RATE: f64 = 0.05;
/// The weight of an imaginary sample at 0 and of another at 1. Without them, no distribution could
/// have a mean beyond the samples seen so far.
const IMAGINARY_WEIGHT: f64 = 1e-3;
const MAX_ELO: f64 = 1000.0;

/// The two leads in Elo between which the test decides.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Bounds {
    pub elo0: f64,
    pub elo1: f64,
}

impl FromStr for Bounds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= MAX_ELO);
        match text.split_once(',').map(|(low, high)| (number(low), number(high))) {
            Some((Some(elo0), Some(elo1))) if elo0 < elo1 => Ok(Self { elo0, elo1 }),
            _ => Err(format!(
                "expected two numbers from -{MAX_ELO} to {MAX_ELO}, the lower first, such as 0,20"
            )),
        }
    }
}

/// Why a test did not pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotPassed {
    #[error("The first bot did not pass the test.")]
    Failed,
    #[error("The SPRT is undecided. Allow more --games, or choose bounds that are further apart.")]
    Undecided,
}

impl NotPassed {
    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(if *self == Self::Failed { 3 } else { 4 })
    }
}

pub struct Sprt {
    pub bounds: Bounds,
    /// How often each sample has occurred, by the bits of its value.
    samples: BTreeMap<u64, u64>,
    /// The log-likelihood ratio of ELO1 against ELO0.
    pub llr: f64,
}

impl Sprt {
    pub fn new(bounds: Bounds) -> Self {
        Self { bounds, samples: BTreeMap::new(), llr: 0.0 }
    }

    /// Returns the ratio at which the test passes. It fails at the negative of that.
    pub fn threshold() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// Adds a sample from 0 to 1.
    pub fn add(&mut self, share: f64) {
        *self.samples.entry(share.to_bits()).or_default() += 1;
        self.llr = self.log_likelihood(self.bounds.elo1) - self.log_likelihood(self.bounds.elo0);
    }

    pub fn result(&self) -> Result<(), NotPassed> {
        match self.llr {
            llr if llr >= Self::threshold() => Ok(()),
            llr if llr <= -Self::threshold() => Err(NotPassed::Failed),
            _ => Err(NotPassed::Undecided),
        }
    }

    /// Returns, up to a constant, the highest log-likelihood that the samples can have with this lead.
    /// The best distribution divides each sample's frequency by `1 + tilt * (sample - mean)`.
    fn log_likelihood(&self, elo: f64) -> f64 {
        let mean = 1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp());
        let seen = self.samples.iter().map(|(&bits, &count)| (f64::from_bits(bits), count as f64));
        let samples = seen.chain([0.0, 1.0].map(|sample| (sample, IMAGINARY_WEIGHT)));
        let offsets = Vec::from_iter(samples.map(|(sample, count)| (sample - mean, count)));
        let (mut low, mut high) = (1.0 / (mean - 1.0), 1.0 / mean);
        for _ in 0..40 {
            let tilt = (low + high) / 2.0;
            let pull = offsets.iter().map(|(offset, count)| count * offset / (1.0 + tilt * offset));
            *if pull.sum::<f64>() > 0.0 { &mut low } else { &mut high } = tilt;
        }
        let tilt = (low + high) / 2.0;
        -offsets.iter().map(|(offset, count)| count * (tilt * offset).ln_1p()).sum::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(bounds: &str, mut sample: impl FnMut() -> f64) -> (bool, u32) {
        let mut sprt = Sprt::new(bounds.parse().unwrap());
        let mut sets = 0;
        while sprt.result() == Err(NotPassed::Undecided) {
            sprt.add(sample());
            sets += 1;
        }
        (sprt.result().is_ok(), sets)
    }

    /// Simulates `runs` tests of a bot at each bound, and returns the shares that end wrongly. In
    /// the share `mirrored` of the pairs, the board alone decides, so each bot wins once.
    fn error_rates(bounds: &str, draws: f64, mirrored: f64, runs: u32) -> [f64; 2] {
        let mut rng = fastrand::Rng::with_seed(7);
        let Bounds { elo0, elo1 } = bounds.parse().unwrap();
        [(elo0, false), (elo1, true)].map(|(elo, should_pass)| {
            let mean = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
            let wins = 0.5 + (mean - 0.5) / (1.0 - mirrored) - draws / 2.0;
            let mut pair = || {
                let points =
                    |luck| if luck < wins { 1.0 } else { f64::from(luck < wins + draws) / 2.0 };
                if rng.f64() < mirrored {
                    0.5
                } else {
                    (points(rng.f64()) + points(rng.f64())) / 2.0
                }
            };
            let wrong = (0..runs).filter(|_| run(bounds, &mut pair).0 != should_pass).count();
            wrong as f64 / f64::from(runs)
        })
    }

    #[test]
    fn at_each_bound_about_one_test_in_twenty_ends_wrongly() {
        for rate in error_rates("0,100", 0.1, 0.2, 600) {
            assert!((0.02..0.07).contains(&rate), "{rate}");
        }
    }

    #[test]
    #[ignore = "takes minutes"]
    fn sprt_error_rates() {
        for bounds in ["0,20", "-30,30", "0,50", "50,150"] {
            for (draws, mirrored) in [(0.0, 0.0), (0.4, 0.0), (0.1, 0.5)] {
                let rates = error_rates(bounds, draws, mirrored, 2000);
                println!("{bounds}, draws {draws}, mirrored {mirrored}: {rates:?}");
                assert!(rates.iter().all(|&rate| rate < 0.065));
            }
        }
    }

    #[test]
    fn a_bot_that_is_exactly_level_fails_and_one_that_always_wins_passes_soon() {
        assert_eq!(run("0,20", || 0.5), (false, 50));
        assert!(matches!(run("0,20", || 1.0), (true, 50..=55)));
        assert!(run("-20,0", || 0.5).0);
    }
}
