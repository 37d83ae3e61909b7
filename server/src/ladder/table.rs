//! Converts the ladder's standings between database rows and the table that is shown.

use super::{LadderTable, Standing};
use crate::{
    entrant::Entrant,
    referee::{Finish, Rating, Totals, elo::Elo, rate},
    store::{LadderRow, StoredLadder},
};

/// The lower bound on a rating's uncertainty. It lets the rating adapt when the bot behind a URL is
/// changed.
const MIN_UNCERTAINTY: f64 = 1.0;

pub fn table_of(stored: &StoredLadder, entrants: &[Entrant]) -> LadderTable {
    let row = |Entrant { name, .. }: &Entrant| {
        let Rating { rating, uncertainty, games, wins, draws, turns, conduct } =
            standing_of(name, &stored.rows);
        let scale = 191.0 / 6.0;
        let elo = Elo { value: (rating - 25.0) * scale, deviation: uncertainty * scale };
        let totals = Totals { games, wins, draws, turns, conduct };
        Standing { name: name.clone(), elo, totals, is_online: true }
    };
    let rows = entrants.iter().map(row).collect();
    LadderTable { matches: stored.matches as u64, last_result_id: stored.last_result_id, rows }
}

/// Returns the updated rows of a match's players. `names` and `finishes` are indexed by seat.
pub fn rated(rows: &[LadderRow], names: &[&str], finishes: &[Finish]) -> Vec<LadderRow> {
    let mut standings: Vec<_> = names.iter().map(|name| standing_of(name, rows)).collect();
    rate(&mut standings, &Vec::from_iter(finishes.iter().enumerate()));
    let rows = names.iter().zip(standings).map(|(&name, standing)| LadderRow {
        name: name.into(),
        rating: standing.rating,
        uncertainty: standing.uncertainty.max(MIN_UNCERTAINTY),
        matches: standing.games as i64,
        wins: standing.wins as i64,
        draws: standing.draws as i64,
        turns: standing.turns as i64,
        conduct: serde_json::to_string(&standing.conduct).unwrap_or_default(),
    });
    rows.collect()
}

fn standing_of(name: &str, rows: &[LadderRow]) -> Rating {
    rows.iter().find(|row| row.name == name).map_or_else(Rating::default, |row| Rating {
        rating: row.rating,
        uncertainty: row.uncertainty,
        games: row.matches as u64,
        wins: row.wins as u64,
        draws: row.draws as u64,
        turns: row.turns as u64,
        conduct: serde_json::from_str(&row.conduct).unwrap_or_default(),
    })
}
