//! Opens, checks and migrates a database file.

use std::{
    fs::{self, OpenOptions},
    path::Path,
    time::Duration,
};

use anyhow::{Context, anyhow, bail, ensure};
use snakepit_migrations::{APPLICATION_ID, MIGRATIONS};
use sqlx::{
    ConnectOptions, Connection, SqliteConnection, query, query_scalar,
    sqlite::{SqliteConnectOptions, SqlitePoolOptions},
};

use super::damage::{CHECK_PAGES, is_checked_later, note_sound};
use crate::store::{
    database::{Store, StoreError},
    files::{Files, beside, is_served},
    schema::{OLDER_SERVER, SELECT_VERSION, migrator},
    sql::{Backend, Pool},
};

/// How long a write waits for another process's lock before it fails and is retried.
const LOCK_WAIT: Duration = Duration::from_millis(750);
/// The wait at startup is longer, because another process may be migrating the database.
const LOCK_WAIT_AT_START: Duration = Duration::from_secs(10);
/// The number of connections for reads. An address uses one at a time, so it can never take them
/// all.
const READERS: u32 = 3;

const SQLITE_BUSY: i32 = 5;
const SQLITE_CORRUPT: i32 = 11;
const SQLITE_NOTADB: i32 = 26;

/// Whether opening a database reads every page to look for damage.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PageCheck {
    Always,
    OnlyBeforeMigrating,
}

impl Store {
    /// Opens the database, and creates or migrates it as needed. An unusable file is left
    /// unchanged.
    pub async fn open(path: &Path) -> anyhow::Result<Self> {
        Self::open_with(path, PageCheck::Always).await
    }

    /// Like `open`, but leaves the pages of a large file to `check_for_damage`.
    pub(in crate::store) async fn open_to_serve(path: &Path) -> anyhow::Result<Self> {
        let pages =
            if is_checked_later(path) { PageCheck::OnlyBeforeMigrating } else { PageCheck::Always };
        Self::open_with(path, pages).await
    }

    async fn open_with(path: &Path, pages: PageCheck) -> anyhow::Result<Self> {
        let name = path.display();
        let unwritable = || format!("The database {name} can't be written");
        if path.exists() {
            OpenOptions::new().append(true).open(path).with_context(unwritable)?;
            if beside(path, "-journal").exists() {
                roll_back(path).await;
            }
            // We look for running servers before we read the schema version. In the other order, a
            // server of this release could start and migrate the file between the two checks, and
            // would be mistaken for an older release.
            let is_served =
                fs::canonicalize(path).and_then(|path| is_served(&path)).unwrap_or(false);
            let is_outdated = check(path, pages).await? < MIGRATIONS.len() as i64;
            ensure!(!(is_served && is_outdated), "The database {name} {OLDER_SERVER}");
        } else if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).with_context(unwritable)?;
        }
        migrate(path, MIGRATIONS.len()).await.with_context(unwritable)?;
        if pages == PageCheck::Always {
            note_sound(path);
        }
        Self::connect(path, options(path)).await.with_context(unwritable)
    }

    /// Opens a database that exists, without migrating it.
    pub(in crate::store) async fn open_to_read(path: &Path) -> anyhow::Result<Self> {
        let name = path.display();
        ensure!(path.is_file(), "There is no database at {name}.");
        ensure!(check(path, PageCheck::Always).await? > 0, "The database {name} is empty.");
        let store = Self::connect(path, options(path).read_only(true)).await;
        store.with_context(|| format!("The database {name} can't be read"))
    }

    /// Creates a database with the schema of `version`.
    pub(in crate::store) async fn create(path: &Path, version: usize) -> anyhow::Result<Self> {
        migrate(path, version).await?;
        Self::connect(path, options(path)).await
    }

    async fn connect(path: &Path, options: SqliteConnectOptions) -> anyhow::Result<Self> {
        let options = options.busy_timeout(LOCK_WAIT);
        let writer = pool(&options, 1).await?;
        Ok(Self {
            leases: writer.clone(),
            writer,
            readers: pool(&options, READERS).await?,
            scanner: pool(&options, 1).await?,
            files: Some(Files::of(path)?.into()),
            _scratch: None,
        })
    }
}

pub(super) fn options(path: &Path) -> SqliteConnectOptions {
    // The path is made absolute, so that SQLite never takes it for `:memory:` or a `file:` URL.
    SqliteConnectOptions::new()
        .filename(std::path::absolute(path).as_deref().unwrap_or(path))
        .busy_timeout(LOCK_WAIT_AT_START)
        .pragma("synchronous", "FULL")
        // On macOS a plain fsync does not reach the disk. Other systems ignore this.
        .pragma("fullfsync", "ON")
        .pragma("temp_store", "MEMORY")
        .pragma("cache_size", "-1024")
        .pragma("journal_size_limit", "16777216")
        .disable_statement_logging()
}

async fn pool(options: &SqliteConnectOptions, connections: u32) -> Result<Pool, StoreError> {
    let pool = SqlitePoolOptions::new()
        .max_connections(connections)
        .idle_timeout(None)
        .max_lifetime(None)
        .test_before_acquire(false)
        .acquire_timeout(Duration::from_secs(2))
        .connect_with(options.clone())
        .await?;
    let mut opened = Vec::new();
    for _ in 0..connections {
        let mut connection = pool.acquire().await?;
        // A first read makes the connection open the write-ahead log now, while file descriptors
        // are available.
        query("SELECT 1 FROM results LIMIT 1").execute(&mut *connection).await?;
        opened.push(connection);
    }
    Ok(Pool::new(Backend::Sqlite(pool)))
}

