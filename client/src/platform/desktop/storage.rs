//! The settings and the last list of modes on disk.
//!
//! The window only leaves the newest value here. Any thread may then write it, and writes take
//! turns, so an older value never replaces a newer one.

use std::{fs, path::PathBuf};

use parking_lot::Mutex;

use super::settings_file::{SettingsFile, replace};
use crate::{
    platform::Stored,
    profile::settings::{Accounts, Change},
};

const MODES_FILE: &str = "modes.cache";

pub struct Storage {
    folder: PathBuf,
    /// Locked for the whole of each write. It is `None` until the settings are loaded.
    file: Mutex<Option<(SettingsFile, Accounts)>>,
    unwritten_settings: Mutex<Option<Change>>,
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

    pub fn change_settings(&self, change: Change) {
        let mut unwritten = self.unwritten_settings.lock();
        *unwritten = Some(change.following(unwritten.take()));
    }

    pub fn set_modes(&self, encoded: Vec<u8>) {
        *self.unwritten_modes.lock() = Some(encoded);
    }

    /// Gives the accounts that the file holds afterwards.
    pub fn write_settings(&self) -> Result<Accounts, String> {
        let mut loaded = self.file.lock();
        let Some((file, accounts)) = loaded.as_mut() else { return Ok(Accounts::new()) };
        let unwritten = self.unwritten_settings.lock().take();
        if let Some(change) = unwritten {
            match file.save(&change) {
                Ok(stored) => *accounts = stored,
                Err(fault) => {
                    // The next write tries again, together with whatever has changed since.
                    let mut unwritten = self.unwritten_settings.lock();
                    *unwritten = Some(match unwritten.take() {
                        Some(newer) => newer.following(Some(change)),
                        None => change,
                    });
                    return Err(fault);
                }
            }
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
