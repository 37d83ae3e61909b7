//! The games of an unfinished tournament, as a JSON line each in the user's data folder.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Seek, SeekFrom, Write},
    path::PathBuf,
};

use super::{plan::Outcome, say};

/// Part of each file's name. Raise it when a line changes its form.
const VERSION: u32 = 1;

/// It is empty if nothing can be kept, which is no reason not to play.
pub struct Journal(Option<(File, PathBuf)>);

impl Journal {
    pub fn open(key: &str) -> Self {
        let opened = open(key);
        if let Err(error) = &opened {
            say(warning(error));
        }
        Self(opened.ok())
    }

    /// Gives how many games there are. It cuts off a line that a crash left unfinished.
    pub fn read(&mut self, mut take: impl FnMut(Outcome) -> io::Result<()>) -> io::Result<u64> {
        let Some((file, _)) = &mut self.0 else { return Ok(0) };
        file.rewind()?;
        let (mut lines, mut line, mut games, mut sound) =
            (BufReader::new(&*file), Vec::new(), 0, 0);
        while lines.read_until(b'\n', &mut line).is_ok()
            && line.ends_with(b"\n")
            && let Ok(outcome) = serde_json::from_slice(&line)
        {
            take(outcome)?;
            (games, sound) = (games + 1, sound + line.len() as u64);
            line.clear();
        }
        file.set_len(sound)?;
        file.seek(SeekFrom::End(0))?;
        Ok(games)
    }

    /// After an error it keeps no more.
    pub fn add(&mut self, outcome: &Outcome) -> io::Result<()> {
        let Some((file, _)) = &mut self.0 else { return Ok(()) };
        let line = serde_json::to_string(outcome)? + "\n";
        file.write_all(line.as_bytes()).inspect_err(|_| self.0 = None)
    }

    /// Forgets every game.
    pub fn clear(&mut self) -> io::Result<()> {
        let Some((file, _)) = &mut self.0 else { return Ok(()) };
        file.set_len(0)?;
        file.rewind()
    }

    /// Whether a later run would find games to resume from.
    pub fn has_games(&self) -> bool {
        self.0.as_ref().is_some_and(|(file, _)| !is_empty(file))
    }
}

impl Drop for Journal {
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

fn open(key: &str) -> io::Result<(File, PathBuf)> {
    let folders = directories::ProjectDirs::from("", "", "snakepit");
    let folders = folders.ok_or_else(|| io::Error::other("this user has no data folder"))?;
    let folder = folders.data_dir().join("tournaments");
    let path = folder.join(format!("{key}-{VERSION}.jsonl"));
    let file = fs::create_dir_all(&folder)
        .and_then(|()| {
            File::options().read(true).write(true).create(true).truncate(false).open(&path)
        })
        .map_err(|error| {
            io::Error::other(format!("{} can't be written: {error}", path.display()))
        })?;
    if matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
        return Err(io::Error::other("the same command is running already"));
    }
    Ok((file, path))
}
