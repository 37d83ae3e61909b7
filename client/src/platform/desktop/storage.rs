//! Atomic file writes, and the cached list of modes.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use parking_lot::Mutex;

/// Replaces a file atomically. Only the current user can read the new file.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_data()?;
    file.persist(path)?;
    Ok(())
}

/// The last list of modes that a server sent. The window queues the newest list, and any thread
/// may write it. Only one write runs at a time, so an older list never replaces a newer one.
pub struct ModeCache {
    path: PathBuf,
    write_lock: Mutex<()>,
    unwritten: Mutex<Option<Vec<u8>>>,
}

impl ModeCache {
    pub fn in_folder(folder: &Path) -> Self {
        let path = folder.join("modes.cache");
        Self { path, write_lock: Mutex::default(), unwritten: Mutex::default() }
    }

    pub fn read(&self) -> Vec<u8> {
        fs::read(&self.path).unwrap_or_default()
    }

    pub fn queue(&self, encoded: Vec<u8>) {
        *self.unwritten.lock() = Some(encoded);
    }

    pub fn write(&self) {
        let _lock = self.write_lock.lock();
        let Some(encoded) = self.unwritten.lock().take() else { return };
        // Without this file, a start with no server only shows fewer games.
        if let Err(error) = replace_file(&self.path, &encoded) {
            tracing::debug!(%error, "The list of modes can't be stored");
        }
    }
}
