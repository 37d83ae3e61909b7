//! The connections to the database, and what can go wrong with them.

use std::sync::Arc;

use sqlx::{Sqlite, SqlitePool, Transaction};

use super::files::Files;
use crate::error::Error;

/// All connections stay open, so that the store goes on working when the process is out of file
/// descriptors.
#[derive(Clone)]
pub struct Store {
    pub(super) writer: SqlitePool,
    pub(super) readers: SqlitePool,
    /// For reads that take seconds, which no player's read must wait for.
    pub(super) scanner: SqlitePool,
    pub(super) files: Arc<Files>,
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{}", cause(.0))]
    Sql(sqlx::Error),
    #[error("its file has been deleted or replaced")]
    Moved,
}

pub type Result<T> = std::result::Result<T, StoreError>;

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self::Sql(error)
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        Self::Database { cause: error.to_string() }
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
    /// SQLite goes on writing to a deleted file without a word, so each write asks this.
    pub fn check_in_place(&self) -> Result<()> {
        if self.files.are_in_place() { Ok(()) } else { Err(StoreError::Moved) }
    }

    /// Takes the write lock at once: a reader that upgrades fails if another process has written.
    pub(super) async fn begin(&self) -> Result<Transaction<'static, Sqlite>> {
        self.check_in_place()?;
        Ok(self.writer.begin_with("BEGIN IMMEDIATE").await?)
    }

    pub(super) async fn commit(&self, transaction: Transaction<'static, Sqlite>) -> Result<()> {
        transaction.commit().await?;
        self.check_in_place()
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.scanner.close().await;
        self.writer.close().await;
    }
}
