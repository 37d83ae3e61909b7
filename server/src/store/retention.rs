//! Pruning: deletes results until the database is within its caps.
//!
//! Every result has a holder: the address that played it, or the ladder. A result without an address
//! is held by its player key. Bots' results are deleted before all others, and within each of those
//! two groups the holder that has the most gives way first. Top 10s are never deleted, and count
//! against neither cap.

use super::{
    database::{Result, Store},
    maps,
    matches::LADDER_ROOM_CODE,
    rows::Unranked,
    sql::{Statement, built_sql, sql},
    tables::TIE_BREAK,
};
use crate::rulebook::today;

/// Small enough that the write lock is soon free again.
const DELETED_AT_ONCE: usize = 200;
/// Each day adds a daily leaderboard, so only the recent ones can keep their top 10.
const DAYS_KEPT: i64 = 30;

/// Whether a result is on an expired daily leaderboard. `$1` is the oldest day that is kept.
const IS_EXPIRED: &str =
    "(table_key LIKE '% day=____-__-__' AND substr(table_key, length(table_key) - 9) < $1)";

/// A window over one holder's results, starting with the result that it keeps longest: personal
/// bests, then other ranked results, then unranked ones. Newer results outlast older ones, except
/// among personal bests, so that a flood of fresh keys does not push out the address's earlier bests.
const PER_HOLDER: &str = "(PARTITION BY is_bot, holder, holder_key
    ORDER BY worth DESC, CASE worth WHEN 2 THEN id ELSE -id END ROWS UNBOUNDED PRECEDING)";

impl Store {
    /// Deletes results until at most `max_results` are left outside the top 10s, with at most
    /// `max_bytes` of recordings. Returns how many were deleted.
    pub async fn prune(&self, max_results: i64, max_bytes: i64) -> Result<usize> {
        let first_day = today().saturating_sub(jiff::Span::new().days(DAYS_KEPT)).to_string();
        let mut deleted = 0;

        // The totals are cheap to read, and spare the sorting while the database is small.
        let results: i64 = sql("SELECT count(*) FROM results").one(&self.scanner).await?;
        if results > max_results {
            let surplus = over_result_cap(&first_day, max_results).all(&self.scanner).await?;
            deleted += self.delete_results(&surplus, &first_day).await?;
        }
        let bytes = sql("SELECT CAST(coalesce(sum(length(bytes)), 0) AS BIGINT) FROM recordings");
        if bytes.one::<i64>(&self.scanner).await? > max_bytes {
            let surplus = over_byte_cap(&first_day, max_bytes).all(&self.scanner).await?;
            deleted += self.delete_results(&surplus, &first_day).await?;
        }
        Ok(deleted)
    }

    /// Nodes that prune at the same time choose the same rows, so this counts only what it deleted.
    async fn delete_results(&self, ids: &[i64], first_day: &str) -> Result<usize> {
        let mut deleted = 0;
        for ids in ids.chunks(DELETED_AT_ONCE) {
            let mut transaction = self.begin().await?;
            // The owner may have removed a result since, which moves another into the top 10.
            deleted += built_sql(format!(
                "DELETE FROM results AS old WHERE id IN (VALUES {{rows}})
                 AND ({IS_EXPIRED} OR id NOT IN (SELECT id FROM results
                     WHERE unranked = 0 AND table_key = old.table_key
                     ORDER BY score DESC, {TIE_BREAK} LIMIT 10))"
            ))
            .bind(first_day)
            .rows(ids.iter().map(|&id| (id,)))
            .run(&mut transaction)
            .await?;
            maps::drop_unused(&mut transaction).await?;
            self.commit(transaction).await?;
        }
        Ok(deleted as usize)
    }
}

/// Selects the ids of the results that don't fit into `max_results`. Every holder's first result is
/// given a place, then every holder's second, and so on.
fn over_result_cap(first_day: &str, max_results: i64) -> Statement {
    let query = format!(
        "held AS (
             SELECT id, is_bot, worth, row_number() OVER {PER_HOLDER} AS amount
             FROM classified WHERE NOT in_top_ten)
         SELECT id FROM held ORDER BY is_bot, amount, worth DESC, id DESC
         LIMIT {} OFFSET $4",
        i64::MAX
    );
    with_classified_results(first_day, &query).bind(max_results)
}

/// Selects the ids of the results whose recordings don't fit into `max_bytes`. The results of a match
/// share its recording, so each is charged a part of it, and they are only deleted together.
fn over_byte_cap(first_day: &str, max_bytes: i64) -> Statement {
    let query = format!(
        "sized AS (
             SELECT classified.*, length(bytes) AS size, count(*) OVER same_match AS sharers,
                 max(CAST(in_top_ten AS INTEGER)) OVER same_match AS is_pinned
             FROM classified JOIN recordings USING (match_id)
             WINDOW same_match AS (PARTITION BY match_id)),
         held AS (
             SELECT id, match_id, is_bot, size, sum(size / sharers) OVER {PER_HOLDER} AS amount
             FROM sized WHERE is_pinned = 0),
         filled AS (
             SELECT match_id, sum(max(size)) OVER (
                 ORDER BY min(is_bot), min(amount), max(id) DESC ROWS UNBOUNDED PRECEDING) AS total
             FROM held GROUP BY match_id)
         SELECT id FROM filled JOIN results USING (match_id) WHERE total > $4"
    );
    with_classified_results(first_day, &query).bind(max_bytes)
}

/// Puts the table `classified` before `query`, whose own values start at `$4`. It has each result's
/// holder, and its `worth`: 2 for a personal best, 1 for another ranked result, and 0 if unranked.
fn with_classified_results(first_day: &str, query: &str) -> Statement {
    built_sql(format!(
        "WITH ranked AS (
             SELECT id, match_id, seat, unranked, address_tag,
                 CASE WHEN address_tag IS NULL THEN key_hash END AS holder_key,
                 CASE WHEN unranked <> 0 THEN 0
                     WHEN NOT is_expired AND key_hash IS NOT NULL AND row_number() OVER (
                         PARTITION BY table_key, unranked, key_hash
                         ORDER BY score DESC, {TIE_BREAK}) = 1 THEN 2
                     ELSE 1 END AS worth,
                 NOT is_expired AND unranked = 0 AND row_number() OVER (
                     PARTITION BY table_key, unranked
                     ORDER BY score DESC, {TIE_BREAK}) <= 10 AS in_top_ten
             FROM (SELECT *, {IS_EXPIRED} AS is_expired FROM results) AS dated),
         classified AS (
             SELECT id, ranked.match_id, worth, in_top_ten, holder_key,
                 coalesce(ladder.room_code, address_tag) AS holder,
                 CASE WHEN ladder.room_code IS NULL AND (unranked = $3 OR standings.bot = 1)
                     THEN 1 ELSE 0 END AS is_bot
             FROM ranked
             LEFT JOIN matches AS ladder
                 ON ladder.match_id = ranked.match_id AND ladder.room_code = $2
             LEFT JOIN standings
                 ON standings.match_id = ranked.match_id AND standings.seat = ranked.seat),
         {query}"
    ))
    .bind(first_day)
    .bind(LADDER_ROOM_CODE)
    .bind(Unranked::to_column(Some(Unranked::Bot)))
}
