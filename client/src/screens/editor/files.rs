//! Opening and saving.

use std::path::PathBuf;

use eframe::egui::Context;

use super::{
    Editor, EditorAction, canvas::MapCanvas, dialogs::EditorDialog, drafts::Draft,
    drawing::Drawing, file_name::FileName, work::Work,
};
use crate::{
    connection::{
        Server, calls,
        model::{MapFault, Setup, TableView},
        wording,
    },
    platform::{Pending, Written},
    ui::layout::notices,
};

/// How a job with a file came out.
pub enum FileOutcome {
    /// Newest first.
    Drafts(Vec<Draft>),
    Chosen(Option<PathBuf>),
    Opened(PathBuf, Drawing),
    Written(Written, FileName, Drawing),
    WouldEmptyTable(FileName, Replace),
}

pub type Job = Pending<Result<FileOutcome, String>>;

pub fn read_drafts(server: &Server) -> Job {
    let stored = server.platform().map_files().read_drafts();
    Pending::of(server.platform(), async {
        Ok(FileOutcome::Drafts(Draft::decode_all(stored.await?)))
    })
}

pub fn browse(server: &Server) -> Job {
    let chosen = server.platform().map_files().choose();
    Pending::of(server.platform(), async { Ok(FileOutcome::Chosen(chosen.await)) })
}

/// Only the server knows all the ways to write a map.
pub fn read(path: PathBuf, server: &Server) -> Job {
    let platform = server.platform();
    let file = platform.map_files().read(path.clone());
    let server = server.clone();
    Pending::of(platform, async move {
        let unopened = |why: String| tr!("editor-unopened", path = path.display()) + "\n" + &why;
        let found = server.call(&calls::check_map(file.await?)).await;
        let found = found.map_err(|failure| unopened(failure.to_string()))?;
        let Some(drawing) = found.drawing.and_then(Drawing::from_sent) else {
            let line = |fault: &MapFault| {
                tr!(
                    "editor-fault",
                    line = fault.line,
                    column = fault.column,
                    cause = wording::map_fault(fault)
                )
            };
            return Err(unopened(Vec::from_iter(found.faults.iter().map(line)).join("\n")));
        };
        Ok(FileOutcome::Opened(path, drawing))
    })
}

/// When a file of the same name is replaced without a question.
#[derive(Clone)]
pub enum Replace {
    Never,
    Always,
    /// If it holds this text. Otherwise another window or program has put its own map there.
    IfItHolds(String),
}

/// Writes nothing if the file would change, and one of the leaderboards in `tables` has a result.
pub fn write(
    file: FileName,
    replace: Replace,
    tables: Vec<Setup>,
    drawing: Drawing,
    server: &Server,
) -> Job {
    let server = server.clone();
    Pending::of(&server.platform().clone(), async move {
        let files = || server.platform().map_files();
        let (name, text) = (file.path()?, drawing.to_text());
        let needs_old_file = !tables.is_empty() || matches!(replace, Replace::IfItHolds(_));
        let reading = needs_old_file.then(|| files().read(files().folder().join(&name)));
        let old = match reading {
            Some(reading) => reading.await.ok(),
            None => None,
        };
        let holds = |text: &str| old.as_deref() == Some(text.as_bytes());
        let may_replace = match &replace {
            Replace::Never => false,
            Replace::Always => true,
            Replace::IfItHolds(expected) => holds(expected),
        };
        let changes_the_course = !holds(&text) && (may_replace || old.is_none());
        for setup in tables.into_iter().filter(|_| changes_the_course) {
            let table =
                server.call(&calls::leaderboard(setup, TableView::default(), String::new())).await;
            if table.is_ok_and(|table| !table.entries.is_empty()) {
                return Ok(FileOutcome::WouldEmptyTable(file, replace));
            }
        }
        let writing = files().write(name, text, may_replace);
        Ok(FileOutcome::Written(writing.await?, file, drawing))
    })
}

impl Editor {
    /// Puts another drawing in the editor. The draft of the present one stays in storage, unless the
    /// player has discarded exactly this drawing.
    pub(super) fn begin(&mut self, work: Work, file: FileName) {
        if self.discarded.take().as_ref() != Some(self.work.drawing()) {
            self.keep_draft();
            self.drafts.switch_to(None);
        }
        (self.work, self.file) = (work, file);
        (self.last_saved, self.downloaded) = (None, None);
        self.canvas = MapCanvas::default();
    }

    pub(super) fn restore(&mut self, draft: Draft) {
        self.begin(Work::unsaved(draft.drawing.clone()), draft.file.clone());
        self.drafts.switch_to(Some(draft));
    }

    /// Whether the drawing has gone to the browser's downloads exactly as it is now.
    pub(super) fn is_downloaded(&self) -> bool {
        self.downloaded.as_ref() == Some(self.work.drawing())
    }

    /// Takes in how the present job has ended. Gives the action that was waiting for a save.
    pub(super) fn take_outcome(&mut self, ctx: &Context, server: &Server) -> Option<EditorAction> {
        let outcome = self.job.as_ref().and_then(Pending::take)?;
        (self.job, self.is_ready) = (None, true);
        match outcome {
            Ok(FileOutcome::Drafts(drafts)) => {
                self.restore(drafts.first()?.clone());
                if drafts.len() > 1 {
                    self.dialog = Some(EditorDialog::Drafts(drafts));
                } else {
                    notices::info(ctx, tr!("editor-draft-back"));
                }
            }
            Ok(FileOutcome::Chosen(path)) => self.job = path.map(|path| read(path, server)),
            Ok(FileOutcome::Opened(path, drawing)) => {
                let file = FileName::of(&path, server.platform().map_files().folder());
                self.begin(Work::new(drawing), file);
            }
            Ok(FileOutcome::Written(Written::NameTaken, file, _)) => {
                self.dialog = Some(EditorDialog::Replace(file))
            }
            Ok(FileOutcome::Written(Written::As(path), file, drawing)) => {
                (self.file, self.last_saved) = (file, Some(drawing.clone()));
                self.work.note_saved(drawing);
                notices::info(ctx, tr!("saved-as", path = path.display()));
                return self.after_saving.take();
            }
            // The player may cancel the download, so the drawing still needs its draft.
            Ok(FileOutcome::Written(Written::Downloading(path), file, drawing)) => {
                (self.file, self.downloaded) = (file, Some(drawing));
                notices::info(ctx, tr!("downloading", path = path.display()));
                return self.after_saving.take();
            }
            Ok(FileOutcome::WouldEmptyTable(file, replace)) => {
                self.dialog =
                    Some(EditorDialog::NewTable(EditorAction::WriteAnyway { file, replace }));
            }
            Err(why) => self.dialog = Some(EditorDialog::Failed(why)),
        }
        None
    }

    /// Stores the drawing while it is unsaved, and removes its draft once it is not.
    pub(super) fn keep_draft(&mut self) {
        let unsaved = Some(self.work.drawing()).filter(|_| !self.work.is_saved());
        self.drafts.keep(unsaved, &self.file);
    }
}
