//! The spool: a local file for what the database would not take before the server stopped.
//!
//! Every serving process reserves a spool file when it starts, and holds a lock on it. After a clean
//! stop the file is deleted. Otherwise the process writes its backlog into the file: a whole
//! checkpoint of each room, with its unstored results. The next process to start stores the backlog.

mod file;
mod format;
mod framing;
mod recovery;
mod takeovers;

use std::path::PathBuf;

pub use self::file::{Spool, Spooled};
use super::{
    checkpoints::Checkpoint,
    database::{Result, Store},
};
use crate::secret::Hashed;

/// Where the spool files of a database are, and how they are told from those of other databases.
#[derive(Clone)]
pub struct SpoolPlace {
    /// Spool files are named after this path. It is the SQLite database, or stands in for one.
    pub stem: PathBuf,
    /// Derived from the database's secret, so it stays the same in a backup or a migrated copy.
    database_id: Hashed,
    is_sqlite: bool,
}

impl SpoolPlace {
    pub async fn of(store: &Store, stem: PathBuf) -> Result<Self> {
        let database_id = Hashed::of([&store.daily_secret().await?[..], b"spool"].concat());
        Ok(Self { stem, database_id, is_sqlite: !store.is_postgres() })
    }
}

fn count_results(checkpoint: &Checkpoint) -> usize {
    checkpoint.results.iter().map(|results| results.seats.len()).sum()
}
