//! Decides which bots are better than others, and whether the differences are statistically
//! significant.

use std::{cmp::Ordering, f64::consts::PI};

use serde::Serialize;

use super::{
    plan::Plan,
    sprt::{Bounds, NotPassed, Sprt},
    standings::Standings,
};
use crate::referee::elo::Z_95;

/// The z-score for a statistical power of 80%, used to estimate how many games a verdict needs.
const Z_80: f64 = 0.84;

/// How often one entrant has placed ahead of another, behind it, and level with it.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Duel {
    pub won: u64,
    pub lost: u64,
    pub drawn: u64,
}

/// The conclusion of a complete tournament.
#[derive(Default, Serialize)]
pub struct Verdict<'a> {
    pub text: String,
    /// Each pair is a bot, and a bot that it is significantly better than.
    better: Vec<[&'a str; 2]>,
}

impl<'a> Verdict<'a> {
    pub fn of(plan: &'a Plan, standings: &Standings) -> Self {
        let name = |entrant: usize| plan.entrants[entrant].name.as_str();
        // The intervals below are valid only for a number of games that was fixed in advance.
        if let Some(sprt) = &standings.sprt {
            return Self { text: sprt_verdict(sprt, name(0)), ..Self::default() };
        }
        let order = Vec::from_iter(standings.ranking().into_iter().map(|(entrant, _)| entrant));
        let comparisons = standings.all.iter().map(|own| own.duels.len()).sum::<usize>() / 2;
        let duel = |one: usize, other| standings.all[one].duels.get(&other).copied();
        let is_better =
            |one, other| duel(one, other).is_some_and(|own| own.is_clear_lead(comparisons));
        let mut lines = Vec::new();
        let mut better = Vec::new();
        for &one in &order {
            let worse = order.iter().filter(|&&other| is_better(one, other));
            let worse = Vec::from_iter(worse.map(|&other| name(other)));
            better.extend(worse.iter().map(|&other| [name(one), other]));
            if !worse.is_empty() {
                lines.push(format!("{} is better than {}.", name(one), worse.join(", ")));
            }
        }
        for (rank, &one) in order.iter().enumerate() {
            let is_open = |&&other: &&usize| {
                duel(one, other).is_some() && !is_better(one, other) && !is_better(other, one)
            };
            let open =
                Vec::from_iter(order[rank + 1..].iter().filter(is_open).map(|&other| name(other)));
            if !open.is_empty() {
                lines.push(format!(
                    "That many games can't tell {} from {}.",
                    name(one),
                    open.join(", ")
                ));
            }
        }
        if let (2, Some(duel)) = (order.len(), duel(0, 1)) {
            lines = vec![duel.verdict([name(0), name(1)])];
        }
        for &entrant in order.iter().filter(|_| plan.is_about_survival()) {
            let standing = &standings.all[entrant];
            let (mean, margin) = standing.turns();
            let (low, high) = ((mean - margin).max(0.0), mean + margin);
            lines.extend((standing.totals.games > 1).then(|| format!(
                "{} lasts {mean:.0} turns on average (from {low:.0} to {high:.0}, with 95% confidence).",
                name(entrant)
            )));
        }
        Self { text: lines.join("\n"), better }
    }
}

fn sprt_verdict(sprt: &Sprt, name: &str) -> String {
    let Bounds { elo0, elo1 } = sprt.bounds;
    let finding = match sprt.result() {
        Ok(()) => format!("{name} passes: its lead is more than {elo0} Elo."),
        Err(NotPassed::Failed) => format!("{name} fails: it is not {elo1} Elo ahead."),
        Err(NotPassed::Undecided) => format!("That many games can't tell whether {name} passes."),
    };
    let threshold = Sprt::threshold();
    format!(
        "{finding}\nThe log-likelihood ratio is {:.2}. It passes at {threshold:.2}, and fails at -{threshold:.2}.",
        sprt.llr
    )
}

impl Duel {
    pub fn add(&mut self, place: u32, others_place: u32) {
        match place.cmp(&others_place) {
            Ordering::Less => self.won += 1,
            Ordering::Greater => self.lost += 1,
            Ordering::Equal => self.drawn += 1,
        }
    }

    pub fn games(self) -> u64 {
        self.won + self.lost + self.drawn
    }

    pub fn points(self) -> f64 {
        self.won as f64 + self.drawn as f64 / 2.0
    }

    /// Returns whether the lead is significant, in a tournament with this many pairs of bots.
    fn is_clear_lead(self, comparisons: usize) -> bool {
        let decided = (self.won + self.lost) as f64;
        self.won > self.lost && lower_bound(self.won, decided, z_score(comparisons)) > 0.5
    }

    /// Returns the verdict on a tournament of two bots. Draws don't show who is better, so the win
    /// rate leaves them out.
    fn verdict(self, [better, worse]: [&str; 2]) -> String {
        let Self { won, lost, drawn } = self;
        if lost > won {
            return Self { won: lost, lost: won, drawn }.verdict([worse, better]);
        }
        let score = format!("won {won}, lost {lost}, drawn {drawn}");
        if won + lost == 0 {
            return format!("Every game was a draw, so nothing can tell {better} from {worse}.");
        }
        let decided = (won + lost) as f64;
        let share = won as f64 / decided;
        let low = lower_bound(won, decided, Z_95);
        let high = 1.0 - lower_bound(lost, decided, Z_95);
        let size = format!(
            "{better} wins {:.0}% of the decided games (from {:.0}% to {:.0}%, with 95% confidence).",
            100.0 * share,
            100.0 * low,
            100.0 * high,
        );
        if self.is_clear_lead(1) {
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
            "{better} leads {worse}: {score}.\n{size}\nThat many games can't tell who is better; a lead of this size takes about {} games.",
            round_up(needed as u64 + 1),
        )
    }
}

/// Returns the z-score at which equal bots are told apart in any of this many comparisons at most once
/// in twenty tournaments (Bonferroni's correction).
fn z_score(comparisons: usize) -> f64 {
    if comparisons <= 1 {
        return Z_95;
    }
    // The normal distribution's tail beyond z is a little less than its density at z, divided by z.
    let scale = comparisons as f64 / 0.05 * (2.0 / PI).sqrt();
    (0..8).fold(Z_95, |z, _| (2.0 * (scale / z).ln()).sqrt())
}

/// Returns the lower bound of the Wilson score interval for a proportion. Half a game is subtracted
/// as a continuity correction.
fn lower_bound(successes: u64, trials: f64, z: f64) -> f64 {
    let share = (successes as f64 - 0.5).max(0.0) / trials;
    let widening = z * z / trials;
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
        Duel { won: old, lost: new, drawn: draws }.verdict(["old", "new"])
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
            unsure.starts_with("old leads new") && unsure.contains("takes about 790 games."),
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

    #[test]
    fn with_more_comparisons_each_needs_more_evidence() {
        let duel = Duel { won: 62, lost: 38, drawn: 0 };
        assert!(duel.is_clear_lead(1) && !duel.is_clear_lead(3));
        // The exact z-scores for 3 and 45 comparisons are 2.39 and 3.26.
        assert!((2.39..2.47).contains(&z_score(3)) && (3.26..3.3).contains(&z_score(45)));
    }
}
