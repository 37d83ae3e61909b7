//! Map files. They are opened with the file dialog or a drop, and saved as a download.

use std::path::{Path, PathBuf};

use futures_util::{
    FutureExt,
    future::{BoxFuture, ready},
};
use send_wrapper::SendWrapper;

use super::{Web, replay_files::download_as, storage};
use crate::platform::{FileResult, MapFiles, StoredDraft, Written, map_files::MAX_MAP_FILE};

impl MapFiles for Web {
    fn folder(&self) -> &Path {
        Path::new("")
    }

    fn list(&self) -> BoxFuture<'static, Vec<PathBuf>> {
        ready(Vec::new()).boxed()
    }

    fn choose(&self) -> BoxFuture<'static, Option<PathBuf>> {
        SendWrapper::new(self.uploads.choose()).boxed()
    }

    fn read(&self, path: PathBuf) -> FileResult<Vec<u8>> {
        SendWrapper::new(self.uploads.clone().read(path, MAX_MAP_FILE)).boxed()
    }

    /// A browser finds a free name by itself.
    fn write(&self, name: PathBuf, text: String, _: bool) -> FileResult<Written> {
        let name = download_as(name.to_string_lossy().into(), text.as_bytes());
        ready(name.map(Written::Downloading).ok_or_else(|| tr!("file-download-refused").into()))
            .boxed()
    }

    fn read_drafts(&self) -> FileResult<Vec<StoredDraft>> {
        ready(Ok(storage::read_drafts())).boxed()
    }

    fn replace_draft(&self, old: Option<String>, new: Option<StoredDraft>) -> FileResult<()> {
        let refusal = || tr!("draft-unkept-here").into();
        ready(storage::replace_draft(old, new).ok_or_else(refusal)).boxed()
    }
}
