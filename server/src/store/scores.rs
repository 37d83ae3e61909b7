//! Reads stored results.

use snakepit_proto::v1::{ScoreEntry, Unranked};
use sqlx::{Row, query, query_scalar, sqlite::SqliteRow};

use super::{Placing, Result, Store};
use crate::{secret::Hashed, wire};

/// A result with all that is needed to play it again. The numbers are as wide as SQLite's, so
/// that a row edited by hand can still be read and named.
pub struct StoredResult {
    pub placing: Placing,
    pub seat: u8,
    pub table: String,
    pub player_name: String,
    pub score: i64,
    pub length: i64,
    pub duration_ms: i64,
    pub unranked: Unranked,
    pub race_result_id: Option<i64>,
    /// Empty if it is missing.
    pub recording: Vec<u8>,
    pub secret_until: i64,
}

macro_rules! entries {
    ($rest:literal) => {
        query(concat!(
            "SELECT id, player_name, score, length, duration_ms, ended_at FROM results
             WHERE unranked = 0 AND table_key = ? ",
            $rest
        ))
    };
}

macro_rules! stored_result {
    ($rest:literal) => {
        query(concat!("SELECT * FROM results LEFT JOIN recordings USING (match_id) ", $rest))
    };
}

impl Store {
    pub async fn top_ten(&self, table: &str) -> Result<Vec<ScoreEntry>> {
        let rows = entries!("ORDER BY score DESC, duration_ms, id LIMIT 10").bind(table);
        Ok(rows.try_map(entry).fetch_all(&self.reader).await?)
    }

    pub async fn best_of(&self, key: Hashed, table: &str) -> Result<Option<ScoreEntry>> {
        let row = entries!("AND key_hash = ? ORDER BY +score DESC, duration_ms, id LIMIT 1");
        Ok(row.bind(table).bind(key.as_bytes()).try_map(entry).fetch_optional(&self.reader).await?)
    }

    /// Newest first.
    pub async fn latest_of(&self, key: Hashed, table: &str) -> Result<Vec<ScoreEntry>> {
        let rows = entries!("AND key_hash = ? ORDER BY id DESC LIMIT 100");
        Ok(rows.bind(table).bind(key.as_bytes()).try_map(entry).fetch_all(&self.reader).await?)
    }

    pub async fn result(&self, id: i64) -> Result<Option<StoredResult>> {
        let row = stored_result!("WHERE id = ?").bind(id);
        Ok(row.try_map(stored).fetch_optional(&self.reader).await?)
    }

    pub async fn result_of_token(&self, token: Hashed) -> Result<Option<StoredResult>> {
        let row = stored_result!("WHERE token_hash = ?").bind(token.as_bytes());
        Ok(row.try_map(stored).fetch_optional(&self.reader).await?)
    }

    /// The ids of all results that count.
    pub async fn ranked_ids(&self) -> Result<Vec<i64>> {
        let ids = query_scalar("SELECT id FROM results WHERE unranked = 0 ORDER BY id");
        Ok(ids.fetch_all(&self.reader).await?)
    }
}

fn entry(row: SqliteRow) -> sqlx::Result<ScoreEntry> {
    let number = |column| row.try_get::<i64, _>(column).map(|n| n.clamp(0, u32::MAX.into()) as u32);
    Ok(ScoreEntry {
        id: row.try_get("id")?,
        player_name: row.try_get("player_name")?,
        score: number("score")?,
        length: number("length")?,
        duration: Some(wire::duration_of_millis(row.try_get("duration_ms")?)),
        date: Some(wire::timestamp(row.try_get("ended_at")?)),
    })
}

fn stored(row: SqliteRow) -> sqlx::Result<StoredResult> {
    Ok(StoredResult {
        placing: Placing {
            id: row.try_get("id")?,
            rank: row.try_get("rank_told")?,
            personal_best: row.try_get("best_told")?,
        },
        seat: row.try_get::<i64, _>("seat")?.try_into().unwrap_or(u8::MAX),
        table: row.try_get("table_key")?,
        player_name: row.try_get("player_name")?,
        score: row.try_get("score")?,
        length: row.try_get("length")?,
        duration_ms: row.try_get("duration_ms")?,
        unranked: row.try_get::<i32, _>("unranked")?.try_into().unwrap_or_default(),
        race_result_id: row.try_get("race_result_id")?,
        recording: row.try_get::<Option<_>, _>("bytes")?.unwrap_or_default(),
        secret_until: row.try_get::<Option<_>, _>("secret_until")?.unwrap_or_default(),
    })
}
