//! Finished matches, with how each seat fared.

use std::{collections::BTreeMap, time::Duration};

use snakepit_rules::Seat;

use super::{
    database::{Result, Store},
    renaming::new_names,
    rows::{millis, now},
    sql::{Transaction, built_sql, sql},
    value::{FromRow, Row},
};
use crate::results::{Listing, MatchResults, Outcome, SeatResult, Standing};

/// The ladder's matches have this in place of a room's code. No real code is as long.
pub const LADDER_ROOM_CODE: &str = "LADDER";

/// Whether a match is still being played, for a row of `matches` joined with `recordings`. No time
/// limit could tell, since a pause may last for ever. A room that has gone can't finish its match.
pub(super) const IS_RUNNING: &str =
    "(is_partial = 1 AND EXISTS (SELECT 1 FROM checkpoints WHERE code = room_code))";

pub struct FinishedMatch {
    id: i64,
    /// Its place in the order of all matches.
    pub position: i64,
    pub ended_at: i64,
    pub listing: Listing,
    /// The ids of the results that are still kept.
    pub results: BTreeMap<Seat, i64>,
}

/// Each part that is given narrows the list.
#[derive(Clone, Default)]
pub struct MatchFilter {
    pub mode: Option<String>,
    pub of_bots: bool,
    pub player_name: Option<String>,
    pub room_code: Option<String>,
    /// A `position`.
    pub before: Option<i64>,
}

impl Store {
    /// Newest first. A match is left out while others still play it.
    pub async fn finished_matches(
        &self,
        filter: &MatchFilter,
        count: u32,
    ) -> Result<Vec<FinishedMatch>> {
        // Only the conditions that apply are in the text, so that each can use its index.
        let conditions = [
            (filter.of_bots, " AND of_bots = 1"),
            (filter.mode.is_some(), " AND mode = $1"),
            (filter.room_code.is_some(), " AND room_code = $2"),
            (
                filter.player_name.is_some(),
                " AND match_id IN (SELECT match_id FROM standings WHERE name = $3)",
            ),
        ];
        let conditions: String = conditions.iter().filter(|row| row.0).map(|row| row.1).collect();
        let mut found: Vec<FinishedMatch> = built_sql(format!(
            "SELECT matches.* FROM matches JOIN recordings USING (match_id)
             WHERE position < $4 AND NOT {IS_RUNNING}{conditions}
             ORDER BY position DESC LIMIT $5"
        ))
        .bind(&filter.mode)
        .bind(&filter.room_code)
        .bind(&filter.player_name)
        .bind(filter.before.unwrap_or(i64::MAX))
        .bind(count)
        .all(&self.readers)
        .await?;
        let seats: Vec<(i64, _, _, _, _, _, _, Option<i64>)> =
            sql("SELECT match_id, seat, name, bot, standings.score, place, won, results.id
             FROM standings LEFT JOIN results USING (match_id, seat)
             WHERE match_id IN (VALUES {rows}) ORDER BY seat")
            .rows(found.iter().map(|found| (found.id,)))
            .all(&self.readers)
            .await?;
        for (id, seat, name, bot, score, place, won, result) in seats {
            if let Some(found) = found.iter_mut().find(|found| found.id == id) {
                found.listing.outcome.standings.push(Standing { name, bot, score, place, won });
                found.results.extend(result.map(|result| (seat, result)));
            }
        }
        Ok(found)
    }
}

impl FromRow for FinishedMatch {
    fn from_row(row: Row) -> Result<Self> {
        let turns = row.get("turns")?;
        let duration = Duration::from_millis(row.get::<i64>("duration_ms")?.unsigned_abs());
        Ok(Self {
            id: row.get("match_id")?,
            position: row.get("position")?,
            ended_at: row.get("ended_at")?,
            listing: Listing {
                mode: row.get("mode")?,
                options: serde_json::from_str(&row.get::<String>("options")?).unwrap_or_default(),
                room_code: row.get("room_code")?,
                room_is_public: row.get("room_is_public")?,
                outcome: Outcome { turns, duration, standings: Vec::new() },
            },
            results: BTreeMap::new(),
        })
    }
}

/// Inserts or updates a match's row for new results. `first_result` is the id of the first of them,
/// and gives a new match its position in the list.
pub async fn put(
    database: &mut Transaction,
    results: &MatchResults,
    first_result: i64,
) -> Result<()> {
    let MatchResults { match_id, listing, seats, ended_at, .. } = results;
    let standing = |result: &SeatResult| listing.outcome.standings.get(usize::from(result.seat));
    let of_bots = seats.iter().filter_map(standing).any(|standing| standing.bot);
    sql("INSERT INTO matches (
             match_id, position, mode, options, room_code, room_is_public, of_bots, turns,
             duration_ms, ended_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
         ON CONFLICT (match_id) DO UPDATE SET room_is_public = $6, of_bots = matches.of_bots | $7,
             turns = $8, duration_ms = $9, ended_at = $10")
    .bind(match_id)
    .bind(first_result)
    .bind(&listing.mode)
    .bind(serde_json::json!(listing.options).to_string())
    .bind(&listing.room_code)
    .bind(listing.room_is_public)
    .bind(of_bots)
    .bind(listing.outcome.turns)
    .bind(millis(listing.outcome.duration))
    .bind(ended_at)
    .run(&mut *database)
    .await?;
    put_standings(database, *match_id, &listing.outcome).await
}

/// Notes the end of a match that went on after its last result, unless its results are gone.
pub async fn complete(database: &mut Transaction, match_id: i64, outcome: &Outcome) -> Result<()> {
    let update =
        sql("UPDATE matches SET turns = $1, duration_ms = $2, ended_at = $3 WHERE match_id = $4");
    let update =
        update.bind(outcome.turns).bind(millis(outcome.duration)).bind(now()).bind(match_id);
    if update.run(&mut *database).await? > 0 {
        put_standings(database, match_id, outcome).await?;
    }
    Ok(())
}

async fn put_standings(database: &mut Transaction, match_id: i64, outcome: &Outcome) -> Result<()> {
    let renamed = match outcome.standings.len() {
        1 => BTreeMap::new(),
        _ => new_names(database, match_id).await?,
    };
    let rows = outcome.standings.iter().zip(0..=Seat::MAX).map(|(standing, seat)| {
        let Standing { name, bot, score, place, won } = standing;
        (match_id, seat, renamed.get(&seat).unwrap_or(name), bot, score, place, won)
    });
    let put =
        sql("INSERT INTO standings (match_id, seat, name, bot, score, place, won) VALUES {rows}
         ON CONFLICT (match_id, seat) DO UPDATE
             SET score = excluded.score, place = excluded.place, won = excluded.won");
    put.rows(rows).run(database).await.map(drop)
}
