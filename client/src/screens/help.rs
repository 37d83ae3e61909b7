//! The rules of each game, and its keys.

use eframe::egui::{Key, RichText, Ui, vec2};

use super::{
    Go,
    play::guide::{self, Company},
};
use crate::{
    connection::model::Mode,
    input::{self, touch},
    profile::settings::Control,
    shared::Shared,
    ui::{
        Palette, big_text, paint_picture,
        widgets::{Form, caption, card, columns, cut_right, list, mode_tabs, titled_page},
    },
};

pub struct Help {
    mode: String,
}

impl Help {
    pub fn new(shared: &Shared) -> Self {
        Self { mode: shared.mode().id.clone() }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Go> {
        let (mut page, back) = titled_page(ui, tr!("help"));
        mode_tabs(ui, &mut page, shared.modes.all(), &mut self.mode);
        let mode = shared.modes.get(&self.mode);
        let mut text = page;
        let side = cut_right(&mut text, 320.0);
        // On a phone the page itself scrolls, and each game's starts at its top.
        ui.push_id(Form::of(ui.ctx()).pick("", &mode.id), |ui| {
            columns(ui, page, 0.55, |columns| {
                card(columns.left(), text, |ui| rules(ui, mode));
                card(columns.right(), side, |ui| controls(ui, mode, shared));
            });
        });
        back.then_some(Go::Back)
    }
}

fn rules(ui: &mut Ui, mode: &Mode) {
    let (size, line_height) = Form::of(ui.ctx()).pick((17.0, 24.0), (16.0, 22.0));
    big_text(ui, &mode.title, 24.0, Palette::of(ui.ctx()).accent);
    list(ui, &mode.id, |ui| {
        for (key, distance) in [(Key::PageUp, 300.0), (Key::PageDown, -300.0)] {
            if input::take_key(ui.ctx(), key) {
                ui.scroll_with_delta(vec2(0.0, distance));
            }
        }
        for paragraph in mode.help.split("\n\n") {
            ui.label(RichText::new(paragraph).size(size).line_height(Some(line_height)));
            ui.add_space(4.0);
        }
    });
}

fn controls(ui: &mut Ui, mode: &Mode, shared: &Shared) {
    let palette = Palette::of(ui.ctx());
    if let Some(picture) = &mode.picture {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 170.0));
        paint_picture(ui, rect, picture);
    }
    if touch::is_in_use(ui.ctx()) {
        big_text(ui, tr!("help-touch"), 19.0, palette.text);
        let advice = if touch::needs_pad(ui.ctx(), mode) {
            tr!("help-pad", action = guide::label(mode, Control::Action))
        } else {
            tr!("help-swipe").into()
        };
        caption(ui, advice);
    }
    big_text(ui, tr!("keys"), 19.0, palette.text);
    let company =
        if mode.min_players <= 1 && !mode.contest { Company::None } else { Company::Here };
    for hint in guide::key_hints(mode, company, &shared.settings.keys) {
        ui.horizontal(|ui| hint.show(ui));
    }
    caption(ui, tr!("help-menus"));
    caption(ui, tr!("help-gamepad"));
}
