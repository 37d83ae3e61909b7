//! Replay files on disk.

use std::{
    cmp::Reverse,
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use futures_util::{FutureExt, future::BoxFuture};
use snakepit_proto::MAX_REPLAY_FILE;

const EXTENSION: &str = "snakepit";

/// The replay files in a folder, newest first.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut found: Vec<_> = entries.map(|entry| entry.path()).collect();
    found.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
    found.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    found
}

pub fn choose(folder: &Path) -> BoxFuture<'static, Option<PathBuf>> {
    let dialog = rfd::AsyncFileDialog::new()
        .set_title(tr!("replay-open"))
        .set_directory(folder)
        .add_filter(tr!("replay-file-kind"), &[EXTENSION]);
    dialog.pick_file().map(|file| Some(file?.path().to_owned())).boxed()
}

pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let limited = fs::File::open(path).map(|file| file.take(MAX_REPLAY_FILE as u64 + 1));
    let (shown, mebibytes) = (path.display(), MAX_REPLAY_FILE >> 20);
    match limited.and_then(|mut file| file.read_to_end(&mut bytes)) {
        Ok(size) if size <= MAX_REPLAY_FILE => Ok(bytes),
        Ok(_) => Err(tr!("file-replay-too-large", path = shown, mebibytes)),
        Err(error) => Err(tr!("file-unreadable", path = shown, cause = error)),
    }
}

/// Writes a replay under a name that is not taken, and returns its path.
pub fn write(folder: &Path, title: &str, replay: &[u8]) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let title: String = title.chars().filter(char::is_ascii_alphanumeric).take(40).collect();
    let stem = format!("{title}-{}", crate::text::format::file_date(jiff::Timestamp::now()));
    let mut copy = 1;
    loop {
        let suffix = if copy == 1 { String::new() } else { format!("-{copy}") };
        let path = folder.join(format!("{stem}{suffix}.{EXTENSION}"));
        match fs::File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => copy += 1,
            created => {
                created?.write_all(replay).inspect_err(|_| drop(fs::remove_file(&path)))?;
                return Ok(path);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_stays_in_its_folder_and_replaces_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] =
            [b"1", b"2"].map(|replay| write(folder.path(), "../up", replay).unwrap());
        assert_eq!(first.parent(), Some(folder.path()));
        assert_eq!([fs::read(first).unwrap(), fs::read(second).unwrap()], [b"1", b"2"]);
    }
}
