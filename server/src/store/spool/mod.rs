//! The spool: a local file for what the database would not take before the server stopped.
//!
//! Every serving process reserves a spool file when it starts, and holds a lock on it. After a clean
//! stop the file is deleted. Otherwise the process writes its backlog into the file, and the next
//! process that starts stores the backlog in the database.

mod file;
mod format;
mod framing;
mod recovery;
mod takeovers;

use std::path::PathBuf;

pub use self::file::{Spool, Spooled};
use super::{
    database::{Result, Store},
    results::{NewResults, WholeRecording},
    rooms::{Journal, RoomState},
    unfinished::Checkpoint,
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

/// Everything that a stopping process has not been able to store.
#[derive(Default)]
pub struct Backlog {
    /// The results of solo games and of the ladder.
    pub results: Vec<NewResults>,
    pub rooms: Vec<RoomBacklog>,
    /// Solo games in progress, each with its whole recording.
    pub games: Vec<Checkpoint>,
}

/// A room's whole checkpoint, with the results that must be stored in the same transaction.
pub struct RoomBacklog {
    pub code: String,
    pub claim: i64,
    /// The room may have no row yet.
    pub is_new: bool,
    pub is_closed: bool,
    pub state: RoomState,
    pub members: Vec<(Hashed, String)>,
    pub journal: Option<Journal>,
    pub results: Vec<NewResults>,
    /// Each is a match that went on after its last result, and its whole recording.
    pub recordings: Vec<(i64, WholeRecording)>,
}

fn count_results(matches: &[NewResults]) -> usize {
    matches.iter().map(|results| results.seats.len()).sum()
}
