//! Backs up a SQLite database that is in use, and restores such a backup.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, ensure};
use sqlx::{ConnectOptions, Connection, query, query_scalar};
use tempfile::NamedTempFile;

use super::open::{inspect, options};
use crate::store::{
    database::{Store, StoreError},
    files::{beside, is_served, sync_folder},
    sql::sql,
};

/// How many result ids a restore skips if the old database's last id can't be read.
const IDS_SKIPPED: i64 = 100_000_000;

impl Store {
    /// Writes a snapshot to a new file, while other processes may keep writing. A failure leaves no
    /// partial file.
    pub(in crate::store) async fn vacuum_into(&self, destination: &Path) -> anyhow::Result<()> {
        let destination = std::path::absolute(destination)?;
        let folder = destination.parent().unwrap_or(&destination);
        let draft = NamedTempFile::new_in(folder)?;
        let copy =
            sql("VACUUM INTO $1").bind(draft.path().to_str().context("its path is not UTF-8")?);
        copy.run(&self.scanner).await?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(&destination).map_err(|failure| failure.error)?;
        Ok(sync_folder(folder)?)
    }
}

/// Replaces the database with a backup. Returns the path where the old database is kept, if there
/// was one. Nothing changes if the backup is damaged.
pub async fn restore(backup: impl Read, database: &Path) -> anyhow::Result<Option<PathBuf>> {
    let database = real_path(database)?;
    let folder = database.parent().unwrap_or(&database);
    ensure!(!is_served(&database)?, "a server is using it; stop the server first");

    let scratch = tempfile::tempdir_in(folder)?;
    let draft = verified_copy(backup, scratch.path()).await?;
    skip_used_ids(&draft, last_id(&database).await).await.map_err(StoreError::Sql)?;
    match_owner(&draft, folder)?;
    fs::File::open(&draft)?.sync_all()?;

    let kept = set_aside(&database)?;
    fs::rename(&draft, &database)?;
    sync_folder(folder)?;
    Ok(kept)
}

/// Writes a backup into a folder, checks its integrity, and returns its path.
pub async fn verified_copy(mut backup: impl Read, folder: &Path) -> anyhow::Result<PathBuf> {
    let draft = folder.join("backup");
    io::copy(&mut backup, &mut fs::File::create(&draft)?)?;
    let version = inspect(&draft).await.map_err(|fault| anyhow!("the backup {fault}"))?;
    ensure!(version > 0, "the backup is empty");
    Ok(draft)
}

/// Returns the canonical path of a database that may not exist yet, and creates its folder.
fn real_path(database: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(database).or_else(|_| {
        let database = std::path::absolute(database)?;
        let folder = database.parent().unwrap_or(&database);
        fs::create_dir_all(folder)?;
        Ok(fs::canonicalize(folder)?.join(database.file_name().unwrap_or_default()))
    })
}

async fn last_id(database: &Path) -> Option<i64> {
    inspect(database).await.ok()?;
    let mut connection = options(database).read_only(true).connect().await.ok()?;
    let last =
        query_scalar("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'results'");
    let last = last.fetch_one(&mut connection).await;
    connection.close().await.and(last).ok()
}

/// Moves the backup's next result id past the ids that the old database used. Players keep links to
/// results by id, so an id must never be reused.
async fn skip_used_ids(draft: &Path, last_used: Option<i64>) -> sqlx::Result<()> {
    let mut connection = options(draft).connect().await?;
    query(
        "INSERT INTO sqlite_sequence SELECT 'results', 0
         WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'results')",
    )
    .execute(&mut connection)
    .await?;
    query("UPDATE sqlite_sequence SET seq = max(seq, coalesce(?, seq + ?)) WHERE name = 'results'")
        .bind(last_used)
        .bind(IDS_SKIPPED)
        .execute(&mut connection)
        .await?;
    connection.close().await
}

/// If root restored the file, hands it to the folder's owner, so that the service can write to it.
#[cfg(unix)]
fn match_owner(file: &Path, folder: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, chown};
    let folder = fs::metadata(folder)?;
    if fs::metadata(file)?.uid() == 0 {
        chown(file, Some(folder.uid()), Some(folder.gid()))?;
    }
    Ok(())
}

#[cfg(not(unix))]
fn match_owner(_: &Path, _: &Path) -> io::Result<()> {
    Ok(())
}

/// Renames the old database together with its write-ahead log, which SQLite would otherwise apply
/// to the backup. Returns the new path.
fn set_aside(database: &Path) -> io::Result<Option<PathBuf>> {
    let mut names = (1..).map(|number| beside(database, &format!(".before-restore-{number}")));
    let is_free = |name: &PathBuf| !name.exists() && !beside(name, "-wal").exists();
    let kept = names.find(is_free).unwrap_or_default();
    for suffix in ["", "-wal", "-shm", "-journal"] {
        match fs::rename(beside(database, suffix), beside(&kept, suffix)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
    }
    Ok(kept.exists().then_some(kept))
}
