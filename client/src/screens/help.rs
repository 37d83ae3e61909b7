//! The rules of each game, and its keys.

use eframe::egui::{Key, RichText, Vec2};

use super::{
    Go,
    key_guide::{self, Rivals},
};
use crate::{
    connection::{
        Modes,
        model::{Keys, Mode},
    },
    input::{self, touch},
    profile::settings::{Bindings, Control},
    ui::{paint_picture, prelude::*},
};

const PICTURE_HEIGHT: f32 = 150.0;
/// How far Page Up and Page Down scroll.
const PAGE_STEP: f32 = 240.0;

pub struct Help {
    /// The id of the game whose rules are shown.
    pub mode: String,
}

impl Help {
    pub fn show(&mut self, ui: &mut Ui, modes: &Modes, bindings: &Bindings) -> Option<Go> {
        let mode = modes.get(&self.mode);
        Page::new(ui, tr!("help"), Go::Back).show(ui, |ui| {
            for (key, sign) in [(Key::PageUp, 1.0), (Key::PageDown, -1.0)] {
                if input::take_key(ui.ctx(), key) {
                    ui.scroll_with_delta(Vec2::Y * sign * PAGE_STEP);
                }
            }
            if let Some(pressed) = mode_tabs(ui, &modes.all(), &mode.id) {
                self.mode.clone_from(&pressed.id);
            }
            columns(ui, 0.62, |columns| {
                card(columns.left(), |ui| rules(ui, mode));
                card(columns.right(), |ui| controls(ui, mode, bindings));
            });
            None
        })
    }
}

fn rules(ui: &mut Ui, mode: &Mode) {
    // On a first start without a server, no game has been described yet.
    let help = if mode.help.is_empty() { tr!("offline-help") } else { &mode.help };
    for paragraph in help.split("\n\n") {
        ui.label(RichText::new(paragraph).line_height(Some(size::LINE - 1.0)));
    }
}

fn controls(ui: &mut Ui, mode: &Mode, bindings: &Bindings) {
    if let Some(picture) = &mode.picture {
        let rect = next_rect(ui, PICTURE_HEIGHT);
        paint_picture(ui, rect, picture);
    }
    if touch::is_in_use(ui.ctx()) {
        heading(ui, tr!("help-touch"));
        if mode.keys() == Keys::Held {
            caption(ui, tr!("help-pad", action = key_guide::label(mode, Control::Action)));
        } else {
            caption(ui, tr!("help-swipe"));
        }
    }
    heading(ui, tr!("keys"));
    let rivals = if mode.contest { Rivals::Local } else { Rivals::None };
    for hint in key_guide::key_hints(mode, rivals, bindings) {
        for keys in hint.keys.chunks(Control::STEERING.len()) {
            Hint::new(keys, &hint.action).show(&mut line(ui, size::LINE));
        }
    }
    caption(ui, tr!("help-menus"));
    caption(ui, tr!("help-gamepad"));
}
