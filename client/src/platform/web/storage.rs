//! The settings, the modes and the drafts in local storage, and the tab's place in session storage.

use serde_json::Value;
use web_sys::Storage;

use crate::{
    connection::ServerId,
    place::Place,
    platform::{Stored, StoredDraft},
    profile::settings::{Accounts, Change, Settings},
};

const SETTINGS: &str = "snakepit.settings";
const MODES: &str = "snakepit.modes";
/// A draft's item is named by this and the draft's own name.
const DRAFT_PREFIX: &str = "snakepit.unsaved-map";
const PLACE: &str = "snakepit.place";
const SERVER: &str = "snakepit.server";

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
    let (settings, notice) = match read_settings() {
        Found::Nothing => (Settings::default(), None),
        Found::Whole(settings) => (*settings, None),
        Found::Damaged(servers) => {
            (Settings { servers, ..Settings::default() }, Some(tr!("settings-damaged").into()))
        }
    };
    Stored {
        // A page may fill the screen only after a click.
        settings: Settings { full_screen: false, ..settings },
        notice,
        encoded_modes: read_bytes(MODES),
    }
}

enum Found {
    Nothing,
    Whole(Box<Settings>),
    /// With the accounts, if those can still be read.
    Damaged(Accounts),
}

fn read_settings() -> Found {
    let Some(text) = read(local(), SETTINGS) else { return Found::Nothing };
    let stored: Value = serde_json::from_str(&text).unwrap_or_default();
    let servers = stored.get("servers").cloned().unwrap_or_default();
    match serde_json::from_value(stored) {
        Ok(settings) => Found::Whole(settings),
        Err(_) => Found::Damaged(serde_json::from_value(servers).unwrap_or_default()),
    }
}

/// Applies a change to what is stored now. Gives the accounts that are stored afterwards.
pub fn write_settings(change: &Change) -> Result<Accounts, String> {
    let settings = change.apply_to(match read_settings() {
        Found::Nothing => change.after.clone(),
        Found::Whole(stored) => *stored,
        Found::Damaged(servers) => Settings { servers, ..change.after.clone() },
    });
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

pub fn read_drafts() -> Vec<StoredDraft> {
    let Some(storage) = local() else { return Vec::new() };
    let items = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    let draft = |item: String| {
        Some(StoredDraft {
            name: item.strip_prefix(DRAFT_PREFIX)?.into(),
            bytes: read_bytes(&item),
        })
    };
    items.filter_map(draft).collect()
}

pub fn replace_draft(old: Option<String>, new: Option<StoredDraft>) -> Option<()> {
    if let Some(StoredDraft { name, bytes }) = new {
        write_bytes(&format!("{DRAFT_PREFIX}{name}"), &bytes)?;
    }
    if let Some(name) = old {
        local()?.remove_item(&format!("{DRAFT_PREFIX}{name}")).ok()?;
    }
    Some(())
}

pub fn read_place() -> Place {
    read(session(), PLACE).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
}

pub fn read_server() -> Option<ServerId> {
    read(session(), SERVER).filter(|id| !id.is_empty()).map(ServerId)
}

pub fn write_place(place: &Place, server: Option<&ServerId>) {
    write(session(), PLACE, &serde_json::to_string(place).unwrap_or_default());
    write(session(), SERVER, server.map_or("", |ServerId(id)| id));
}
