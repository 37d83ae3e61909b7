//! Turns the results of a match into rows, and ranks them. Every result is stored by `add_all`.

use std::cmp::Reverse;

use snakepit_rules::{
    Strength,
    open_option::{SHARED_MAP, day_of_table},
};

use super::{
    awards,
    database::Result,
    maps, matches,
    renaming::keep_new_names,
    rows::{OUTDONE, Placing, millis, placing_columns},
    shared_maps,
    sql::{Transaction, built_sql, sql},
    tables::TIE_BREAK,
};
use crate::results::{MatchResults, SeatResult, Unranked, WholeRecording};

/// Selects the checkpoint of the match `$1`, if another process is playing that match, which shows
/// in a claim other than `$2`. Only that process may store the match's results.
const PLAYED_ELSEWHERE: &str =
    "FROM checkpoints WHERE match_id = $1 AND claim <> $2 AND phase <> 'stopped'";

/// Whether a seat's result was stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Stored(Placing),
    /// Another process has taken the match over, and only that process's result counts.
    Disowned,
}

/// Stores the results of these matches, each of which comes with the claim on its room, and returns
/// a verdict for each seat in order. A result that is stored already gets the same verdict again.
pub(super) async fn add_all(
    transaction: &mut Transaction,
    matches: &[(&MatchResults, i64)],
) -> Result<Vec<Verdict>> {
    let mut outcomes = Vec::new();
    for &(results, claim) in matches {
        let added = add_match(transaction, results, claim).await?;
        outcomes
            .extend(results.seats.iter().zip(added).map(|(seat, added)| (results, seat, added)));
    }
    // Ranking comes last, so that results which end together are ranked against each other.
    let mut verdicts = Vec::new();
    for (results, result, outcome) in outcomes {
        verdicts.push(match outcome {
            Added::Now(id) => Verdict::Stored(rank(transaction, id, results, result).await?),
            Added::Not(verdict) => verdict,
        });
    }
    Ok(verdicts)
}

/// Replaces the partial recording of a match with the complete recording, which may then be watched.
pub(super) async fn complete(
    transaction: &mut Transaction,
    recording: &WholeRecording,
    claim: i64,
) -> Result<()> {
    let match_id = recording.match_id;
    let bytes = keep_new_names(transaction, match_id, &recording.bytes).await?;
    let stored = maps::take_out(transaction, &bytes).await?;
    let update = built_sql(format!(
        "UPDATE recordings SET bytes = $3, is_partial = 0
         WHERE match_id = $1 AND is_partial = 1 AND NOT EXISTS (SELECT 1 {PLAYED_ELSEWHERE})"
    ));
    if update
        .bind(match_id)
        .bind(claim)
        .bind(&*stored.bytes)
        .count_changes(&mut *transaction)
        .await?
        > 0
    {
        matches::complete(transaction, match_id, &recording.outcome).await?;
    }
    Ok(())
}

/// Whether a seat's result has just been inserted.
enum Added {
    /// The result has just been inserted with this id, and is not ranked yet.
    Now(i64),
    /// The result was stored earlier, or belongs to another process.
    Not(Verdict),
}

/// Inserts the result of each seat that has no verdict yet. If it inserts any, it also stores the
/// match's recording and its row in the list of matches.
async fn add_match(
    database: &mut Transaction,
    results: &MatchResults,
    claim: i64,
) -> Result<Vec<Added>> {
    let mut added = Vec::new();
    let mut first_id = None;
    for result in &results.seats {
        if let Some(verdict) = earlier_verdict(database, results, result, claim).await? {
            added.push(Added::Not(verdict));
            continue;
        }
        if first_id.is_none() {
            put_recording(database, results).await?;
        }
        let id = add_result(database, results, result).await?;
        first_id.get_or_insert(id);
        added.push(Added::Now(id));
    }
    if let Some(first_id) = first_id {
        matches::put(database, results, first_id).await?;
    }
    Ok(added)
}

