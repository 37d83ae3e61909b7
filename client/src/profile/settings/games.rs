//! What the player has chosen for each game.

use super::Settings;
use crate::connection::{
    model::{BotStrength, Mode, Options, Setup},
    setup_of,
};

/// These two are stored among a mode's options, but are no options of its rules.
const OPPONENTS: &str = "client-opponents";
const BOT_STRENGTH: &str = "client-bot-strength";

impl Settings {
    /// A mode with the options last chosen for it.
    pub fn setup(&self, mode: &Mode) -> Setup {
        setup_of(mode, self.options.get(&mode.id).unwrap_or(&Options::new()))
    }

    pub fn choose_option(&mut self, mode: &Mode, (option, choice): (String, String)) {
        self.options.entry(mode.id.clone()).or_default().insert(option, choice);
    }

    /// How many bots the player wants to meet in a contest.
    pub fn opponents(&self, mode: &Mode) -> u32 {
        let chosen = self.stored(mode, OPPONENTS).and_then(|count| count.parse().ok());
        let count = chosen.unwrap_or(mode.default_players.saturating_sub(1));
        count.min(mode.max_players.saturating_sub(1)).max(1)
    }

    pub fn choose_opponents(&mut self, mode: &Mode, count: u32) {
        self.choose_option(mode, (OPPONENTS.into(), count.to_string()));
    }

    pub fn bot_strength(&self, mode: &Mode) -> BotStrength {
        let chosen = self.stored(mode, BOT_STRENGTH).and_then(BotStrength::from_str_name);
        chosen.unwrap_or(BotStrength::Medium)
    }

    pub fn choose_bot_strength(&mut self, mode: &Mode, strength: BotStrength) {
        self.choose_option(mode, (BOT_STRENGTH.into(), strength.as_str_name().into()));
    }

    fn stored(&self, mode: &Mode, option: &str) -> Option<&str> {
        Some(self.options.get(&mode.id)?.get(option)?)
    }
}
