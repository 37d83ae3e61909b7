//! The dialog that asks for a name, when a link leads straight into a room.

use eframe::egui::{Context, TextEdit};

use crate::{
    shared::Shared,
    ui::widgets::{caption, choices, dialog, focus_and_select, heading, text_field},
};

/// Letters with their accents may take many code points. The server judges the name.
pub const NAME_CODE_POINTS: usize = 96;

#[derive(Default)]
pub struct NameForm {
    name: String,
    was_focused: bool,
}

impl NameForm {
    /// Once the dialog is closed, tells whether the player joins.
    pub fn show(&mut self, ctx: &Context, shared: &mut Shared) -> Option<bool> {
        let joins = dialog(ctx, "name", 320.0, |ui| {
            heading(ui, tr!("join-title"));
            caption(ui, tr!("join-question"));
            let name = TextEdit::singleline(&mut self.name).char_limit(NAME_CODE_POINTS);
            let (field, entered) = text_field(
                ui,
                tr!("join-name"),
                ui.available_width(),
                name.hint_text(tr!("player")),
            );
            if !ui.is_sizing_pass() && !std::mem::replace(&mut self.was_focused, true) {
                focus_and_select(&field);
            }
            choices(ui, &[(tr!("join"), true), (tr!("cancel"), false)]).or(entered.then_some(true))
        })?;
        if joins {
            shared.name = self.name.trim().into();
            shared.settings.name.clone_from(&shared.name);
        }
        Some(joins)
    }
}
