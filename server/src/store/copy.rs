//! Copies a whole database from SQLite to PostgreSQL, or back. The copy reads the tables and
//! columns from the schema, so a new migration needs no change here.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};

use super::{
    database::{Result, Store},
    location::{Location, OpenPurpose},
    schema::TableSchema,
    sql::{ROWS_IN_A_STATEMENT, Transaction, built_sql, sql},
    sqlite,
    value::Value,
};

/// The only table that has a row even in a new database, because a migration fills it.
const NEVER_EMPTY: &str = "daily_secret";

/// What a copy does if its target already holds data.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OldRows {
    Refuse,
    Replace,
}

impl Store {
    /// Writes a snapshot to a new SQLite file, while other processes may keep writing. A failure
    /// leaves no partial file.
    pub async fn back_up(&self, destination: &Path) -> anyhow::Result<()> {
        if !self.is_postgres() {
            return self.vacuum_into(destination).await;
        }
        let destination = std::path::absolute(destination)?;
        let scratch = tempfile::tempdir_in(destination.parent().unwrap_or(&destination))?;
        let draft = Self::create(&scratch.path().join("draft.db"), self.version().await?).await?;
        let copied = async {
            self.copy_to(&draft, OldRows::Refuse).await?;
            draft.vacuum_into(&destination).await
        };
        let copied = copied.await;
        draft.close().await;
        copied
    }

