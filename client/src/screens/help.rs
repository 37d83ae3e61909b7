//! The rules of each game, and its keys.

use eframe::egui::{Key, RichText, ScrollArea, Ui, vec2};

use super::{Go, play::guide};
use crate::{
    input,
    shared::Shared,
    view::{Palette, big_text, paint_picture},
    widgets::{caption, card, cut_right, cut_top, mode_tabs, row, titled_page},
};

pub struct Help {
    mode: String,
}

impl Help {
    pub fn new(shared: &Shared) -> Self {
        Self { mode: shared.mode().id.clone() }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Go> {
        let palette = Palette::of(ui.ctx());
        let (mut page, back) = titled_page(ui, "Help");
        row(ui, cut_top(&mut page, 34.0), |ui| mode_tabs(ui, shared.modes.all(), &mut self.mode));
        let mode = shared.modes.get(&self.mode);
        card(ui, cut_right(&mut page, 320.0), |ui| {
            if let Some(picture) = &mode.picture {
                let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 170.0));
                paint_picture(ui, rect, picture);
            }
            big_text(ui, "Keys", 19.0, palette.text);
            for hint in guide::hints(mode, mode.min_players <= 1, &shared.settings.keys) {
                ui.horizontal(|ui| hint.show(ui));
            }
            caption(ui, "In menus, Tab and the arrows move, Enter chooses and Esc goes back.");
        });
        card(ui, page, |ui| {
            big_text(ui, &mode.title, 24.0, palette.accent);
            ScrollArea::vertical().id_salt(&mode.id).auto_shrink(false).show(ui, |ui| {
                for (key, distance) in [(Key::PageUp, 300.0), (Key::PageDown, -300.0)] {
                    if input::take_key(ui.ctx(), key) {
                        ui.scroll_with_delta(vec2(0.0, distance));
                    }
                }
                for paragraph in mode.help.split("\n\n") {
                    ui.label(RichText::new(paragraph).size(17.0).line_height(Some(24.0)));
                    ui.add_space(4.0);
                }
            });
        });
        back.then_some(Go::Back)
    }
}
