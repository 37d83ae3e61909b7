//! Stores results with their recordings.

use snakepit_proto::v1::Unranked;
use sqlx::{SqliteConnection, query, query_as, query_scalar};

use super::{Result, Store};
use crate::secret::Hashed;

pub struct NewResult {
    pub match_id: i64,
    pub seat: u8,
    pub table: String,
    pub player_name: String,
    pub score: u32,
    pub length: u32,
    pub duration_ms: i64,
    pub ended_at: i64,
    pub unranked: Unranked,
    pub key: Option<Hashed>,
    pub token: Option<Hashed>,
    pub race_result_id: Option<i64>,
    pub recording: Vec<u8>,
    /// The latest time at which the match can end, or 0 if it has.
    pub secret_until: i64,
}

/// Where a stored result stood when it came in.
#[derive(Clone, Copy, Debug)]
pub struct Placing {
    pub id: i64,
    /// From 1 to 10, or 0.
    pub rank: u32,
    pub personal_best: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Verdict {
    Stored(Placing),
    /// Another owner has taken the game over, and only that owner's result counts.
    Disowned,
}

impl Store {
    /// Stores all of the results or none. Each comes with the claim on its checkpoint, if it has one.
    pub async fn add_results(&self, results: &[(&NewResult, Option<i64>)]) -> Result<Vec<Verdict>> {
        let mut transaction = self.begin().await?;
        let mut verdicts = Vec::new();
        for &(result, claim) in results {
            verdicts.push(add_result(&mut transaction, result, claim).await?);
        }
        transaction.commit().await?;
        Ok(verdicts)
    }

    /// Replaces the recording of a match that went on after a result, and lets it be watched.
    pub async fn complete_recording(&self, match_id: i64, recording: &[u8]) -> Result<()> {
        query("UPDATE recordings SET bytes = ?, secret_until = 0 WHERE match_id = ?")
            .bind(recording)
            .bind(match_id)
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    /// Gives the name and score of the result that it removed.
    pub async fn remove_result(&self, id: i64) -> Result<Option<(String, i64)>> {
        let mut transaction = self.begin().await?;
        let removed = query_as("DELETE FROM results WHERE id = ? RETURNING player_name, score");
        let removed = removed.bind(id).fetch_optional(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(removed)
    }
}

async fn add_result(
    database: &mut SqliteConnection,
    result: &NewResult,
    claim: Option<i64>,
) -> Result<Verdict> {
    let owned = match claim {
        None => true,
        Some(claim) => {
            let delete = query("DELETE FROM unfinished WHERE match_id = ? AND claim = ?");
            let deleted = delete.bind(result.match_id).bind(claim).execute(&mut *database).await?;
            deleted.rows_affected() == 1
        }
    };
    if !owned {
        return Ok(Verdict::Disowned);
    }

    query(
        "INSERT INTO recordings VALUES (?1, ?2, ?3)
         ON CONFLICT DO UPDATE SET secret_until = ?2, bytes = ?3",
    )
    .bind(result.match_id)
    .bind(result.secret_until)
    .bind(&result.recording)
    .execute(&mut *database)
    .await?;

    let (rank, personal_best) = match result.unranked {
        Unranked::Unspecified => standing(database, result).await?,
        _ => (0, false),
    };
    // A commit that reported an error may yet have happened, so a second try finds its row.
    let id = query_scalar(
        "INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
         ON CONFLICT (match_id, seat) DO UPDATE SET seat = seat RETURNING id",
    )
    .bind(result.match_id)
    .bind(result.seat)
    .bind(&result.table)
    .bind(&result.player_name)
    .bind(result.score)
    .bind(result.length)
    .bind(result.duration_ms)
    .bind(result.ended_at)
    .bind(i32::from(result.unranked))
    .bind(result.key.as_ref().map(Hashed::as_bytes))
    .bind(result.token.as_ref().map(Hashed::as_bytes))
    .bind(result.race_result_id)
    .bind(rank)
    .bind(personal_best)
    .fetch_one(database)
    .await?;
    Ok(Verdict::Stored(Placing { id, rank, personal_best }))
}

/// The rank that a new result takes, and whether it is its key's best.
async fn standing(database: &mut SqliteConnection, result: &NewResult) -> Result<(u32, bool)> {
    let (ahead, best): (u32, bool) = query_as(
        "WITH ahead AS NOT MATERIALIZED (
             SELECT key_hash FROM results WHERE table_key = ?1 AND unranked = 0
             AND score >= ?2 AND (score > ?2 OR duration_ms <= ?3))
         SELECT (SELECT count(*) FROM (SELECT 1 FROM ahead LIMIT 10)),
                ?4 IS NOT NULL AND NOT EXISTS (SELECT 1 FROM ahead WHERE key_hash = ?4)",
    )
    .bind(&result.table)
    .bind(result.score)
    .bind(result.duration_ms)
    .bind(result.key.as_ref().map(Hashed::as_bytes))
    .fetch_one(database)
    .await?;
    Ok((if ahead < 10 { ahead + 1 } else { 0 }, best))
}
