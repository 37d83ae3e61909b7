//! Converts between matches, the ladder's database rows, and the standings that are shown.

use super::{Standing, game::Record};
use crate::{
    entrant::Program,
    referee::{
        Finish, Totals,
        elo::{self, Elo, Score},
    },
    store::{LadderMatch, LadderRow, PairScore, StoredLadder},
};

/// Fits the ratings, and returns a standing for each bot that has played. None is marked as online.
pub fn standings(stored: &StoredLadder) -> Vec<Standing> {
    let prior = |row: &LadderRow| Elo { value: row.prior_elo, deviation: row.prior_deviation };
    let index_of = |name: &str| stored.rows.iter().position(|row| row.name == name);
    let scores = stored.scores.iter().filter_map(|pair| {
        let score = Score { points: pair.points, weight: pair.weight };
        Some(([index_of(&pair.name)?, index_of(&pair.opponent)?], score))
    });
    let ratings = elo::fit(&Vec::from_iter(stored.rows.iter().map(prior)), &Vec::from_iter(scores));
    let standing = |(row, elo): (&LadderRow, Elo)| Standing {
        name: row.name.clone(),
        elo,
        totals: totals_of(row),
        is_online: false,
    };
    stored.rows.iter().zip(ratings).map(standing).collect()
}

impl Standing {
    /// Returns the standing of a bot that has played no match.
    pub fn unrated(name: &str) -> Self {
        Self { name: name.into(), elo: Elo::UNKNOWN, totals: Totals::default(), is_online: false }
    }
}

fn totals_of(row: &LadderRow) -> Totals {
    Totals {
        games: row.matches as u64,
        wins: row.wins as u64,
        draws: row.draws as u64,
        turns: row.turns as u64,
        conduct: serde_json::from_str(&row.conduct).unwrap_or_default(),
    }
}

impl Record {
    pub fn as_ladder_match(&self) -> LadderMatch<'_> {
        let names = Vec::from_iter(self.entrants.iter().map(|entrant| entrant.name.as_str()));
        let entered = self.entrants.iter().filter(|own| matches!(own.program, Program::Grpc));
        let seats = names.len();
        // A duel without a winner is a tie even if the places differ, so that two bots' ratings
        // always agree with their wins.
        let place =
            |finish: &Finish| if seats == 2 { u32::from(!finish.won) } else { finish.place };
        let mut players =
            Vec::from_iter(names.iter().copied().zip(self.finishes.iter().map(place)));
        players.sort_unstable();
        let mut scores = Vec::new();
        for (index, &(name, own_place)) in players.iter().enumerate() {
            for &(opponent, others_place) in &players[index + 1..] {
                let Score { points, weight } = Score::of_game(own_place, others_place, seats);
                scores.push(PairScore {
                    name: name.into(),
                    opponent: opponent.into(),
                    points,
                    weight,
                });
            }
        }
        let entered = entered.map(|entrant| entrant.name.as_str()).collect();
        LadderMatch { results: &self.results, names, entered, scores }
    }

    /// Adds this match to the stored row of the bot on `seat`, and returns the new row.
    pub fn add_to_row(&self, seat: usize, row: Option<LadderRow>) -> LadderRow {
        let row = row.unwrap_or_else(|| LadderRow {
            name: self.entrants[seat].name.clone(),
            prior_elo: Elo::UNKNOWN.value,
            prior_deviation: Elo::UNKNOWN.deviation,
            ..LadderRow::default()
        });
        let mut totals = totals_of(&row);
        totals.add(&self.finishes[seat], &self.finishes);
        LadderRow {
            matches: totals.games as i64,
            wins: totals.wins as i64,
            draws: totals.draws as i64,
            turns: totals.turns as i64,
            conduct: serde_json::to_string(&totals.conduct).unwrap_or_default(),
            ..row
        }
    }
}
