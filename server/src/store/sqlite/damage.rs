//! Looks for damage in a large database while the server runs, because that takes seconds.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::bail;

use super::open::Unusable;
use crate::store::{
    database::{Store, StoreError},
    files::beside,
    sql::sql,
};

/// Reads every page, and returns `ok` or the first fault.
pub(super) const CHECK_PAGES: &str = "PRAGMA quick_check(1)";
/// A file up to this size is checked before the server starts.
const SMALL_BYTES: u64 = 16 << 20;

/// Returns whether a server leaves the check of this file until it has started.
pub(super) fn is_checked_later(database: &Path) -> bool {
    fs::metadata(database).is_ok_and(|file| file.len() > SMALL_BYTES) && !marker(database).exists()
}

/// Deletes the marker of a file that has passed the check.
pub(super) fn note_sound(database: &Path) {
    let _ = fs::remove_file(marker(database));
}

/// Returns the path of an empty file that marks the database as damaged. The next start then checks
/// first, so a service that restarts by itself does not keep writing to a damaged file.
fn marker(database: &Path) -> PathBuf {
    beside(&fs::canonicalize(database).unwrap_or_else(|_| database.into()), "-damaged")
}

impl Store {
    /// Runs the check that the server's start has left out, if any. Fails only if it finds damage.
    pub async fn check_for_damage(&self) -> anyhow::Result<()> {
        let path = self.files.as_ref().map(|files| files.database.as_path());
        let Some(path) = path.filter(|path| is_checked_later(path)) else { return Ok(()) };
        let fault = match sql(CHECK_PAGES).one::<String>(&self.scanner).await {
            Ok(health) if health == "ok" => return Ok(()),
            Ok(health) => Unusable::Damaged(health),
            Err(StoreError::Sql(error)) => error.into(),
            Err(error) => Unusable::Unreadable(error),
        };
        if !matches!(fault, Unusable::Damaged(_)) {
            tracing::warn!(%fault, "Could not check the database for damage");
            return Ok(());
        }
        let _ = fs::write(marker(path), "");
        bail!("The database {} {fault}; restore a backup or move it away.", path.display())
    }
}
