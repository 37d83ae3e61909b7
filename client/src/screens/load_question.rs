//! The question before a save is loaded over an unfinished game.

use eframe::egui::{Context, Key};

use crate::{
    input,
    ui::widgets::{choices, dialog, heading},
};

/// Gives whether to load, once the player has answered.
pub fn ask_before_loading(ctx: &Context) -> Option<bool> {
    dialog(ctx, "load question", 420.0, |ui| {
        heading(ui, tr!("load-question"));
        ui.label(tr!("load-warning"));
        // Enter and Esc both keep the game.
        let escaped = input::take_key(ctx, Key::Escape).then_some(false);
        choices(ui, &[(tr!("cancel"), false), (tr!("load-confirm"), true)]).or(escaped)
    })
}
