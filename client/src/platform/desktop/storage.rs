//! The settings and the last list of modes on disk.
//!
//! The window only leaves the newest value here. Any thread may then write it, and writes take
//! turns, so an older value never replaces a newer one.

use std::{fs, path::PathBuf};

use parking_lot::Mutex;

use super::settings_file::{SettingsFile, replace};
use crate::{
    platform::Stored,
    settings::{Accounts, Settings},
};

const MODES_FILE: &str = "modes.cache";

pub struct Storage {
    folder: PathBuf,
    /// Locked for the whole of each write. It is `None` until the settings are loaded.
    file: Mutex<Option<(SettingsFile, Accounts)>>,
    unwritten_settings: Mutex<Option<Settings>>,
    unwritten_modes: Mutex<Option<Vec<u8>>>,
}

impl Storage {
    pub fn new(folder: PathBuf) -> Self {
        let (file, unwritten_settings, unwritten_modes) = Default::default();
        Self { folder, file, unwritten_settings, unwritten_modes }
    }

    pub fn load(&self) -> Stored {
        let (file, settings, notice) = SettingsFile::open(&self.folder);
        *self.file.lock() = Some((file, settings.servers.clone()));
        let encoded_modes = fs::read(self.folder.join(MODES_FILE)).unwrap_or_default();
        Stored { settings, notice, encoded_modes }
    }

    pub fn set_settings(&self, settings: Settings) {
        *self.unwritten_settings.lock() = Some(settings);
    }

    pub fn set_modes(&self, encoded: Vec<u8>) {
        *self.unwritten_modes.lock() = Some(encoded);
    }

    /// Gives the accounts that the file holds afterwards.
    pub fn write_settings(&self) -> Result<Accounts, String> {
        let mut loaded = self.file.lock();
        let Some((file, accounts)) = loaded.as_mut() else { return Ok(Accounts::new()) };
        let unwritten = self.unwritten_settings.lock().take();
        if let Some(mut settings) = unwritten {
            if let Err(fault) = file.save(&mut settings) {
                // The last write of the program tries again.
                self.unwritten_settings.lock().get_or_insert(settings);
                return Err(fault);
            }
            *accounts = settings.servers;
        }
        Ok(accounts.clone())
    }

    pub fn write_modes(&self) {
        let _in_turn = self.file.lock();
        let Some(encoded) = self.unwritten_modes.lock().take() else { return };
        // Without this file, a start with no server only shows fewer games.
        if let Err(error) = replace(&self.folder.join(MODES_FILE), &encoded) {
            tracing::debug!(%error, "The list of modes can't be stored");
        }
    }
}
