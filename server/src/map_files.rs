//! Reads stage maps from disk.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, ensure};
use snakepit_rules::{MAX_MAP_BYTES, clean_map};

/// What file managers and editors leave beside the maps.
const LITTER: [&str; 2] = ["desktop.ini", "thumbs.db"];

/// The clean form of the map in a file. `position` counts from 0 in the order of play.
pub fn read(path: &Path, position: usize) -> anyhow::Result<String> {
    let name = path.display();
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_MAP_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("The map {name} can't be read"))?;
    clean_map(&bytes, position).map_err(|error| anyhow!("{name}, {error}"))
}

/// The clean form of every map in a folder, in natural order.
pub fn read_folder(folder: &Path) -> anyhow::Result<Vec<String>> {
    let name = folder.display();
    let entries: Vec<_> = fs::read_dir(folder)
        .and_then(Iterator::collect)
        .with_context(|| format!("The folder of maps {name} can't be read"))?;
    let mut files: Vec<(String, PathBuf)> = entries
        .iter()
        .map(|entry: &fs::DirEntry| {
            (entry.file_name().to_string_lossy().to_lowercase(), entry.path())
        })
        .filter(|(name, path)| !is_litter(name) && !path.is_dir())
        .collect();
    ensure!(!files.is_empty(), "The folder {name} holds no map.");
    files.sort_by(|one, other| natord::compare(&one.0, &other.0).then(one.1.cmp(&other.1)));
    files.iter().enumerate().map(|(position, (_, path))| read(path, position)).collect()
}

fn is_litter(name: &str) -> bool {
    name.starts_with('.') || name.ends_with('~') || LITTER.contains(&name)
}
