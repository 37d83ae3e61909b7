//! Stores results with their recordings.

use snakepit_rules::{Strength, open_option::day_of_table};

use super::{
    database::{Result, Store},
    maps,
    matches::{self, Listing, Outcome},
    renaming::keep_new_names,
    rows::{OUTDONE, Opponents, Pace, Placing, Unranked},
    sql::{Transaction, built_sql, sql},
    tables::TIE_BREAK,
};
use crate::{identity::Tag, secret::Hashed};

/// The results of the seats of one match that ended in the same moment.
pub struct NewResults {
    pub match_id: i64,
    /// The claim on the checkpoint of a game for one.
    pub claim: Option<i64>,
    pub leaderboard: String,
    pub opponents: Opponents,
    pub ended_at: i64,
    pub race_result_id: Option<i64>,
    pub recording: Vec<u8>,
    /// The match goes on after these results, so the recording stops before it does.
    pub is_partial: bool,
    pub listing: Listing,
    pub seats: Vec<NewResult>,
}

/// The end of a match that went on after its last result.
pub struct WholeRecording {
    pub bytes: Vec<u8>,
    pub outcome: Outcome,
}

pub struct NewResult {
    pub seat: u8,
    pub player_name: String,
    pub score: u32,
    pub length: u32,
    /// In a contest, from 1; else 0.
    pub place: u32,
    pub duration_ms: i64,
    pub wall_ms: i64,
    pub pace: Option<Pace>,
    /// How long each cleared stage of a course took.
    pub splits_ms: Vec<i64>,
    pub unranked: Option<Unranked>,
    pub key: Option<Hashed>,
    pub token: Option<Hashed>,
    pub address: Option<Tag>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Stored(Placing),
    /// Another owner has taken the game over, and only that owner's result counts.
    Disowned,
}

impl Store {
    /// Stores all or none, and gives a verdict for each seat in order. A commit that reported an
    /// error may yet have happened, so the same call again gives the same verdicts.
    pub async fn add_results(&self, matches: &[&NewResults]) -> Result<Vec<Verdict>> {
        let mut transaction = self.begin().await?;
        let verdicts = add_all(&mut transaction, matches).await?;
        self.commit(transaction).await?;
        Ok(verdicts)
    }
}

pub(super) async fn add_all(
    transaction: &mut Transaction,
    matches: &[&NewResults],
) -> Result<Vec<Verdict>> {
    let mut outcomes = Vec::new();
    for results in matches {
        let added = add_match(transaction, results).await?;
        outcomes
            .extend(results.seats.iter().zip(added).map(|(seat, added)| (results, seat, added)));
    }
    // Ranks come last, so that results that are told together agree with each other.
    let mut verdicts = Vec::new();
    for (results, result, outcome) in outcomes {
        verdicts.push(match outcome {
            Added::Now(id) => Verdict::Stored(place(transaction, id, results, result).await?),
            Added::Not(verdict) => verdict,
        });
    }
    Ok(verdicts)
}

/// Replaces the recording of a match that went on after a result, and lets it be watched.
pub(super) async fn complete(
    transaction: &mut Transaction,
    match_id: i64,
    recording: &WholeRecording,
) -> Result<()> {
    matches::complete(transaction, match_id, &recording.outcome).await?;
    let bytes = keep_new_names(transaction, match_id, &recording.bytes).await?;
    let stored = maps::take_out(transaction, &bytes).await?;
    sql("UPDATE recordings SET bytes = $1, is_partial = 0 WHERE match_id = $2")
        .bind(&*stored.bytes)
        .bind(match_id)
        .run(transaction)
        .await?;
    Ok(())
}

enum Added {
    Now(i64),
    Not(Verdict),
}

/// Adds each seat that has no verdict yet, and with the first of them the match.
async fn add_match(database: &mut Transaction, results: &NewResults) -> Result<Vec<Added>> {
    let (mut added, mut first) = (Vec::new(), None);
    for result in &results.seats {
        if let Some(verdict) = earlier_verdict(database, results, result).await? {
            added.push(Added::Not(verdict));
            continue;
        }
        if first.is_none() {
            put_recording(database, results).await?;
        }
        let id = add_result(database, results, result).await?;
        first.get_or_insert(id);
        added.push(Added::Now(id));
    }
    if let Some(first) = first {
        let NewResults { match_id, listing, seats, ended_at, .. } = results;
        let standing = |result: &NewResult| listing.outcome.standings.get(usize::from(result.seat));
        let of_bots = seats.iter().filter_map(standing).any(|standing| standing.bot);
        matches::put(database, (*match_id, first), listing, of_bots, *ended_at).await?;
    }
    Ok(added)
}

/// The recording takes the place of the checkpoint, or of a shorter one.
async fn put_recording(database: &mut Transaction, results: &NewResults) -> Result<()> {
    if results.claim.is_some() {
        let delete = sql("DELETE FROM unfinished WHERE match_id = $1");
        delete.bind(results.match_id).run(&mut *database).await?;
    }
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
    .await?;
    Ok(())
}

