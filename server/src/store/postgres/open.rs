//! Opens, checks and migrates a PostgreSQL database.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, bail};
use snakepit_migrations::MIGRATIONS;
use sqlx::{Connection, Executor, PgConnection, query_as, query_scalar};

use super::{ConnectionPool, Url};
use crate::{
    store::{
        database::{SERVER_NAME, Store},
        location::OpenPurpose,
        schema::{OLDER_SERVER, SELECT_VERSION, migrator},
        sql::{Backend, Pool},
    },
    thread::Thread,
};

/// A statement that takes longer than this fails, because the database probably hangs.
const STATEMENT_TIMEOUT: Duration = Duration::from_secs(5);
/// The timeout for statements that read or rewrite whole tables.
const SCAN_TIMEOUT: Duration = Duration::from_secs(300);
/// Settings for a server's writes. A write that can't get its lock fails and is retried, and
/// PostgreSQL disconnects a node that freezes while it holds the lock.
const SERVER_WRITE_SETTINGS: &str =
    "SET lock_timeout = '1s'; SET idle_in_transaction_session_timeout = '3s'";
/// Settings for the writes of the owner's commands, which can afford to wait longer.
const COMMAND_WRITE_SETTINGS: &str =
    "SET lock_timeout = '30s'; SET idle_in_transaction_session_timeout = '30s'";

impl Url {
    /// Opens the database, and migrates it if `purpose` allows. An unusable database is left
    /// unchanged.
    pub async fn open(&self, purpose: OpenPurpose) -> anyhow::Result<Store> {
        let thread = Arc::new(Thread::start("database".into())?);
        let name =
            if purpose == OpenPurpose::Serve { server_name() } else { "snakepit-command".into() };
        let options = (*self.0).clone().application_name(&name);
        let pool = |settings, connections, timeout| {
            ConnectionPool::new(options.clone(), settings, connections, timeout, thread.clone())
        };
        let scanner = pool("", 2, SCAN_TIMEOUT);
        let mut session = scanner
            .session()
            .await
            .with_context(|| format!("The database {self} can't be opened"))?;
        let prepared = session.work(move |connection| Box::pin(prepare(connection, purpose))).await;
        if let Err(reason) =
            prepared.with_context(|| format!("The database {self} can't be set up"))?
        {
            bail!("The database {self} {reason}");
        }
        // A command gets longer timeouts, because it may rewrite many rows and no player waits for
        // it.
        let (settings, timeout) = if purpose == OpenPurpose::Serve {
            (SERVER_WRITE_SETTINGS, STATEMENT_TIMEOUT)
        } else {
            (COMMAND_WRITE_SETTINGS, SCAN_TIMEOUT)
        };
        Ok(Store {
            writer: Pool::new(Backend::Postgres(pool(settings, 4, timeout))),
            readers: Pool::new(Backend::Postgres(pool("", 4, timeout))),
            leases: Pool::new(Backend::Postgres(pool(settings, 2, timeout))),
            scanner: Pool::new(Backend::Postgres(scanner)),
            files: None,
            _scratch: None,
        })
    }
}

/// Returns a server's `application_name`. It includes the schema version, so that servers of other
/// releases can be recognised.
fn server_name() -> String {
    format!("{SERVER_NAME} {}", MIGRATIONS.len())
}

/// Checks the database, and migrates it if that is needed and allowed. The inner error says why the
/// database can't be used, and completes a sentence that begins with its name.
async fn prepare(
    connection: &mut PgConnection,
    purpose: OpenPurpose,
) -> sqlx::Result<Result<(), String>> {
    let mut transaction = connection.begin_with("BEGIN ISOLATION LEVEL READ COMMITTED").await?;
    // The lock makes nodes that start together migrate one after another. The lock's key,
    // 1399745392, is "Snkp" in ASCII.
    let wait = "SET LOCAL idle_in_transaction_session_timeout = '30s';
        SELECT pg_advisory_xact_lock(1399745392, 0)";
    transaction.execute(wait).await?;
    let (encoding, tables): (String, Vec<String>) = query_as(
        "SELECT current_setting('server_encoding'),
             array(SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema())",
    )
    .fetch_one(&mut *transaction)
    .await?;
    // SQL_ASCII is acceptable, because it stores any bytes unchanged.
    if encoding != "UTF8" && encoding != "SQL_ASCII" {
        return Ok(Err(format!("has the encoding {encoding}; create it with UTF8.")));
    }
    let has = |table: &str| tables.iter().any(|name| name == table);
    let version = if tables.is_empty() {
        0
    } else if has("_sqlx_migrations") && has("daily_secret") {
        query_scalar::<_, i64>(SELECT_VERSION).fetch_one(&mut *transaction).await? as usize
    } else {
        return Ok(Err("holds another program's tables; create an empty one.".into()));
    };
    if version > MIGRATIONS.len() {
        return Ok(Err("is from a newer Snakepit; upgrade this one to open it.".into()));
    }
    if version == 0 && !purpose.creates() {
        return Ok(Err("is empty.".into()));
    }
    if version < MIGRATIONS.len() && purpose != OpenPurpose::Read {
        let older_servers = query_scalar(
            "SELECT count(*) > 0 FROM pg_stat_activity WHERE datname = current_database()
             AND starts_with(application_name, $1) AND application_name <> $2",
        );
        let older_servers = older_servers.bind(SERVER_NAME).bind(server_name());
        if version > 0 && older_servers.fetch_one(&mut *transaction).await? {
            return Ok(Err(OLDER_SERVER.into()));
        }
        let mut migrator = migrator(MIGRATIONS.len(), |migration| migration.postgres);
        migrator.set_locking(false).run_direct(None, &mut *transaction, false).await?;
    }
    transaction.commit().await?;
    Ok(Ok(()))
}
