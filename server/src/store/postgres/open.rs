//! Opens, checks and migrates a PostgreSQL database.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, bail, ensure};
use snakepit_migrations::MIGRATIONS;
use sqlx::{Connection, Executor, PgConnection, query_as, query_scalar};

use super::{Pool, Url};
use crate::{
    store::{
        database::{SERVER_NAME, Store},
        location::Purpose,
        schema::{OLDER_SERVER, migrator},
        sql,
    },
    thread::Thread,
};

/// After this long the database counts as hanging.
const STATEMENT_TIME: Duration = Duration::from_secs(5);
/// For what reads or rewrites whole tables.
const SCAN_TIME: Duration = Duration::from_secs(300);
/// A write that can't have its lock fails and is tried again. A node that freezes with the lock
/// loses its session.
const WRITING: &str = "SET lock_timeout = '1s'; SET idle_in_transaction_session_timeout = '3s'";
const COMMANDING: &str =
    "SET lock_timeout = '30s'; SET idle_in_transaction_session_timeout = '30s'";

impl Url {
    /// A database that can't be used is left as it was.
    pub async fn open(&self, purpose: Purpose) -> anyhow::Result<Store> {
        let thread = Arc::new(Thread::start("database".into())?);
        let name =
            if purpose == Purpose::Serve { server_name() } else { "snakepit-command".into() };
        let options = (*self.0).clone().application_name(&name);
        let pool = |settings, connections, time| {
            Pool::new(options.clone(), settings, connections, time, thread.clone())
        };
        let scanner = pool("", 2, SCAN_TIME);
        let mut session = scanner
            .session()
            .await
            .with_context(|| format!("The database {self} can't be opened"))?;
        let found = session.work(move |connection| Box::pin(prepare(connection, purpose))).await;
        match found.with_context(|| format!("The database {self} can't be set up"))? {
            Found::Encoding(encoding) => {
                bail!("The database {self} has the encoding {encoding}; create it with UTF8.")
            }
            Found::Foreign => {
                bail!("The database {self} holds another program's tables; create an empty one.")
            }
            Found::OlderServer => bail!("The database {self} {OLDER_SERVER}"),
            Found::Version(version) => {
                ensure!(
                    version <= MIGRATIONS.len(),
                    "The database {self} is from a newer Snakepit; upgrade this one to open it."
                );
                ensure!(version > 0 || purpose.creates(), "The database {self} is empty.");
            }
        }
        // A command may rewrite many rows, and nobody waits for it but its user.
        let (writing, time) = if purpose == Purpose::Serve {
            (WRITING, STATEMENT_TIME)
        } else {
            (COMMANDING, SCAN_TIME)
        };
        Ok(Store {
            writer: sql::Pool::new(sql::Backend::Postgres(pool(writing, 4, time))),
            readers: sql::Pool::new(sql::Backend::Postgres(pool("", 4, time))),
            leases: sql::Pool::new(sql::Backend::Postgres(pool(writing, 2, time))),
            scanner: sql::Pool::new(sql::Backend::Postgres(scanner)),
            files: None,
            _scratch: None,
        })
    }
}

/// What was there before any migration.
enum Found {
    Encoding(String),
    Foreign,
    OlderServer,
    Version(usize),
}

/// What a server calls its sessions. The schema version tells it from a server of another release.
fn server_name() -> String {
    format!("{SERVER_NAME} {}", MIGRATIONS.len())
}

async fn prepare(connection: &mut PgConnection, purpose: Purpose) -> sqlx::Result<Found> {
    let mut transaction = connection.begin_with("BEGIN ISOLATION LEVEL READ COMMITTED").await?;
    // Nodes that start together look and migrate one after another. The first number is "Snkp".
    let wait = "SET LOCAL idle_in_transaction_session_timeout = '30s';
        SELECT pg_advisory_xact_lock(1399745392, 0)";
    transaction.execute(wait).await?;
    let found = survey(&mut transaction).await?;
    if let Found::Version(version) = found
        && version < MIGRATIONS.len()
        && purpose != Purpose::Read
        && (version > 0 || purpose.creates())
    {
        let older_servers = query_scalar(
            "SELECT count(*) > 0 FROM pg_stat_activity WHERE datname = current_database()
             AND starts_with(application_name, $1) AND application_name <> $2",
        );
        let older_servers = older_servers.bind(SERVER_NAME).bind(server_name());
        if version > 0 && older_servers.fetch_one(&mut *transaction).await? {
            transaction.rollback().await?;
            return Ok(Found::OlderServer);
        }
        let mut migrator = migrator(MIGRATIONS.len(), |migration| migration.postgres);
        migrator.set_locking(false).run_direct(None, &mut *transaction, false).await?;
    }
    transaction.commit().await?;
    Ok(found)
}

async fn survey(connection: &mut PgConnection) -> sqlx::Result<Found> {
    let (encoding, tables): (String, Vec<String>) = query_as(
        "SELECT current_setting('server_encoding'),
             array(SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema())",
    )
    .fetch_one(&mut *connection)
    .await?;
    let has = |table: &str| tables.iter().any(|name| name == table);
    // SQL_ASCII stores whatever bytes it is given.
    Ok(if encoding != "UTF8" && encoding != "SQL_ASCII" {
        Found::Encoding(encoding)
    } else if tables.is_empty() {
        Found::Version(0)
    } else if has("_sqlx_migrations") && has("daily_secret") {
        let version = query_scalar("SELECT coalesce(max(version), 0) FROM _sqlx_migrations");
        Found::Version(version.fetch_one(connection).await.map(|last: i64| last as usize)?)
    } else {
        Found::Foreign
    })
}
