//! Decides which of two bots is better, and whether the difference is statistically significant.

use std::cmp::Ordering;

/// The z-score for a two-sided confidence of 95%.
const Z_95: f64 = 1.96;
/// The z-score for a statistical power of 80%, used to estimate how many games a verdict needs.
const Z_80: f64 = 0.84;

/// The head-to-head score of entrants 0 and 1.
#[derive(Default)]
pub struct Duel {
    /// For each of the two entrants, the number of games in which it placed ahead of the other.
    ahead: [u64; 2],
    draws: u64,
}

impl Duel {
    pub fn add(&mut self, place: u32, others_place: u32) {
        match place.cmp(&others_place) {
            Ordering::Less => self.ahead[0] += 1,
            Ordering::Greater => self.ahead[1] += 1,
            Ordering::Equal => self.draws += 1,
        }
    }

    /// Returns the number of games in which `entrant`, 0 or 1, placed ahead of the other entrant.
    pub fn times_ahead(&self, entrant: usize) -> u64 {
        self.ahead[entrant]
    }

    pub fn games(&self) -> u64 {
        self.ahead[0] + self.ahead[1] + self.draws
    }

    /// Returns the verdict as text. Draws don't show who is better, so the win rate leaves them
    /// out.
    pub fn verdict(&self, names: [&str; 2]) -> String {
        let leader = usize::from(self.ahead[1] > self.ahead[0]);
        let better = names[leader];
        let worse = names[1 - leader];
        let won = self.ahead[leader];
        let lost = self.ahead[1 - leader];
        let score = format!("won {won}, lost {lost}, drawn {}", self.draws);
        if won + lost == 0 {
            return format!("Every game was a draw, so nothing can tell {better} from {worse}.");
        }
        let decided = (won + lost) as f64;
        let share = won as f64 / decided;
        let low = lower_bound(won, decided);
        let high = 1.0 - lower_bound(lost, decided);
        let size = format!(
            "{better} wins {:.0}% of the decided games (from {:.0}% to {:.0}%, with 95% confidence).",
            100.0 * share,
            100.0 * low,
            100.0 * high,
        );
        if low > 0.5 {
            return format!(
                "{better} is better than {worse}: {score}.\n{size}\nThat many games are enough to tell."
            );
        }
        if won == lost {
            return format!(
                "{better} and {worse} are level: {score}.\n{size}\nThat many games can't tell them apart."
            );
        }
        let needed = ((Z_95 + Z_80) / (2.0 * share - 1.0)).powi(2) * self.games() as f64 / decided;
        format!(
            "{better} leads {worse}: {score}.\n{size}\nThat many games can't tell who is better; a lead of this size takes about {}.",
            round_up(needed as u64 + 1),
        )
    }
}

/// Returns the lower bound of the Wilson score interval for a proportion. Half a game is subtracted
/// as a continuity correction.
fn lower_bound(successes: u64, trials: f64) -> f64 {
    let share = (successes as f64 - 0.5).max(0.0) / trials;
    let widening = Z_95 * Z_95 / trials;
    let radius = (widening * (share * (1.0 - share) + widening / 4.0)).sqrt();
    ((share + widening / 2.0 - radius) / (1.0 + widening)).max(0.0)
}

/// Rounds up to two significant digits.
fn round_up(number: u64) -> u64 {
    number.next_multiple_of(10_u64.pow(number.ilog10().saturating_sub(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(old: u64, new: u64, draws: u64) -> String {
        Duel { ahead: [old, new], draws }.verdict(["old", "new"])
    }

    #[test]
    fn it_says_who_by_how_much_and_whether_the_games_can_tell() {
        assert_eq!(
            verdict(30, 70, 5),
            "new is better than old: won 70, lost 30, drawn 5.\n\
             new wins 70% of the decided games (from 60% to 79%, with 95% confidence).\n\
             That many games are enough to tell."
        );
        let unsure = verdict(55, 45, 0);
        assert!(
            unsure.starts_with("old leads new") && unsure.contains("takes about 790."),
            "{unsure}"
        );
        assert!(verdict(4, 4, 1).contains("can't tell them apart"));
        assert!(verdict(0, 0, 9).starts_with("Every game was a draw"));
    }

    /// Uses the exact binomial distribution to compute how often one of two equally strong bots
    /// would be declared better.
    #[test]
    fn equal_bots_are_told_apart_at_most_once_in_twenty() {
        let mut chances = vec![1.0];
        for games in 1..=300_u64 {
            let pairs = [0.0].iter().chain(&chances).zip(chances.iter().chain(&[0.0]));
            chances = pairs.map(|(less, same): (&f64, &f64)| (less + same) / 2.0).collect();
            let is_told = |won| verdict(won, games - won, 0).contains("is better than");
            let fooled: f64 =
                (0..=games).filter(|&won| is_told(won)).map(|won| chances[won as usize]).sum();
            assert!(fooled < 0.0505, "{games}: {fooled}");
            assert_eq!(fooled > 0.0, games >= 6, "{games}");
        }
    }
}