/// The reason why a file can't be used. Each message completes a sentence that begins with the
/// file's name.
#[derive(Debug, thiserror::Error)]
pub(super) enum Unusable {
    #[error("is damaged ({})", .0.lines().last().unwrap_or_default())]
    Damaged(String),
    #[error("can't be opened: {0}")]
    Unreadable(StoreError),
    #[error("is a database of another program")]
    Foreign,
    #[error("is from a newer Snakepit; upgrade this one to open it")]
    Newer,
}

impl From<sqlx::Error> for Unusable {
    fn from(error: sqlx::Error) -> Self {
        match code(&error) {
            Some(SQLITE_CORRUPT | SQLITE_NOTADB) => {
                Self::Damaged(StoreError::Sql(error).to_string())
            }
            _ => Self::Unreadable(error.into()),
        }
    }
}

/// Lets SQLite roll back a write that a crash interrupted before the file had a write-ahead log, as
/// can happen on the first start. The read-only connection of `check` can't do that, and would
/// reject the file for ever.
async fn roll_back(path: &Path) {
    // Errors are ignored here, because `check` reports whatever is still wrong.
    if let Ok(mut database) = options(path).connect().await {
        let _ = query("SELECT count(*) FROM sqlite_schema").execute(&mut database).await;
        let _ = database.close().await;
    }
}

/// Like `inspect`, but its errors tell the server's owner what to do.
async fn check(path: &Path, pages: PageCheck) -> anyhow::Result<i64> {
    let name = path.display();
    let log = beside(path, "-wal");
    inspect_with(path, pages).await.map_err(|fault| match fault {
        Unusable::Damaged(_) if fs::metadata(&log).is_ok_and(|log| log.len() > 0) => anyhow!(
            "The database {name} {fault}, or {} is left from another database; put a backup in \
             place with `snakepit-server restore FILE`.",
            log.display()
        ),
        Unusable::Damaged(_) => {
            anyhow!("The database {name} {fault}; restore a backup or move it away.")
        }
        Unusable::Foreign => anyhow!("The file {name} {fault}."),
        Unusable::Unreadable(_) | Unusable::Newer => anyhow!("The database {name} {fault}."),
    })
}

/// Checks a database through a read-only connection, and returns its schema version.
pub(super) async fn inspect(path: &Path) -> Result<i64, Unusable> {
    inspect_with(path, PageCheck::Always).await
}

async fn inspect_with(path: &Path, pages: PageCheck) -> Result<i64, Unusable> {
    let mut database = options(path).read_only(true).connect().await?;
    let version = checked_version(&mut database, pages).await;
    database.close().await?;
    version
}

async fn checked_version(
    database: &mut SqliteConnection,
    pages: PageCheck,
) -> Result<i64, Unusable> {
    // All reads share one snapshot, because another process may be migrating the file.
    let mut snapshot = database.begin().await?;
    let version = schema_version(&mut snapshot).await?;
    if pages == PageCheck::Always || version < MIGRATIONS.len() as i64 {
        let health: String = query_scalar(CHECK_PAGES).fetch_one(&mut *snapshot).await?;
        if health != "ok" {
            return Err(Unusable::Damaged(health));
        }
    }
    Ok(version)
}

async fn schema_version(snapshot: &mut SqliteConnection) -> Result<i64, Unusable> {
    let owner: i32 = query_scalar("PRAGMA application_id").fetch_one(&mut *snapshot).await?;
    if owner != APPLICATION_ID {
        let is_empty = query_scalar("SELECT count(*) = 0 FROM sqlite_schema");
        return if is_empty.fetch_one(&mut *snapshot).await? {
            Ok(0)
        } else {
            Err(Unusable::Foreign)
        };
    }
    let version = query_scalar(SELECT_VERSION).fetch_one(&mut *snapshot).await?;
    if version > MIGRATIONS.len() as i64 { Err(Unusable::Newer) } else { Ok(version) }
}

async fn migrate(path: &Path, version: usize) -> anyhow::Result<()> {
    let mut database =
        options(path).create_if_missing(true).connect().await.map_err(StoreError::Sql)?;
    let deadline = tokio::time::Instant::now() + LOCK_WAIT_AT_START;
    // SQLite's busy timeout does not apply when two processes switch to WAL at once, so this
    // retries.
    while let Err(error) = query("PRAGMA journal_mode = WAL").execute(&mut database).await {
        if code(&error) != Some(SQLITE_BUSY) || tokio::time::Instant::now() > deadline {
            bail!(StoreError::Sql(error));
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }

    let migrator = migrator(version, |migration| migration.sqlite);
    // Holding the write lock throughout keeps two processes from migrating at once.
    let mut transaction = database.begin_with("BEGIN IMMEDIATE").await.map_err(StoreError::Sql)?;
    migrator
        .run_direct(None, &mut *transaction, false)
        .await
        .map_err(|error| anyhow!("{error}"))?;
    transaction.commit().await.map_err(StoreError::Sql)?;
    Ok(database.close().await.map_err(StoreError::Sql)?)
}

/// Returns SQLite's primary result code for an error.
fn code(error: &sqlx::Error) -> Option<i32> {
    Some(error.as_database_error()?.code()?.parse::<i32>().ok()? & 0xff)
}
