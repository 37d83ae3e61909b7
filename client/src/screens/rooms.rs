//! The public rooms of all games, and joining a room by its code.

use eframe::egui::TextEdit;

use super::{Go, Intent, Route, SharedLink};
use crate::{
    connection::{
        Modes, Queries, calls, describe_options,
        model::{Room, RoomState},
    },
    platform::IN_BROWSER,
    ui::prelude::*,
};

#[derive(Default)]
pub struct Rooms {
    code: String,
}

impl Rooms {
    pub fn show(&mut self, ui: &mut Ui, modes: &Modes, queries: &mut Queries) -> Option<Go> {
        let listed = queries.poll(calls::list_rooms());
        let create = button(tr!("rooms-new"), Go::To(Route::NewRoom));
        Page::narrow(ui, tr!("rooms"), Go::Back).footer([create]).show(ui, |ui| {
            let by_code = card(ui, |ui| self.join_by_code(ui));
            let from_list = card(ui, |ui| {
                heading(ui, tr!("rooms-open"));
                let rooms = loaded(ui, listed)?;
                if rooms.is_empty() {
                    placeholder(ui, Icon::People, tr!("rooms-none"), tr!("rooms-none-advice"));
                }
                rooms.iter().fold(None, |intent, room| room_row(ui, room, modes).or(intent))
            });
            by_code.or(from_list.map(Go::from))
        })
    }

    fn join_by_code(&mut self, ui: &mut Ui) -> Option<Go> {
        let has_code = !self.code.trim().is_empty();
        let line = &mut line_from_right(ui, control_height(ui.ctx()));
        let watch = button(tr!("watch"), true).enabled(has_code).show(line);
        let join = button(tr!("join"), false).enabled(has_code).show(line);
        let hint = if IN_BROWSER { tr!("room-code") } else { tr!("rooms-code-or-link") };
        let field = TextEdit::singleline(&mut self.code).char_limit(SharedLink::MAX_LENGTH);
        let field = text_field(&mut rest_of(line), tr!("room-code"), hint, field);
        let spectate = watch.or(join).or((field.is_entered && has_code).then_some(false))?;
        let code = self.code.trim();
        let (address, intent) = match code.parse() {
            Ok(SharedLink { address, intent: Some(Intent::Join { code, .. }) }) => {
                (address, Intent::Join { code, spectate })
            }
            Ok(SharedLink { address, intent: Some(intent) }) => (address, intent),
            _ => return Some(Intent::Join { code: code.into(), spectate }.into()),
        };
        // A page can reach only the server that it came from.
        if IN_BROWSER {
            return Some(intent.into());
        }
        Some(Go::Follow(SharedLink { address, intent: Some(intent) }.into()))
    }
}

pub(super) fn room_row(ui: &mut Ui, room: &Room, modes: &Modes) -> Option<Intent> {
    let mode = modes.get(&room.mode);
    let players = room.seats.len();
    let state = match room.state() {
        RoomState::Countdown | RoomState::Running => tr!("rooms-playing", players),
        RoomState::Stopped => tr!("rooms-between", players),
        RoomState::Waiting | RoomState::Unspecified => tr!("rooms-waiting", players),
    };
    let people = room.seats.iter().filter(|seat| !seat.bot).map(|seat| seat.player_name.as_str());
    let people = Vec::from_iter(people).join(", ");
    let code = &room.code;
    let trailing = |ui: &mut Ui| {
        let watch = button(tr!("watch"), true).named(tr!("rooms-watch-code", code)).show(ui);
        button(tr!("join"), false).named(tr!("rooms-join-code", code)).show(ui).or(watch)
    };
    let title = |ui: &mut Ui| _ = bold(ui, &mode.title, font::BODY);
    let options = describe_options(&mode.options, &room.options);
    let note = dotted([code.clone(), state, options, people]);
    let spectate = list_row(&note).show(ui, trailing, title)?;
    Some(Intent::Join { code: code.clone(), spectate })
}
