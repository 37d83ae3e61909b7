//! The questions on the way to and from a file.

use std::path::PathBuf;

use eframe::egui::{Atom, Button, Context, TextEdit, Ui, vec2};

use super::{
    Action,
    drafts::Draft,
    file_name::{FileName, MAX_CHARACTERS},
};
use crate::{
    platform::{IN_BROWSER, Pending},
    shared::Shared,
    ui::{
        Palette,
        widgets::{
            Form, caption, choices, dialog, focus_and_select, heading, long_part, setting_row,
            text_field,
        },
    },
};

pub enum Dialog {
    /// Unsaved work would be lost by this action.
    Discard {
        action: Action,
        is_downloaded: bool,
    },
    /// There are several unsaved maps to go on with.
    Drafts(Vec<Draft>),
    Open {
        listing: Pending<Vec<PathBuf>>,
        found: Option<Vec<PathBuf>>,
    },
    Save {
        file: FileName,
        fault: Option<String>,
        is_new: bool,
    },
    Replace(FileName),
    Failed(String),
}

impl Dialog {
    pub fn open(shared: &Shared) -> Self {
        let listing = Pending::of(&shared.platform, shared.platform.map_files().list());
        Self::Open { listing, found: None }
    }

    pub fn save(file: FileName) -> Self {
        Self::Save { file, fault: None, is_new: true }
    }

    /// Gives `Some` when it closes, with what to do then.
    pub fn show(&mut self, ctx: &Context, shared: &Shared) -> Option<Option<Action>> {
        let (name, width) = (self.title(), 470.0);
        dialog(ctx, name, width, |ui| {
            heading(ui, name);
            match self {
                Self::Discard { action, is_downloaded } => {
                    ui.label(match is_downloaded {
                        true => tr!("editor-check-download"),
                        false => tr!("editor-has-changes"),
                    });
                    let discard = Action::Discard(Box::new(action.clone()));
                    let save = (tr!("editor-save"), Some(Action::SaveAs));
                    choices(
                        ui,
                        &[save, (tr!("editor-discard"), Some(discard)), (tr!("cancel"), None)],
                    )
                }
                Self::Drafts(drafts) => {
                    caption(ui, tr!("editor-choose-draft"));
                    // Two drafts may have the same title and minute.
                    let numbered = Vec::from_iter((1..).zip(drafts.iter()));
                    let label =
                        |(number, draft): &(u32, &Draft)| format!("{number}. {}", draft.label());
                    let picked = pick(ui, &numbered, label).map(|&(_, draft)| draft);
                    let restore = picked.map(|draft| Some(Action::Restore(draft.clone().into())));
                    restore.or(choices(ui, &[(tr!("cancel"), None)]))
                }
                Self::Open { listing, found } => {
                    *found = listing.take().or(found.take());
                    let picked = files(ui, found.as_deref(), shared).map(Action::Read);
                    let pressed = choices(
                        ui,
                        &[(tr!("browse"), Some(Action::Browse)), (tr!("cancel"), None)],
                    );
                    picked.map(Some).or(pressed)
                }
                Self::Save { file, fault, is_new } => {
                    let entered = name_form(ui, file, std::mem::take(is_new), shared);
                    if let Some(fault) = fault {
                        ui.colored_label(Palette::of(ctx).danger, fault.as_str());
                    }
                    if !choices(ui, &[(tr!("save"), true), (tr!("cancel"), false)])
                        .or(entered.then_some(true))?
                    {
                        return Some(None);
                    }
                    *fault = file.path().err();
                    fault
                        .is_none()
                        .then(|| Some(Action::Write { file: file.clone(), replace: false }))
                }
                Self::Replace(file) => {
                    ui.label(tr!("editor-name-taken", name = file.name.trim()));
                    let replace = Action::Write { file: file.clone(), replace: true };
                    choices(ui, &[(tr!("editor-replace"), Some(replace)), (tr!("cancel"), None)])
                }
                Self::Failed(why) => {
                    long_part(ui, 300.0, 180.0, |ui| _ = ui.label(why.as_str()));
                    choices(ui, &[(tr!("ok"), None)])
                }
            }
        })
    }

    fn title(&self) -> &'static str {
        match self {
            Self::Discard { .. } => tr!("editor-unsaved-changes"),
            Self::Drafts(_) => tr!("editor-drafts"),
            Self::Open { .. } => tr!("editor-open-map"),
            Self::Save { .. } => tr!("editor-save-map"),
            Self::Replace(_) => tr!("editor-replace-title"),
            Self::Failed(_) => tr!("editor-failed"),
        }
    }
}

fn files(ui: &mut Ui, found: Option<&[PathBuf]>, shared: &Shared) -> Option<PathBuf> {
    let folder = shared.platform.map_files().folder();
    caption(ui, tr!("in-folder", path = folder.display()));
    if found?.is_empty() {
        ui.label(match shared.platform.takes_drops() {
            true => tr!("editor-no-maps"),
            false => tr!("editor-no-maps-no-drop"),
        });
    }
    let name = |path: &PathBuf| path.strip_prefix(folder).unwrap_or(path).display().to_string();
    pick(ui, found?, name).cloned()
}

/// Shows a button for each item, and gives the item that was clicked.
fn pick<'a, T>(ui: &mut Ui, items: &'a [T], label: impl Fn(&T) -> String) -> Option<&'a T> {
    let mut picked = None;
    long_part(ui, 300.0, 240.0, |ui| {
        for item in items {
            let size = vec2(ui.available_width(), Form::of(ui.ctx()).target(36.0));
            if ui.add_sized(size, Button::new((label(item), Atom::grow())).truncate()).clicked() {
                picked = Some(item);
            }
        }
    });
    picked
}

/// Tells whether Enter was pressed in it.
fn name_form(ui: &mut Ui, file: &mut FileName, is_new: bool, shared: &Shared) -> bool {
    let field = |ui: &mut Ui, label: &str, text: &mut String, hint: &str| {
        let field =
            TextEdit::singleline(text).char_limit(MAX_CHARACTERS).hint_text(hint.to_owned());
        setting_row(ui, label, |ui| text_field(ui, label, ui.available_width(), field))
    };
    let (name, entered) = field(ui, tr!("editor-file-name"), &mut file.name, "");
    if is_new {
        focus_and_select(&name);
    }
    if IN_BROWSER {
        return entered;
    }
    let (_, course_entered) =
        field(ui, tr!("editor-course"), &mut file.course, tr!("editor-my-maps"));
    let folder = shared.platform.map_files().folder().display();
    caption(ui, tr!("editor-course-advice", path = folder));
    entered || course_entered
}
