//! The settings on disk. No fault in the file stops the game, and none loses the file.

#[cfg(test)]
mod tests;

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::settings::{Accounts, Settings, VERSION};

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

                (
                    Settings { servers, ..Settings::default() },
                    Some(tr!("settings-set-aside", path = kept)),
                )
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

    /// Writes the settings, after taking in the secret keys that another window has made.
    pub fn save(&mut self, settings: &mut Settings) -> Result<(), String> {
        let shown = self.path.display().to_string();
        let unsaved = |why: &io::Error| tr!("settings-unsaved", path = shown, cause = why);
        if !self.writable {
            return Ok(());
        }
        let on_disk = match read(&self.path) {
            Ok(disk) => disk.servers,
            Err(Fault::Io(error)) if error.kind() == io::ErrorKind::NotFound => Accounts::new(),
            Err(Fault::Io(error)) => return Err(unsaved(&error)),
            Err(Fault::Newer(_)) => return Err(tr!("settings-unsaved-newer", path = shown)),
            Err(Fault::Damaged(servers)) => {
                self.set_aside();
                if !self.writable {
                    return Err(tr!("settings-unsaved-damaged", path = shown));
                }
                servers
            }
        };
        settings.adopt_keys(on_disk);
        let text = toml::to_string(settings).map_err(io::Error::other);
        text.and_then(|text| replace(&self.path, text.as_bytes())).map_err(|error| unsaved(&error))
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
