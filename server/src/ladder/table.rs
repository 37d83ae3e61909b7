//! Converts the ladder's standings between database rows and the table that is shown.

use crate::{
    entrant::Entrant,
    referee::{Finish, Rating, rate},
    store::{LadderRow, StoredLadder},
};

/// The lower bound on a rating's uncertainty. It lets the rating adapt when the bot behind a URL is
/// changed.
const MIN_UNCERTAINTY: f64 = 1.0;

pub struct LadderTable {
    pub matches: u64,
    pub last_result_id: i64,
    /// The currently listed bots, best first. Bots that have played no match come last.
    pub rows: Vec<(String, Rating)>,
}

impl LadderTable {
    pub(super) fn new(stored: &StoredLadder, entrants: &[Entrant]) -> Self {
        let row = |Entrant { name, .. }: &Entrant| (name.clone(), standing_of(name, &stored.rows));
        let mut rows: Vec<_> = entrants.iter().map(row).collect();
        rows.sort_by(|(_, one), (_, other)| {
            (other.games > 0).cmp(&(one.games > 0)).then(other.rating.total_cmp(&one.rating))
        });
        Self { matches: stored.matches as u64, last_result_id: stored.last_result_id, rows }
    }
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
