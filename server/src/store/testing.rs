//! Creates an empty store for a test: on PostgreSQL if `SNAKEPIT_TEST_DATABASE_URL` is set, and
//! otherwise on SQLite.

#[cfg(feature = "postgres")]
#[path = "../../tests/server/harness/scratch_database.rs"]
mod scratch_database;

use std::any::Any;

use sqlx::{AssertSqlSafe, ConnectOptions, Executor, sqlite::SqliteConnectOptions};

use super::{Location, OpenPurpose, Store, schema::migrator};
use crate::secret::Hashed;

/// Returns a store, and a guard that deletes the database when it is dropped.
pub async fn store() -> (Store, Box<dyn Any + Send>) {
    let (location, guard) = location();
    (Store::open_for(OpenPurpose::Serve, &location).await.unwrap(), guard)
}

pub fn location() -> (Location, Box<dyn Any + Send>) {
    #[cfg(feature = "postgres")]
    if let Some(database) = scratch_database::ScratchDatabase::if_chosen() {
        return (Location::Postgres(super::Url::parse(&database.url).unwrap()), Box::new(database));
    }
    let folder = tempfile::tempdir().unwrap();
    (Location::File(folder.path().join("test.db")), Box::new(folder))
}

/// Like `store`, but runs `statements` at an older schema version first. In them, `{key}` stands for
/// `key`, which each back end writes in its own way.
pub async fn migrated_from(
    version: usize,
    statements: &str,
    key: Hashed,
) -> (Store, Box<dyn Any + Send>) {
    let key = hex::encode(key.0);
    #[cfg(feature = "postgres")]
    if let Some(database) = scratch_database::ScratchDatabase::if_chosen() {
        let options: sqlx::postgres::PgConnectOptions = database.url.parse().unwrap();
        let mut old = options.connect().await.unwrap();
        migrator(version, |migration| migration.postgres).run(&mut old).await.unwrap();
        let statements = statements.replace("{key}", &format!("'\\x{key}'"));
        old.execute(AssertSqlSafe(statements)).await.unwrap();
        let url = super::Url::parse(&database.url).unwrap();
        return (url.open(OpenPurpose::Serve).await.unwrap(), Box::new(database));
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.db");
    let options = SqliteConnectOptions::new().filename(&path).create_if_missing(true);
    let mut old = options.connect().await.unwrap();
    migrator(version, |migration| migration.sqlite).run(&mut old).await.unwrap();
    old.execute(AssertSqlSafe(statements.replace("{key}", &format!("x'{key}'")))).await.unwrap();
    (Store::open(&path).await.unwrap(), Box::new(folder))
}
