//! The player's own maps, and the one that is being drawn.

use std::path::{Path, PathBuf};

use futures_util::future::BoxFuture;

use super::FileResult;

/// No server reads a larger map file.
pub(super) const MAX_MAP_FILE: usize = 1 << 20;

pub enum Written {
    As(PathBuf),
    /// Nothing was written, since a file of that name is there.
    NameTaken,
}

pub trait MapFiles: Send + Sync {
    /// Empty in a browser.
    fn folder(&self) -> &Path;
    /// The files in that folder and in its subfolders, by name.
    fn list(&self) -> BoxFuture<'static, Vec<PathBuf>>;
    /// Opens the system's file dialog. Gives `None` if it is cancelled, or there is none.
    fn choose(&self) -> BoxFuture<'static, Option<PathBuf>>;
    fn read(&self, path: PathBuf) -> FileResult<Vec<u8>>;
    /// `name` is a path within the folder.
    fn write(&self, name: PathBuf, text: String, replace: bool) -> FileResult<Written>;

    /// Empty if there is none.
    fn read_draft(&self) -> FileResult<Vec<u8>>;
    /// The write is done even if the answer is dropped.
    fn store_draft(&self, draft: Vec<u8>) -> FileResult<()>;
}
