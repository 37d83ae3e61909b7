//! Deletes results until the database is within its caps on results and on recording bytes.
//!
//! Every result has a *holder*: the address that played it, or the ladder. A result without an
//! address is held by its player key. Results are kept by these rules, in this order:
//!
//! 1. A top 10 is never deleted, and counts against neither cap.
//! 2. Bots' results are deleted before all others. This does not apply to the ladder's results.
//! 3. The holder that has the most results, or the most bytes, loses results first.
//! 4. A holder loses its unranked results first, and its personal bests last.
//!
//! Each query sorts the results from "keep longest" to "delete first", and selects those that come
//! after the cap. A query is a chain of named steps, each of which reads the step before it.

use serde::de::DeserializeOwned;

use super::{
    database::{Result, Store},
    maps,
    matches::LADDER_ROOM_CODE,
    sql::{Statement, built_sql, sql},
    tables::TIE_BREAK,
};
use crate::{results::Unranked, rulebook::today};

/// How many results one transaction deletes. A small batch releases the write lock soon.
const DELETE_BATCH: usize = 64;
/// How many days a daily leaderboard keeps its top 10. Each day adds leaderboards, so without a
/// limit their protected results would pile up for ever.
const DAILY_LEADERBOARD_DAYS: i64 = 30;

/// The values of the column `priority`. A holder keeps results with a higher priority longer.
const UNRANKED: u8 = 0;
const RANKED: u8 = 1;
const PERSONAL_BEST: u8 = 2;

/// The SQL condition that a result is on a daily leaderboard from before the day `$1`. The key of
/// such a leaderboard ends in its date.
const IS_EXPIRED: &str =
    "(table_key LIKE '% day=____-__-__' AND substr(table_key, length(table_key) - 9) < $1)";

impl Store {
    /// Deletes results until at most `max_results` are left outside the top 10s, with at most
    /// `max_bytes` of recordings. Returns how many were deleted.
    pub async fn prune(&self, max_results: i64, max_bytes: i64) -> Result<usize> {
        let kept_days = jiff::Span::new().days(DAILY_LEADERBOARD_DAYS);
        let first_day = today().saturating_sub(kept_days).to_string();
        let mut deleted = 0;

        // The totals are cheap to read, and save sorting all results while the database is small.
        let results: i64 = sql("SELECT count(*) FROM results").one(&self.scanner).await?;
        if results > max_results {
            let ids = self.select_ids(over_result_cap(&first_day, max_results)).await?;
            deleted += self.delete_results(&ids, &first_day).await?;
        }
        let bytes = sql("SELECT CAST(coalesce(sum(length(bytes)), 0) AS BIGINT) FROM recordings");
        if bytes.one::<i64>(&self.scanner).await? > max_bytes {
            let ids = self.select_ids(over_byte_cap(&first_day, max_bytes)).await?;
            deleted += self.delete_results(&ids, &first_day).await?;
        }
        Ok(deleted)
    }

    /// Runs a statement of `with_classified_results`, and unpacks its ids.
    async fn select_ids(&self, statement: Statement) -> Result<Vec<i64>> {
        let lists: Vec<String> = self.run_large_sort(statement).await?;
        Ok(lists.iter().flat_map(|list| list.split(',')).filter_map(|id| id.parse().ok()).collect())
    }

    /// Runs a query that sorts a whole table. SQLite sorts in temporary files, which keeps memory
    /// flat. If that fails it sorts in memory, because a full disk is when pruning is needed most.
    pub(super) async fn run_large_sort<T: DeserializeOwned>(
        &self,
        query: Statement,
    ) -> Result<Vec<T>> {
        // SQLite's scanner is a single connection, so a pragma applies to the statements after it.
        if !self.is_postgres() {
            sql("PRAGMA temp_store = FILE").run(&self.scanner).await?;
            let rows = query.clone().all(&self.scanner).await;
            sql("PRAGMA temp_store = MEMORY").run(&self.scanner).await?;
            if rows.is_ok() {
                return rows;
            }
        }
        query.all(&self.scanner).await
    }

    /// Deletes these results, except any that are now in a top 10. Returns how many it deleted.
    async fn delete_results(&self, ids: &[i64], first_day: &str) -> Result<usize> {
        // The top 10 is checked again, because a result moves up into it when the server's owner
        // removes a better result.
        let delete = format!(
            "DELETE FROM results AS old
             WHERE id IN (VALUES {{rows}})
                 AND ({IS_EXPIRED} OR id NOT IN (
                     SELECT id FROM results WHERE unranked = 0 AND table_key = old.table_key
                     ORDER BY score DESC, {TIE_BREAK} LIMIT 10))"
        );
        let mut deleted = 0;
        for batch in ids.chunks(DELETE_BATCH) {
            let mut transaction = self.begin().await?;
            let rows = batch.iter().map(|&id| (id,));
            let delete = built_sql(delete.clone()).bind(first_day).rows(rows);
            deleted += delete.count_changes(&mut transaction).await?;
            maps::drop_unused(&mut transaction).await?;
            self.commit(transaction).await?;
        }
        Ok(deleted as usize)
    }
}

