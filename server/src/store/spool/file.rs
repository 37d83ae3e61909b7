//! Reserves this process's spool file, and writes the backlog to it.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;

use super::{
    SpoolPlace, count_results,
    format::{Header, VERSION},
    framing,
};
use crate::{
    secret,
    store::{
        checkpoints::Checkpoint,
        files::{self, sync_folder},
    },
};

/// A spool file's name is the stem, this suffix, and a random id.
pub(super) const SUFFIX: &str = "-pending-";

pub struct Spool {
    place: SpoolPlace,
    reserved: Option<SpoolFile>,
}

/// The file that `Spool::write` has written, and the number of results in it.
pub struct Spooled {
    pub path: PathBuf,
    pub results: usize,
}

impl Spool {
    /// Returns a spool that has not reserved a file yet.
    pub fn new(place: SpoolPlace) -> Self {
        Self { place, reserved: None }
    }

    /// Creates the file, and allocates its disk space so that it can be written on a full disk.
    pub fn reserve(&mut self, bytes: u64) -> io::Result<()> {
        let mut reserved = SpoolFile::create(&self.place.stem)?;
        match fs4::FileExt::allocate(&reserved.file, bytes) {
            // Some file systems can't preallocate space, so the file is filled with zeros instead.
            Err(error) if error.kind() == io::ErrorKind::Unsupported => {
                io::copy(&mut io::repeat(0).take(bytes), &mut reserved.file)?;
                reserved.file.sync_all()?;
                reserved.file.rewind()?;
            }
            allocated => allocated?,
        }
        self.reserved = Some(reserved);
        Ok(())
    }

    /// Writes the backlog and flushes it to disk. If a write fails, the earlier records are kept.
    pub fn write(self, mut backlog: Vec<Checkpoint>) -> anyhow::Result<Spooled> {
        let Self { place, reserved } = self;
        // The file may have been deleted together with the database.
        let mut spool = match reserved.filter(|reserved| reserved.path.exists()) {
            Some(reserved) => reserved,
            None => SpoolFile::create(&place.stem)
                .with_context(|| format!("No file can be made beside {}", place.stem.display()))?,
        };
        // Rooms with results come first, in case the disk has no space for every room.
        backlog.sort_by_key(|room| room.results.is_empty());
        let header = Header {
            version: VERSION,
            database_id: place.database_id.0,
            is_sqlite: place.is_sqlite,
            records: backlog.len() as u64,
        };
        let mut results = 0;
        let written = backlog.iter().try_for_each(|room| {
            spool.file.write_all(&framing::frame(&postcard::to_stdvec(&(header, room))?))?;
            spool.is_kept = true;
            results += count_results(room);
            anyhow::Ok(())
        });
        let path = spool.path.clone();
        spool.sync().with_context(|| format!("{} can't be written", path.display()))?;
        written.with_context(|| format!("Only {results} results fit into {}", path.display()))?;
        Ok(Spooled { path, results })
    }
}

/// A locked spool file. Dropping it deletes the file, unless a record has been written to it.
struct SpoolFile {
    path: PathBuf,
    file: File,
    is_kept: bool,
}

impl SpoolFile {
    fn create(stem: &Path) -> io::Result<Self> {
        fs::create_dir_all(stem.parent().unwrap_or(stem))?;
        let path = files::numbered_file(stem, SUFFIX, secret::random_id());
        let mut options = File::options();
        // Other users must not read the file, because it holds the seeds of running matches.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.write(true).create_new(true).open(&path)?;
        let created = Self { path, file, is_kept: false };
        created.file.lock()?;
        Ok(created)
    }

    fn sync(&mut self) -> io::Result<()> {
        self.file.sync_all()?;
        // We free the unused space, because the server may be stopping for lack of disk space. A
        // failure is harmless, since readers skip the zeros at the end.
        let _ = self.file.stream_position().and_then(|length| self.file.set_len(length));
        sync_folder(self.path.parent().unwrap_or(&self.path))
    }
}

impl Drop for SpoolFile {
    fn drop(&mut self) {
        if !self.is_kept {
            let _ = fs::remove_file(&self.path);
        }
    }
}
