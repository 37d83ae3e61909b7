//! Which keys do what in a game.

use std::collections::BTreeMap;

use eframe::egui::Key;
use serde::{Deserialize, Serialize};

use crate::connection::model::Direction;

/// Something that a key does in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Up,
    Left,
    Down,
    Right,
    Action,
    Pause,
    Save,
    #[serde(rename = "new_map")]
    Restart,
}

impl Control {
    pub const STEERING: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];
    /// The controls for which each local player has a separate key.
    pub const PLAYING: [Self; 5] = [Self::Up, Self::Left, Self::Down, Self::Right, Self::Action];
    pub const OTHERS: [Self; 4] = [Self::Action, Self::Pause, Self::Save, Self::Restart];

    pub fn label(self) -> &'static str {
        match self {
            Self::Up => tr!("control-up"),
            Self::Left => tr!("control-left"),
            Self::Down => tr!("control-down"),
            Self::Right => tr!("control-right"),
            Self::Action => tr!("control-action"),
            Self::Pause => tr!("pause"),
            Self::Save => tr!("save"),
            Self::Restart => tr!("control-restart"),
        }
    }

    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Up => Some(Direction::Up),
            Self::Left => Some(Direction::Left),
            Self::Down => Some(Direction::Down),
            Self::Right => Some(Direction::Right),
            Self::Action | Self::Pause | Self::Save | Self::Restart => None,
        }
    }

    pub fn usual_key(self) -> Key {
        match self {
            Self::Up => Key::ArrowUp,
            Self::Left => Key::ArrowLeft,
            Self::Down => Key::ArrowDown,
            Self::Right => Key::ArrowRight,
            Self::Action => Key::Space,
            Self::Pause => Key::P,
            Self::Save => Key::Q,
            Self::Restart => Key::N,
        }
    }

    fn default_keys(self) -> Slots {
        let second = match self {
            Self::Up => Some(Key::W),
            Self::Left => Some(Key::A),
            Self::Down => Some(Key::S),
            Self::Right => Some(Key::D),
            Self::Action | Self::Pause | Self::Save | Self::Restart => None,
        };
        [Some(self.usual_key()), second]
    }
}

type Slots = [Option<Key>; 2];
type KeyNames = BTreeMap<Control, Vec<String>>;

/// Up to two keys for each control. A key is a place on the keyboard, named as on a US layout.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "KeyNames", into = "KeyNames")]
pub struct Bindings(BTreeMap<Control, Slots>);

impl Bindings {
    /// These keys operate the menus and the window, so they can't be bound.
    pub const RESERVED: [Key; 4] = [Key::Escape, Key::Enter, Key::Tab, Key::F11];

    pub fn control(&self, key: Key) -> Option<Control> {
        self.0.iter().find(|(_, keys)| keys.contains(&Some(key))).map(|(&control, _)| control)
    }

    pub fn keys(&self, control: Control) -> Slots {
        self.0.get(&control).copied().unwrap_or_default()
    }

    pub fn first_key(&self, control: Control) -> Option<Key> {
        self.keys(control).into_iter().flatten().next()
    }

    /// Binds `key`. If it was bound elsewhere, the two bindings swap keys.
    pub fn bind(&mut self, control: Control, slot: usize, key: Key) {
        let old = self.keys(control)[slot];
        for taken in self.0.values_mut().flatten().filter(|bound| **bound == Some(key)) {
            *taken = old;
        }
        self.0.entry(control).or_default()[slot] = Some(key);
    }

    /// Rebinds the controls that differ between `before` and `after`.
    pub(super) fn merge(&mut self, before: &Self, after: &Self) {
        for (&control, slots) in &after.0 {
            if before.keys(control) == *slots {
                continue;
            }
            for (slot, key) in slots.iter().enumerate() {
                match key {
                    Some(key) => self.bind(control, slot, *key),
                    None => self.0.entry(control).or_default()[slot] = None,
                }
            }
        }
    }
}

impl Default for Bindings {
    fn default() -> Self {
        let controls = Control::STEERING.into_iter().chain(Control::OTHERS);
        Self(controls.map(|control| (control, control.default_keys())).collect())
    }
}

impl TryFrom<KeyNames> for Bindings {
    type Error = String;

    fn try_from(names: KeyNames) -> Result<Self, String> {
        let mut bindings = Self::default();
        bindings.0.retain(|control, _| !names.contains_key(control));
        for (control, names) in names {
            bindings.0.insert(control, Slots::default());
            for (slot, name) in names.iter().take(2).enumerate() {
                bindings.bind(control, slot, key_to_bind(name)?);
            }
        }
        Ok(bindings)
    }
}

pub(super) fn key_to_bind(name: &str) -> Result<Key, String> {
    let key = Key::from_name(name).filter(|key| !Bindings::RESERVED.contains(key));
    key.ok_or(format!("`{name}` is not a key to bind"))
}

impl From<Bindings> for KeyNames {
    fn from(bindings: Bindings) -> Self {
        let names = |keys: Slots| keys.iter().flatten().map(|key| key.name().into()).collect();
        bindings.0.into_iter().map(|(control, keys)| (control, names(keys))).collect()
    }
}

/// What a key is called on the screen. The settings file has [`Key::name`].
pub fn key_name(key: Key) -> &'static str {
    match key {
        Key::ArrowUp => tr!("control-up"),
        Key::ArrowLeft => tr!("control-left"),
        Key::ArrowDown => tr!("control-down"),
        Key::ArrowRight => tr!("control-right"),
        Key::Space => tr!("key-space"),
        key => key.name(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taking_the_key_of_another_control_swaps_the_two() {
        let mut bindings = Bindings::default();
        bindings.bind(Control::Pause, 0, Key::Space);
        assert_eq!(bindings.control(Key::Space), Some(Control::Pause));
        assert_eq!(bindings.control(Key::P), Some(Control::Action));
    }
}
