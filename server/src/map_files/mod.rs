//! Reads stage maps from disk.

mod leftovers;

use std::{
    fmt,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::Context;
use snakepit_rules::{MAX_MAP_BYTES, clean_map, is_mostly_a_map, looks_like_a_map};

pub use self::leftovers::is_leftover;

/// What is wrong with one file, with a line for each fault.
#[derive(Debug)]
pub struct Faults(pub Vec<String>);

impl fmt::Display for Faults {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.join("\n"))
    }
}

impl std::error::Error for Faults {}

/// What a file in a folder of maps turns out to be.
pub enum Content {
    /// In its clean form.
    Map(String),
    Faulty(Faults),
    Notes,
}

/// A folder's files and subfolders, each in natural order.
pub struct Listing {
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// The files and subfolders that editors and other tools have left behind. They are never read.
    pub leftovers: Vec<PathBuf>,
}

/// The clean form of the map in a file that was named as one.
pub fn read(path: &Path) -> Result<String, Faults> {
    check(path, &bytes_of(path)?, 0)
}

pub fn list(folder: &Path) -> anyhow::Result<Listing> {
    let entries: Vec<fs::DirEntry> = fs::read_dir(folder)
        .and_then(Iterator::collect)
        .with_context(|| format!("The folder of maps {} can't be read", folder.display()))?;
    let mut named = Vec::from_iter(entries.iter().map(|entry| (name(&entry.path()), entry.path())));
    named.sort_by(|one, other| natord::compare(&one.0, &other.0).then(one.1.cmp(&other.1)));
    let paths = named.into_iter().map(|(_, path)| path);
    let (leftovers, others): (Vec<_>, Vec<_>) = paths.partition(|path| is_leftover(path));
    let (folders, files) = others.into_iter().partition(|path| path.is_dir());
    Ok(Listing { files, folders, leftovers })
}

impl Listing {
    /// Notes take no place in the order of play.
    pub fn contents(&self) -> impl Iterator<Item = (&Path, Content)> {
        let mut position = 0;
        self.files.iter().map(move |path| {
            let content = content(path, position);
            position += usize::from(!matches!(content, Content::Notes));
            (path.as_path(), content)
        })
    }
}

/// Tells one state of a folder and its subfolders from another.
#[derive(Clone, Default, PartialEq)]
pub struct Stamp {
    /// Each with its size and the time of its last change.
    files: Vec<(PathBuf, u64, Option<SystemTime>)>,
    /// Only the names count: a new leftover is logged, but an editor's swap file changes all the time.
    leftovers: Vec<PathBuf>,
}

impl Stamp {
    pub fn of<'a>(folders: impl Iterator<Item = &'a Path>) -> Self {
        let mut stamp = Self::default();
        for listing in folders.flat_map(list) {
            stamp.add(&listing);
            for below in listing.folders.iter().flat_map(|folder| list(folder)) {
                stamp.add(&below);
            }
        }
        stamp
    }

    fn add(&mut self, listing: &Listing) {
        self.files.extend(listing.files.iter().filter_map(|path| {
            let file = path.metadata().ok()?;
            Some((path.clone(), file.len(), file.modified().ok()))
        }));
        self.leftovers.extend_from_slice(&listing.leftovers);
    }
}

fn content(path: &Path, position: usize) -> Content {
    // A README may quote a whole map, and reading a pipe would wait for ever.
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
