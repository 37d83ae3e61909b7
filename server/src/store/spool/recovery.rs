//! Moves the backlogs in earlier processes' spool files into the database.
//!
//! Storing a result that is already in the database changes nothing, and a file is deleted only after
//! its whole backlog is committed. Each result is therefore stored exactly once, even if the recovery
//! is interrupted.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Context;
use tokio::time::{Instant, sleep};

use super::{
    SpoolPlace, count_results,
    file::SUFFIX,
    format::{Header, VERSION},
    framing,
};
use crate::store::{
    checkpoints::Checkpoint,
    database::{Result, Store},
    files::{beside, numbered_files, sync_folder},
    results::Verdict,
};

const ROOMS_IN_A_COMMIT: usize = 256;
/// How long a failing write is retried, because other processes may be keeping the database busy.
const RETRY_TIMEOUT: Duration = Duration::from_secs(5);
const RETRY_PAUSE: Duration = Duration::from_millis(100);

/// A spool file whose process has ended. This value holds the file's lock, so that only one process
/// recovers the file.
struct Leftover {
    path: PathBuf,
    bytes: Vec<u8>,
    _lock: File,
}

enum Contents {
    /// The process was killed before it wrote anything.
    Empty,
    OtherDatabase,
    NewerRelease,
    Backlog {
        backlog: Vec<Checkpoint>,
        is_damaged: bool,
    },
}

impl SpoolPlace {
    /// Returns the path of a spool file whose backlog no server has stored yet, if there is one.
    pub fn waiting_file(&self) -> io::Result<Option<PathBuf>> {
        for path in numbered_files(&self.stem, SUFFIX)? {
            if let Some(leftover) = Leftover::open(&path)?
                && matches!(leftover.contents(self), Contents::Backlog { .. })
            {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }
}

impl Store {
    /// Stores the backlogs of all leftover spool files, and deletes the files. Call it before any room
    /// is restored, because a spool has newer checkpoints than the database.
    pub async fn recover_spools(&self, place: &SpoolPlace) -> anyhow::Result<()> {
        // If this user can't list the folder, no earlier server of this user has written there.
        for path in numbered_files(&place.stem, SUFFIX).unwrap_or_default() {
            let file = path.display().to_string();
            match Leftover::open(&path) {
                Ok(Some(leftover)) => self.recover(leftover, place).await.with_context(|| {
                    format!("The pending results in {file} can't be stored, and stay there")
                })?,
                Ok(None) => {}
                Err(error) => tracing::error!(file, %error, "Could not read pending results"),
            }
        }
        Ok(())
    }

    async fn recover(&self, leftover: Leftover, place: &SpoolPlace) -> anyhow::Result<()> {
        let path = &leftover.path;
        let file = path.display().to_string();
        match leftover.contents(place) {
            // Failing to delete an empty file must not keep the server from starting.
            Contents::Empty => _ = fs::remove_file(path),
            Contents::OtherDatabase => {
                tracing::warn!(file, "Left pending results alone that belong to another database");
            }
            Contents::NewerRelease => {
                tracing::warn!(file, "Left pending results alone that a newer release wrote");
            }
            Contents::Backlog { mut backlog, is_damaged } => {
                let results = self.store_with_retries(&mut backlog).await?;
                if is_damaged {
                    fs::rename(path, beside(path, ".damaged"))?;
                    tracing::error!(
                        file,
                        "A file of pending results is damaged or incomplete; its sound parts are \
                         stored, and it is renamed to end in .damaged"
                    );
                } else {
                    fs::remove_file(path)?;
                }
                sync_folder(path.parent().unwrap_or(path))?;
                let superseded = backlog.iter().map(count_results).sum::<usize>() - results;
                tracing::info!(file, results, "Stored what was pending at the last stop");
                if superseded > 0 {
                    tracing::warn!(
                        superseded,
                        "Dropped pending results whose matches were played further on another server"
                    );
                }
            }
        }
        Ok(())
    }

    async fn store_with_retries(&self, backlog: &mut [Checkpoint]) -> Result<usize> {
        let deadline = Instant::now() + RETRY_TIMEOUT;
        loop {
            match self.store_backlog(backlog).await {
                Err(_) if Instant::now() < deadline => sleep(RETRY_PAUSE).await,
                outcome => return outcome,
            }
        }
    }

    /// Stores a backlog, and returns how many of its results are now in the database. The others are
    /// dropped, because another process has since played their matches further.
    async fn store_backlog(&self, backlog: &mut [Checkpoint]) -> Result<usize> {
        self.take_back(backlog).await?;
        let mut stored = 0;
        for batch in backlog.chunks(ROOMS_IN_A_COMMIT) {
            let written = self.write_checkpoints(&Vec::from_iter(batch), None).await?;
            let verdicts = written.iter().flat_map(|room| &room.verdicts);
            stored += verdicts.filter(|verdict| matches!(verdict, Verdict::Stored(_))).count();
        }
        Ok(stored)
    }
}

impl Leftover {
    /// Locks and reads a file. Returns `None` if another process holds the lock or has just deleted
    /// the file.
    fn open(path: &Path) -> io::Result<Option<Self>> {
        let mut file = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        // A file of length 0 may belong to a process that is just about to lock it.
        if file.metadata()?.len() == 0 {
            return Ok(None);
        }
        match file.try_lock() {
            Ok(()) if path.exists() => {}
            Ok(()) | Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => return Err(error),
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok(Some(Self { path: path.into(), bytes, _lock: file }))
    }

    fn contents(&self, place: &SpoolPlace) -> Contents {
        if framing::used_length(&self.bytes) == 0 {
            return Contents::Empty;
        }
        let mut backlog = Vec::new();
        let mut expected = None;
        for payload in framing::payloads(&self.bytes) {
            if payload.first() > Some(&VERSION) {
                return Contents::NewerRelease;
            }
            let Ok((header, checkpoint)) = postcard::from_bytes::<(Header, Checkpoint)>(payload)
            else {
                continue;
            };
            // On SQLite, a spool beside the database is accepted whatever its id, so that a new
            // database receives the results of a deleted database at the same path. On PostgreSQL
            // the id must match, because the servers of several databases may share a folder.
            let has_same_path = header.is_sqlite && place.is_sqlite;
            if header.database_id != place.database_id.0 && !has_same_path {
                return Contents::OtherDatabase;
            }
            backlog.push(checkpoint);
            expected = Some(header.records);
        }
        Contents::Backlog { is_damaged: expected != Some(backlog.len() as u64), backlog }
    }
}
