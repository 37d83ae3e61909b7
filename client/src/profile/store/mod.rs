//! Loads the settings, and saves them in the background whenever they change.

#[cfg(not(target_arch = "wasm32"))]
mod file;
#[cfg(target_arch = "wasm32")]
mod local_storage;
#[cfg(test)]
mod tests;

use std::{mem, sync::Arc};

use parking_lot::Mutex;
use tokio::sync::oneshot;

#[cfg(not(target_arch = "wasm32"))]
use self::file::SettingsFile as Storage;
#[cfg(target_arch = "wasm32")]
use self::local_storage::LocalStorage as Storage;
#[cfg(target_arch = "wasm32")]
pub use self::local_storage::stored_language;
use super::settings::{Accounts, Settings, SettingsChange, merge_accounts};
use crate::platform::{Pending, Platform};

/// The accounts that are stored after a write, or an error message for the player.
type WriteResult = Result<Accounts, String>;

/// Keeps the stored settings in step with this window's. Other windows may write them too.
pub struct SettingsStore {
    platform: Arc<dyn Platform>,
    writer: Arc<SettingsWriter>,
    /// The settings as they were last handed to the writer.
    queued: Settings,
    last_write: Option<Pending<Option<WriteResult>>>,
    /// Whether the last write failed. A run of failures is reported only once.
    is_failing: bool,
}

impl SettingsStore {
    /// Reads the settings, and blocks while it does. Also returns a notice for the player if the
    /// stored settings are unreadable, damaged or from a newer release.
    pub fn open(platform: &Arc<dyn Platform>) -> (Self, Settings, Option<String>) {
        let (file, settings, notice) = Storage::open(platform.settings_folder());
        let writer = Arc::new(SettingsWriter {
            file: Mutex::new((file, settings.servers.clone())),
            unwritten: Mutex::default(),
        });
        let last_writer = writer.clone();
        platform.on_close(Box::new(move || {
            if let Err(fault) = last_writer.write() {
                tracing::warn!("{fault}");
            }
        }));
        let store = Self {
            platform: platform.clone(),
            writer,
            queued: settings.clone(),
            last_write: None,
            is_failing: false,
        };
        (store, settings, notice)
    }

    /// Adds the accounts that other windows have stored to `settings`, and starts a write if
    /// `settings` have changed. Returns an error message when writing begins to fail.
    pub fn sync(&mut self, settings: &mut Settings) -> Option<String> {
        let fault = self.finish_write(settings);
        if *settings != self.queued {
            let before = mem::replace(&mut self.queued, settings.clone());
            self.start_write(SettingsChange { before, after: settings.clone() });
        }
        fault
    }

    fn start_write(&mut self, change: SettingsChange) {
        self.writer.queue(change);
        let writer = self.writer.clone();
        let (done, result) = oneshot::channel();
        self.platform.spawn_blocking(Box::new(move || _ = done.send(writer.write())));
        self.last_write = Some(Pending::of(&self.platform, async { result.await.ok() }));
    }

    fn finish_write(&mut self, settings: &mut Settings) -> Option<String> {
        let result = self.last_write.as_ref()?.take().flatten()?;
        let was_failing = mem::replace(&mut self.is_failing, result.is_err());
        match result {
            Ok(mut accounts) => {
                // This window may have changed some accounts since the write began.
                let before = mem::replace(&mut self.queued.servers, accounts.clone());
                merge_accounts(&mut accounts, &before, &settings.servers);
                settings.servers = accounts;
                None
            }
            Err(_) if was_failing => None,
            Err(fault) => {
                tracing::warn!("{fault}");
                Some(fault)
            }
        }
    }
}

/// Collects changes from the window, and writes them from any thread. Only one write runs at a
/// time, so an older value never replaces a newer one.
struct SettingsWriter {
    /// The file, and the accounts that it last held. Locked for the whole of each write.
    file: Mutex<(Storage, Accounts)>,
    unwritten: Mutex<Option<SettingsChange>>,
}

impl SettingsWriter {
    fn queue(&self, change: SettingsChange) {
        let mut unwritten = self.unwritten.lock();
        *unwritten = Some(change.following(unwritten.take()));
    }

    fn write(&self) -> WriteResult {
        let (file, accounts) = &mut *self.file.lock();
        let Some(change) = self.unwritten.lock().take() else { return Ok(accounts.clone()) };
        *accounts = file.save(&change).inspect_err(|_| self.requeue(change))?;
        Ok(accounts.clone())
    }

    /// Keeps a failed change for the next write, ahead of any change that was queued meanwhile.
    fn requeue(&self, failed: SettingsChange) {
        let mut unwritten = self.unwritten.lock();
        *unwritten = Some(match unwritten.take() {
            Some(newer) => newer.following(Some(failed)),
            None => failed,
        });
    }
}
