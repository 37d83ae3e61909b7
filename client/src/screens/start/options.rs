//! A game's options. The first few have a row each, and the rest share one.

use eframe::egui::{Context, Ui, vec2};

use crate::{
    connection::model::{Mode, ModeOption, Options},
    shared::{Shared, chosen},
    ui::widgets::{Form, button, choices, dialog, heading, option_rows, setting_row},
};

const IN_SIGHT: usize = 3;

/// Tells whether the player asks for the rest.
pub fn show(ui: &mut Ui, mode: &Mode, shared: &mut Shared) -> bool {
    let (first, rest) = split(mode);
    let options = rows(ui, mode, first, shared);
    !rest.is_empty()
        && setting_row(ui, tr!("start-more"), |ui| {
            let size = vec2(ui.available_width().min(372.0), Form::of(ui.ctx()).target(32.0));
            let text = summary(rest, &options);
            button(ui, &text, size).accessible_name(tr!("start-more-chosen", list = text)).clicked()
        })
}

/// Tells whether the dialog stays open.
pub fn show_the_rest(ctx: &Context, shared: &mut Shared) -> bool {
    let mode = &shared.mode().clone();
    dialog(ctx, "more options", 490.0, |ui| {
        heading(ui, tr!("start-more-options"));
        rows(ui, mode, split(mode).1, shared);
        choices(ui, &[(tr!("done"), ())]).is_none()
    })
}

/// A single further option needs no dialog.
fn split(mode: &Mode) -> (&[ModeOption], &[ModeOption]) {
    let count = mode.options.len();
    mode.options.split_at(if count > IN_SIGHT + 1 { IN_SIGHT } else { count })
}

fn rows(ui: &mut Ui, mode: &Mode, offered: &[ModeOption], shared: &mut Shared) -> Options {
    let mut options = shared.setup(mode).options;
    if option_rows(ui, offered, &mut options) {
        shared.choose_options(mode, options.clone());
    }
    options
}

/// The choices that are not the defaults, or else what there is to choose.
fn summary(offered: &[ModeOption], options: &Options) -> String {
    let unusual = offered.iter().filter_map(|option| {
        let id = Some(chosen(option, options)).filter(|&id| id != option.default_choice)?;
        Some(option.choices.iter().find(|choice| choice.id == id)?.label.as_str())
    });
    let unusual = Vec::from_iter(unusual);
    if unusual.is_empty() {
        return Vec::from_iter(offered.iter().map(|option| option.label.as_str())).join(", ") + "…";
    }
    unusual.join(", ")
}