/// Selects the ids of the results that don't fit into `max_results`. Every holder's first result is
/// kept, then every holder's second, and so on until the cap is reached.
fn over_result_cap(first_day: &str, max_results: i64) -> Statement {
    let per_holder = per_holder_window();
    let query = format!(
        "numbered AS (
             SELECT id, is_bot, priority, row_number() OVER {per_holder} AS nth_of_holder
             FROM classified WHERE NOT in_top_ten),
         ordered AS (
             SELECT id, row_number() OVER (ORDER BY is_bot, nth_of_holder, priority DESC, id DESC) AS nth
             FROM numbered),
         over_cap AS (SELECT id FROM ordered WHERE nth > $4)"
    );
    with_classified_results(first_day, &query).bind(max_results)
}

/// Selects the ids of the results whose recordings don't fit into `max_bytes`. The results of a
/// match share one recording, so they are kept or deleted together.
fn over_byte_cap(first_day: &str, max_bytes: i64) -> Statement {
    let per_holder = per_holder_window();
    // A recording stays as long as any of its results is in a top 10. The subquery keeps SQLite from
    // sorting the recordings' bytes along with their lengths.
    let sized = "
        SELECT classified.*, recording_bytes,
            count(*) OVER same_match AS results_in_match,
            max(CAST(in_top_ten AS INTEGER)) OVER same_match AS has_top_ten
        FROM classified
        JOIN (SELECT match_id, length(bytes) AS recording_bytes FROM recordings) AS sizes USING (match_id)
        WINDOW same_match AS (PARTITION BY match_id)";
    // Each result adds an equal part of the recording to its holder's running total.
    let charged = format!(
        "SELECT id, match_id, is_bot, recording_bytes,
             sum(recording_bytes / results_in_match) OVER {per_holder} AS holder_bytes
         FROM sized WHERE has_top_ten = 0"
    );
    // A match's results are deleted together, so each sort key takes its most favourable value
    // among them.
    let totalled = "
        SELECT match_id, sum(max(recording_bytes)) OVER (
            ORDER BY min(is_bot), min(holder_bytes), max(id) DESC
            ROWS UNBOUNDED PRECEDING) AS total_bytes
        FROM charged GROUP BY match_id";
    let query = format!(
        "sized AS ({sized}), charged AS ({charged}), totalled AS ({totalled}),
         over_cap AS (SELECT id FROM totalled JOIN results USING (match_id) WHERE total_bytes > $4)"
    );
    with_classified_results(first_day, &query).bind(max_bytes)
}

/// Returns an SQL window over one holder's results, starting with the result that it keeps longest.
///
/// Newer results are kept longer, but among personal bests the older are kept longer. Otherwise a
/// flood of new player keys would push out the earlier personal bests of the same address.
fn per_holder_window() -> String {
    format!(
        "(PARTITION BY is_bot, holder, holder_key
          ORDER BY priority DESC, CASE priority WHEN {PERSONAL_BEST} THEN id ELSE -id END
          ROWS UNBOUNDED PRECEDING)"
    )
}

/// Builds a statement from the step `classified` followed by the steps in `query`, whose parameters
/// start at `$4`. The statement returns the ids of the step `over_cap` as comma-separated lists,
/// because a row for each id would take ten times the memory.
///
/// `classified` has a row for each result, with its `id`, `match_id`, `priority`, `in_top_ten` and
/// `is_bot`. The columns `holder` and `holder_key` together identify the holder.
fn with_classified_results(first_day: &str, query: &str) -> Statement {
    let dated = format!("SELECT *, {IS_EXPIRED} AS is_expired FROM results");
    let best_first = format!("ORDER BY score DESC, {TIE_BREAK}");
    let is_best_of_key = format!(
        "key_hash IS NOT NULL
         AND row_number() OVER (PARTITION BY table_key, unranked, key_hash {best_first}) = 1"
    );
    let rank = format!("row_number() OVER (PARTITION BY table_key, unranked {best_first})");
    // An expired daily leaderboard has neither personal bests nor a top 10.
    let ranked = format!(
        "SELECT id, match_id, seat, unranked, address_tag,
             CASE WHEN address_tag IS NULL THEN key_hash END AS holder_key,
             CASE WHEN unranked <> 0 THEN {UNRANKED}
                 WHEN NOT is_expired AND {is_best_of_key} THEN {PERSONAL_BEST}
                 ELSE {RANKED} END AS priority,
             NOT is_expired AND unranked = 0 AND {rank} <= 10 AS in_top_ten
         FROM dated"
    );
    // `$2` is the ladder's room code, and `$3` is the value of `unranked` that marks a bot.
    let classified = "
        SELECT id, ranked.match_id, priority, in_top_ten, holder_key,
            coalesce(ladder.room_code, address_tag) AS holder,
            CASE WHEN ladder.room_code IS NULL AND (unranked = $3 OR standings.bot = 1)
                THEN 1 ELSE 0 END AS is_bot
        FROM ranked
        LEFT JOIN matches AS ladder ON ladder.match_id = ranked.match_id AND ladder.room_code = $2
        LEFT JOIN standings
            ON standings.match_id = ranked.match_id AND standings.seat = ranked.seat";
    built_sql(format!(
        "WITH dated AS ({dated}), ranked AS ({ranked}), classified AS ({classified}), {query}
         SELECT string_agg(CAST(id AS TEXT), ',') FROM over_cap GROUP BY id / 10000"
    ))
    .bind(first_day)
    .bind(LADDER_ROOM_CODE)
    .bind(Unranked::to_column(Some(Unranked::Bot)))
}
