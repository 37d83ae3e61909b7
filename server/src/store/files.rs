//! SQLite's files on disk: detects when they are replaced, and tracks the processes that serve
//! them.

use std::{
    fs::{self, File, TryLockError},
    io,
    mem::ManuallyDrop,
    path::{Path, PathBuf},
    time::Duration,
};

use crate::secret;

const LOCK_SUFFIX: &str = "-server-";
/// The age at which an unlocked lock file is deleted. A newer file may belong to a process that is
/// just about to lock it.
const STALE_AFTER: Duration = Duration::from_secs(60);

/// Returns the database's path with a suffix such as `-wal` appended.
pub fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut path = database.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// Flushes a folder's entries to disk, so that a new file survives a power cut. Windows neither
/// needs nor allows this.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

/// Remembers the identity of the database file and its write-ahead log, to detect their replacement.
pub struct Files {
    pub database: PathBuf,
    /// The database file. It is never closed, because closing any descriptor of the file would
    /// release SQLite's locks on it.
    file: ManuallyDrop<File>,
    fingerprint: Option<FileIdentity>,
}

/// The device and inode of the database and of its log, and the constant part of the database's
/// header. The header reveals a backup that was copied over the database, which keeps the inode but
/// changes the journal mode.
type FileIdentity = ([(u64, u64); 2], [u8; 20]);

impl Files {
    pub fn of(database: &Path) -> io::Result<Self> {
        let file = ManuallyDrop::new(File::open(database)?);
        let database = fs::canonicalize(database)?;
        Ok(Self { fingerprint: fingerprint(&database, &file), database, file })
    }

    pub fn are_in_place(&self) -> bool {
        fingerprint(&self.database, &self.file) == self.fingerprint
    }

    /// Returns whether the database's path now names another file, or none.
    #[cfg(unix)]
    pub fn has_moved(&self) -> bool {
        use std::os::unix::fs::MetadataExt;
        let id = |file: io::Result<fs::Metadata>| file.ok().map(|file| (file.dev(), file.ino()));
        id(fs::metadata(&self.database)) != id(self.file.metadata())
    }

    #[cfg(not(unix))]
    pub fn has_moved(&self) -> bool {
        false
    }
}

#[cfg(unix)]
fn fingerprint(database: &Path, file: &File) -> Option<FileIdentity> {
    use std::os::unix::fs::{FileExt, MetadataExt};
    let id = |path: &Path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    let mut header = [0; 20];
    file.read_exact_at(&mut header, 0).ok()?;
    Some(([id(database)?, id(&beside(database, "-wal"))?], header))
}

/// Other systems need no fingerprint, because an open file can't be deleted or replaced there.
#[cfg(not(unix))]
fn fingerprint(_: &Path, _: &File) -> Option<FileIdentity> {
    None
}

/// This process as one of the servers of a database. On SQLite it shows that it is alive by locking
/// a file beside the database. The system releases that lock however the process ends.
pub struct Process {
    pub id: i64,
    /// The database's path and the open lock file, or `None` on PostgreSQL.
    files: Option<(PathBuf, File)>,
}

impl Process {
    pub fn register(database: &Path) -> io::Result<Self> {
        let database = fs::canonicalize(database)?;
        for path in numbered_files(&database, LOCK_SUFFIX)? {
            let age = fs::metadata(&path).and_then(|file| file.modified()).map(|at| at.elapsed());
            if matches!(age, Ok(Ok(age)) if age > STALE_AFTER) && !is_locked(&path) {
                let _ = fs::remove_file(path);
            }
        }
        let id = secret::random_id();
        let lock = File::create_new(lock_file(&database, id))?;
        lock.lock()?;
        Ok(Self { id, files: Some((database, lock)) })
    }

    /// Returns a process for PostgreSQL, where a lease shows that a node is alive.
    pub fn without_files() -> Self {
        Self { id: secret::random_id(), files: None }
    }

    pub fn is_another_that_lives(&self, id: i64) -> bool {
        id != self.id && self.files.iter().any(|(database, _)| is_locked(&lock_file(database, id)))
    }

    /// Deletes the lock file, which lets other processes take over this process's games. Call it
    /// after the last write.
    pub fn leave(&self) {
        if let Some((database, _)) = &self.files {
            let _ = fs::remove_file(lock_file(database, self.id));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.leave();
    }
}

/// Returns whether any process serves the database. The path must be canonical.
pub fn is_served(database: &Path) -> io::Result<bool> {
    Ok(numbered_files(database, LOCK_SUFFIX)?.iter().any(|path| is_locked(path)))
}

fn lock_file(database: &Path, id: i64) -> PathBuf {
    numbered_file(database, LOCK_SUFFIX, id)
}

/// Returns the database's path with a suffix and a hexadecimal id appended.
pub fn numbered_file(database: &Path, suffix: &str, id: i64) -> PathBuf {
    beside(database, &format!("{suffix}{id:016x}"))
}

/// Lists the existing files that `numbered_file` has named with this suffix.
pub fn numbered_files(database: &Path, suffix: &str) -> io::Result<Vec<PathBuf>> {
    let prefix = beside(database, suffix).to_string_lossy().into_owned();
    let is_numbered = |path: &PathBuf| {
        let path = path.to_string_lossy();
        let id = path.strip_prefix(&prefix).unwrap_or_default();
        id.len() == 16 && id.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let entries = fs::read_dir(database.parent().unwrap_or(database))?;
    Ok(entries.flatten().map(|entry| entry.path()).filter(is_numbered).collect())
}

/// Returns whether a process holds the lock on a file. A missing file counts as unlocked. A file
/// that can't be opened for any other reason counts as locked, because its process may be alive,
/// and taking that process's games would lose turns.
fn is_locked(path: &Path) -> bool {
    match File::open(path) {
        Ok(file) => matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)),
        Err(error) => error.kind() != io::ErrorKind::NotFound,
    }
}
