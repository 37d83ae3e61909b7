//! The settings on disk. No fault in the file stops the game, and none loses the file.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{Settings, VERSION};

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
                (Settings::default(), Some(format!("{shown} can't be read: {error}.")))
            }
            Err(Fault::Newer(settings)) => {
                file.writable = false;
                let notice = format!("{shown} is from a newer Snakepit, so changes are not kept.");
                (*settings, Some(notice))
            }
            Err(Fault::Damaged) => {
                let kept = file.set_aside().display().to_string();
                let notice = "Your settings were damaged, so the defaults are used.";
                (Settings::default(), Some(format!("{notice} The old file is kept as {kept}.")))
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
    pub fn save(&self, settings: &mut Settings) -> Result<(), String> {
        if !self.writable {
            return Ok(());
        }
        for (server, account) in read(&self.path).map(|disk| disk.servers).unwrap_or_default() {
            settings.servers.entry(server).or_insert_with(|| account.clone()).key =
                account.key.clone();
        }
        let text = toml::to_string(settings).map_err(io::Error::other);
        text.and_then(|text| replace(&self.path, text.as_bytes())).map_err(|error| {
            format!("Your settings can't be saved in {}: {error}.", self.path.display())
        })
    }
}

enum Fault {
    Io(io::Error),
    Damaged,
    /// With as much as this version understands.
    Newer(Box<Settings>),
}

fn read(path: &Path) -> Result<Settings, Fault> {
    let bytes = fs::read(path).map_err(Fault::Io)?;
    let table: toml::Table = toml::from_slice(&bytes).map_err(|_| Fault::Damaged)?;
    let version = table.get("version").and_then(toml::Value::as_integer).ok_or(Fault::Damaged)?;
    let settings = table.try_into::<Settings>();
    if version > VERSION {
        return Err(Fault::Newer(Box::new(settings.unwrap_or_default())));
    }
    settings.map_err(|_| Fault::Damaged)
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
