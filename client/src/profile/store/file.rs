//! The settings on disk. A bad file never stops the game, and is never overwritten.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use super::WriteResult;
use crate::{
    platform::replace_file,
    profile::settings::{Accounts, Settings, SettingsChange, VERSION},
};

/// How often a write tries to get the lock. The window that holds it may have been suspended.
const LOCK_ATTEMPTS: u32 = 200;
const LOCK_PAUSE: Duration = Duration::from_millis(10);

pub struct SettingsFile {
    path: PathBuf,
    /// False if writing would destroy a file that couldn't be read or backed up.
    writable: bool,
}

impl SettingsFile {
    /// Also returns a notice for the player if the file is unreadable, damaged or too new.
    pub fn open(folder: &Path) -> (Self, Settings, Option<String>) {
        let mut file = Self { path: folder.join("settings.toml"), writable: true };
        let shown = file.path.display().to_string();
        let (settings, notice) = match read(&file.path) {
            Ok(settings) => (settings, None),
            Err(ReadError::Io(error)) if error.kind() == io::ErrorKind::NotFound => {
                Default::default()
            }
            Err(ReadError::Io(error)) => {
                file.writable = false;
                (Settings::default(), Some(tr!("file-unreadable", path = shown, cause = error)))
            }
            Err(ReadError::Newer(settings)) => {
                file.writable = false;
                let notice = tr!("settings-newer", path = shown);
                (*settings, Some(notice))
            }
            Err(ReadError::Damaged(servers)) => {
                let kept = file.set_aside().display().to_string();
                let settings = Settings { servers, ..Settings::default() };
                // The rescued keys must outlast this run even if the player changes nothing.
                let rescue =
                    SettingsChange { before: Settings::default(), after: settings.clone() };
                if let Err(fault) = file.save(&rescue) {
                    tracing::warn!("{fault}");
                }
                (settings, Some(tr!("settings-set-aside", path = kept)))
            }
        };
        (file, settings, notice)
    }

    /// Renames a damaged file to keep it as a backup, and returns the file's path afterwards.
    fn set_aside(&mut self) -> PathBuf {
        let mut names =
            (1..).map(|count| self.path.with_extension(format!("damaged-{count}.toml")));
        let moved = names.find(|name| !name.exists());
        let moved = moved.filter(|name| fs::rename(&self.path, name).is_ok());
        self.writable = moved.is_some();
        moved.unwrap_or_else(|| self.path.clone())
    }

    /// Applies a change to what the file holds now. Returns the accounts that it holds afterwards.
    pub fn save(&mut self, change: &SettingsChange) -> WriteResult {
        let shown = self.path.display().to_string();
        let unsaved = |why: &io::Error| tr!("settings-unsaved", path = shown, cause = why);
        if !self.writable {
            return Ok(change.after.servers.clone());
        }
        let _other_windows_wait = self.lock();
        let stored = match read(&self.path) {
            Ok(stored) => stored,
            Err(ReadError::Io(error)) if error.kind() == io::ErrorKind::NotFound => {
                change.after.clone()
            }
            Err(ReadError::Io(error)) => return Err(unsaved(&error)),
            Err(ReadError::Newer(_)) => return Err(tr!("settings-unsaved-newer", path = shown)),
            Err(ReadError::Damaged(servers)) => {
                self.set_aside();
                if !self.writable {
                    return Err(tr!("settings-unsaved-damaged", path = shown));
                }
                Settings { servers, ..change.after.clone() }
            }
        };
        let settings = change.apply_to(stored);
        let text = toml::to_string(&settings).map_err(io::Error::other);
        text.and_then(|text| replace_file(&self.path, text.as_bytes()))
            .map_err(|error| unsaved(&error))?;
        Ok(settings.servers)
    }

    /// Keeps other windows from writing between this one's read and its write. Where no lock can be
    /// had, as on some network drives, saving without one is better than not saving.
    fn lock(&self) -> Option<File> {
        fs::create_dir_all(self.path.parent()?).ok()?;
        let lock = File::create(self.path.with_extension("lock")).ok()?;
        for _ in 0..LOCK_ATTEMPTS {
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) => thread::sleep(LOCK_PAUSE),
                outcome => return outcome.ok().map(|()| lock),
            }
        }
        None
    }
}

enum ReadError {
    Io(io::Error),
    /// Holds the accounts, if they can still be read.
    Damaged(Accounts),
    /// The file is from a newer release. Holds the settings that this release understands.
    Newer(Box<Settings>),
}

fn read(path: &Path) -> Result<Settings, ReadError> {
    let bytes = fs::read(path).map_err(ReadError::Io)?;
    let table: toml::Table = toml::from_slice(&bytes).unwrap_or_default();
    let servers: Accounts = table
        .get("servers")
        .and_then(|servers| servers.clone().try_into().ok())
        .unwrap_or_default();
    match (table.get("version").and_then(toml::Value::as_integer), table.try_into::<Settings>()) {
        (Some(version), settings) if version > VERSION => {
            Err(ReadError::Newer(Box::new(Settings { servers, ..settings.unwrap_or_default() })))
        }
        (Some(_), Ok(settings)) => Ok(settings),
        _ => Err(ReadError::Damaged(servers)),
    }
}
