//! The ways to play with other people.

use super::{Go, Intent, Route};
use crate::{
    connection::{Modes, model::NewRoom},
    profile::Profile,
    ui::prelude::*,
};

const MIN_ENTRY_WIDTH: f32 = 260.0;
const ENTRY_HEIGHTS: (f32, f32) = (60.0, 200.0);

pub fn show(ui: &mut Ui, modes: &Modes, profile: &mut Profile) -> Option<Go> {
    let mode = modes.get_multiplayer(&profile.party.mode);
    let setup = profile.settings.setup(mode);
    let room = NewRoom {
        setup: setup.clone(),
        wanted_players: mode.default_players.max(2),
        private: true,
        party: true,
        // Only the host's own network can reach this server, and its bare address is easy to type.
        listed: profile.login.is_on_own_server(),
        bot_strength: profile.settings.bot_strength(mode),
        spectate: false,
    };
    let invite = Intent::CreateRoom { room, at_once: false };
    let entries = [
        button(tr!("invite"), invite.into()).note(tr!("friends-invite-advice")).primary(),
        button(tr!("local"), Go::To(Route::LocalPlay(None))).note(tr!("friends-local-advice")),
        button(tr!("quick-join"), Intent::QuickJoin(setup).into())
            .note(tr!("friends-quick-advice")),
        button(tr!("rooms"), Go::To(Route::Rooms)).note(tr!("friends-rooms-advice")),
    ];
    Page::new(ui, tr!("friends"), Go::Back).show(ui, |ui| {
        if let Some(pressed) = mode_cards(ui, &modes.multiplayer(), &mode.id, &[]) {
            profile.party.mode.clone_from(&pressed.id);
        }
        let min_width = (ui.available_width() / 3.0).max(MIN_ENTRY_WIDTH);
        let lines = entries.len().div_ceil(cells_per_line(ui, entries.len(), min_width)) as f32;
        let height = (ui.available_height() / lines - ui.spacing().item_spacing.y).floor();
        let cells =
            grid(ui, entries.len(), min_width, height.clamp(ENTRY_HEIGHTS.0, ENTRY_HEIGHTS.1));
        entries
            .into_iter()
            .zip(cells)
            .fold(None, |pressed, (entry, cell)| entry.show_in(ui, cell).or(pressed))
    })
}
