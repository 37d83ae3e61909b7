//! Copies a whole database from SQLite to PostgreSQL, or back. The copy reads the tables and
//! columns from the schema, so a new migration needs no change here.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};

use super::{
    bulk_load::BulkLoad,
    database::{Result, Store},
    location::{Location, OpenPurpose},
    schema::TableSchema,
    sql::{Transaction, built_sql, sql},
    sqlite,
    value::Value,
};

/// The only table that has a row even in a new database, because a migration fills it.
const NEVER_EMPTY: &str = "daily_secret";
/// How many rows are read at once. A row may hold a large recording.
const PAGE_ROWS: usize = 256;

/// How far a copy has come, in rows of all tables.
#[derive(Clone, Copy)]
pub struct CopyProgress {
    pub copied: u64,
    pub total: u64,
}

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
            self.copy_to(&draft, OldRows::Refuse, |_| {}).await?;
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
        mut report: impl FnMut(CopyProgress),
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
        let bulk_load = BulkLoad::begin(&tables, &mut copy).await?;
        for table in tables.iter().rev() {
            built_sql(format!("DELETE FROM {}", quoted(&table.name))).run(&mut copy).await?;
        }
        let mut counts = Vec::new();
        for table in &tables {
            counts.push((table.name.clone(), count(table, &mut source).await?));
        }
        let total = counts.iter().map(|&(_, rows)| rows as u64).sum();
        let mut progress = CopyProgress { copied: 0, total };
        for (table, &(_, had)) in tables.iter().zip(&counts) {
            let note_page = |rows: u64| {
                progress.copied += rows;
                report(progress);
            };
            copy_rows(table, &mut source, &mut copy, note_page).await?;
            let has = count(table, &mut copy).await?;
            ensure!(had == has, "the table {} has {had} rows, and its copy {has}", table.name);
            if table.is_autoincrement {
                // Players keep links to results by id, so an id that either database has used must
                // never be reused.
                let last = last_id(table, &mut source).await?.max(last_id(table, &mut copy).await?);
                set_last_id(table, last, &mut copy).await?;
            }
        }
        bulk_load.finish(&mut copy).await?;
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
    source.copy_to(target, OldRows::Replace, |_| {}).await?;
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

/// Copies a table page by page, so that memory does not grow with the table. Each page is read
/// while the page before it is written. `note_page` gets the number of rows in each written page.
async fn copy_rows(
    table: &TableSchema,
    source: &mut Transaction,
    copy: &mut Transaction,
    mut note_page: impl FnMut(u64),
) -> Result<()> {
    let target = format!("{} ({})", quoted(&table.name), column_list(table.columns.iter()));
    let mut page = read_page(table, None, source).await?;
    while let Some(last) = page.last().cloned() {
        let rows = page.len() as u64;
        let (next, written) = tokio::join!(
            read_page(table, Some(last.as_slice()), source),
            copy.insert_all(&target, page)
        );
        written?;
        note_page(rows);
        page = next?;
    }
    Ok(())
}

/// Reads the rows that follow the row `after` in primary key order. A table without a primary key is
/// a single page.
async fn read_page(
    table: &TableSchema,
    after: Option<&[Value]>,
    source: &mut Transaction,
) -> Result<Vec<Vec<Value>>> {
    let key = column_list(table.key.iter().map(|&at| &table.columns[at]));
    let mut page =
        format!("SELECT {} FROM {}", column_list(table.columns.iter()), quoted(&table.name));
    let mut values = Vec::new();
    if let Some(after) = after {
        if key.is_empty() {
            return Ok(Vec::new());
        }
        values.extend(table.key.iter().map(|&at| after[at].clone()));
        let bound: Vec<_> = (1..=values.len()).map(|number| format!("${number}")).collect();
        page += &format!(" WHERE ({key}) > ({})", bound.join(", "));
    }
    if !key.is_empty() {
        page += &format!(" ORDER BY {key} LIMIT {PAGE_ROWS}");
    }
    Ok(built_sql(page).bind_all(values).execute(source).await?.rows)
}

fn column_list<'a>(names: impl Iterator<Item = &'a String>) -> String {
    names.map(|name| quoted(name)).collect::<Vec<_>>().join(", ")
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