async fn add_result(
    database: &mut Transaction,
    results: &NewResults,
    result: &NewResult,
) -> Result<i64> {
    let id = sql("INSERT INTO results (
             match_id, seat, table_key, player_name, score, length, duration_ms, ended_at, unranked,
             key_hash, token_hash, race_result_id, seats, bots, bot_strength, splits,
             wall_ms, pace, address_tag, contest_place, rank_told, best_told)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17,
             $18, $19, $20, 0, 0)
         RETURNING id")
    .bind(results.match_id)
    .bind(result.seat)
    .bind(&results.leaderboard)
    .bind(&result.player_name)
    .bind(result.score)
    .bind(result.length)
    .bind(result.duration_ms)
    .bind(results.ended_at)
    .bind(Unranked::to_column(result.unranked))
    .bind(result.key)
    .bind(result.token)
    .bind(results.race_result_id)
    .bind(results.opponents.seats)
    .bind(results.opponents.bots)
    .bind(results.opponents.bot_strength.map(Strength::id))
    .bind((!result.splits_ms.is_empty()).then(|| serde_json::json!(result.splits_ms).to_string()))
    .bind(result.wall_ms)
    .bind(result.pace.map_or(0, |pace| pace as i32))
    .bind(result.address.map(|tag| tag.to_string()))
    .bind(result.place)
    .one(&mut *database)
    .await?;
    if result.unranked.is_none() && day_of_table(&results.leaderboard).is_some() {
        keep_one_row(database, results, result).await?;
    }
    Ok(id)
}

/// Leaves only the player's best in the table. Players without a key are told apart by name.
async fn keep_one_row(
    database: &mut Transaction,
    results: &NewResults,
    result: &NewResult,
) -> Result<()> {
    sql("WITH own AS (
             SELECT id, score, duration_ms FROM results
             WHERE table_key = $1 AND unranked = 0 AND key_hash IS NOT DISTINCT FROM $2
               AND ($2 IS NOT NULL OR player_name = $3))
         UPDATE results SET unranked = $4 WHERE id IN (SELECT id FROM own)
             AND id <> (SELECT id FROM own ORDER BY score DESC, duration_ms, id LIMIT 1)")
    .bind(&results.leaderboard)
    .bind(result.key)
    .bind(&result.player_name)
    .bind(OUTDONE)
    .run(database)
    .await?;
    Ok(())
}

/// The verdict on a result that is stored already, or whose game has another owner.
async fn earlier_verdict(
    database: &mut Transaction,
    results: &NewResults,
    result: &NewResult,
) -> Result<Option<Verdict>> {
    let found: Option<(bool, i64, u32, bool, i32)> = sql(
        "SELECT ended_at = $3 AND score = $4 AND duration_ms = $5, id, rank_told, best_told, unranked
         FROM results WHERE match_id = $1 AND seat = $2
         UNION ALL
         SELECT FALSE, 0, 0, 0, 0 FROM unfinished WHERE match_id = $1 AND claim IS DISTINCT FROM $6",
    )
    .bind(results.match_id)
    .bind(result.seat)
    .bind(results.ended_at)
    .bind(result.score)
    .bind(result.duration_ms)
    .bind(results.claim)
    .optional(database)
    .await?;
    Ok(found.map(|(is_ours, id, rank, personal_best, unranked)| {
        if is_ours {
            Verdict::Stored(Placing::told(id, rank, personal_best, unranked))
        } else {
            Verdict::Disowned
        }
    }))
}

/// Finds and notes the rank of a new row, and whether it is its key's best.
async fn place(
    database: &mut Transaction,
    id: i64,
    results: &NewResults,
    result: &NewResult,
) -> Result<Placing> {
    if result.unranked.is_some() {
        return Ok(Placing { id, rank: 0, personal_best: false, outdone: false });
    }
    // The plus keeps the search for the key's better results off the index of the whole table.
    let ranked: Option<(u32, bool)> = built_sql(format!(
        "WITH ahead AS NOT MATERIALIZED (
             SELECT key_hash FROM results
             WHERE table_key = $1 AND unranked = 0 AND score >= $2
               AND (score > $2 OR ({TIE_BREAK}) < ($6, $3, $5)))
         UPDATE results SET
             rank_told = ((SELECT count(*) FROM (SELECT 1 FROM ahead LIMIT 10) AS ten) + 1) % 11,
             best_told = CAST($4 IS NOT NULL AND NOT EXISTS (
                 SELECT 1 FROM results
                 WHERE key_hash = $4 AND table_key = $1 AND +unranked = 0
                   AND (score > $2 OR score = $2 AND ({TIE_BREAK}) < ($6, $3, $5))) AS INTEGER)
         WHERE id = $5 AND unranked = 0
         RETURNING rank_told, best_told"
    ))
    .bind(&results.leaderboard)
    .bind(result.score)
    .bind(result.duration_ms)
    .bind(result.key)
    .bind(id)
    .bind(result.place)
    .optional(database)
    .await?;
    let (rank, personal_best) = ranked.unwrap_or_default();
    Ok(Placing { id, rank, personal_best, outdone: ranked.is_none() })
}
