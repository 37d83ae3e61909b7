//! The player's own maps, and the drafts of unsaved ones.

use std::path::{Path, PathBuf};

use futures_util::future::BoxFuture;

use super::FileResult;

/// No server reads a larger map file.
pub(super) const MAX_MAP_FILE: usize = 1 << 20;

pub enum Written {
    As(PathBuf),
    /// The browser has been given the file. A page never learns whether the player kept it.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only a page downloads"))]
    Downloading(PathBuf),
    /// Nothing was written, because a file of that name exists.
    NameTaken,
}

/// One version of an unsaved map. Each version has a name of its own and never changes, so no window
/// can overwrite the work of another.
#[derive(Clone)]
pub struct StoredDraft {
    /// Empty for the single draft of release 0.2.0.
    pub name: String,
    pub bytes: Vec<u8>,
}

pub trait MapFiles: Send + Sync {
    /// The map folder. Empty in a browser.
    fn folder(&self) -> &Path;
    /// The files in the map folder and its subfolders, sorted by name.
    fn list(&self) -> BoxFuture<'static, Vec<PathBuf>>;
    /// Opens the system's file dialog. Returns `None` if it is cancelled or can't be opened.
    fn choose(&self) -> BoxFuture<'static, Option<PathBuf>>;
    fn read(&self, path: PathBuf) -> FileResult<Vec<u8>>;
    /// `name` is a path within the folder.
    fn write(&self, name: PathBuf, text: String, replace: bool) -> FileResult<Written>;

    /// The drafts of all windows, in any order.
    fn read_drafts(&self) -> FileResult<Vec<StoredDraft>>;
    /// Stores `new` unless it is there already, and only then removes the draft named `old`. The
    /// work is done even if the returned future is dropped.
    fn replace_draft(&self, old: Option<String>, new: Option<StoredDraft>) -> FileResult<()>;
}
