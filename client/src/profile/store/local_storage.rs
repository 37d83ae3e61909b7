//! The settings in a browser, as JSON in local storage.

use std::path::Path;

use serde_json::Value;

use super::WriteResult;
use crate::{
    platform::{read_local, write_local},
    profile::settings::{Accounts, Settings, SettingsChange},
};

const KEY: &str = "snakepit.settings";

/// The browser's counterpart of `SettingsFile`.
pub struct LocalStorage;

impl LocalStorage {
    /// Also returns a notice for the player if the stored settings are damaged.
    pub fn open(_folder: &Path) -> (Self, Settings, Option<String>) {
        let (settings, notice) = match read() {
            StoredSettings::Missing => (Settings::default(), None),
            StoredSettings::Valid(settings) => (*settings, None),
            StoredSettings::Damaged(servers) => {
                (Settings { servers, ..Settings::default() }, Some(tr!("settings-damaged").into()))
            }
        };
        // A page may enter full screen only after a click.
        (Self, Settings { full_screen: false, ..settings }, notice)
    }

    /// Applies a change to what is stored now.
    pub fn save(&mut self, change: &SettingsChange) -> WriteResult {
        let settings = change.apply_to(match read() {
            StoredSettings::Missing => change.after.clone(),
            StoredSettings::Valid(stored) => *stored,
            StoredSettings::Damaged(servers) => Settings { servers, ..change.after.clone() },
        });
        let text = serde_json::to_string(&settings).ok();
        text.and_then(|text| write_local(KEY, &text))
            .map(|()| settings.servers)
            .ok_or_else(|| tr!("settings-unkept-here").into())
    }
}

/// The language setting, which the page needs before it has a platform.
pub fn stored_language() -> String {
    match read() {
        StoredSettings::Valid(settings) => settings.language,
        StoredSettings::Missing | StoredSettings::Damaged(_) => String::new(),
    }
}

enum StoredSettings {
    Missing,
    Valid(Box<Settings>),
    /// Holds the accounts, if they can still be read.
    Damaged(Accounts),
}

fn read() -> StoredSettings {
    let Some(text) = read_local(KEY) else { return StoredSettings::Missing };
    let stored: Value = serde_json::from_str(&text).unwrap_or_default();
    let servers = stored.get("servers").cloned().unwrap_or_default();
    match serde_json::from_value(stored) {
        Ok(settings) => StoredSettings::Valid(settings),
        Err(_) => StoredSettings::Damaged(serde_json::from_value(servers).unwrap_or_default()),
    }
}
