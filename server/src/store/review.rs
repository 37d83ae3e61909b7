//! Lists, renames and removes results for the server's owner.

use snakepit_rules::Seat;

use super::{
    actions::{self, Action},
    database::{Result, Store},
    renaming::rename,
    rows::{OUTDONE, Pace, Unranked},
    sql::{Statement, built_sql, sql},
    value::{FromRow, Row},
};
use crate::secret::Hashed;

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
    pub pace: Option<Pace>,
    pub ranked: bool,
    pub unranked: Option<Unranked>,
    pub outdone: bool,
    pub seats: i64,
    pub place: Option<u32>,
    pub won: Option<bool>,
    pub room_code: Option<String>,
}

#[derive(Clone, Copy)]
pub enum Change<'a> {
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
        change: Change<'_>,
    ) -> Result<Vec<ResultRow>> {
        // The search may scan the whole table, so it runs before the write lock is taken.
        let rows = self.results_after(after, filter, CHANGE_BATCH).await?;
        if rows.is_empty() {
            return Ok(rows);
        }
        let mut transaction = self.begin().await?;
        let name = match change {
            Change::Rename(name) => name,
            Change::Remove => REMOVED,
        };
        for row in &rows {
            rename(&mut transaction, row.match_id, row.seat, name).await?;
            if let Change::Remove = change {
                sql("DELETE FROM results WHERE id = $1").bind(row.id).run(&mut transaction).await?;
            }
        }
        let ids = rows.iter().map(|row| row.id).collect();
        let mut names: Vec<_> = rows.iter().map(|row| row.name.clone()).collect();
        names.sort();
        names.dedup();
        let action = match change {
            Change::Rename(to) => Action::RenameResults { ids, names, to: to.into() },
            Change::Remove => Action::RemoveResults { ids, names },
        };
        actions::log(&mut transaction, &action).await?;
        self.commit(transaction).await?;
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
    let conditions = [
        (filter.id.is_some(), " AND id = $1"),
        (filter.name.is_some(), " AND player_name = $2"),
        (filter.key.is_some(), " AND substr(key_hash, 1, length($3)) = $3"),
        (filter.mode.is_some(), " AND substr(table_key, 1, length($4) + 1) = $4 || '/'"),
        (filter.room_code.is_some(), " AND room_code = $5"),
        (filter.ranked, " AND unranked = 0"),
        (filter.off_pace, " AND pace <> 0"),
    ];
    let conditions: String = conditions.iter().filter(|row| row.0).map(|row| row.1).collect();
    built_sql(format!(
        "SELECT results.*, place, won, room_code
         FROM results LEFT JOIN standings USING (match_id, seat) LEFT JOIN matches USING (match_id)
         WHERE id > $6{conditions} ORDER BY {order} LIMIT $7"
    ))
    .bind(filter.id)
    .bind(&filter.name)
    .bind(&filter.key)
    .bind(&filter.mode)
    .bind(&filter.room_code)
    .bind(after)
    .bind(count)
}

impl FromRow for ResultRow {
    fn from_row(row: Row) -> Result<Self> {
        let unranked: i32 = row.get("unranked")?;
        Ok(Self {
            id: row.get("id")?,
            match_id: row.get("match_id")?,
            seat: row.get::<i64>("seat")?.try_into().unwrap_or(Seat::MAX),
            ended_at: row.get("ended_at")?,
            leaderboard: row.get("table_key")?,
            name: row.get("player_name")?,
            key: row.get("key_hash")?,
            address: row.get("address_tag")?,
            score: row.get("score")?,
            length: row.get("length")?,
            duration_ms: row.get("duration_ms")?,
            wall_ms: row.get("wall_ms")?,
            pace: Pace::from_column(row.get("pace")?),
            ranked: unranked == 0,
            unranked: Unranked::from_column(unranked),
            outdone: unranked == OUTDONE,
            seats: row.get("seats")?,
            place: row.get::<Option<u32>>("place")?.filter(|&place| place > 0),
            won: row.get("won")?,
            room_code: row.get("room_code")?,
        })
    }
}
