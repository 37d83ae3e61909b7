//! The totals of a tournament so far, and the ratings that follow from them.

use std::collections::BTreeMap;

use super::{
    pairings::Format,
    plan::GameOutcome,
    sprt::{Bounds, Sprt},
    verdict::Duel,
};
use crate::referee::{
    Totals,
    elo::{self, Elo, Score, Z_95},
};

/// What is known about one entrant.
#[derive(Clone, Default)]
pub struct Standing {
    pub totals: Totals,
    squared_turns: f64,
    /// How often it has died of each cause.
    pub deaths: BTreeMap<String, u64>,
    /// How many games were played again because it gave no move.
    pub absences: u64,
    /// Its score against each entrant that it has met.
    pub duels: BTreeMap<usize, Duel>,
}

impl Standing {
    /// Returns how many turns it lasts on average, and half the width of the 95% interval of that.
    pub fn turns(&self) -> (f64, f64) {
        let games = self.totals.games.max(1) as f64;
        let mean = self.totals.turns as f64 / games;
        let variance = (self.squared_turns / games - mean * mean).max(0.0) / (games - 1.0).max(1.0);
        (mean, Z_95 * variance.sqrt())
    }
}

pub struct Standings {
    format: Format,
    /// It is indexed by entrant.
    pub all: Vec<Standing>,
    pub sprt: Option<Sprt>,
    /// The entrants of each game of the set that is being played, with their places.
    set: Vec<Vec<(usize, u32)>>,
    set_number: u64,
}

impl Standings {
    pub fn new(format: Format, sprt: Option<Bounds>) -> Self {
        let all = vec![Standing::default(); format.entrants];
        Self { format, all, sprt: sprt.map(Sprt::new), set: Vec::new(), set_number: 0 }
    }

    pub fn add(&mut self, GameOutcome { game, turns, seats }: &GameOutcome) {
        for seat in seats {
            let standing = &mut self.all[seat.entrant];
            standing.totals.add(&seat.finish, seats.iter().map(|seat| &seat.finish));
            standing.squared_turns += f64::from(seat.finish.turns).powi(2);
            if let Some(death) = &seat.death {
                *standing.deaths.entry(death.cause.clone()).or_default() += 1;
            }
        }
        let is_alone = self.format.seats == 1;
        let size = self.format.set_size();
        if std::mem::replace(&mut self.set_number, game.div_ceil(size)) != game.div_ceil(size) {
            self.set.clear();
        }
        // Bots that play alone are compared within their set, where the one that lasts longer is ahead.
        let place = |finish_place| if is_alone { u32::MAX - turns } else { finish_place };
        let places =
            Vec::from_iter(seats.iter().map(|seat| (seat.entrant, place(seat.finish.place))));
        if !is_alone {
            self.compare(&places);
        }
        self.set.push(places);
        if self.set.len() as u64 == size {
            if is_alone {
                self.set = vec![self.set.concat()];
                self.compare(&self.set[0].clone());
            }
            self.sprt.iter_mut().for_each(|sprt| sprt.add(share_of_first(&self.set)));
        }
    }

    fn compare(&mut self, places: &[(usize, u32)]) {
        for &(one, place) in places {
            for &(other, others_place) in places.iter().filter(|&&(other, _)| other != one) {
                self.all[one].duels.entry(other).or_default().add(place, others_place);
            }
        }
    }

    /// Returns the entrants' indices with their ratings, the best first. An entrant that has met no
    /// other has no rating, and comes last.
    pub fn ranking(&self) -> Vec<(usize, Option<Elo>)> {
        let weight = Score::of_game(1, 1, self.format.set_size() as usize).weight;
        let mut scores = Vec::new();
        for (one, standing) in self.all.iter().enumerate() {
            for (&other, duel) in standing.duels.range(..one) {
                let score =
                    Score { points: weight * duel.points(), weight: weight * duel.games() as f64 };
                scores.push(([one, other], score));
            }
        }
        let ratings = elo::fit(&vec![Elo::UNKNOWN; self.all.len()], &scores);
        let rated = ratings.into_iter().zip(&self.all);
        let rated = rated.map(|(elo, standing)| (!standing.duels.is_empty()).then_some(elo));
        let mut ranking = Vec::from_iter(rated.enumerate());
        // Rounding errors must not decide the order of bots that are level.
        ranking.sort_by_key(|(_, elo)| {
            elo.map_or(i64::MAX, |elo| (-1000.0 * elo.value).round() as i64)
        });
        ranking
    }
}

/// Returns the first entrant's share of the points against the others in these games.
fn share_of_first(games: &[Vec<(usize, u32)>]) -> f64 {
    let mut duel = Duel::default();
    for places in games {
        for &(_, place) in places.iter().filter(|&&(entrant, _)| entrant == 0) {
            let others = places.iter().filter(|&&(entrant, _)| entrant != 0);
            others.for_each(|&(_, others_place)| duel.add(place, others_place));
        }
    }
    duel.points() / duel.games().max(1) as f64
}
