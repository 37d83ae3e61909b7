//! Reads stage maps from disk.

mod leftovers;

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::Context;
use snakepit_rules::{MAX_MAP_BYTES, clean_map, is_mostly_a_map, looks_like_a_map};

pub use self::leftovers::is_leftover;

/// The error messages for one or more map files, with one line for each fault.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.join("\n"))]
pub struct Faults(pub Vec<String>);

/// What a file in a map folder contains.
pub enum Content {
    /// A valid map, in its clean (normalised) form.
    Map(String),
    /// A file that looks like a map but has faults, or that can't be read.
    Faulty(Faults),
    /// A file that is not meant as a map, such as a README.
    Notes,
}

/// A folder's files and subfolders, in natural sort order: `2.txt` comes before `10.txt`.
pub struct FolderListing {
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// The files and subfolders that editors and other tools have left behind. They are never read.
    pub leftovers: Vec<PathBuf>,
}

/// Reads a file as a map, whatever its name, and returns the map's clean (normalised) form.
pub fn read(path: &Path) -> Result<String, Faults> {
    check(path, &bytes_of(path)?, 0)
}

pub fn list(folder: &Path) -> anyhow::Result<FolderListing> {
    let entries: Vec<fs::DirEntry> = fs::read_dir(folder)
        .and_then(Iterator::collect)
        .with_context(|| format!("The folder of maps {} can't be read", folder.display()))?;
    let mut named = Vec::from_iter(entries.iter().map(|entry| (name(&entry.path()), entry.path())));
    named.sort_by(|one, other| natord::compare(&one.0, &other.0).then(one.1.cmp(&other.1)));
    let paths = named.into_iter().map(|(_, path)| path);
    let (leftovers, others): (Vec<_>, Vec<_>) = paths.partition(|path| is_leftover(path));
    let (folders, files) = others.into_iter().partition(|path| path.is_dir());
    Ok(FolderListing { files, folders, leftovers })
}

impl FolderListing {
    /// Reads each file. A map's default mission depends on its position in the course, and files
    /// that are not maps don't count towards that position.
    pub fn contents(&self) -> impl Iterator<Item = (&Path, Content)> {
        let mut position = 0;
        self.files.iter().map(move |path| {
            let content = content(path, position);
            position += usize::from(!matches!(content, Content::Notes));
            (path.as_path(), content)
        })
    }
}

/// A summary of some folders and their direct subfolders, which is compared to detect changes.
#[derive(Clone, Default, PartialEq)]
pub struct Fingerprint {
    /// The path, size and modification time of each file.
    files: Vec<(PathBuf, u64, Option<SystemTime>)>,
    /// The paths of the leftover files. A new leftover causes a reload, which logs it. Sizes and
    /// times are ignored, because an editor's swap file changes constantly.
    leftovers: Vec<PathBuf>,
}

impl Fingerprint {
    pub fn of<'a>(folders: impl Iterator<Item = &'a Path>) -> Self {
        let mut fingerprint = Self::default();
        for listing in folders.flat_map(list) {
            fingerprint.add(&listing);
            for below in listing.folders.iter().flat_map(|folder| list(folder)) {
                fingerprint.add(&below);
            }
        }
        fingerprint
    }

    fn add(&mut self, listing: &FolderListing) {
        self.files.extend(listing.files.iter().filter_map(|path| {
            let file = path.metadata().ok()?;
            Some((path.clone(), file.len(), file.modified().ok()))
        }));
        self.leftovers.extend_from_slice(&listing.leftovers);
    }
}

fn content(path: &Path, position: usize) -> Content {
    // A README is skipped because it may quote a whole map. A special file is skipped because
    // reading a pipe could block for ever.
    if name(path).starts_with("readme") || path.metadata().is_ok_and(|file| !file.is_file()) {
        return Content::Notes;
    }
    let is_meant_as_map =
        if name(path).ends_with(".md") { is_mostly_a_map } else { looks_like_a_map };
    match bytes_of(path).map(|bytes| (check(path, &bytes, position), bytes)) {
        Ok((Ok(map), _)) => Content::Map(map),
        Ok((Err(_), bytes)) if !is_meant_as_map(&bytes) => Content::Notes,
        Ok((Err(faults), _)) | Err(faults) => Content::Faulty(faults),
    }
}

fn bytes_of(path: &Path) -> Result<Vec<u8>, Faults> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_MAP_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Faults(vec![format!("The map {} can't be read: {error}", path.display())]))?;
    Ok(bytes)
}

fn check(path: &Path, bytes: &[u8], position: usize) -> Result<String, Faults> {
    clean_map(bytes, position).map_err(|first| {
        let all = [&first].into_iter().chain(&first.others);
        Faults(all.map(|fault| format!("{}, {fault}", path.display())).collect())
    })
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}
