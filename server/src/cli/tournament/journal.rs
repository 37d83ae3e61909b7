//! Stores a tournament's finished games, so that an interrupted run can be resumed. The journal is
//! a file in the user's data folder, with one JSON line for each game.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Seek, SeekFrom, Write},
    path::PathBuf,
};

use super::{open_locked, plan::GameOutcome, say};
use crate::server::data_folder;

/// The version of the line format, which is part of the file name. Raise it when the format
/// changes.
const VERSION: u32 = 2;

/// The journal's open file and its path. This is `None` if the file can't be written, in which case
/// the tournament still runs, but can't be resumed.
pub struct GameJournal(Option<(File, PathBuf)>);

impl GameJournal {
    pub fn open(key: &str) -> Self {
        let opened = open(key);
        if let Err(error) = &opened {
            say(warning(error));
        }
        Self(opened.ok())
    }

    /// Passes each stored game to `take`, and returns how many there are. A line that a crash left
    /// incomplete is removed from the file.
    pub fn read(&mut self, mut take: impl FnMut(GameOutcome) -> io::Result<()>) -> io::Result<u64> {
        let Some((file, _)) = &mut self.0 else { return Ok(0) };
        file.rewind()?;
        let mut lines = BufReader::new(&*file);
        let mut line = Vec::new();
        let mut games = 0;
        let mut valid_bytes = 0;
        while lines.read_until(b'\n', &mut line).is_ok()
            && line.ends_with(b"\n")
            && let Ok(outcome) = serde_json::from_slice(&line)
        {
            take(outcome)?;
            games += 1;
            valid_bytes += line.len() as u64;
            line.clear();
        }
        file.set_len(valid_bytes)?;
        file.seek(SeekFrom::End(0))?;
        Ok(games)
    }

    /// Appends a game. After a write error, the journal stops recording games.
    pub fn add(&mut self, outcome: &GameOutcome) -> io::Result<()> {
        let Some((file, _)) = &mut self.0 else { return Ok(()) };
        let line = serde_json::to_string(outcome)? + "\n";
        file.write_all(line.as_bytes()).inspect_err(|_| self.0 = None)
    }

    /// Deletes every stored game.
    pub fn clear(&mut self) -> io::Result<()> {
        let Some((file, _)) = &mut self.0 else { return Ok(()) };
        file.set_len(0)?;
        file.rewind()
    }

    /// Returns whether a later run would find games to resume from.
    pub fn has_games(&self) -> bool {
        self.0.as_ref().is_some_and(|(file, _)| !is_empty(file))
    }
}

impl Drop for GameJournal {
    fn drop(&mut self) {
        if let Some((file, path)) = &self.0
            && is_empty(file)
        {
            let _ = fs::remove_file(path);
        }
    }
}

pub fn warning(error: &io::Error) -> String {
    format!("This run can't go on after an interruption: {error}.")
}

fn is_empty(file: &File) -> bool {
    file.metadata().is_ok_and(|file| file.len() == 0)
}

/// Returns the folder of the journals, which may not exist yet.
pub fn folder() -> io::Result<PathBuf> {
    let folder = data_folder().ok_or_else(|| io::Error::other("this user has no data folder"))?;
    Ok(folder.join("tournaments"))
}

fn open(key: &str) -> io::Result<(File, PathBuf)> {
    let folder = folder()?;
    let path = folder.join(format!("{key}-{VERSION}.jsonl"));
    let opened = fs::create_dir_all(&folder).and_then(|()| open_locked(&path));
    let file = opened
        .map_err(|error| io::Error::other(format!("{} can't be written: {error}", path.display())))?
        .ok_or_else(|| io::Error::other("the same command is running already"))?;
    Ok((file, path))
}
