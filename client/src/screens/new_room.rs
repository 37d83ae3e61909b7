//! Sets up a new room.

use super::{Go, Intent, setup_lines};
use crate::{
    connection::{Modes, model::NewRoom},
    profile::Profile,
    ui::prelude::*,
};

#[derive(Default)]
pub struct NewRoomScreen {
    /// `None` stands for the game's usual number.
    players: Option<u32>,
    is_private: bool,
    spectate: bool,
}

impl NewRoomScreen {
    pub fn show(&mut self, ui: &mut Ui, modes: &Modes, profile: &mut Profile) -> Option<Go> {
        let Profile { party, settings, .. } = profile;
        let mode = modes.get_multiplayer(&party.mode);
        let fewest = mode.min_players.max(2);
        let most = mode.max_players.max(fewest);
        let room = NewRoom {
            setup: settings.setup(mode),
            wanted_players: self.players.unwrap_or(mode.default_players).clamp(fewest, most),
            private: self.is_private,
            party: self.is_private,
            bot_strength: settings.bot_strength(mode),
            spectate: self.spectate && mode.contest,
            listed: false,
        };
        let create = Intent::CreateRoom { room: room.clone(), at_once: false };
        let create = button(tr!("rooms-create"), create.into());
        Page::narrow(ui, tr!("rooms-new"), Go::Back).footer([create]).show(ui, |ui| {
            if let Some(pressed) = mode_tabs(ui, &modes.multiplayer(), &mode.id) {
                party.mode.clone_from(&pressed.id);
            }
            card(ui, |ui| {
                let players = number(ui, tr!("rooms-players"), room.wanted_players, fewest..=most);
                self.players = players.or(self.players);
                let access = [(tr!("rooms-anyone"), false), (tr!("rooms-by-code"), true)];
                choose(ui, tr!("rooms-open-to"), &mut self.is_private, &access);
                setup_lines::options(ui, mode, &mode.options, settings);
                if mode.contest {
                    let parts = [(tr!("play"), false), (tr!("watch"), true)];
                    choose(ui, tr!("rooms-you"), &mut self.spectate, &parts);
                    setup_lines::bot_level(ui, mode, settings);
                    caption(ui, tr!("rooms-bots-advice"));
                }
            });
            None
        })
    }
}
