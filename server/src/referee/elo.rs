//! Fits Elo ratings to all games at once (the Bradley-Terry model), so the order of the games does
//! not matter.

use std::cmp::Ordering;

use serde::Serialize;

/// The Elo difference at which the odds of winning are e to 1.
pub const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// The z-score for a two-sided confidence of 95%.
pub const Z_95: f64 = 1.96;
/// Newton's method needs about ten steps, and a few more after one-sided results.
const MAX_STEPS: usize = 100;

/// A rating. An average entrant has 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Elo {
    pub value: f64,
    /// One standard deviation of `value`.
    pub deviation: f64,
}

impl Elo {
    /// The prior of an entrant about which nothing is known. It keeps the rating of an entrant that
    /// has won every game finite.
    pub const UNKNOWN: Self = Self { value: 0.0, deviation: 1000.0 };

    /// Returns half the width of the 95% interval.
    pub fn margin(self) -> f64 {
        Z_95 * self.deviation
    }
}

/// How one entrant has done against another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    /// The weight of the games in which it placed ahead, plus half the weight of the ties.
    pub points: f64,
    /// The weight of all their games.
    pub weight: f64,
}

impl Score {
    /// Returns the score of one game with this many seats.
    ///
    /// A player's results against the others in one game are not independent: their sum varies
    /// (seats + 1) / 3 times as much as that of separate duels. The weight corrects for that.
    pub fn of_game(place: u32, others_place: u32, seats: usize) -> Self {
        let weight = 3.0 / (seats as f64 + 1.0);
        let share = match place.cmp(&others_place) {
            Ordering::Less => 1.0,
            Ordering::Equal => 0.5,
            Ordering::Greater => 0.0,
        };
        Self { points: weight * share, weight }
    }
}

/// Returns the most likely ratings. Each score comes with the indices into `priors` of its entrant
/// and of that entrant's opponent. A game must be in the score of only one of the two.
pub fn fit(priors: &[Elo], scores: &[([usize; 2], Score)]) -> Vec<Elo> {
    let count = priors.len();
    let mut logits = vec![0.0_f64; count];
    let mut covariance = Vec::new();
    for _ in 0..MAX_STEPS {
        let mut gradient = vec![0.0; count];
        let mut information = vec![vec![0.0; count]; count];
        for (index, prior) in priors.iter().enumerate() {
            let precision = (ELO_PER_LOGIT / prior.deviation).powi(2);
            gradient[index] = precision * (prior.value / ELO_PER_LOGIT - logits[index]);
            information[index][index] = precision;
        }
        for &([one, other], Score { points, weight }) in scores {
            let expected = 1.0 / (1.0 + (logits[other] - logits[one]).exp());
            let variance = weight * expected * (1.0 - expected);
            for (own, opponent, sign) in [(one, other, 1.0), (other, one, -1.0)] {
                gradient[own] += sign * (points - weight * expected);
                information[own][own] += variance;
                information[own][opponent] -= variance;
            }
        }
        covariance = invert(information);
        let dot = |row: &Vec<f64>| row.iter().zip(&gradient).map(|(a, b)| a * b).sum::<f64>();
        let steps = Vec::from_iter(covariance.iter().map(dot));
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        // A long step can overshoot, so the step is shortened to one logit.
        logits.iter_mut().zip(steps).for_each(|(logit, step)| *logit += step / longest.max(1.0));
        if longest < 1e-7 {
            break;
        }
    }

    // Games only show differences, so the deviation is that of the distance from the average.
    let means = Vec::from_iter(covariance.iter().map(|row| row.iter().sum::<f64>() / count as f64));
    let overall_mean = means.iter().sum::<f64>() / count as f64;
    let rating = |index: usize| {
        let variance = covariance[index][index] - 2.0 * means[index] + overall_mean;
        Elo {
            value: ELO_PER_LOGIT * logits[index],
            deviation: ELO_PER_LOGIT * variance.max(0.0).sqrt(),
        }
    };
    (0..count).map(rating).collect()
}

/// Inverts a positive definite matrix by Gauss-Jordan elimination.
fn invert(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut pivot_row[pivot], 1.0);
        pivot_row.iter_mut().for_each(|value| *value /= divisor);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(value, above)| *value -= factor * above);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    fn duel(points: f64, weight: f64) -> Vec<Elo> {
        fit(&[Elo::UNKNOWN; 2], &[([0, 1], Score { points, weight })])
    }

    #[test]
    fn three_wins_in_four_are_191_elo_and_a_clean_sweep_is_finite() {
        let ratings = duel(7500.0, 10_000.0);
        assert_eq!((ratings[0].value - ratings[1].value).round(), 191.0);
        assert!((ratings[0].value + ratings[1].value).abs() < 1e-6);
        assert_eq!(duel(50.0, 100.0)[0].value, 0.0);
        assert!((400.0..2000.0).contains(&duel(1e6, 1e6)[0].value));
    }

    #[test]
    fn without_games_an_entrant_keeps_its_prior() {
        let priors = [190.0, -40.0, 700.0].map(|value| Elo { value, deviation: 32.0 });
        let values = fit(&priors, &[]).into_iter().map(|elo| elo.value.round());
        assert_eq!(Vec::from_iter(values), [190.0, -40.0, 700.0]);
    }

    /// Each entrant's performance is its rating plus Gumbel noise, which makes every pair's odds
    /// those of the Elo scale.
    #[test]
    fn the_interval_holds_the_true_rating_about_19_times_in_20() {
        let mut rng = fastrand::Rng::with_seed(1);
        for truth in [&[-30.0, 30.0][..], &[-150.0, -20.0, 50.0, 120.0], &[0.0; 8]] {
            let mut hits = 0;
            for _ in 0..400 {
                let mut scores = Vec::new();
                for _ in 0..60 {
                    let noisy = |elo: &f64| elo / ELO_PER_LOGIT - (-rng.f64().ln()).ln();
                    let shown = Vec::from_iter(truth.iter().map(noisy));
                    for (one, other) in (0..truth.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                        let is_ahead = shown[one] > shown[other];
                        let score =
                            Score::of_game((!is_ahead).into(), is_ahead.into(), shown.len());
                        scores.push(([one, other], score));
                    }
                }
                let first = fit(&vec![Elo::UNKNOWN; truth.len()], &scores)[0];
                hits += u32::from((first.value - truth[0]).abs() <= first.margin());
            }
            assert!((368..=392).contains(&hits), "{truth:?}: {hits} of 400");
        }
    }
}
