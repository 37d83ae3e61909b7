//! What the client remembers from run to run.

mod accounts;
mod change;
mod games;
mod key_sets;
mod keys;
mod theme;

use std::collections::BTreeMap;

pub use accounts::{Account, Accounts, OtherPlayer, account_name, merge_accounts, servers_at};
pub use change::SettingsChange;
pub use key_sets::KeySets;
pub use keys::{Bindings, Control, key_name};
use serde::{Deserialize, Serialize};
pub use theme::Theme;

use crate::connection::{
    Address,
    model::{Options, Setup},
};

/// Raise this when an older release would lose or misread something in the file.
pub const VERSION: i64 = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Always [`VERSION`], whichever version was read.
    #[serde(skip_deserializing)]
    pub version: i64,
    pub name: String,
    /// The colour that the player would like in rooms, from 1, or 0 for any.
    pub colour: u32,
    pub server: Address,
    /// The id of the mode that the start screen shows.
    pub mode: String,
    /// A language's code, or empty for the system's language.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub language: String,
    pub theme: Theme,
    /// The volume in percent.
    pub volume: u8,
    pub less_motion: bool,
    pub full_screen: bool,
    /// Whether the player has been warned that turning straight back can end a game.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub knows_reversal: bool,
    pub keys: Bindings,
    pub key_sets: KeySets,
    /// The names of the other players in the last local multiplayer game.
    pub friends: Vec<String>,
    /// The options last chosen for each mode, by its id.
    pub options: BTreeMap<String, Options>,
    pub last_played: Option<Setup>,
    pub servers: Accounts,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            name: String::new(),
            colour: 0,
            server: Address::default(),
            mode: String::new(),
            language: String::new(),
            theme: Theme::default(),
            volume: 60,
            less_motion: false,
            full_screen: false,
            knows_reversal: false,
            keys: Bindings::default(),
            key_sets: KeySets::default(),
            friends: Vec::new(),
            options: BTreeMap::new(),
            last_played: None,
            servers: BTreeMap::new(),
        }
    }
}
