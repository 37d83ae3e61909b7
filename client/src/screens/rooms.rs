//! Finds a room of the chosen game, or opens one.

use eframe::egui::{Label, RichText, Slider, TextEdit, Ui, vec2};

use super::Go;
use crate::{
    connection::{
        Polled, calls,
        model::{BotStrength, Mode, NewRoom, Room, RoomState},
    },
    intent::Intent,
    link::Link,
    platform::IN_BROWSER,
    shared::{Shared, describe_options},
    ui::{
        Palette, big_text,
        widgets::{
            Edge, FINGER, Form, button, button_row, caption, card, columns, cut_bottom, cut_right,
            fit_hint, fit_line, foot, list, option_rows, primary_button, row, segments,
            setting_row, slider, slot, text_field, titled_page,
        },
    },
};

pub fn strengths() -> [(&'static str, BotStrength); 3] {
    [
        (tr!("strength-easy"), BotStrength::Easy),
        (tr!("strength-medium"), BotStrength::Medium),
        (tr!("strength-hard"), BotStrength::Hard),
    ]
}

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
        let (page, back) = titled_page(ui, &tr!("rooms-of", title = self.mode.title));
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
        big_text(ui, tr!("rooms-open"), 19.0, Palette::of(ui.ctx()).text);
        let note = match self.listed.get()? {
            Ok(rooms) if !rooms.is_empty() => {
                return list(ui, "rooms", |ui| {
                    rooms
                        .iter()
                        .fold(None, |intent, room| room_row(ui, room, &self.mode).or(intent))
                });
            }
            Ok(_) => tr!("rooms-none").into(),
            Err(failure) => failure.to_string(),
        };
        ui.add_space(Form::of(ui.ctx()).pick(150.0, 0.0));
        ui.vertical_centered(|ui| caption(ui, note));
        None
    }

    fn code(&mut self, ui: &mut Ui) -> Option<Go> {
        let (form, question) = (Form::of(ui.ctx()), tr!("rooms-have-code"));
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
        let (hint, width) =
            (if IN_BROWSER { tr!("rooms-code") } else { tr!("rooms-code-or-link") }, 130.0);
        let field = TextEdit::singleline(&mut self.code).char_limit(300);
        let field = field.hint_text(fit_hint(ui, hint, width));
        let (_, entered) = text_field(ui, tr!("room-code"), width, field);
        let code = self.code.trim();
        if code.is_empty() {
            ui.disable();
        }
        let ways = [(tr!("join"), false), (tr!("watch"), true)];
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
        big_text(ui, tr!("rooms-new"), 19.0, Palette::of(ui.ctx()).text);
        option_rows(ui, &mode.options, &mut room.setup.options);
        setting_row(ui, tr!("rooms-players"), |ui| {
            let seats = mode.min_players.max(2)..=mode.max_players.max(2);
            slider(ui, ui.available_width() - 40.0, Slider::new(&mut room.wanted_players, seats));
            ui.label(room.wanted_players.to_string());
        });
        let access = [(tr!("rooms-anyone"), false), (tr!("rooms-by-code"), true)];
        setting_row(ui, tr!("rooms-open-to"), |ui| {
            segments(ui, tr!("rooms-open-to"), &mut room.private, &access)
        });
        if mode.contest {
            setting_row(ui, tr!("bots"), |ui| {
                segments(ui, tr!("bots"), &mut room.bot_strength, &strengths())
            });
            let parts = [(tr!("play"), false), (tr!("watch"), true)];
            setting_row(ui, tr!("rooms-you"), |ui| {
                segments(ui, tr!("rooms-you"), &mut room.spectate, &parts)
            });
            caption(ui, tr!("rooms-bots-advice"));
        }
        let foot = foot(ui, 48.0);
        let create = row(ui, foot, |ui| primary_button(ui, tr!("rooms-create"), foot.size()));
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

    let players = room.seats.len();
    let state = match room.state() {
        RoomState::Countdown | RoomState::Running => tr!("rooms-playing", players),
        RoomState::Stopped => tr!("rooms-between", players),
        RoomState::Waiting | RoomState::Unspecified => tr!("rooms-waiting", players),
    };
    let (upper, lower) = line.split_top_bottom_at_fraction(0.5);

    row(ui, upper, |ui| fit_line(ui, &state, 16.0).show(ui));
    let mut details = vec![describe_options(mode, &room.options)];
    details.extend(room.seats.iter().filter(|seat| !seat.bot).map(|seat| seat.player_name.clone()));
    details.retain(|detail| !detail.is_empty());
    row(ui, lower, |ui| {
        ui.add(Label::new(RichText::new(details.join(", ")).small().weak()).truncate())
    });

    row(ui, buttons, |ui| {
        let mut intent = None;
        let code = &room.code;
        for (label, name, spectate) in [
            (tr!("join"), tr!("rooms-join-code", code), false),
            (tr!("watch"), tr!("rooms-watch-code", code), true),
        ] {
            let response = button(ui, label, button_size);
            if response.gained_focus() {
                ui.scroll_to_rect(rect, None);
            }
            if response.accessible_name(name).clicked() {
                intent = Some(Intent::Join { code: room.code.clone(), spectate });
            }
        }
        intent
    })
}
