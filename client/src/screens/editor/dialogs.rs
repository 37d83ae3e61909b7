//! The questions on the way to and from a file.

use std::path::PathBuf;

use eframe::egui::TextEdit;

use super::{
    EditorAction,
    drafts::Draft,
    file_name::{FileName, MAX_CHARACTERS},
    files::Replace,
};
use crate::{
    connection::Server,
    platform::{IN_BROWSER, Pending},
    ui::prelude::*,
};

pub enum EditorDialog {
    /// Unsaved work would be lost by this action.
    Discard {
        action: EditorAction,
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
    /// This action would begin a new top 10 for a course.
    NewTable(EditorAction),
    Failed(String),
}

impl EditorDialog {
    pub fn open(server: &Server) -> Self {
        let listing = Pending::of(server.platform(), server.platform().map_files().list());
        Self::Open { listing, found: None }
    }

    pub fn save(file: FileName) -> Self {
        Self::Save { file, fault: None, is_new: true }
    }

    /// Gives what to do once the dialog is closed.
    pub(super) fn show(&mut self, ctx: &Context, server: &Server) -> Option<EditorAction> {
        let dialog = |title| Dialog::new(title, title);
        let cancel = button(tr!("cancel"), EditorAction::CloseDialog);
        match self {
            Self::Discard { action, is_downloaded } => {
                let answers = [
                    button(tr!("editor-save"), EditorAction::SaveFirst(action.clone().into())),
                    button(tr!("editor-discard"), EditorAction::Discard(action.clone().into())),
                    cancel,
                ];
                let text = if *is_downloaded {
                    tr!("editor-check-download")
                } else {
                    tr!("editor-has-changes")
                };
                dialog(tr!("editor-unsaved-changes")).buttons(answers).show_text(ctx, text)
            }
            Self::Drafts(drafts) => {
                dialog(tr!("editor-drafts")).buttons([cancel]).show(ctx, |ui| {
                    caption(ui, tr!("editor-choose-draft"));
                    // They are numbered, since two drafts may have the same title and minute.
                    let labelled = (1..)
                        .zip(&*drafts)
                        .map(|(number, draft)| (format!("{number}. {}", draft.label()), draft));
                    Some(EditorAction::Restore(button_list(ui, labelled)?.clone().into()))
                })
            }
            Self::Open { listing, found } => {
                *found = listing.take().or(found.take());
                let answers = [button(tr!("browse"), EditorAction::Browse), cancel];
                let body =
                    |ui: &mut Ui| files(ui, found.as_deref(), server).map(EditorAction::Read);
                dialog(tr!("editor-open-map")).buttons(answers).show(ctx, body)
            }
            Self::Save { file, fault, is_new } => {
                let answers = [button(tr!("save"), EditorAction::Save), cancel];
                let answer = dialog(tr!("editor-save-map")).buttons(answers).show(ctx, |ui| {
                    let is_entered = name_form(ui, file, std::mem::take(is_new), server);
                    fault
                        .iter()
                        .for_each(|fault| _ = ui.colored_label(Palette::of(ctx).danger, fault));
                    is_entered.then_some(EditorAction::Save)
                })?;
                let EditorAction::Save = answer else { return Some(answer) };
                *fault = file.path().err();
                fault
                    .is_none()
                    .then(|| EditorAction::Write { file: file.clone(), replace: Replace::Never })
            }
            Self::Replace(file) => {
                let replace = button(
                    tr!("editor-replace"),
                    EditorAction::Write { file: file.clone(), replace: Replace::Always },
                );
                let text = tr!("editor-name-taken", name = file.name.trim());
                dialog(tr!("editor-replace-title")).buttons([replace, cancel]).show_text(ctx, &text)
            }
            Self::NewTable(action) => {
                let answers = [button(tr!("editor-save-anyway"), action.clone()), cancel];
                dialog(tr!("editor-new-table"))
                    .buttons(answers)
                    .show_text(ctx, tr!("editor-new-table-why"))
            }
            Self::Failed(why) => {
                let ok = button(tr!("ok"), EditorAction::CloseDialog);
                dialog(tr!("editor-failed")).buttons([ok]).show_text(ctx, why)
            }
        }
    }
}

fn files(ui: &mut Ui, found: Option<&[PathBuf]>, server: &Server) -> Option<PathBuf> {
    let folder = server.platform().map_files().folder();
    caption(ui, tr!("in-folder", path = folder.display()));
    if found?.is_empty() {
        ui.label(match server.platform().takes_drops() {
            true => tr!("editor-no-maps"),
            false => tr!("editor-no-maps-no-drop"),
        });
    }
    let name = |path: &PathBuf| path.strip_prefix(folder).unwrap_or(path).display().to_string();
    button_list(ui, found?.iter().map(|path| (name(path), path))).cloned()
}

/// Tells whether Enter was pressed in it.
fn name_form(ui: &mut Ui, file: &mut FileName, is_new: bool, server: &Server) -> bool {
    let field = |ui: &mut Ui, label: &str, text: &mut String, hint: &str| {
        text_field(
            &mut setting(ui, label),
            label,
            hint,
            TextEdit::singleline(text).char_limit(MAX_CHARACTERS),
        )
    };
    let name = field(ui, tr!("editor-file-name"), &mut file.name, "");
    if is_new {
        focus_and_select(&name.response);
    }
    if IN_BROWSER {
        return name.is_entered;
    }
    let course = field(ui, tr!("editor-course"), &mut file.course, tr!("editor-my-maps"));
    caption(
        ui,
        tr!("editor-course-advice", path = server.platform().map_files().folder().display()),
    );
    name.is_entered || course.is_entered
}
