//! The settings on disk. No fault in the file stops the game, and none loses the file.

#[cfg(test)]
mod tests;

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use crate::profile::settings::{Accounts, Change, Settings, VERSION};

/// A write waits this many times for another window's write, which may have been suspended.
const LOCK_ATTEMPTS: u32 = 200;
const LOCK_PAUSE: Duration = Duration::from_millis(10);

pub struct SettingsFile {
    path: PathBuf,
    /// False where writing would destroy what could not be read or set aside.
    writable: bool,
}

impl SettingsFile {
    /// Gives the settings, and a notice for the player if they are not what the file holds.
    pub fn open(folder: &Path) -> (Self, Settings, Option<String>) {
        let mut file = Self { path: folder.join("settings.toml"), writable: true };
        let shown = file.path.display().to_string();
        let (settings, notice) = match read(&file.path) {
            Ok(settings) => (settings, None),
            Err(Fault::Io(error)) if error.kind() == io::ErrorKind::NotFound => Default::default(),
            Err(Fault::Io(error)) => {
                file.writable = false;
                (Settings::default(), Some(tr!("file-unreadable", path = shown, cause = error)))
            }
            Err(Fault::Newer(settings)) => {
                file.writable = false;
                let notice = tr!("settings-newer", path = shown);
                (*settings, Some(notice))
            }
            Err(Fault::Damaged(servers)) => {
                let kept = file.set_aside().display().to_string();
                let settings = Settings { servers, ..Settings::default() };
                // The rescued keys must outlast this run even if the player changes nothing.
                let rescue = Change { before: Settings::default(), after: settings.clone() };
                if let Err(fault) = file.save(&rescue) {
                    tracing::warn!("{fault}");
                }
                (settings, Some(tr!("settings-set-aside", path = kept)))
            }
        };
        (file, settings, notice)
    }

    /// Gives where the file is afterwards.
    fn set_aside(&mut self) -> PathBuf {
        let mut names =
            (1..).map(|count| self.path.with_extension(format!("damaged-{count}.toml")));
        let moved = names.find(|name| !name.exists());
        let moved = moved.filter(|name| fs::rename(&self.path, name).is_ok());
        self.writable = moved.is_some();
        moved.unwrap_or_else(|| self.path.clone())
    }

    /// Applies a change to what the file holds now. Gives the accounts that it holds afterwards.
    pub fn save(&mut self, change: &Change) -> Result<Accounts, String> {
        let shown = self.path.display().to_string();
        let unsaved = |why: &io::Error| tr!("settings-unsaved", path = shown, cause = why);
        if !self.writable {
            return Ok(change.after.servers.clone());
        }
        let _other_windows_wait = self.lock();
        let stored = match read(&self.path) {
            Ok(stored) => stored,
            Err(Fault::Io(error)) if error.kind() == io::ErrorKind::NotFound => {
                change.after.clone()
            }
            Err(Fault::Io(error)) => return Err(unsaved(&error)),
            Err(Fault::Newer(_)) => return Err(tr!("settings-unsaved-newer", path = shown)),
            Err(Fault::Damaged(servers)) => {
                self.set_aside();
                if !self.writable {
                    return Err(tr!("settings-unsaved-damaged", path = shown));
                }
                Settings { servers, ..change.after.clone() }
            }
        };
        let settings = change.apply_to(stored);
        let text = toml::to_string(&settings).map_err(io::Error::other);
        text.and_then(|text| replace(&self.path, text.as_bytes()))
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

enum Fault {
    Io(io::Error),
    /// With the accounts, if those can still be read.
    Damaged(Accounts),
    /// With as much as this version understands.
    Newer(Box<Settings>),
}

fn read(path: &Path) -> Result<Settings, Fault> {
    let bytes = fs::read(path).map_err(Fault::Io)?;
    let table: toml::Table = toml::from_slice(&bytes).unwrap_or_default();
    let servers: Accounts = table
        .get("servers")
        .and_then(|servers| servers.clone().try_into().ok())
        .unwrap_or_default();
    match (table.get("version").and_then(toml::Value::as_integer), table.try_into::<Settings>()) {
        (Some(version), settings) if version > VERSION => {
            Err(Fault::Newer(Box::new(Settings { servers, ..settings.unwrap_or_default() })))
        }
        (Some(_), Ok(settings)) => Ok(settings),
        _ => Err(Fault::Damaged(servers)),
    }
}

/// Replaces a file whole or not at all, with one that only its owner can read.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_data()?;
    file.persist(path)?;
    Ok(())
}
