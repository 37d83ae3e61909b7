//! Reads stage maps from disk.

use std::{
    fmt,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::Context;
use snakepit_rules::{MAX_MAP_BYTES, clean_map, is_mostly_a_map, looks_like_a_map};

/// What file managers and editors leave beside the maps.
const LITTER: [&str; 2] = ["desktop.ini", "thumbs.db"];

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
    named.retain(|(name, _)| !is_litter(name));
    named.sort_by(|one, other| natord::compare(&one.0, &other.0).then(one.1.cmp(&other.1)));
    let (folders, files) = named.into_iter().map(|(_, path)| path).partition(|path| path.is_dir());
    Ok(Listing { files, folders })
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
pub struct Stamp(Vec<(PathBuf, u64, Option<SystemTime>)>);

impl Stamp {
    pub fn of<'a>(folders: impl Iterator<Item = &'a Path>) -> Self {
        let files = folders.flat_map(list).flat_map(|Listing { files, folders }| {
            let below = folders.into_iter().flat_map(|folder| list(&folder));
            files.into_iter().chain(below.flat_map(|listing| listing.files))
        });
        let stamp = |path: PathBuf| {
            let file = path.metadata().ok()?;
            Some((path, file.len(), file.modified().ok()))
        };
        Self(files.filter_map(stamp).collect())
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

fn is_litter(name: &str) -> bool {
    name.starts_with('.') || name.ends_with('~') || LITTER.contains(&name)
}
