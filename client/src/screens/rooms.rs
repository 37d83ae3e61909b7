//! Finds a room of the chosen game, or opens one.

use crate::protocol::model::{BotStrength, Mode, NewRoom, Room, RoomState};
use eframe::egui::{Label, RichText, Slider, TextEdit, Ui, vec2};

use super::Go;
use crate::{
    format,
    intent::Intent,
    link::Link,
    net::Polled,
    platform::IN_BROWSER,
    protocol::calls,
    shared::{Shared, describe_options},
    view::{Palette, big_text},
    widgets::{
        Edge, FINGER, Form, button, button_row, caption, card, columns, cut_bottom, cut_right,
        foot, list, option_rows, primary_button, row, segments, setting_row, slider, slot,
        text_field, titled_page,
    },
};

pub const STRENGTHS: [(&str, BotStrength); 3] =
    [("Easy", BotStrength::Easy), ("Medium", BotStrength::Medium), ("Hard", BotStrength::Hard)];

pub struct Rooms {
    mode: Mode,
    listed: Polled<Vec<Room>>,
    new_room: NewRoom,
    code: String,
}

impl Rooms {
    pub fn new(shared: &Shared) -> Self {
        let mode = shared.mode().clone();
        let listed = shared.server.poll(calls::list_rooms(mode.id.clone()));
        let new_room = NewRoom {
            setup: shared.setup(&mode),
            wanted_players: mode.default_players.max(2),
            bot_strength: BotStrength::Medium,
            ..NewRoom::default()
        };
        Self { mode, listed, new_room, code: String::new() }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Go> {
        let (page, back) = titled_page(ui, &format!("{} rooms", self.mode.title));
        let mut rooms = page;
        let form = cut_right(&mut rooms, 420.0);
        let by_code = cut_bottom(&mut rooms, 70.0);
        let go = columns(ui, page, 0.5, |columns| {
            let listed = card(columns.left(), rooms, |ui| self.list(ui));
            let by_code = card(columns.left(), by_code, |ui| self.code(ui));
            listed.or(card(columns.right(), form, |ui| self.form(ui))).map(Go::from).or(by_code)
        });
        go.or(back.then_some(Go::Back))
    }

    fn list(&mut self, ui: &mut Ui) -> Option<Intent> {
        big_text(ui, "Open rooms", 19.0, Palette::of(ui.ctx()).text);
        let note = match self.listed.get()? {
            Ok(rooms) if !rooms.is_empty() => {
                return list(ui, "rooms", |ui| {
                    rooms
                        .iter()
                        .fold(None, |intent, room| room_row(ui, room, &self.mode).or(intent))
                });
            }
            Ok(_) => "Nobody has opened a room yet. Create one, and pass its code on.".into(),
            Err(failure) => failure.to_string(),
        };
        ui.add_space(Form::of(ui.ctx()).pick(150.0, 0.0));
        ui.vertical_centered(|ui| caption(ui, note));
        None
    }

    fn code(&mut self, ui: &mut Ui) -> Option<Go> {
        let (form, question) = (Form::of(ui.ctx()), "Have a code?");
        if form.is_phone() {
            ui.weak(question);
        }
        let line = slot(ui, ui.max_rect(), FINGER);
        row(ui, line, |ui| {
            if !form.is_phone() {
                ui.weak(question);
            }
            self.join_by_code(ui)
        })
    }

    fn join_by_code(&mut self, ui: &mut Ui) -> Option<Go> {
        let field = TextEdit::singleline(&mut self.code).char_limit(300).hint_text(if IN_BROWSER {
            "Code"
        } else {
            "Code or link"
        });
        let (_, entered) = text_field(ui, "Room code", 130.0, field);
        let code = self.code.trim();
        if code.is_empty() {
            ui.disable();
        }
        let ways = [("Join", false), ("Watch", true)];
        let spectate = button_row(ui, ui.available_rect_before_wrap(), &ways)
            .or((entered && !code.is_empty()).then_some(false))?;
        Some(match code.parse() {
            Ok(Link { address, intent: Some(Intent::Join { code, .. }) }) => {
                let intent = Intent::Join { code, spectate };
                // A page can reach only the server that it came from.
                if IN_BROWSER {
                    intent.into()
                } else {
                    Go::Follow(Link { address, intent: Some(intent) }.into())
                }
            }
            _ => Intent::Join { code: code.into(), spectate }.into(),
        })
    }

    fn form(&mut self, ui: &mut Ui) -> Option<Intent> {
        let (mode, room) = (&self.mode, &mut self.new_room);
        big_text(ui, "New room", 19.0, Palette::of(ui.ctx()).text);
        option_rows(ui, &mode.options, &mut room.setup.options);
        setting_row(ui, "Players", |ui| {
            let seats = mode.min_players.max(2)..=mode.max_players.max(2);
            slider(ui, ui.available_width() - 40.0, Slider::new(&mut room.wanted_players, seats));
            ui.label(room.wanted_players.to_string());
        });
        let access = [("Anyone", false), ("By code", true)];
        setting_row(ui, "Open to", |ui| segments(ui, "Open to", &mut room.private, &access));
        if mode.contest {
            setting_row(ui, "Bots", |ui| segments(ui, "Bots", &mut room.bot_strength, &STRENGTHS));
            let parts = [("Play", false), ("Watch", true)];
            setting_row(ui, "You", |ui| segments(ui, "You", &mut room.spectate, &parts));
            caption(ui, "Bots take the seats that are still empty at the start.");
        }
        let foot = foot(ui, 48.0);
        let create = row(ui, foot, |ui| primary_button(ui, "Create room", foot.size()));
        create.clicked().then(|| Intent::CreateRoom { room: room.clone(), at_once: false })
    }
}

fn room_row(ui: &mut Ui, room: &Room, mode: &Mode) -> Option<Intent> {
    let (form, palette) = (Form::of(ui.ctx()), Palette::of(ui.ctx()));
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), form.pick(56.0, 74.0)));
    ui.painter().rect_filled(rect, 10, ui.visuals().faint_bg_color);
    let mut line = rect.shrink2(vec2(form.pick(12.0, 8.0), 7.0));
    let button_size = vec2(form.pick(78.0, 58.0), 34.0);
    let buttons = form.cut(&mut line, Edge::Right, button_size.x * 2.0 + 8.0);
    let code = match form {
        Form::Desktop => form.cut(&mut line, Edge::Left, 70.0),
        _ => form.cut(&mut line, Edge::Top, 18.0),
    };
    row(ui, code, |ui| {
        ui.label(RichText::new(&room.code).monospace().size(19.0).color(palette.accent))
    });

    let state = match room.state() {
        RoomState::Countdown | RoomState::Running => "Playing",
        RoomState::Stopped => "Between matches",
        RoomState::Waiting | RoomState::Unspecified => "Waiting",
    };
    let (upper, lower) = line.split_top_bottom_at_fraction(0.5);
    let players = format::count(room.seats.len() as u32, "player");
    row(ui, upper, |ui| ui.add(Label::new(format!("{state}, {players}")).truncate()));
    let mut details = vec![describe_options(mode, &room.options)];
    details.extend(room.seats.iter().filter(|seat| !seat.bot).map(|seat| seat.player_name.clone()));
    details.retain(|detail| !detail.is_empty());
    row(ui, lower, |ui| {
        ui.add(Label::new(RichText::new(details.join(", ")).small().weak()).truncate())
    });

    row(ui, buttons, |ui| {
        let mut intent = None;
        for (label, spectate) in [("Join", false), ("Watch", true)] {
            let response = button(ui, label, button_size);
            if response.gained_focus() {
                ui.scroll_to_rect(rect, None);
            }
            if response.accessible_name(format!("{label} {}", room.code)).clicked() {
                intent = Some(Intent::Join { code: room.code.clone(), spectate });
            }
        }
        intent
    })
}
