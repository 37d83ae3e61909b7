//! The question before a save is loaded over an unfinished game.

use eframe::egui::Context;

use crate::widgets::{choices, dialog, heading};

/// Gives whether to load, once the player has answered.
pub fn ask_before_loading(ctx: &Context) -> Option<bool> {
    dialog(ctx, "load question", 420.0, |ui| {
        heading(ui, tr!("load-question"));
        ui.label(tr!("load-warning"));
        choices(ui, &[(tr!("load-confirm"), true), (tr!("cancel"), false)])
    })
}
