//! Reads stored results.

use snakepit_rules::Strength;

use super::{
    database::{Result, Store},
    maps,
    matches::IS_RUNNING,
    rows::{Opponents, Pace, Placing, Unranked},
    sql::{Statement, built_sql, sql},
    tables::TIE_BREAK,
    value::{FromRow, Row},
};
use crate::secret::Hashed;

/// A result as a leaderboard shows it.
#[derive(Debug)]
pub struct Score {
    pub id: i64,
    pub player_name: String,
    pub score: u32,
    pub length: u32,
    /// The player's place in a contest, counted from 1. It is 0 in other games.
    pub place: u32,
    pub duration_ms: i64,
    pub wall_ms: Option<i64>,
    pub pace: Option<Pace>,
    pub ended_at: i64,
    pub opponents: Opponents,
    pub splits_ms: Vec<i64>,
}

/// A result with everything that is needed to replay it. The numbers are `i64`, so that a row that
/// was edited by hand can still be read and reported.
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
    /// The recording, which is empty if its row is missing.
    pub recording: Vec<u8>,
    pub key: Option<Hashed>,
    /// Whether other players are still playing the match.
    pub is_running: bool,
}

pub(super) const SCORE_COLUMNS: &str = "id, player_name, score, length, duration_ms, wall_ms, pace,
    ended_at, seats, bots, bot_strength, splits, contest_place";

fn ranked_scores(rest: &str) -> Statement {
    built_sql(format!(
        "SELECT {SCORE_COLUMNS} FROM results WHERE unranked = 0 AND table_key = $1 {rest}"
    ))
}

fn stored_result(condition: &str) -> Statement {
    built_sql(format!(
        "SELECT results.*, recordings.*, maps.bytes AS maps,
             coalesce({IS_RUNNING}, FALSE) AS is_running
         FROM results LEFT JOIN recordings USING (match_id) LEFT JOIN matches USING (match_id)
             LEFT JOIN maps ON hash = maps_hash
         WHERE {condition}"
    ))
}

impl Store {
    pub async fn best_of(&self, key: Hashed, leaderboard: &str) -> Result<Option<Score>> {
        let row =
            ranked_scores(&format!("AND key_hash = $2 ORDER BY +score DESC, {TIE_BREAK} LIMIT 1"));
        row.bind(leaderboard).bind(key).optional(&self.readers).await
    }

    /// Returns a key's latest 100 ranked results on a leaderboard, newest first.
    pub async fn latest_of(&self, key: Hashed, leaderboard: &str) -> Result<Vec<Score>> {
        let rows = ranked_scores("AND key_hash = $2 ORDER BY id DESC LIMIT 100");
        rows.bind(leaderboard).bind(key).all(&self.readers).await
    }

    /// Returns a key's best time for each stage that it has cleared on a leaderboard, in stage
    /// order.
    pub async fn best_splits(&self, key: Hashed, leaderboard: &str) -> Result<Vec<i64>> {
        let times = sql(self.dialect(
            "SELECT min(split.value) FROM results INDEXED BY results_by_key, json_each(splits) AS split
             WHERE key_hash = $1 AND table_key = $2 AND unranked = 0
             GROUP BY split.key ORDER BY split.key",
            "SELECT min(split.value::bigint)
             FROM results, json_array_elements_text(splits::json) WITH ORDINALITY AS split (value, key)
             WHERE key_hash = $1 AND table_key = $2 AND unranked = 0
             GROUP BY split.key ORDER BY split.key",
        ));
        times.bind(key).bind(leaderboard).all(&self.readers).await
    }

    /// Returns the most stages that a key has cleared in one game on any of these leaderboards.
    pub async fn stages_cleared(&self, key: Hashed, leaderboards: &[String]) -> Result<usize> {
        // `splits` is a JSON list with an entry for each cleared stage, so this counts its commas.
        let most =
            sql("SELECT coalesce(max(length(splits) - length(replace(splits, ',', '')) + 1), 0)
             FROM results WHERE key_hash = $1 AND table_key IN (VALUES {rows})");
        let most = most.bind(key).rows(leaderboards.iter().map(|table| (table,)));
        Ok(most.all::<u32>(&self.readers).await?.into_iter().max().unwrap_or(0) as usize)
    }

    /// Returns the secret from which the daily games are derived.
    pub async fn daily_secret(&self) -> Result<Vec<u8>> {
        sql("SELECT bytes FROM daily_secret").one(&self.readers).await
    }

    pub async fn result(&self, id: i64) -> Result<Option<StoredResult>> {
        let row = stored_result("id = $1").bind(id);
        row.optional(&self.readers).await
    }

    pub async fn result_of_token(&self, token: Hashed) -> Result<Option<StoredResult>> {
        let row = stored_result("token_hash = $1").bind(token);
        row.optional(&self.readers).await
    }

    /// Returns the ids of all ranked results.
    pub async fn ranked_ids(&self) -> Result<Vec<i64>> {
        let ids = sql("SELECT id FROM results WHERE unranked = 0 ORDER BY id");
        ids.all(&self.readers).await
    }
}

impl FromRow for Score {
    fn from_row(row: Row) -> Result<Self> {
        let number = |column| row.get::<i64>(column).map(|n| n.clamp(0, u32::MAX.into()) as u32);
        let strength: Option<String> = row.get("bot_strength")?;
        let splits: Option<String> = row.get("splits")?;
        Ok(Self {
            splits_ms: splits.and_then(|list| serde_json::from_str(&list).ok()).unwrap_or_default(),
            id: row.get("id")?,
            player_name: row.get("player_name")?,
            score: number("score")?,
            length: number("length")?,
            place: number("contest_place")?,
            duration_ms: row.get("duration_ms")?,
            wall_ms: row.get("wall_ms")?,
            pace: Pace::from_column(row.get("pace")?),
            ended_at: row.get("ended_at")?,
            opponents: Opponents {
                seats: number("seats")? as u8,
                bots: number("bots")? as u8,
                bot_strength: strength.as_deref().and_then(Strength::find),
            },
        })
    }
}

impl FromRow for StoredResult {
    fn from_row(row: Row) -> Result<Self> {
        Ok(Self {
            placing: Placing::told(
                row.get("id")?,
                row.get("rank_told")?,
                row.get("best_told")?,
                row.get("unranked")?,
            ),
            seat: row.get::<i64>("seat")?.try_into().unwrap_or(u8::MAX),
            leaderboard: row.get("table_key")?,
            player_name: row.get("player_name")?,
            score: row.get("score")?,
            length: row.get("length")?,
            duration_ms: row.get("duration_ms")?,
            unranked: Unranked::from_column(row.get("unranked")?),
            race_result_id: row.get("race_result_id")?,
            recording: maps::put_back(row.get::<Option<_>>("bytes")?.unwrap_or_default(), &row)?,
            key: row.get("key_hash")?,
            is_running: row.get("is_running")?,
        })
    }
}
