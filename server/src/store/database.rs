//! The connections to the database, and what can go wrong with them.

use std::{io, sync::Arc};

use sqlx::migrate::MigrateError;
use tempfile::TempDir;

use super::{
    files::{self, Files, Process},
    sql::{Pool, Transaction, sql},
};
use crate::{error::Error, limits::Peer};

/// How a serving process names its sessions to PostgreSQL.
pub(super) const SERVER_NAME: &str = "snakepit-server";

/// A handle on the store for code that serves clients. It has no queries of its own, so nobody can
/// use the database without naming who pays.
#[derive(Clone)]
pub struct Database(Store);

impl Database {
    pub fn new(store: Store) -> Self {
        Self(store)
    }

    /// Returns a store that charges every statement and transaction to `peer`. An address runs
    /// one at a time, and waits while it is over its share of the database's time.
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

/// SQLite's connections all stay open, so that the store goes on working when the process is out of
/// file descriptors.
#[derive(Clone)]
pub struct Store {
    /// A statement that runs here outside a transaction waits for no other node's `begin`.
    pub(super) writer: Pool,
    pub(super) readers: Pool,
    /// For reads that take seconds, which no player's read must wait for.
    pub(super) scanner: Pool,
    /// For the nodes' leases, which must wait for no other write.
    pub(super) leases: Pool,
    /// `None` on PostgreSQL.
    pub(super) files: Option<Arc<Files>>,
    /// The folder of a copy that lasts only as long as the store.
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
        // PostgreSQL's `lock_not_available`, in SQLite's words.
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

    /// For the few statements that can't be written once.
    pub(super) fn dialect(&self, sqlite: &'static str, postgres: &'static str) -> &'static str {
        if self.is_postgres() { postgres } else { sqlite }
    }

    /// SQLite goes on writing to a deleted file without a word, so each write asks this.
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

    /// Whether any process serves from this database.
    pub async fn is_served(&self) -> anyhow::Result<bool> {
        if let Some(files) = &self.files {
            return Ok(files::is_served(&files.database)?);
        }
        let sessions = sql("SELECT count(*) > 0 FROM pg_stat_activity
             WHERE datname = current_database() AND starts_with(application_name, $1)");
        Ok(sessions.bind(SERVER_NAME).one(&self.readers).await?)
    }

    /// Begins a transaction that runs beside no other, of any process, so what it has read stays
    /// true. The lock comes first: in SQLite a reader that upgrades fails if another has written.
    pub(super) async fn begin(&self) -> Result<Transaction> {
        self.check_in_place()?;
        let postgres =
            "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(1399745392, 1)";
        self.writer.begin("BEGIN IMMEDIATE", postgres).await
    }

    /// Like `begin`, but PostgreSQL runs these beside each other. Each may change only rows that
    /// its process has a claim on.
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
            // SQLite leaves the log of a moved file behind, and would apply it to whatever file has
            // that name at the next start. This empties the log into the file that it belongs to.
            let _ = sql("PRAGMA wal_checkpoint(TRUNCATE)").run(&self.writer).await;
        }
        self.leases.close().await;
        self.writer.close().await;
    }
}
