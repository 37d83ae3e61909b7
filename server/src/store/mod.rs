//! The SQLite database. All SQL of the server is in this module.

mod open;
mod results;
mod retention;
mod saves;
mod scores;
mod unfinished;

use std::time::{Duration, SystemTime};

use snakepit_proto::v1;
use sqlx::{Sqlite, SqlitePool, Transaction};
use tonic::Status;

pub use self::{
    results::{NewResult, Placing, Verdict},
    saves::Save,
    scores::StoredResult,
    unfinished::{Checkpoint, Custody, Unfinished, Wanted},
};
use crate::wire;

/// One connection that writes and one that reads. Both stay open, so that the store goes on
/// working when the process is out of file descriptors.
#[derive(Clone)]
pub struct Store {
    writer: SqlitePool,
    reader: SqlitePool,
}

#[derive(Debug, thiserror::Error)]
#[error("{}", cause(.0))]
pub struct StoreError(sqlx::Error);

type Result<T> = std::result::Result<T, StoreError>;

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self(error)
    }
}

impl From<StoreError> for Status {
    fn from(error: StoreError) -> Self {
        Self::unavailable(format!("The server's database can't be used just now: {error}."))
    }
}

fn cause(error: &sqlx::Error) -> String {
    match error {
        sqlx::Error::Database(error) => error.message().into(),
        sqlx::Error::PoolTimedOut => "database is busy".into(),
        other => other.to_string(),
    }
}

impl Store {
    /// Takes the write lock at once: a reader that upgrades fails if another process has written.
    async fn begin(&self) -> Result<Transaction<'static, Sqlite>> {
        Ok(self.writer.begin_with("BEGIN IMMEDIATE").await?)
    }

    pub async fn close(&self) {
        self.reader.close().await;
        self.writer.close().await;
    }
}

pub fn millis(duration: Duration) -> i64 {
    duration.as_millis().try_into().unwrap_or(i64::MAX)
}

/// Milliseconds since 1970.
pub fn now() -> i64 {
    millis(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default())
}

fn kept_game((id, mode, score, duration, date): (i64, String, u32, i64, i64)) -> v1::KeptGame {
    v1::KeptGame {
        id: id as u64,
        mode,
        score,
        duration: Some(wire::duration_of_millis(duration)),
        date: Some(wire::timestamp(date)),
    }
}