/// Stores the match's recording, replacing the shorter recording of any earlier result.
async fn put_recording(database: &mut Transaction, results: &MatchResults) -> Result<()> {
    let recording = match results.opponents.seats {
        1 => results.recording.as_slice().into(),
        _ => keep_new_names(database, results.match_id, &results.recording).await?,
    };
    let recording = maps::take_out(database, &recording).await?;
    sql("INSERT INTO recordings (match_id, is_partial, bytes, maps_hash, maps_at)
         VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (match_id) DO UPDATE SET is_partial = $2, bytes = $3")
    .bind(results.match_id)
    .bind(results.is_partial)
    .bind(&*recording.bytes)
    .bind(recording.maps_hash)
    .bind(recording.maps_at)
    .run(&mut *database)
    .await
}

async fn add_result(
    database: &mut Transaction,
    results: &MatchResults,
    result: &SeatResult,
) -> Result<i64> {
    let splits: Vec<_> = match result.unranked {
        // These games store no splits (stage times). Splits are compared by index, and these games
        // don't start at the course's first stage.
        Some(Unranked::Practice | Unranked::OwnMap) => Vec::new(),
        _ => result.splits.iter().copied().map(millis).collect(),
    };
    let shared_map = results.listing.options.get(SHARED_MAP);
    let id = sql("INSERT INTO results (
             match_id, seat, table_key, player_name, score, length, duration_ms, ended_at, unranked,
             key_hash, token_hash, race_result_id, seats, bots, bot_strength, splits,
             wall_ms, pace, address_tag, contest_place, shared_map, rank_told, best_told)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17,
             $18, $19, $20, $21, 0, 0)
         RETURNING id")
    .bind(results.match_id)
    .bind(result.seat)
    .bind(&results.leaderboard)
    .bind(&result.name)
    .bind(result.score)
    .bind(result.length)
    .bind(millis(result.duration))
    .bind(results.ended_at)
    .bind(Unranked::to_column(result.unranked))
    .bind(result.key)
    .bind(result.token)
    .bind(results.race_result_id)
    .bind(results.opponents.seats)
    .bind(results.opponents.bots)
    .bind(results.opponents.bot_strength.map(Strength::id))
    .bind((!splits.is_empty()).then(|| serde_json::json!(splits).to_string()))
    .bind(millis(result.wall))
    .bind(result.pace.map_or(0, |pace| pace as i32))
    .bind(result.address.map(|tag| tag.to_string()))
    .bind(result.place)
    .bind(shared_map)
    .one(&mut *database)
    .await?;
    if let (Some(key), None) = (result.key, result.unranked) {
        awards::add(database, key, id, result.address.map(|tag| tag.to_string()), &result.awards)
            .await?;
    }
    if let Some(map) = shared_map {
        let cleared_by = result.key.filter(|_| result.unranked.is_none());
        shared_maps::note_play(database, map, cleared_by).await?;
    }
    if result.unranked.is_none() && day_of_table(&results.leaderboard).is_some() {
        keep_one_row(database, &results.leaderboard, id).await?;
    }
    Ok(id)
}

/// Unranks all but the best result on a daily leaderboard of the player who has the result `id`.
async fn keep_one_row(database: &mut Transaction, leaderboard: &str, id: i64) -> Result<()> {
    // With an `ORDER BY`, a database could choose to read the whole leaderboard in that order.
    let mut own: Vec<(u32, i64, i64)> = sql("SELECT score, duration_ms, id FROM ranked_results
         WHERE table_key = $1 AND player = (SELECT player FROM ranked_results WHERE id = $2)")
    .bind(leaderboard)
    .bind(id)
    .all(&mut *database)
    .await?;
    own.sort_by_key(|&(score, duration_ms, id)| (Reverse(score), duration_ms, id));
    let outdone = own.iter().skip(1).map(|&(_, _, id)| (id,));
    let unrank = sql("UPDATE results SET unranked = $1 WHERE id IN (VALUES {rows})");
    unrank.bind(OUTDONE).rows(outdone).run(database).await
}

/// Returns the verdict on a result that is stored already, or whose match another process plays.
async fn earlier_verdict(
    database: &mut Transaction,
    results: &MatchResults,
    result: &SeatResult,
    claim: i64,
) -> Result<Option<Verdict>> {
    let placing = placing_columns();
    let found: Option<(bool, Placing)> = built_sql(format!(
        "SELECT ended_at = $4 AND score = $5 AND duration_ms = $6, {placing}
         FROM results WHERE match_id = $1 AND seat = $3
         UNION ALL SELECT FALSE, 0, 0, 0, FALSE {PLAYED_ELSEWHERE}"
    ))
    .bind(results.match_id)
    .bind(claim)
    .bind(result.seat)
    .bind(results.ended_at)
    .bind(result.score)
    .bind(millis(result.duration))
    .optional(database)
    .await?;
    Ok(found.map(
        |(is_ours, placing)| if is_ours { Verdict::Stored(placing) } else { Verdict::Disowned },
    ))
}

/// Works out a new result's rank and whether it is a personal best, and stores both in its row.
async fn rank(
    database: &mut Transaction,
    id: i64,
    results: &MatchResults,
    result: &SeatResult,
) -> Result<Placing> {
    if result.unranked.is_some() {
        return Ok(Placing { id, rank: 0, personal_best: false, outdone: false });
    }
    let ranked: Option<(u32, bool)> = built_sql(format!(
        "WITH top_ten AS (
             SELECT score, {TIE_BREAK} FROM ranked_results WHERE table_key = $1
             ORDER BY score DESC, {TIE_BREAK} LIMIT 10)
         UPDATE results SET
             rank_told = (SELECT (count(*) + 1) % 11 FROM top_ten
                 WHERE score > $2 OR score = $2 AND ({TIE_BREAK}) < ($6, $3, $5)),
             best_told = (SELECT count(*) FROM bests
                 WHERE table_key = $1 AND player = $4 AND days = 0 AND period = 0 AND id = $5)
         WHERE id = $5 AND unranked = 0
         RETURNING rank_told, best_told"
    ))
    .bind(&results.leaderboard)
    .bind(result.score)
    .bind(millis(result.duration))
    .bind(result.key)
    .bind(id)
    .bind(result.place)
    .optional(database)
    .await?;
    let (rank, personal_best) = ranked.unwrap_or_default();
    Ok(Placing { id, rank, personal_best, outdone: ranked.is_none() })
}
