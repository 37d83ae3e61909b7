//! The player's maps on disk.

use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use futures_util::{FutureExt, future::BoxFuture};

use super::{Desktop, replace_file};
use crate::platform::{FileResult, MapFiles, StoredDraft, Written, map_files::MAX_MAP_FILE};

impl MapFiles for Desktop {
    fn folder(&self) -> &Path {
        &self.map_folder
    }

    fn list(&self) -> BoxFuture<'static, Vec<PathBuf>> {
        let folder = self.map_folder.clone();
        let listed = self.on_disk(move || {
            let (folders, mut files): (Vec<_>, _) =
                entries(&folder).into_iter().partition(|path| path.is_dir());
            files.extend(folders.iter().flat_map(|folder| entries(folder)));
            files.retain(|path| path.is_file());
            Ok(files)
        });
        listed.map(Result::unwrap_or_default).boxed()
    }

    fn choose(&self) -> BoxFuture<'static, Option<PathBuf>> {
        let dialog = rfd::AsyncFileDialog::new()
            .set_title(tr!("editor-open-map"))
            .set_directory(&self.map_folder);
        dialog.pick_file().map(|file| Some(file?.path().to_owned())).boxed()
    }

    fn read(&self, path: PathBuf) -> FileResult<Vec<u8>> {
        self.on_disk(move || {
            let (mut bytes, shown) = (Vec::new(), path.display());
            let limited = fs::File::open(&path).map(|file| file.take(MAX_MAP_FILE as u64 + 1));
            match limited.and_then(|mut file| file.read_to_end(&mut bytes)) {
                Ok(size) if size <= MAX_MAP_FILE => Ok(bytes),
                Ok(_) => Err(tr!("file-map-too-large", path = shown)),
                Err(error) => Err(tr!("file-unreadable", path = shown, cause = error)),
            }
        })
    }

    fn write(&self, name: PathBuf, text: String, may_replace: bool) -> FileResult<Written> {
        let path = self.map_folder.join(name);
        self.on_disk(move || {
            if !may_replace && path.exists() {
                return Ok(Written::NameTaken);
            }
            replace_file(&path, text.as_bytes())
                .map_err(|error| tr!("file-unwritable", path = path.display(), cause = error))?;
            Ok(Written::As(path))
        })
    }

    fn read_drafts(&self) -> FileResult<Vec<StoredDraft>> {
        let drafts = self.drafts.clone();
        self.on_disk(move || drafts.read())
    }

    fn replace_draft(&self, old: Option<String>, new: Option<StoredDraft>) -> FileResult<()> {
        self.drafts.queue(old, new);
        let drafts = self.drafts.clone();
        self.on_disk(move || drafts.write())
    }
}

/// A folder's entries, sorted by name, without hidden files.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = all.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths = Vec::from_iter(shown.map(|entry| entry.path()));
    paths.sort();
    paths
}
