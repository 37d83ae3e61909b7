//! The controls that set up the player's next game. Each keeps its choice in the settings.

use crate::{
    connection::model::{Mode, ModeOption},
    profile::settings::Settings,
    ui::prelude::*,
};

pub fn options<'a>(
    ui: &mut Ui,
    mode: &Mode,
    shown: impl IntoIterator<Item = &'a ModeOption>,
    settings: &mut Settings,
) {
    if let Some(changed) = option_lines(ui, shown, &settings.setup(mode).options) {
        settings.choose_option(mode, changed);
    }
}

pub fn bot_level(ui: &mut Ui, mode: &Mode, settings: &mut Settings) {
    if let Some(strength) = strength_choice(ui, mode, settings.bot_strength(mode)) {
        settings.choose_bot_strength(mode, strength);
    }
}

/// For a contest: how many bots to play against, and how strong they are.
pub fn opponents(ui: &mut Ui, mode: &Mode, settings: &mut Settings) {
    if mode.contest {
        let range = 1..=mode.max_players.saturating_sub(1);
        if let Some(count) = number(ui, tr!("opponents"), settings.opponents(mode), range) {
            settings.choose_opponents(mode, count);
        }
        bot_level(ui, mode, settings);
    }
}
