//! Where up to four people at this screen join, and choose what to play together.

mod joining;
mod key_sets;
mod people;

use eframe::egui::{Key, Rect, Ui, vec2};

use self::key_sets::KeySetsPage;
use super::{Go, rooms::strengths};
use crate::{
    connection::model::{Mode, NewRoom},
    input::{
        self,
        gamepad::{self, PadId},
    },
    intent::Intent,
    platform::PadButton,
    shared::{Device, Shared, has_seats},
    ui::{
        paint_picture,
        widgets::{
            Edge, FINGER, Form, button_grid, button_row, caption, card, columns, cut_bottom,
            cut_left, mode_tabs, option_rows, page, primary_button, row, segments, setting_row,
            titled_page,
        },
    },
};

/// Of Start match, beside Back on a phone held sideways.
const PINNED_WIDTH: f32 = 200.0;
const LEAST_PICTURE_HEIGHT: f32 = 70.0;

#[derive(Default)]
pub struct Sofa {
    key_sets: Option<KeySetsPage>,
}

#[derive(Clone, Copy)]
enum Choice {
    Start,
    QuickJoin,
    Rooms,
    Keys,
}

/// The way here from the start screen: a button in `rect`, T, or a gamepad's X or Y.
pub fn entrance(ui: &mut Ui, rect: Rect) -> Option<Intent> {
    let opens = |button| matches!(button, PadButton::North | PadButton::West);
    let by_pad = gamepad::take_presses(ui.ctx(), |press| press.down && opens(press.button));
    let pad = by_pad.first().map(|press| press.pad);
    let by_key = !ui.ctx().text_edit_focused() && input::take_key(ui.ctx(), Key::T);
    let clicked = button_row(ui, rect, &[(tr!("sofa"), ())]).is_some();
    (clicked || by_key || pad.is_some()).then_some(Intent::Together(pad))
}

impl Sofa {
    pub fn open(shared: &mut Shared, pad: Option<PadId>) -> Self {
        if has_seats(shared.mode()) {
            shared.party.mode = shared.mode().id.clone();
        }
        pad.into_iter().for_each(|pad| joining::join(shared, Device::Pad(pad)));
        Self::default()
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Go> {
        if let Some(key_sets) = &mut self.key_sets {
            if ui.push_id("key sets", |ui| key_sets.show(ui, shared)).inner {
                self.key_sets = None;
            }
            return None;
        }
        joining::take_presses(ui.ctx(), shared);
        // With four pads moving the focus, Start must not depend on where that is.
        let starts = gamepad::take_presses(ui.ctx(), |press| press.button == PadButton::Start);
        let started = starts.iter().any(|press| press.down).then_some(Choice::Start);
        let modes: Vec<_> =
            shared.modes.all().iter().filter(|mode| has_seats(mode)).cloned().collect();
        let chosen = modes.iter().find(|mode| mode.id == shared.party.mode).or(modes.first());
        let mode = chosen.unwrap_or(shared.mode()).clone();
        shared.party.mode.clone_from(&mode.id);

        let (form, title) = (Form::of(ui.ctx()), page(ui));
        let (mut page, back) = titled_page(ui, tr!("sofa"));
        // On a phone Start match stays in sight, whatever scrolls.
        let pinned = match form {
            Form::Desktop => None,
            Form::Upright => Some(form.cut(&mut page, Edge::Bottom, 52.0)),
            Form::Sideways => Some(Rect::from_min_size(
                title.right_top() - vec2(PINNED_WIDTH + 92.0, 0.0),
                vec2(PINNED_WIDTH, FINGER),
            )),
        };
        let mut game = page;
        let places = cut_left(&mut game, page.width() * 0.5);
        let choice = columns(ui, page, 0.5, |columns| {
            people::show(columns.left(), places, &mode, shared);
            card(columns.right(), game, |ui| choose_game(ui, &modes, &mode, shared))
        });
        let choice = pinned.and_then(|place| start_button(ui, place)).or(choice).or(started);
        if back {
            shared.party.people.clear();
            return Some(Go::Back);
        }
        self.follow(choice?, &mode, shared).map(Go::from)
    }

    fn follow(&mut self, choice: Choice, mode: &Mode, shared: &mut Shared) -> Option<Intent> {
        let (party, setup) = (&shared.party, shared.setup(mode));
        let people = party.people.len() as u32;
        let intent = match choice {
            Choice::Keys => {
                self.key_sets = Some(KeySetsPage::default());
                return None;
            }
            _ if people < 2 => {
                shared.toasts.warn(tr!("sofa-too-few"));
                return None;
            }
            Choice::Start => {
                let bots = if mode.contest { party.bots } else { 0 };
                let room = NewRoom {
                    setup,
                    wanted_players: (people + bots).min(mode.max_players),
                    private: true,
                    bot_strength: party.bot_strength,
                    spectate: false,
                };
                Intent::CreateRoom { room, at_once: true }
            }
            Choice::QuickJoin => Intent::QuickJoin(setup),
            Choice::Rooms => Intent::Rooms,
        };
        joining::remember_names(shared);
        Some(intent)
    }
}

fn choose_game(ui: &mut Ui, modes: &[Mode], mode: &Mode, shared: &mut Shared) -> Option<Choice> {
    let (form, mut rest) = (Form::of(ui.ctx()), ui.max_rect());
    let mut tabs = ui.allocate_space(vec2(ui.available_width(), form.target(34.0))).1;
    mode_tabs(ui, &mut tabs, modes, &mut shared.party.mode);
    caption(ui, &mode.summary);
    let mut setup = shared.setup(mode);
    if option_rows(ui, &mode.options, &mut setup.options) {
        shared.choose_options(mode, setup.options);
    }
    let party = &mut shared.party;
    if mode.contest {
        setting_row(ui, tr!("bots"), |ui| {
            segments(
                ui,
                tr!("bots"),
                &mut party.bots,
                &[(tr!("sofa-no-bots"), 0), ("1", 1), ("2", 2), ("4", 4)],
            )
        });
        if party.bots > 0 {
            setting_row(ui, tr!("sofa-strength"), |ui| {
                segments(ui, tr!("sofa-strength"), &mut party.bot_strength, &strengths())
            });
        }
    }
    let others = [
        (tr!("start-quick-join"), Choice::QuickJoin),
        (tr!("start-rooms"), Choice::Rooms),
        (tr!("keys"), Choice::Keys),
    ];
    if form.is_phone() {
        return button_grid(ui, &others, 3);
    }
    let (lower, main) = (cut_bottom(&mut rest, 38.0), cut_bottom(&mut rest, 54.0));
    let free = rest.with_min_y(ui.cursor().top() + 4.0);
    if let Some(picture) = mode.picture.as_ref().filter(|_| free.height() >= LEAST_PICTURE_HEIGHT) {
        paint_picture(ui, free, picture);
    }
    start_button(ui, main).or(button_row(ui, lower, &others))
}

fn start_button(ui: &mut Ui, rect: Rect) -> Option<Choice> {
    let start = row(ui, rect, |ui| primary_button(ui, tr!("sofa-start"), rect.size()));
    start.clicked().then_some(Choice::Start)
}
