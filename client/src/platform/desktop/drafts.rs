//! The editor's drafts on disk, one file each.
//!
//! The window only queues changes. Any thread may write them, and only one write runs at a time.

use std::{
    collections::BTreeMap,
    fs, io, mem,
    path::{Path, PathBuf},
    sync::Arc,
};

use parking_lot::Mutex;

use super::replace_file;
use crate::platform::StoredDraft;

/// A draft's file name is this prefix followed by the draft's name.
const FILE_PREFIX: &str = "unsaved-map";

/// By the draft's name: the bytes to store, or `None` to remove it.
type DraftChanges = BTreeMap<String, Option<Vec<u8>>>;

pub struct Drafts {
    folder: PathBuf,
    write_lock: Mutex<()>,
    unwritten: Mutex<DraftChanges>,
}

impl Drafts {
    pub fn in_folder(folder: &Path) -> Arc<Self> {
        let (write_lock, unwritten) = Default::default();
        Arc::new(Self { folder: folder.into(), write_lock, unwritten })
    }

    pub fn queue(&self, old: Option<String>, new: Option<StoredDraft>) {
        let mut unwritten = self.unwritten.lock();
        unwritten.extend(old.map(|name| (name, None)));
        unwritten.extend(new.map(|draft| (draft.name, Some(draft.bytes))));
    }

    pub fn write(&self) -> Result<(), String> {
        let _write_lock = self.write_lock.lock();
        let changes = mem::take(&mut *self.unwritten.lock());
        self.apply(&changes).map_err(|error| {
            // The next write tries again. Whatever was queued in the meantime is newer.
            let mut unwritten = self.unwritten.lock();
            let newer = mem::replace(&mut *unwritten, changes);
            unwritten.extend(newer);
            tr!("draft-unkept", path = self.folder.display(), cause = error)
        })
    }

    /// Stores before it removes, so that a crash leaves at least one version of each drawing.
    fn apply(&self, changes: &DraftChanges) -> io::Result<()> {
        for (name, bytes) in changes {
            if let Some(bytes) = bytes.as_ref().filter(|_| !self.path(name).exists()) {
                replace_file(&self.path(name), bytes)?;
            }
        }
        for (name, _) in changes.iter().filter(|(_, bytes)| bytes.is_none()) {
            unless_missing(fs::remove_file(self.path(name)))?;
        }
        Ok(())
    }

    /// Includes the changes that are not written yet.
    pub fn read(&self) -> Result<Vec<StoredDraft>, String> {
        let _write_lock = self.write_lock.lock();
        let mut drafts = self
            .read_files()
            .map_err(|error| tr!("file-unreadable", path = self.folder.display(), cause = error))?;
        drafts.extend(self.unwritten.lock().clone());
        let present = |(name, bytes): (_, Option<_>)| Some(StoredDraft { name, bytes: bytes? });
        Ok(drafts.into_iter().filter_map(present).collect())
    }

    fn read_files(&self) -> io::Result<DraftChanges> {
        let mut drafts = DraftChanges::new();
        for entry in unless_missing(fs::read_dir(&self.folder))?.into_iter().flatten() {
            let file_name = entry?.file_name();
            if let Some(name) = file_name.to_str().and_then(|name| name.strip_prefix(FILE_PREFIX)) {
                drafts.insert(name.into(), unless_missing(fs::read(self.path(name)))?);
            }
        }
        Ok(drafts)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{FILE_PREFIX}{name}"))
    }
}

/// Another window may remove a draft at any moment, which is no error.
fn unless_missing<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}
