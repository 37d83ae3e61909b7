//! Keeps the database within its caps.

use super::{
    database::{Result, Store},
    maps,
    sql::sql,
};
use crate::rulebook::today;

/// Small enough that the write lock is soon free again.
const DELETED_AT_ONCE: usize = 200;
const DAYS_KEPT: i64 = 30;

/// Each day adds a table, so only those of recent days can be kept whatever they hold. `$1` is
/// the first of those days.
macro_rules! of_a_day_long_past {
    () => {
        "(table_key LIKE '% day=____-__-__' AND substr(table_key, length(table_key) - 9) < $1)"
    };
}

impl Store {
    /// Drops results until at most `max_results` are left, with at most `max_bytes` of recordings.
    /// Those that don't count go first, then those that are nobody's best, each oldest first. Bests
    /// go last, and first the newest of the address that has most, so that fresh keys push out
    /// nobody else's. A top 10 stays, and counts against neither cap, but the table of a day long
    /// past holds no top 10 and no best. Gives how many went.
    pub async fn prune(&self, max_results: i64, max_bytes: i64) -> Result<usize> {
        let (results, bytes): (i64, i64) = sql(
            "SELECT (SELECT count(*) FROM results), CAST(coalesce(sum(length(bytes)), 0) AS BIGINT)
             FROM recordings",
        )
        .one(&self.scanner)
        .await?;
        if results <= max_results && bytes <= max_bytes {
            return Ok(0);
        }

        let first_day = today().saturating_sub(jiff::Span::new().days(DAYS_KEPT)).to_string();
        // A recording that a top 10 holds can't be freed, so it has no size here. Only the surplus
        // leaves the database, since a million rows would hold up this thread.
        let surplus: Vec<i64> = sql(concat!(
            "WITH candidates AS MATERIALIZED (
                 SELECT id, match_id, counts, counts AND best AS is_best,
                     CASE held WHEN 1 THEN 0 ELSE coalesce(length(bytes), 0) END AS size,
                     CASE WHEN counts AND best THEN row_number() OVER (
                         PARTITION BY counts AND best, coalesce(source, -id) ORDER BY id)
                         ELSE 0 END AS nth_of_its_source
                 FROM (SELECT *, max(CAST(stays AS INTEGER)) OVER (PARTITION BY match_id) AS held FROM (
                     SELECT id, match_id, source, unranked = 0 AS counts,
                         NOT past AND key_hash IS NOT NULL AND row_number() OVER (
                             PARTITION BY table_key, unranked, key_hash
                             ORDER BY score DESC, duration_ms, id) = 1 AS best,
                         NOT past AND unranked = 0 AND row_number() OVER (
                             PARTITION BY table_key, unranked
                             ORDER BY score DESC, duration_ms, id) <= 10 AS stays
                     FROM (SELECT *, ",
            of_a_day_long_past!(),
            " AS past FROM results) AS dated) AS ranked) AS grouped
                 LEFT JOIN recordings USING (match_id)
                 WHERE NOT stays)
             SELECT id FROM (
                 SELECT id, row_number() OVER queue AS place, sum(size) OVER queue - size AS freed
                 FROM candidates
                 WINDOW queue AS (ORDER BY counts, is_best, nth_of_its_source DESC,
                     CASE WHEN is_best THEN -id ELSE id END ROWS UNBOUNDED PRECEDING)) AS queued
             WHERE place <= (SELECT count(*) FROM candidates) - $2
                 OR freed < (SELECT sum(size) FROM (
                     SELECT DISTINCT match_id, size FROM candidates) AS sizes) - $3
             ORDER BY place",
        ))
        .bind(&first_day)
        .bind(max_results)
        .bind(max_bytes)
        .all(&self.scanner)
        .await?;

        // Nodes that prune at once choose the same rows, so each is counted where it is deleted.
        let mut dropped = 0;
        for ids in surplus.chunks(DELETED_AT_ONCE) {
            let mut transaction = self.begin().await?;
            // A host may have removed a row since, and moved one of these into a top 10.
            dropped += sql(concat!(
                "DELETE FROM results AS old WHERE id IN (VALUES {rows})
                 AND (",
                of_a_day_long_past!(),
                " OR id NOT IN (SELECT id FROM results WHERE unranked = 0
                     AND table_key = old.table_key ORDER BY score DESC, duration_ms, id LIMIT 10))",
            ))
            .bind(&first_day)
            .rows(ids.iter().map(|&id| (id,)))
            .run(&mut transaction)
            .await?;
            maps::drop_unused(&mut transaction).await?;
            self.commit(transaction).await?;
        }
        Ok(dropped as usize)
    }
}
