//! The list of finished matches, with the standings of each.

use std::collections::BTreeMap;

use serde::Deserialize;
use snakepit_rules::Seat;

use super::{
    database::{Result, Store},
    renaming::new_names,
    rows::{from_json, millis, now},
    sql::{Transaction, built_sql, sql},
};
use crate::results::{MatchResults, Outcome, SeatResult, Standing};

/// The room code under which the ladder's matches are stored. It is longer than any real code.
pub const LADDER_ROOM_CODE: &str = "LADDER";

/// The SQL condition that a match is still being played, for a row of `matches` joined with
/// `recordings`. The match's age would prove nothing, because a pause may last for ever, so the
/// condition tests whether the room is still open.
pub(super) const IS_RUNNING: &str =
    "(is_partial = 1 AND EXISTS (SELECT 1 FROM checkpoints WHERE code = room_code))";

#[derive(Deserialize)]
pub struct FinishedMatch {
    match_id: i64,
    /// The sort key of the list of matches. Newer matches have higher positions.
    pub position: i64,
    pub ended_at: i64,
    pub mode: String,
    #[serde(deserialize_with = "from_json")]
    pub options: BTreeMap<String, String>,
    pub room_code: Option<String>,
    pub room_is_public: bool,
    pub turns: u32,
    pub duration_ms: i64,
    #[serde(skip)]
    pub standings: Vec<Standing>,
    /// The id of each seat's result, unless that result has been deleted.
    #[serde(skip)]
    pub results: BTreeMap<Seat, i64>,
}

/// Selects the matches that satisfy every field that is set.
#[derive(Clone, Debug, Default)]
pub struct MatchFilter {
    pub mode: Option<String>,
    pub of_bots: bool,
    pub player_name: Option<String>,
    pub room_code: Option<String>,
    /// If set, only matches with a lower `position` are listed.
    pub before: Option<i64>,
}

/// The parts of the query for a list of matches that depend on the table whose index it reads.
struct ListSql {
    tables: &'static str,
    position: &'static str,
    is_of_bots: &'static str,
    has_mode: &'static str,
    has_name: &'static str,
}

const FROM_MATCHES: ListSql = ListSql {
    tables: "matches",
    position: "position",
    is_of_bots: "of_bots = 1",
    has_mode: "mode = ?",
    has_name: "? IN (SELECT name FROM standings WHERE match_id = matches.match_id)",
};

const FROM_STANDINGS: ListSql = ListSql {
    tables: "standings JOIN matches USING (match_id)",
    position: "match_position",
    is_of_bots: "match_of_bots = 1",
    has_mode: "match_mode = ?",
    has_name: "name = ?",
};

impl Store {
    /// Returns up to `count` matches, newest first. Matches that are still being played are left out.
    pub async fn finished_matches(
        &self,
        filter: &MatchFilter,
        count: u32,
    ) -> Result<Vec<FinishedMatch>> {
        // An index on `standings` lists a name's matches in order. A room has fewer matches than a
        // name may have, so a room's are read from `matches`. The ladder is the exception.
        let is_in_room = filter.room_code.as_ref().is_some_and(|code| code != LADDER_ROOM_CODE);
        let is_by_name = filter.player_name.is_some() && !is_in_room;
        let ListSql { tables, position, is_of_bots, has_mode, has_name } =
            if is_by_name { FROM_STANDINGS } else { FROM_MATCHES };
        let mut found: Vec<FinishedMatch> = built_sql(format!(
            "SELECT * FROM matches WHERE position IN (
                 SELECT DISTINCT {position} FROM {tables} JOIN recordings USING (match_id)
                 WHERE {position} < $1 AND NOT {IS_RUNNING} /* filters */
                 ORDER BY {position} DESC LIMIT $2)
             ORDER BY position DESC"
        ))
        .bind(filter.before.unwrap_or(i64::MAX))
        .bind(count)
        .filter_if(filter.of_bots, is_of_bots)
        .filter(has_mode, &filter.mode)
        .filter("room_code = ?", &filter.room_code)
        .filter(has_name, &filter.player_name)
        .all(&self.readers)
        .await?;
        let seats: Vec<(i64, Seat, Option<i64>, Standing)> =
            sql("SELECT match_id, seat, results.id, name, bot, standings.score, place, won
             FROM standings LEFT JOIN results USING (match_id, seat)
             WHERE match_id IN (VALUES {rows}) ORDER BY seat")
            .rows(found.iter().map(|found| (found.match_id,)))
            .all(&self.readers)
            .await?;
        for (match_id, seat, result_id, standing) in seats {
            if let Some(found) = found.iter_mut().find(|found| found.match_id == match_id) {
                found.standings.push(standing);
                found.results.extend(result_id.map(|result_id| (seat, result_id)));
            }
        }
        Ok(found)
    }
}

/// Inserts or updates a match's row for new results. `first_result` is the id of the first new
/// result, and becomes the `position` of a new row.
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

/// Stores the final outcome of a match that continued after its last result. It does nothing if the
/// match has been deleted.
pub async fn complete(database: &mut Transaction, match_id: i64, outcome: &Outcome) -> Result<()> {
    let update =
        sql("UPDATE matches SET turns = $1, duration_ms = $2, ended_at = $3 WHERE match_id = $4");
    let update =
        update.bind(outcome.turns).bind(millis(outcome.duration)).bind(now()).bind(match_id);
    if update.count_changes(&mut *database).await? > 0 {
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
        (seat, renamed.get(&seat).unwrap_or(name), bot, score, place, won)
    });
    let put = sql("INSERT INTO standings (
             seat, name, bot, score, place, won, match_id, match_position, match_mode, match_of_bots)
         SELECT seats.*, match_id, position, mode, of_bots FROM (VALUES {rows}) AS seats, matches
         WHERE match_id = $1
         ON CONFLICT (match_id, seat) DO UPDATE
             SET score = excluded.score, place = excluded.place, won = excluded.won,
                 match_of_bots = excluded.match_of_bots");
    put.bind(match_id).rows(rows).run(database).await
}
