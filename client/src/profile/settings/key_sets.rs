//! The keys of up to four players who share a keyboard.

use eframe::egui::Key;
use serde::{Deserialize, Serialize};

use super::{Control, keys::key_to_bind};

/// A key for each of `Control::PLAYING`.
type KeySet = [Key; 5];
type KeySetNames = [[String; 5]; 4];

/// One set of keys for each player. No key is bound twice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "KeySetNames", into = "KeySetNames")]
pub struct KeySets([KeySet; 4]);

impl KeySets {
    pub fn all(&self) -> &[KeySet] {
        &self.0
    }

    /// The index of the set that has this key, and the control that the key is bound to.
    pub fn find(&self, key: Key) -> Option<(usize, Control)> {
        self.0.iter().enumerate().find_map(|(set, keys)| {
            Some((set, Control::PLAYING[keys.iter().position(|&bound| bound == key)?]))
        })
    }

    /// Binds `key`. If it was bound elsewhere, the two bindings swap keys.
    pub fn bind(&mut self, set: usize, place: usize, key: Key) {
        let old = self.0[set][place];
        for taken in self.0.iter_mut().flatten().filter(|bound| **bound == key) {
            *taken = old;
        }
        self.0[set][place] = key;
    }

    /// Rebinds the places that differ between `before` and `after`.
    pub(super) fn merge(&mut self, before: &Self, after: &Self) {
        for (set, keys) in after.0.iter().enumerate() {
            for (place, &key) in keys.iter().enumerate() {
                if before.0[set][place] != key {
                    self.bind(set, place, key);
                }
            }
        }
    }
}

impl Default for KeySets {
    fn default() -> Self {
        Self([
            Control::PLAYING.map(Control::usual_key),
            [Key::W, Key::A, Key::S, Key::D, Key::E],
            [Key::I, Key::J, Key::K, Key::L, Key::U],
            [Key::Num8, Key::Num4, Key::Num5, Key::Num6, Key::Num0],
        ])
    }
}

impl TryFrom<KeySetNames> for KeySets {
    type Error = String;

    fn try_from(names: KeySetNames) -> Result<Self, String> {
        let mut sets = Self::default();
        for (set, names) in names.iter().enumerate() {
            for (place, name) in names.iter().enumerate() {
                sets.bind(set, place, key_to_bind(name)?);
            }
        }
        Ok(sets)
    }
}

impl From<KeySets> for KeySetNames {
    fn from(sets: KeySets) -> Self {
        sets.0.map(|keys| keys.map(|key| key.name().into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taking_the_key_of_another_set_swaps_the_two_and_is_read_back() {
        let mut sets = KeySets::default();
        sets.bind(0, 4, Key::I);
        assert_eq!(sets.find(Key::I), Some((0, Control::Action)));
        assert_eq!(sets.find(Key::Space), Some((2, Control::Up)));
        assert_eq!(KeySets::try_from(KeySetNames::from(sets.clone())), Ok(sets));
    }
}
