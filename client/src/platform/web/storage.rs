//! Local storage, which all tabs share, and this tab's session storage.

use web_sys::Storage;

use crate::platform::StoredDraft;

const MODES: &str = "snakepit.modes";
/// A draft's key is this prefix followed by the draft's name.
const DRAFT_PREFIX: &str = "snakepit.unsaved-map";
const TAB_STATE: &str = "snakepit.tab";

fn local() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

fn session() -> Option<Storage> {
    web_sys::window()?.session_storage().ok()?
}

pub fn read_local(key: &str) -> Option<String> {
    local()?.get_item(key).ok()?
}

/// Returns `None` if local storage is full or switched off.
pub fn write_local(key: &str, text: &str) -> Option<()> {
    local()?.set_item(key, text).ok()
}

/// Storage holds only text, so each byte becomes a character.
fn write_bytes(key: &str, bytes: &[u8]) -> Option<()> {
    write_local(key, &bytes.iter().copied().map(char::from).collect::<String>())
}

fn read_bytes(key: &str) -> Vec<u8> {
    read_local(key).unwrap_or_default().chars().map(|letter| letter as u8).collect()
}

pub fn read_modes() -> Vec<u8> {
    read_bytes(MODES)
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

pub fn read_tab_state() -> Option<String> {
    session()?.get_item(TAB_STATE).ok()?
}

pub fn write_tab_state(text: &str) -> Option<()> {
    session()?.set_item(TAB_STATE, text).ok()
}