    /// Copies a snapshot to `target` in one transaction, and returns each table's name and row
    /// count. Nothing is committed unless the counts match. One of the two stores must be SQLite.
    pub async fn copy_to(
        &self,
        target: &Self,
        old_rows: OldRows,
    ) -> anyhow::Result<Vec<(String, i64)>> {
        let tables = if self.is_postgres() { target } else { self }.tables().await?;
        let mut source =
            self.scanner.begin("BEGIN", "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?;
        let mut copy = target.begin().await?;
        if old_rows == OldRows::Refuse
            && let Some(table) = first_with_data(&tables, &mut copy).await?
        {
            bail!("it holds data already, in the table {table}");
        }
        for table in tables.iter().rev() {
            built_sql(format!("DELETE FROM {}", quoted(&table.name))).run(&mut copy).await?;
        }
        let mut counts = Vec::new();
        for table in &tables {
            copy_rows(table, &mut source, &mut copy).await?;
            let had = count(table, &mut source).await?;
            let has = count(table, &mut copy).await?;
            ensure!(had == has, "the table {} has {had} rows, and its copy {has}", table.name);
            if table.is_autoincrement {
                // Players keep links to results by id, so an id that either database has used must
                // never be reused.
                let last = last_id(table, &mut source).await?.max(last_id(table, &mut copy).await?);
                set_last_id(table, last, &mut copy).await?;
            }
            counts.push((table.name.clone(), has));
        }
        if target.is_postgres() {
            // Without statistics, the first queries would be planned for empty tables.
            for table in &tables {
                built_sql(format!("ANALYZE {}", quoted(&table.name))).run(&mut copy).await?;
            }
        }
        target.commit(copy).await?;
        Ok(counts)
    }
}

/// Replaces the database with a backup. Returns the path where the old data is kept, if there was
/// any. Nothing changes if the backup is damaged.
pub async fn restore(backup: impl Read, location: &Location) -> anyhow::Result<Option<PathBuf>> {
    if let Location::File(database) = location {
        return sqlite::restore(backup, database).await;
    }
    let scratch = tempfile::tempdir().context("no temporary folder can be made")?;
    let source = Store::open(&sqlite::verified_copy(backup, scratch.path()).await?).await?;
    let target = Store::open_for(OpenPurpose::Fill, location).await?;
    let restored = replace(&source, &target).await;
    source.close().await;
    target.close().await;
    restored
}

/// Replaces the data of `target`, after backing it up to the working directory.
async fn replace(source: &Store, target: &Store) -> anyhow::Result<Option<PathBuf>> {
    ensure!(!target.is_served().await?, "a server is using it; stop the server first");
    let mut transaction = target.begin().await?;
    let has_data = first_with_data(&source.tables().await?, &mut transaction).await?.is_some();
    target.commit(transaction).await?;
    let mut names = (1..).map(|number| PathBuf::from(format!("before-restore-{number}.db")));
    let kept = names.find(|name| !name.exists()).filter(|_| has_data);
    if let Some(kept) = &kept {
        let unkept = || format!("what it holds can't be kept as {}", kept.display());
        target.back_up(kept).await.with_context(unkept)?;
    }
    source.copy_to(target, OldRows::Replace).await?;
    Ok(kept)
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

async fn count(table: &TableSchema, database: &mut Transaction) -> Result<i64> {
    built_sql(format!("SELECT count(*) FROM {}", quoted(&table.name))).one(database).await
}

async fn first_with_data(
    tables: &[TableSchema],
    database: &mut Transaction,
) -> Result<Option<String>> {
    for table in tables.iter().filter(|table| table.name != NEVER_EMPTY) {
        if count(table, database).await? > 0 {
            return Ok(Some(table.name.clone()));
        }
    }
    Ok(None)
}

/// Copies a table page by page in primary key order, so that memory does not grow with the table.
async fn copy_rows(
    table: &TableSchema,
    source: &mut Transaction,
    copy: &mut Transaction,
) -> Result<()> {
    let names: Vec<_> = table.columns.iter().map(|name| quoted(name)).collect();
    let name = quoted(&table.name);
    let columns = names.join(", ");
    let key = table.key.iter().map(|&at| names[at].as_str()).collect::<Vec<_>>().join(", ");
    let mut after: Vec<Value> = Vec::new();
    loop {
        let mut page = format!("SELECT {columns} FROM {name}");
        if !after.is_empty() {
            let bound: Vec<_> = (1..=after.len()).map(|number| format!("${number}")).collect();
            page += &format!(" WHERE ({key}) > ({})", bound.join(", "));
        }
        if !key.is_empty() {
            page += &format!(" ORDER BY {key} LIMIT {ROWS_IN_A_STATEMENT}");
        }
        let rows = built_sql(page).bind_all(after).execute(&mut *source).await?.rows;
        let Some(last) = rows.last() else { return Ok(()) };
        after = table.key.iter().map(|&at| last[at].clone()).collect();
        let insert = built_sql(format!("INSERT INTO {name} ({columns}) VALUES {{rows}}"));
        insert.rows(rows).run(&mut *copy).await?;
        if after.is_empty() {
            return Ok(());
        }
    }
}

/// Returns the quoted name of the PostgreSQL sequence that generates a table's ids.
async fn sequence(table: &TableSchema, database: &mut Transaction) -> Result<String> {
    let column = table.key.first().map(|&at| &table.columns[at]);
    let name = sql("SELECT pg_get_serial_sequence($1, $2)");
    name.bind(quoted(&table.name)).bind(column).one(database).await
}

/// Returns the highest id that an auto-increment table has ever used.
async fn last_id(table: &TableSchema, database: &mut Transaction) -> Result<i64> {
    let last = if database.is_postgres() {
        let sequence = sequence(table, database).await?;
        built_sql(format!("SELECT CASE WHEN is_called THEN last_value ELSE 0 END FROM {sequence}"))
    } else {
        sql("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = $1").bind(&table.name)
    };
    last.one(database).await
}

async fn set_last_id(table: &TableSchema, last: i64, database: &mut Transaction) -> Result<()> {
    let set = if database.is_postgres() {
        let sequence = sequence(table, database).await?;
        sql("SELECT setval($1::regclass, greatest($2, 1), $2 > 0)").bind(sequence)
    } else {
        let forget = sql("DELETE FROM sqlite_sequence WHERE name = $1").bind(&table.name);
        forget.run(&mut *database).await?;
        sql("INSERT INTO sqlite_sequence VALUES ($1, $2)").bind(&table.name)
    };
    set.bind(last).run(database).await
}
