//! A small neural network that turns a position's features into the log-odds of
//! winning. The example `train_expert` fits its weights to games of the expert against itself.
//!
//! It only adds and multiplies, so every machine gets the same result.

#![allow(clippy::approx_constant, reason = "a weight may resemble a constant by chance")]

use super::features::{FEATURES, Features};

pub const HIDDEN: usize = 32;

/// A row for each feature, then a row of biases, then a row with the weights of the output.
#[derive(Clone)]
pub struct Network(pub [[f32; HIDDEN]; FEATURES + 2]);

/// The network for two snakes on the standard field.
pub static DUEL: Network = Network(include!("weights/duel.txt"));
/// The network for the rules in which snakes never stop growing.
pub static CONSTRICTOR: Network = Network(include!("weights/constrictor.txt"));
/// The network for all other games.
pub static GENERAL: Network = Network(include!("weights/general.txt"));

impl Network {
    /// Returns the activations of the hidden layer.
    #[inline(always)]
    pub fn hidden(&self, features: &Features) -> [f32; HIDDEN] {
        let mut sums = self.0[FEATURES];
        for (feature, weights) in features.iter().zip(&self.0) {
            for unit in 0..HIDDEN {
                sums[unit] += feature * weights[unit];
            }
        }
        sums.map(|sum| if sum > 0.0 { sum } else { 0.0 })
    }

    /// Returns the log-odds of winning.
    #[inline(always)]
    pub fn output(&self, hidden: &[f32; HIDDEN]) -> f32 {
        // Four separate sums fit one vector instruction.
        let mut sums = [0.0; 4];
        for unit in 0..HIDDEN {
            sums[unit % 4] += hidden[unit] * self.0[FEATURES + 1][unit];
        }
        sums.iter().sum()
    }
}
