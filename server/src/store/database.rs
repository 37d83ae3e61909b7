//! The handles on the database, its transactions and its errors.

use std::{io, sync::Arc};

use sqlx::migrate::MigrateError;
use tempfile::TempDir;

use super::{
    files::{self, Files, Process},
    sql::{Pool, Transaction, sql},
};
use crate::{error::Error, limits::Peer};

/// The start of the `application_name` with which a server connects to PostgreSQL.
pub(super) const SERVER_NAME: &str = "snakepit-server";

/// A handle on the store for code that serves clients. It has no queries of its own, so every
/// caller must first name the peer that is charged for the database's time.
#[derive(Clone)]
pub struct Database(Store);

impl Database {
    pub fn new(store: Store) -> Self {
        Self(store)
    }

    /// Returns a store that charges every statement and transaction to `peer`. An address can run
    /// only one of them at a time, and waits while it is over its share of the database's time.
    pub fn paid_by(&self, peer: &Peer) -> Store {
        let store = &self.0;
        Store {
            writer: store.writer.paid_by(peer),
            readers: store.readers.paid_by(peer),
            scanner: store.scanner.paid_by(peer),
            leases: store.leases.paid_by(peer),
            files: store.files.clone(),
            _scratch: store._scratch.clone(),
        }
    }
}

/// The connection pools of a database. The other files of this module add the queries as methods.
///
/// SQLite's connections all stay open, so that the store keeps working when the process runs out of
/// file descriptors.
#[derive(Clone)]
pub struct Store {
    /// The pool for writes. On PostgreSQL, a statement outside a transaction does not wait for the
    /// exclusive lock that `begin` takes.
    pub(super) writer: Pool,
    pub(super) readers: Pool,
    /// The pool for reads that take seconds, so that no player's read waits behind them.
    pub(super) scanner: Pool,
    /// The pool for the nodes' leases, so that a renewal never waits behind another write.
    pub(super) leases: Pool,
    /// SQLite's files, or `None` on PostgreSQL.
    pub(super) files: Option<Arc<Files>>,
    /// If this store is a temporary copy, the folder that is deleted when the store is dropped.
    pub(super) _scratch: Option<Arc<TempDir>>,
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{}", cause(.0))]
    Sql(sqlx::Error),
    #[error("its file has been deleted or replaced")]
    Moved,
    #[error("it does not answer")]
    Silent,
    #[error("its column {column} holds a value that can't be read")]
    Unreadable { column: String },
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
        // This is PostgreSQL's `lock_not_available`. It gets the same message as on SQLite.
        sqlx::Error::Database(error) if error.code().is_some_and(|code| code == "55P03") => {
            "database is locked".into()
        }
        sqlx::Error::Database(error) => error.message().into(),
        sqlx::Error::Migrate(failure) => match &**failure {
            MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => cause(error),
            other => other.to_string(),
        },
        sqlx::Error::PoolTimedOut => "database is busy".into(),
        sqlx::Error::Io(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            "it closed the connection".into()
        }
        sqlx::Error::Io(error) => error.to_string(),
        other => other.to_string(),
    }
}

impl Store {
    pub fn is_postgres(&self) -> bool {
        self.files.is_none()
    }

    /// Fails if SQLite's file has been deleted or replaced. Every transaction checks this, because
    /// SQLite would silently keep writing to the old file.
    pub fn check_in_place(&self) -> Result<()> {
        let is_in_place = self.files.as_ref().is_none_or(|files| files.are_in_place());
        if is_in_place { Ok(()) } else { Err(StoreError::Moved) }
    }

    pub fn register_process(&self) -> io::Result<Process> {
        match &self.files {
            Some(files) => Process::register(&files.database),
            None => Ok(Process::without_files()),
        }
    }

    /// Returns whether any server process is using this database.
    pub async fn is_served(&self) -> anyhow::Result<bool> {
        if let Some(files) = &self.files {
            return Ok(files::is_served(&files.database)?);
        }
        let sessions = sql("SELECT count(*) > 0 FROM pg_stat_activity
             WHERE datname = current_database() AND starts_with(application_name, $1)");
        Ok(sessions.bind(SERVER_NAME).one(&self.readers).await?)
    }

    /// Begins an exclusive transaction: no other transaction of any process runs at the same time,
    /// so what it reads stays true. It takes the lock at once, because SQLite fails a transaction
    /// whose first write comes after another connection has changed what it read.
    pub(super) async fn begin(&self) -> Result<Transaction> {
        self.check_in_place()?;
        let postgres =
            "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(1399745392, 1)";
        self.writer.begin("BEGIN IMMEDIATE", postgres).await
    }

    /// Like `begin`, but on PostgreSQL several shared transactions can run at once. Each may only
    /// change rows that its process has claimed.
    pub(super) async fn begin_shared(&self) -> Result<Transaction> {
        self.check_in_place()?;
        let postgres = "BEGIN ISOLATION LEVEL READ COMMITTED;
            SELECT pg_advisory_xact_lock_shared(1399745392, 1)";
        self.writer.begin("BEGIN IMMEDIATE", postgres).await
    }

    pub(super) async fn commit(&self, transaction: Transaction) -> Result<()> {
        transaction.commit().await?;
        self.check_in_place()
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.scanner.close().await;
        if self.files.as_ref().is_some_and(|files| files.has_moved()) {
            // SQLite would leave the write-ahead log of a moved file behind, and apply it to
            // whichever file has the old name at the next start. A WAL checkpoint empties the log
            // into the moved file instead.
            let _ = sql("PRAGMA wal_checkpoint(TRUNCATE)").run(&self.writer).await;
        }
        self.leases.close().await;
        self.writer.close().await;
    }
}
