//! Builds the migrator, and reads the schema of a database.

use snakepit_migrations::{MIGRATIONS, Migration};
use sqlx::{
    SqlSafeStr,
    migrate::{self, MigrationType, Migrator},
};

use super::{
    database::{Result, Store},
    sql::sql,
    value::Kind,
};

/// The end of the error message for a database that needs a migration while an older server uses
/// it. That server could store no result after the migration.
pub const OLDER_SERVER: &str =
    "is in use by a server of an older release; stop every such server first.";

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
    pub columns: Vec<(String, Kind)>,
    /// The indexes in `columns` of the primary key's columns.
    pub key: Vec<usize>,
    /// Whether the database generates the primary key, and never reuses a value.
    pub is_autoincrement: bool,
}

impl Store {
    pub(super) async fn version(&self) -> Result<usize> {
        let version = sql("SELECT coalesce(max(version), 0) FROM _sqlx_migrations");
        Ok(version.one::<u32>(&self.readers).await? as usize)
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
            let columns: Vec<(String, String, u32)> =
                sql("SELECT name, type, pk FROM pragma_table_info($1) ORDER BY cid")
                    .bind(&name)
                    .all(&self.readers)
                    .await?;
            let mut key: Vec<_> = (0..columns.len()).filter(|&at| columns[at].2 > 0).collect();
            key.sort_by_key(|&at| columns[at].2);
            let columns = columns.into_iter().map(|(name, type_name, _)| (name, kind(&type_name)));
            tables.push(TableSchema { name, columns: columns.collect(), key, is_autoincrement });
        }
        Ok(tables)
    }
}

fn kind(type_name: &str) -> Kind {
    match type_name {
        "REAL" => Kind::Real,
        "TEXT" => Kind::Text,
        "BLOB" => Kind::Bytes,
        _ => Kind::Integer,
    }
}
