//! The dialog for the player's name and colour. A name that the server would refuse can't be saved.

use eframe::egui::TextEdit;

use super::then;
use crate::{
    connection::{Failure, check_name},
    profile::{Profile, shown_name},
    screens::{Go, Intent},
    ui::prelude::*,
};

/// Only bounds a text field. A name is limited in characters, and one may have many code points.
pub const MAX_NAME_CODE_POINTS: usize = 96;

pub struct NameDialog {
    name: String,
    colour: u32,
    /// What is carried out once the name is saved.
    next: Option<Intent>,
    /// Why the server has refused the name, until the player edits it.
    refusal: Option<Failure>,
    is_new: bool,
}

impl NameDialog {
    pub fn new(profile: &Profile, next: Option<Intent>, refusal: Option<Failure>) -> Self {
        let name = profile.name.clone();
        Self { name, colour: profile.settings.colour, next, refusal, is_new: true }
    }

    pub fn show(&mut self, ctx: &Context, profile: &mut Profile) -> Option<Go> {
        let (title, label) = match self.next {
            Some(Intent::Join { .. } | Intent::QuickJoin(_)) => (tr!("join-title"), tr!("join")),
            _ if profile.name.is_empty() && self.next.is_some() => (tr!("your-name"), tr!("save")),
            _ => (tr!("change-name"), tr!("save")),
        };
        let answers = [button(label, true), button(tr!("cancel"), false)];
        let saves = Dialog::new("name", title).buttons(answers).show(ctx, |ui| {
            caption(ui, tr!("join-question"));
            let field = TextEdit::singleline(&mut self.name).char_limit(MAX_NAME_CODE_POINTS);
            let field = text_field(ui, tr!("your-name"), tr!("player"), field);
            if field.is_entered || (!ui.is_sizing_pass() && std::mem::take(&mut self.is_new)) {
                focus_and_select(&field.response);
            }
            self.refusal.take_if(|_| field.response.changed());
            let fault = check_name(&self.name).err().map(|fault| fault.to_string());
            if let Some(fault) = fault.or(self.refusal.as_ref().map(Failure::to_string)) {
                ui.colored_label(Palette::of(ctx).danger, fault);
            }
            colour_choice(ui, &mut self.colour);
            field.is_entered.then_some(true)
        })?;
        if !saves {
            return Some(Go::Stay);
        }
        check_name(&self.name).ok()?;
        // A player who gives no name is not asked again.
        let name = self.name.trim();
        profile.rename(if self.next.is_some() { shown_name(name) } else { name });
        profile.settings.colour = self.colour;
        Some(then(self.next.take()))
    }
}
