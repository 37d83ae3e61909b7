//! The output folders of `--replays` and `--logs`. A folder may hold the games of only one run.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};

use super::{
    open_locked,
    plan::{GameFiles, Plan},
};

/// The name of the file that marks a folder as used by an unfinished tournament. The file holds the
/// tournament's key, and is locked while the tournament runs.
const MARKER: &str = ".snakepit-tournament";
const PREFIX: &str = "game-";
const REPLAY_EXTENSION: &str = "snakepit";
const LOG_EXTENSION: &str = "jsonl";

/// Locks the plan's folders. Fails if another tournament is using a folder, or if a folder holds
/// games that are not from the run being resumed.
pub fn lock(plan: &Plan, is_resumed: bool) -> anyhow::Result<Vec<FolderLock>> {
    let mut paths: Vec<_> = plan.args.replays.iter().chain(&plan.args.logs).collect();
    paths.dedup();
    paths.into_iter().map(|path| FolderLock::take(path, &plan.key(), is_resumed)).collect()
}

/// Writes a game's replay and log into the plan's folders.
pub fn save(plan: &Plan, game: u64, files: &GameFiles) -> anyhow::Result<()> {
    let [replay, log] = paths(plan, game);
    replay.map(|path| write_atomically(&path, &files.replay)).transpose()?;
    log.zip(files.log.as_ref()).map(|(path, log)| write_atomically(&path, log)).transpose()?;
    Ok(())
}

/// Removes the files of a game that does not count, because an SPRT had decided before it.
pub fn discard(plan: &Plan, game: u64) {
    paths(plan, game).into_iter().flatten().for_each(|path| drop(fs::remove_file(path)));
}

/// Returns the paths of a game's replay and of its log, if the plan saves them.
fn paths(plan: &Plan, game: u64) -> [Option<PathBuf>; 2] {
    let digits = plan.games.to_string().len();
    [(&plan.args.replays, REPLAY_EXTENSION), (&plan.args.logs, LOG_EXTENSION)].map(
        |(folder, extension)| {
            Some(folder.as_ref()?.join(format!("{PREFIX}{game:0digits$}.{extension}")))
        },
    )
}

/// A lock that stops other tournaments from writing games into a folder.
pub struct FolderLock {
    folder: PathBuf,
    _locked_marker: File,
}

impl FolderLock {
    fn take(folder: &Path, key: &str, is_resumed: bool) -> anyhow::Result<Self> {
        let shown = folder.display();
        let unwritable = || format!("The folder {shown} can't be written");
        let path = folder.join(MARKER);
        let mut marker = open_locked(&path).with_context(unwritable)?.with_context(|| {
            format!("Another tournament is saving its games in {shown}. Name another folder.")
        })?;
        let mut owner = Vec::new();
        marker.read_to_end(&mut owner).with_context(unwritable)?;
        let is_ours = is_resumed && owner == key.as_bytes();
        if !is_ours && holds_games(folder).with_context(unwritable)? {
            if owner.is_empty() {
                let _ = fs::remove_file(path);
            }
            bail!(
                "The folder {shown} holds the games of an earlier run. Name another folder, or move \
                 those games away."
            );
        }
        let written = marker.set_len(0).and_then(|()| marker.rewind());
        written.and_then(|()| marker.write_all(key.as_bytes())).with_context(unwritable)?;
        Ok(Self { folder: folder.into(), _locked_marker: marker })
    }

    /// Removes the marker file of a completed tournament, so that no later run can add games to the
    /// folder.
    pub fn finish(self) {
        let _ = fs::remove_file(self.folder.join(MARKER));
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        if holds_games(&self.folder).is_ok_and(|holds| !holds) {
            let _ = fs::remove_file(self.folder.join(MARKER));
        }
    }
}

/// Returns whether the folder holds any replay or log. Both kinds count, because a user would
/// assume that an old replay and a new log with the same number show the same game.
fn holds_games(folder: &Path) -> io::Result<bool> {
    let is_game = |name: &str| {
        let parts = name.strip_prefix(PREFIX).and_then(|rest| rest.split_once('.'));
        parts.is_some_and(|(number, extension)| {
            number.parse::<u64>().is_ok() && [REPLAY_EXTENSION, LOG_EXTENSION].contains(&extension)
        })
    };
    Ok(fs::read_dir(folder)?.flatten().any(|entry| entry.file_name().to_str().is_some_and(is_game)))
}

/// Writes a file atomically, so that an interruption never leaves a partial file under its name.
fn write_atomically(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let partial = path.with_added_extension("part");
    let saved = fs::write(&partial, bytes).and_then(|()| fs::rename(&partial, path));
    saved.with_context(|| format!("{} can't be written", path.display()))
}
