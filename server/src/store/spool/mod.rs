//! The spool: a local file for data that could not be written to the database before shutdown.
//!
//! Every server process reserves and locks a spool file at startup, and deletes it after a clean
//! shutdown. If the database is failing at shutdown, the process writes its *backlog* to the file:
//! a full checkpoint of each room, with the results that are not stored yet. The next process that
//! starts moves the backlog into the database.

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

/// The location of a database's spool files, and the id that marks them as belonging to it.
#[derive(Clone)]
pub struct SpoolPlace {
    /// The start of each spool file's path. On SQLite, this is the path of the database.
    pub stem: PathBuf,
    /// A hash of the database's secret, which is the same in a backup or a migrated copy.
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
