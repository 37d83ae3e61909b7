//! The medals, stars and badges of the players' keys.

use serde::Deserialize;
use snakepit_rules::Award;

use super::{
    database::{Result, Store},
    maps::RecordingRow,
    sql::{Transaction, sql},
};
use crate::secret::Hashed;

/// How many results of earlier releases are read at once.
const UNCOUNTED_BATCH: u32 = 32;
/// How many keys lose their awards in one transaction.
const PRUNE_BATCH: usize = 64;

/// An award as it is stored.
#[derive(Deserialize)]
pub struct Earned {
    /// The number of an `AwardKind`.
    pub kind: u8,
    pub subject: String,
    pub level: u8,
    pub result_id: i64,
}

/// A result of an earlier release, whose awards are not stored yet. If the result has been deleted,
/// its recording is empty.
#[derive(Deserialize)]
pub struct UncountedResult {
    pub id: i64,
    key_hash: Hashed,
    address_tag: Option<String>,
    pub seat: Option<u8>,
    /// The number of seats, which is 0 in a result of release 0.1.0.
    pub seats: Option<u8>,
    pub bot_strength: Option<String>,
    #[serde(deserialize_with = "RecordingRow::read_bytes")]
    pub recording: Vec<u8>,
}

/// Stores those of a result's awards that its key does not have yet.
pub async fn add(
    database: &mut Transaction,
    key: Hashed,
    result_id: i64,
    address_tag: Option<String>,
    awards: &[Award],
) -> Result<()> {
    let rows = awards.iter().map(|Award { kind, subject, level }| {
        (key, *kind as u8, subject, level, result_id, &address_tag)
    });
    sql("INSERT INTO awards (key_hash, kind, subject, level, result_id, address_tag) VALUES {rows}
         ON CONFLICT DO NOTHING")
    .rows(rows)
    .run(database)
    .await
}

impl Store {
    pub async fn awards_of(&self, key: Hashed) -> Result<Vec<Earned>> {
        sql("SELECT * FROM awards WHERE key_hash = $1").bind(key).all(&self.readers).await
    }

    /// Returns the next few uncounted results of one key, or of any key.
    pub async fn uncounted_results(&self, key: Option<Hashed>) -> Result<Vec<UncountedResult>> {
        sql("SELECT uncounted.*, address_tag, seat, seats, bot_strength,
                    recordings.bytes, maps_at, maps.bytes AS maps
             FROM (SELECT * FROM uncounted_results WHERE TRUE /* filters */
                   ORDER BY key_hash, id LIMIT $1) AS uncounted
             LEFT JOIN results USING (id) LEFT JOIN recordings USING (match_id)
             LEFT JOIN maps ON hash = maps_hash ORDER BY id")
        .bind(UNCOUNTED_BATCH)
        .filter("key_hash = ?", &key)
        .all(&self.readers)
        .await
    }

    /// Stores the awards of these results, which then count as done.
    pub async fn count_results(&self, counted: &[(UncountedResult, Vec<Award>)]) -> Result<()> {
        let mut transaction = self.begin().await?;
        for (result, awards) in counted {
            let UncountedResult { id, key_hash, address_tag, .. } = result;
            add(&mut transaction, *key_hash, *id, address_tag.clone(), awards).await?;
            let done = sql("DELETE FROM uncounted_results WHERE key_hash = $1 AND id = $2");
            done.bind(key_hash).bind(id).run(&mut transaction).await?;
        }
        self.commit(transaction).await
    }

    /// Deletes awards until at most `max_awards` are left. The address that holds the most loses
    /// those of its newest keys, so a flood of new keys costs no earlier player anything.
    pub async fn prune_awards(&self, max_awards: i64) -> Result<()> {
        let count: i64 = sql("SELECT count(*) FROM awards").one(&self.scanner).await?;
        if count <= max_awards {
            return Ok(());
        }
        let over_cap = sql("WITH players AS (
                 SELECT key_hash, count(*) AS held, min(result_id) AS first, min(address_tag) AS holder
                 FROM awards GROUP BY key_hash),
             charged AS (
                 SELECT *, sum(held) OVER (PARTITION BY holder ORDER BY first) AS of_holder FROM players),
             totalled AS (
                 SELECT key_hash, sum(held) OVER (ORDER BY of_holder, first) AS total FROM charged)
             SELECT key_hash FROM totalled WHERE total > $1");
        let keys: Vec<Hashed> = self.run_large_sort(over_cap.bind(max_awards)).await?;
        for batch in keys.chunks(PRUNE_BATCH) {
            let delete = sql("DELETE FROM awards WHERE key_hash IN (VALUES {rows})");
            delete.rows(batch.iter().map(|key| (key,))).run(&self.writer).await?;
        }
        Ok(())
    }
}
