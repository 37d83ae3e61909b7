//! Reads stored results.

use serde::Deserialize;

use super::{
    database::{Result, Store},
    maps::RecordingRow,
    matches::IS_RUNNING,
    rows::{Placing, placing_columns},
    sql::{Statement, built_sql, sql},
};
use crate::{results::Unranked, secret::Hashed};

/// A result with everything that is needed to replay it. The numbers are `i64`, so that a row that
/// was edited by hand can still be read and reported.
#[derive(Deserialize)]
pub struct StoredResult {
    pub placing: Placing,
    pub seat: u8,
    pub leaderboard: String,
    pub player_name: String,
    pub score: i64,
    pub length: i64,
    pub duration_ms: i64,
    #[serde(deserialize_with = "Unranked::from_column")]
    pub unranked: Option<Unranked>,
    pub race_result_id: Option<i64>,
    /// The recording, which is empty if its row is missing.
    #[serde(deserialize_with = "RecordingRow::read_bytes")]
    pub recording: Vec<u8>,
    pub key: Option<Hashed>,
    /// Whether other players are still playing the match.
    pub is_running: bool,
}

fn stored_result(condition: &str) -> Statement {
    let placing = placing_columns();
    built_sql(format!(
        "SELECT {placing}, results.*, table_key AS leaderboard, key_hash AS key,
             recordings.*, maps.bytes AS maps, coalesce({IS_RUNNING}, FALSE) AS is_running
         FROM results LEFT JOIN recordings USING (match_id) LEFT JOIN matches USING (match_id)
             LEFT JOIN maps ON hash = maps_hash
         WHERE {condition}"
    ))
}

impl Store {
    /// Returns a player key's best time for each stage that it has cleared on a leaderboard, in
    /// stage order.
    pub async fn best_splits(&self, key: Hashed, leaderboard: &str) -> Result<Vec<i64>> {
        // Each stage takes one index lookup, where `GROUP BY` would read all the player's times.
        let times = sql("WITH RECURSIVE best (stage, time_ms) AS (
                 SELECT -1, CAST(0 AS BIGINT)
                 UNION ALL
                 SELECT stage + 1, (
                     SELECT min(time_ms) FROM stage_times
                     WHERE key_hash = $1 AND table_key = $2 AND stage = best.stage + 1 AND unranked = 0)
                 FROM best WHERE time_ms IS NOT NULL)
             SELECT time_ms FROM best WHERE stage >= 0 AND time_ms IS NOT NULL ORDER BY stage");
        times.bind(key).bind(leaderboard).all(&self.readers).await
    }

    /// Returns the most stages that a player key has cleared in one game on any of these leaderboards.
    pub async fn stages_cleared(&self, key: Hashed, leaderboards: &[String]) -> Result<usize> {
        let most = sql("SELECT coalesce(
                 (SELECT max(stage) FROM stage_times WHERE key_hash = $1 AND table_key = column1) + 1, 0)
             FROM (VALUES {rows}) AS leaderboards");
        let most = most.bind(key).rows(leaderboards.iter().map(|table| (table,)));
        Ok(most.all::<u32>(&self.readers).await?.into_iter().max().unwrap_or(0) as usize)
    }

    /// Finds a player key whose hash begins with `prefix`, among the keys that own a result, a save,
    /// an unfinished game or an award.
    pub async fn key_with_prefix(&self, prefix: [u8; 8]) -> Result<Option<Hashed>> {
        let padded = |filler| {
            Hashed(std::array::from_fn(|index| prefix.get(index).copied().unwrap_or(filler)))
        };
        let found = sql("SELECT key_hash FROM results WHERE key_hash >= $1 AND key_hash <= $2
             UNION ALL SELECT key_hash FROM saves WHERE key_hash >= $1 AND key_hash <= $2
             UNION ALL SELECT key_hash FROM checkpoints WHERE key_hash >= $1 AND key_hash <= $2
             UNION ALL SELECT key_hash FROM awards WHERE key_hash >= $1 AND key_hash <= $2
            LIMIT 1");
        found.bind(padded(0)).bind(padded(u8::MAX)).optional(&self.readers).await
    }

    /// Returns the secret from which the daily games are derived.
    pub async fn daily_secret(&self) -> Result<Vec<u8>> {
        sql("SELECT bytes FROM daily_secret").one(&self.readers).await
    }

    pub async fn result(&self, id: i64) -> Result<Option<StoredResult>> {
        stored_result("id = $1").bind(id).optional(&self.readers).await
    }

    pub async fn result_of_token(&self, token: Hashed) -> Result<Option<StoredResult>> {
        stored_result("token_hash = $1").bind(token).optional(&self.readers).await
    }

    pub async fn ranked_count_and_last_id(&self) -> Result<(u64, i64)> {
        let query = sql("SELECT count(*), coalesce(max(id), 0) FROM results WHERE unranked = 0");
        query.one(&self.scanner).await
    }

    /// Returns the first `count` ranked results whose ids are above `after` and at most `last`.
    pub async fn ranked_results(
        &self,
        after: i64,
        last: i64,
        count: u32,
    ) -> Result<Vec<StoredResult>> {
        let query = stored_result("unranked = 0 AND id > $1 AND id <= $2 ORDER BY id LIMIT $3");
        query.bind(after).bind(last).bind(count).all(&self.readers).await
    }
}
