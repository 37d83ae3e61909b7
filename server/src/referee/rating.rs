//! Ratings and statistics of entrants. Tournament journals store a `Finish` as JSON, and the ladder
//! stores a `Conduct`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skillratings::{
    MultiTeamOutcome,
    weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team},
};
use snakepit_battlesnake::{Fault, FaultKind};

use super::answer_times::AnswerTimes;

/// A game changes a rating no more than a game against this many rivals would. The Weng-Lin model
/// counts every pair of players as a separate game, which would give crowded games too much weight.
const MAX_RIVALS: f64 = 3.0;

/// A bot's response times and faults.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conduct {
    pub times: AnswerTimes,
    /// For each kind of fault, the count and the description of the first occurrence.
    pub faults: BTreeMap<FaultKind, (u64, String)>,
}

impl Conduct {
    pub(super) fn add(&mut self, micros: u32, fault: Option<&Fault>) {
        // A refused connection fails at once, and must not count as a fast answer.
        if fault.is_none_or(|fault| fault.kind != FaultKind::Connection) {
            self.times.add(micros);
        }
        if let Some(Fault { kind, detail }) = fault {
            self.faults.entry(*kind).or_insert_with(|| (0, detail.clone())).0 += 1;
        }
    }

    fn merge(&mut self, other: &Self) {
        self.times.merge(&other.times);
        for (kind, (count, detail)) in &other.faults {
            self.faults.entry(*kind).or_insert_with(|| (0, detail.clone())).0 += count;
        }
    }

    pub fn timeouts(&self) -> u64 {
        self.faults.get(&FaultKind::Timeout).map_or(0, |&(count, _)| count)
    }

    /// Returns the number of faults other than timeouts.
    pub fn errors(&self) -> u64 {
        self.faults.values().map(|(count, _)| count).sum::<u64>() - self.timeouts()
    }
}

/// How one seat's game went.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Finish {
    pub place: u32,
    pub won: bool,
    pub turns: u32,
    pub conduct: Conduct,
}

/// The totals of an entrant's games.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    pub games: u64,
    pub wins: u64,
    /// The number of games in which the entrant shared first place without winning.
    pub draws: u64,
    pub turns: u64,
    pub conduct: Conduct,
}

impl Totals {
    /// Adds the entrant's `finish`. `game` has the finishes of all seats.
    pub fn add<'a>(&mut self, finish: &Finish, game: impl IntoIterator<Item = &'a Finish>) {
        let firsts = game.into_iter().filter(|other| other.place == 1).count();
        self.games += 1;
        self.wins += u64::from(finish.won);
        self.draws += u64::from(finish.place == 1 && !finish.won && firsts > 1);
        self.turns += u64::from(finish.turns);
        self.conduct.merge(&finish.conduct);
    }
}

/// An entrant's rating, and the totals of its games.
#[derive(Clone, Debug)]
pub struct Rating {
    pub rating: f64,
    pub uncertainty: f64,
    pub games: u64,
    pub wins: u64,
    /// The number of games in which the entrant shared first place without winning.
    pub draws: u64,
    pub turns: u64,
    pub conduct: Conduct,
}

impl Default for Rating {
    fn default() -> Self {
        let WengLinRating { rating, uncertainty } = WengLinRating::new();
        let conduct = Conduct::default();
        Self { rating, uncertainty, games: 0, wins: 0, draws: 0, turns: 0, conduct }
    }
}

/// Updates `standings` with one game. Each finish comes with its player's index into `standings`.
pub fn rate(standings: &mut [Rating], game: &[(usize, &Finish)]) {
    let before = game.iter().map(|&(index, _)| {
        let Rating { rating, uncertainty, .. } = standings[index];
        [WengLinRating { rating, uncertainty }]
    });
    let before: Vec<_> = before.collect();
    let places = game.iter().map(|(_, finish)| MultiTeamOutcome::new(finish.place as usize));
    let teams: Vec<_> = before.iter().map(|team| &team[..]).zip(places).collect();
    let after = weng_lin_multi_team(&teams, &WengLinConfig::new());

    let weight = MAX_RIVALS / (game.len() as f64 - 1.0).max(MAX_RIVALS);
    let firsts = game.iter().filter(|(_, finish)| finish.place == 1).count();
    for (&(index, finish), after) in game.iter().zip(after.iter().flatten()) {
        let standing = &mut standings[index];
        standing.rating += weight * (after.rating - standing.rating);
        standing.uncertainty += weight * (after.uncertainty - standing.uncertainty);
        standing.games += 1;
        standing.wins += u64::from(finish.won);
        standing.draws += u64::from(finish.place == 1 && !finish.won && firsts > 1);
        standing.turns += u64::from(finish.turns);
        standing.conduct.merge(&finish.conduct);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(standings: &mut [Rating], places: &[u32]) {
        let is_alone = places.iter().filter(|&&place| place == 1).count() == 1;
        let finish = |&place| Finish { place, won: place == 1 && is_alone, ..Finish::default() };
        let finishes: Vec<_> = places.iter().map(finish).collect();
        rate(standings, &finishes.iter().enumerate().collect::<Vec<_>>());
    }

    #[test]
    fn three_wins_in_four_are_worth_about_six_points() {
        let mut standings = [Rating::default(), Rating::default()];
        for _ in 0..500 {
            [[1, 2], [1, 2], [2, 1], [1, 2]].iter().for_each(|game| play(&mut standings, game));
        }
        let gap = standings[0].rating - standings[1].rating;
        assert!((6.0..7.0).contains(&gap), "{gap}");
        play(&mut standings, &[1, 1]);
        assert_eq!(
            standings.map(|own| (own.games, own.wins, own.draws)),
            [(2001, 1500, 1), (2001, 500, 1)]
        );
    }

    #[test]
    fn one_game_in_a_crowd_settles_nothing() {
        let mut standings = vec![Rating::default(); 26];
        play(&mut standings, &Vec::from_iter(1..=26));
        assert!(standings.is_sorted_by(|one, next| one.rating > next.rating));
        assert!(standings[0].rating < 35.0 && standings[0].uncertainty > 7.0);
    }
}
