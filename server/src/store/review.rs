//! Lists, renames and removes results for the server's owner.

use serde::Deserialize;
use snakepit_rules::Seat;

use super::{
    actions::OwnerAction,
    database::{Result, Store},
    renaming::rename,
    rows::OUTDONE,
    sql::{Statement, built_sql, sql},
};
use crate::{
    results::{Pace, Unranked},
    secret::Hashed,
};

/// How many results one transaction changes. A small batch hardly delays a running server's writes.
const CHANGE_BATCH: u32 = 50;
/// The name that a removed player gets in a replay that is kept for the other players.
const REMOVED: &str = "Removed";

/// Selects the results that match every field that is set.
#[derive(Clone, Default)]
pub struct ResultFilter {
    pub id: Option<i64>,
    pub name: Option<String>,
    /// A prefix of the player key's hash.
    pub key: Option<Vec<u8>>,
    pub mode: Option<String>,
    pub room_code: Option<String>,
    pub ranked: bool,
    pub off_pace: bool,
}

/// A result with every detail that the owner's commands show.
#[derive(Deserialize)]
pub struct ResultRow {
    pub id: i64,
    match_id: i64,
    seat: Seat,
    pub ended_at: i64,
    pub leaderboard: String,
    pub name: String,
    pub key: Option<Hashed>,
    /// The tag of the player's address.
    pub address: Option<String>,
    pub score: i64,
    pub length: i64,
    pub duration_ms: i64,
    pub wall_ms: Option<i64>,
    #[serde(deserialize_with = "Pace::from_column")]
    pub pace: Option<Pace>,
    pub ranked: bool,
    #[serde(deserialize_with = "Unranked::from_column")]
    pub unranked: Option<Unranked>,
    pub outdone: bool,
    pub seats: i64,
    pub place: Option<u32>,
    pub won: Option<bool>,
    pub room_code: Option<String>,
}

#[derive(Clone, Copy)]
pub enum ResultChange<'a> {
    Rename(&'a str),
    Remove,
}

impl Store {
    /// Returns up to `count` matching results after the result `id`, oldest first.
    pub async fn results_after(
        &self,
        id: i64,
        filter: &ResultFilter,
        count: u32,
    ) -> Result<Vec<ResultRow>> {
        select(filter, "id", id, count).all(&self.scanner).await
    }

    /// Returns the latest `count` matching results, newest first.
    pub async fn latest_results(
        &self,
        filter: &ResultFilter,
        count: u32,
    ) -> Result<Vec<ResultRow>> {
        select(filter, "id DESC", 0, count).all(&self.scanner).await
    }

    /// Changes the next batch of matching results after the id `after`, and logs the action.
    /// Returns the results as they were before the change.
    pub async fn change_results(
        &self,
        after: i64,
        filter: &ResultFilter,
        change: ResultChange<'_>,
    ) -> Result<Vec<ResultRow>> {
        // The search may scan the whole table, so it runs before the write lock is taken.
        let rows = self.results_after(after, filter, CHANGE_BATCH).await?;
        if rows.is_empty() {
            return Ok(rows);
        }
        let mut transaction = self.begin().await?;
        let name = match change {
            ResultChange::Rename(name) => name,
            ResultChange::Remove => REMOVED,
        };
        for row in &rows {
            rename(&mut transaction, row.match_id, row.seat, name).await?;
            if let ResultChange::Remove = change {
                sql("DELETE FROM results WHERE id = $1").bind(row.id).run(&mut transaction).await?;
            }
        }
        let ids = rows.iter().map(|row| row.id).collect();
        let mut names: Vec<_> = rows.iter().map(|row| row.name.clone()).collect();
        names.sort();
        names.dedup();
        let action = match change {
            ResultChange::Rename(to) => OwnerAction::RenameResults { ids, names, to: to.into() },
            ResultChange::Remove => OwnerAction::RemoveResults { ids, names },
        };
        self.commit_action(transaction, action).await?;
        Ok(rows)
    }

    /// Counts the player keys that have results and whose hash begins with `start`.
    pub async fn count_keys(&self, start: &[u8]) -> Result<i64> {
        let keys = sql(
            "SELECT count(DISTINCT key_hash) FROM results WHERE substr(key_hash, 1, length($1)) = $1",
        );
        keys.bind(start).one(&self.scanner).await
    }
}

fn select(filter: &ResultFilter, order: &str, after: i64, count: u32) -> Statement {
    built_sql(format!(
        "SELECT results.*, table_key AS leaderboard, player_name AS name, key_hash AS key,
             address_tag AS address, unranked = 0 AS ranked, unranked = {OUTDONE} AS outdone,
             nullif(place, 0) AS place, won, room_code
         FROM results LEFT JOIN standings USING (match_id, seat) LEFT JOIN matches USING (match_id)
         WHERE id > $1 /* filters */ ORDER BY {order} LIMIT $2"
    ))
    .bind(after)
    .bind(count)
    .filter("id = ?", &filter.id)
    .filter("player_name = ?", &filter.name)
    .filter("substr(key_hash, 1, length(?)) = ?", &filter.key)
    .filter("substr(table_key, 1, length(?) + 1) = ? || '/'", &filter.mode)
    .filter("room_code = ?", &filter.room_code)
    .filter_if(filter.ranked, "unranked = 0")
    .filter_if(filter.off_pace, "pace <> 0")
}
