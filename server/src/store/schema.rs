//! Builds the migrator, and reads the schema of a database.

use snakepit_migrations::{MIGRATIONS, Migration};
use sqlx::{
    SqlSafeStr,
    migrate::{self, MigrationType, Migrator},
};

use super::{
    database::{Result, Store},
    sql::sql,
};

/// The end of the error message for a database that needs a migration while an older server uses
/// it. That server could store no result after the migration.
pub const OLDER_SERVER: &str =
    "is in use by a server of an older release; stop every such server first.";

pub const SELECT_VERSION: &str = "SELECT coalesce(max(version), 0) FROM _sqlx_migrations";

/// Returns a migrator up to schema `version`. `dialect` picks the SQL for the back end.
pub fn migrator(version: usize, dialect: fn(&Migration) -> &'static str) -> Migrator {
    let migrations = MIGRATIONS.iter().take(version).zip(1..).map(|(migration, version)| {
        let (name, text) = (migration.name.into(), dialect(migration).into_sql_str());
        migrate::Migration::new(version, name, MigrationType::Simple, text, false)
    });
    Migrator::with_migrations(migrations.collect())
}

pub struct TableSchema {
    pub name: String,
    pub columns: Vec<String>,
    /// The indexes in `columns` of the primary key's columns.
    pub key: Vec<usize>,
    /// Whether the database generates the primary key, and never reuses a value.
    pub is_autoincrement: bool,
}

impl Store {
    pub(super) async fn version(&self) -> Result<usize> {
        sql(SELECT_VERSION).one(&self.readers).await
    }

    /// Returns the tables of a SQLite database. Each comes after the tables that it refers to.
    pub(super) async fn tables(&self) -> Result<Vec<TableSchema>> {
        let found: Vec<(String, bool)> =
            sql("SELECT name, sql LIKE '%AUTOINCREMENT%' FROM sqlite_schema
             WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name <> '_sqlx_migrations'
             ORDER BY rowid")
            .all(&self.readers)
            .await?;
        let mut tables = Vec::new();
        for (name, is_autoincrement) in found {
            let columns = sql("SELECT name FROM pragma_table_info($1) ORDER BY cid");
            let columns = columns.bind(&name).all(&self.readers).await?;
            let key = sql("SELECT cid FROM pragma_table_info($1) WHERE pk > 0 ORDER BY pk");
            let key = key.bind(&name).all(&self.readers).await?;
            tables.push(TableSchema { name, columns, key, is_autoincrement });
        }
        Ok(tables)
    }
}
