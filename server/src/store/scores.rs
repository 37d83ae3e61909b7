//! Reads stored results.

use snakepit_rules::Strength;
use sqlx::{Row, query, query_scalar, sqlite::SqliteRow};

use super::{
    database::{Result, Store},
    maps,
    rows::{Opponents, Placing, Unranked},
};
use crate::secret::Hashed;

/// A result as a table shows it.
#[derive(Debug)]
pub struct Score {
    pub id: i64,
    pub player_name: String,
    pub score: u32,
    pub length: u32,
    pub duration_ms: i64,
    pub ended_at: i64,
    pub opponents: Opponents,
    pub splits_ms: Vec<i64>,
}

/// A result with all that is needed to play it again. The numbers are as wide as SQLite's, so
/// that a row edited by hand can still be read and named.
pub struct StoredResult {
    pub placing: Placing,
    pub seat: u8,
    pub leaderboard: String,
    pub player_name: String,
    pub score: i64,
    pub length: i64,
    pub duration_ms: i64,
    pub unranked: Option<Unranked>,
    pub race_result_id: Option<i64>,
    /// Empty if it is missing.
    pub recording: Vec<u8>,
    pub secret_until: i64,
}

macro_rules! entries {
    ($rest:literal) => {
        query(concat!(
            "SELECT id, player_name, score, length, duration_ms, ended_at, seats, bots, bot_strength,
                 splits
             FROM results
             WHERE unranked = 0 AND table_key = ? ",
            $rest
        ))
    };
}

macro_rules! stored_result {
    ($rest:literal) => {
        query(concat!("SELECT results.*, recordings.*, maps.bytes AS maps
             FROM results LEFT JOIN recordings USING (match_id) LEFT JOIN maps ON hash = maps_hash ", $rest))
    };
}

impl Store {
    pub async fn top_ten(&self, leaderboard: &str) -> Result<Vec<Score>> {
        let rows = entries!("ORDER BY score DESC, duration_ms, id LIMIT 10").bind(leaderboard);
        Ok(rows.try_map(entry).fetch_all(&self.readers).await?)
    }

    pub async fn best_of(&self, key: Hashed, leaderboard: &str) -> Result<Option<Score>> {
        let row = entries!("AND key_hash = ? ORDER BY +score DESC, duration_ms, id LIMIT 1");
        Ok(row
            .bind(leaderboard)
            .bind(key.as_bytes())
            .try_map(entry)
            .fetch_optional(&self.readers)
            .await?)
    }

    /// Newest first.
    pub async fn latest_of(&self, key: Hashed, leaderboard: &str) -> Result<Vec<Score>> {
        let rows = entries!("AND key_hash = ? ORDER BY id DESC LIMIT 100");
        Ok(rows
            .bind(leaderboard)
            .bind(key.as_bytes())
            .try_map(entry)
            .fetch_all(&self.readers)
            .await?)
    }

    /// The least time of each stage that a key's results in one table have cleared, in order.
    pub async fn best_splits(&self, key: Hashed, leaderboard: &str) -> Result<Vec<i64>> {
        let times = query_scalar(
            "SELECT min(split.value) FROM results INDEXED BY results_by_key, json_each(splits) AS split
             WHERE key_hash = ? AND table_key = ? AND unranked = 0
             GROUP BY split.key ORDER BY split.key",
        );
        Ok(times.bind(key.as_bytes()).bind(leaderboard).fetch_all(&self.readers).await?)
    }

    /// The most stages that a key has cleared in one game, in any of these tables.
    pub async fn stages_cleared(&self, key: Hashed, leaderboards: &[String]) -> Result<usize> {
        let most = query_scalar(
            "SELECT coalesce(max(json_array_length(splits)), 0) FROM results
             WHERE key_hash = ? AND table_key IN (SELECT value FROM json_each(?))",
        );
        let most = most.bind(key.as_bytes()).bind(serde_json::json!(leaderboards).to_string());
        Ok(most.fetch_one(&self.readers).await.map(|most: u32| most as usize)?)
    }

    /// What the daily games follow from.
    pub async fn daily_secret(&self) -> Result<Vec<u8>> {
        Ok(query_scalar("SELECT bytes FROM daily_secret").fetch_one(&self.readers).await?)
    }

    pub async fn result(&self, id: i64) -> Result<Option<StoredResult>> {
        let row = stored_result!("WHERE id = ?").bind(id);
        Ok(row.try_map(stored).fetch_optional(&self.readers).await?)
    }

    pub async fn result_of_token(&self, token: Hashed) -> Result<Option<StoredResult>> {
        let row = stored_result!("WHERE token_hash = ?").bind(token.as_bytes());
        Ok(row.try_map(stored).fetch_optional(&self.readers).await?)
    }

    /// The ids of all results that count.
    pub async fn ranked_ids(&self) -> Result<Vec<i64>> {
        let ids = query_scalar("SELECT id FROM results WHERE unranked = 0 ORDER BY id");
        Ok(ids.fetch_all(&self.readers).await?)
    }
}

fn entry(row: SqliteRow) -> sqlx::Result<Score> {
    let number = |column| row.try_get::<i64, _>(column).map(|n| n.clamp(0, u32::MAX.into()) as u32);
    let strength: Option<&str> = row.try_get("bot_strength")?;
    let splits: Option<&str> = row.try_get("splits")?;
    Ok(Score {
        splits_ms: splits.and_then(|list| serde_json::from_str(list).ok()).unwrap_or_default(),
        id: row.try_get("id")?,
        player_name: row.try_get("player_name")?,
        score: number("score")?,
        length: number("length")?,
        duration_ms: row.try_get("duration_ms")?,
        ended_at: row.try_get("ended_at")?,
        opponents: Opponents {
            seats: number("seats")? as u8,
            bots: number("bots")? as u8,
            bot_strength: Strength::ALL.into_iter().find(|known| Some(known.id()) == strength),
        },
    })
}

fn stored(row: SqliteRow) -> sqlx::Result<StoredResult> {
    Ok(StoredResult {
        placing: Placing::told(
            row.try_get("id")?,
            row.try_get("rank_told")?,
            row.try_get("best_told")?,
            row.try_get("unranked")?,
        ),
        seat: row.try_get::<i64, _>("seat")?.try_into().unwrap_or(u8::MAX),
        leaderboard: row.try_get("table_key")?,
        player_name: row.try_get("player_name")?,
        score: row.try_get("score")?,
        length: row.try_get("length")?,
        duration_ms: row.try_get("duration_ms")?,
        unranked: Unranked::from_column(row.try_get("unranked")?),
        race_result_id: row.try_get("race_result_id")?,
        recording: maps::put_back(row.try_get::<Option<_>, _>("bytes")?.unwrap_or_default(), &row)?,
        secret_until: row.try_get::<Option<_>, _>("secret_until")?.unwrap_or_default(),
    })
}
