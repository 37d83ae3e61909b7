//! Merges one window's changes into the stored settings, which other windows write too.

use super::{Settings, merge_accounts};

/// A window's settings before and after the player changed something in it.
pub struct SettingsChange {
    pub before: Settings,
    pub after: Settings,
}

impl SettingsChange {
    /// Combines this with an earlier change that has not been written yet.
    pub fn following(self, unwritten: Option<Self>) -> Self {
        Self { before: unwritten.map_or(self.before, |earlier| earlier.before), after: self.after }
    }

    /// Returns `stored` with the changed values replaced, and all other values as they are.
    pub fn apply_to(&self, mut stored: Settings) -> Settings {
        let Self { before, after } = self;
        // Every field is named, so that a new one can't be forgotten here.
        let Settings {
            version: _,
            name,
            colour,
            server,
            mode,
            language,
            theme,
            volume,
            less_motion,
            full_screen,
            knows_reversal,
            keys,
            key_sets,
            friends,
            options,
            last_played,
            servers,
        } = &mut stored;
        merge(name, &before.name, &after.name);
        merge(colour, &before.colour, &after.colour);
        merge(server, &before.server, &after.server);
        merge(mode, &before.mode, &after.mode);
        merge(language, &before.language, &after.language);
        merge(theme, &before.theme, &after.theme);
        merge(volume, &before.volume, &after.volume);
        merge(less_motion, &before.less_motion, &after.less_motion);
        merge(full_screen, &before.full_screen, &after.full_screen);
        merge(knows_reversal, &before.knows_reversal, &after.knows_reversal);
        merge(friends, &before.friends, &after.friends);
        merge(last_played, &before.last_played, &after.last_played);
        keys.merge(&before.keys, &after.keys);
        key_sets.merge(&before.key_sets, &after.key_sets);
        merge_accounts(servers, &before.servers, &after.servers);
        for (mode, choices) in &after.options {
            for (option, choice) in choices {
                if before.options.get(mode).and_then(|old| old.get(option)) != Some(choice) {
                    options.entry(mode.clone()).or_default().insert(option.clone(), choice.clone());
                }
            }
        }
        stored
    }
}

fn merge<T: Clone + PartialEq>(stored: &mut T, before: &T, after: &T) {
    if before != after {
        stored.clone_from(after);
    }
}
