//! Which of two bots is better, and whether the games can tell.

use std::cmp::Ordering;

/// A normal variable is within this many standard deviations 95 times in 100.
const Z_95: f64 = 1.96;
/// And below this many 80 times in 100.
const Z_80: f64 = 0.84;

#[derive(Default)]
pub struct Duel {
    /// In how many games each came before the other.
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

    /// In how many games entrant 0 or 1 came before the other.
    pub fn times_ahead(&self, entrant: usize) -> u64 {
        self.ahead[entrant]
    }

    pub fn games(&self) -> u64 {
        self.ahead[0] + self.ahead[1] + self.draws
    }

    /// Draws say nothing of who is better, so the shares are those of the other games.
    pub fn verdict(&self, names: [&str; 2]) -> String {
        let leader = usize::from(self.ahead[1] > self.ahead[0]);
        let (better, worse) = (names[leader], names[1 - leader]);
        let (won, lost, draws, games) =
            (self.ahead[leader], self.ahead[1 - leader], self.draws, self.games());
        let score = format!("won {won}, lost {lost}, drawn {draws}");
        if won + lost == 0 {
            return format!("Every game was a draw, so nothing can tell {better} from {worse}.");
        }
        let decided = (won + lost) as f64;
        let share = won as f64 / decided;
        let (low, high) = (lower_bound(won, decided), 1.0 - lower_bound(lost, decided));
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
        let needed = ((Z_95 + Z_80) / (2.0 * share - 1.0)).powi(2) * games as f64 / decided;
        format!(
            "{better} leads {worse}: {score}.\n{size}\nThat many games can't tell who is better; a lead of this size takes about {}.",
            round_up(needed as u64 + 1),
        )
    }
}

/// The lower end of Wilson's interval for a share. Half a game comes off, since games are whole.
fn lower_bound(successes: u64, trials: f64) -> f64 {
    let share = (successes as f64 - 0.5).max(0.0) / trials;
    let widening = Z_95 * Z_95 / trials;
    let radius = (widening * (share * (1.0 - share) + widening / 4.0)).sqrt();
    ((share + widening / 2.0 - radius) / (1.0 + widening)).max(0.0)
}

/// To two digits.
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

    /// The exact sign test says how often equal bots would give a score so far from even.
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
