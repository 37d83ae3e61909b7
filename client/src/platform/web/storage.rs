//! The settings and the modes in local storage, and the tab's place in session storage.

use serde_json::Value;
use web_sys::Storage;

use crate::{
    place::Place,
    platform::Stored,
    settings::{Accounts, Settings},
};

const SETTINGS: &str = "snakepit.settings";
const MODES: &str = "snakepit.modes";
const DRAFT: &str = "snakepit.unsaved-map";
const PLACE: &str = "snakepit.place";

fn local() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

fn session() -> Option<Storage> {
    web_sys::window()?.session_storage().ok()?
}

fn read(storage: Option<Storage>, key: &str) -> Option<String> {
    storage?.get_item(key).ok()?
}

fn write(storage: Option<Storage>, key: &str, text: &str) -> Option<()> {
    storage?.set_item(key, text).ok()
}

pub fn load() -> Stored {
    let (settings, is_damaged) = read_settings();
    let notice = is_damaged.then(|| tr!("settings-damaged").into());
    Stored {
        // A page may fill the screen only after a click.
        settings: Settings { full_screen: false, ..settings },
        notice,
        encoded_modes: read_bytes(MODES),
    }
}

/// Also tells whether they are damaged. The player's key is kept if it can still be read.
fn read_settings() -> (Settings, bool) {
    let Some(text) = read(local(), SETTINGS) else { return (Settings::default(), false) };
    let stored: Value = serde_json::from_str(&text).unwrap_or_default();
    let servers = stored.get("servers").cloned().unwrap_or_default();
    match serde_json::from_value(stored) {
        Ok(settings) => (settings, false),
        Err(_) => {
            let servers = serde_json::from_value(servers).unwrap_or_default();
            (Settings { servers, ..Settings::default() }, true)
        }
    }
}

/// Takes in the key that another tab has made, and gives the accounts as they are stored.
pub fn write_settings(mut settings: Settings) -> Result<Accounts, String> {
    settings.adopt_keys(read_settings().0.servers);
    let text = serde_json::to_string(&settings).ok();
    text.and_then(|text| write(local(), SETTINGS, &text))
        .map(|()| settings.servers)
        .ok_or_else(|| tr!("settings-unkept-here").into())
}

/// Storage holds only text, so each byte becomes a character.
fn write_bytes(key: &str, bytes: &[u8]) -> Option<()> {
    write(local(), key, &bytes.iter().copied().map(char::from).collect::<String>())
}

fn read_bytes(key: &str) -> Vec<u8> {
    read(local(), key).unwrap_or_default().chars().map(|letter| letter as u8).collect()
}

pub fn write_modes(encoded: &[u8]) {
    write_bytes(MODES, encoded);
}

pub fn read_draft() -> Vec<u8> {
    read_bytes(DRAFT)
}

pub fn write_draft(draft: &[u8]) -> Option<()> {
    write_bytes(DRAFT, draft)
}

pub fn read_place() -> Place {
    read(session(), PLACE).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
}

pub fn write_place(place: &Place) {
    write(session(), PLACE, &serde_json::to_string(place).unwrap_or_default());
}
