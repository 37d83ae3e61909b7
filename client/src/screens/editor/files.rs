//! Opening and saving.

use std::path::PathBuf;

use eframe::egui::Context;

use super::{
    Editor, EditorAction, canvas::MapCanvas, dialogs::EditorDialog, drafts::Draft,
    drawing::Drawing, file_name::FileName, work::Work,
};
use crate::{
    connection::{Server, calls, model::MapFault, wording},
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

pub fn write(file: FileName, replace: bool, drawing: Drawing, server: &Server) -> Job {
    let files = server.platform().map_files();
    let writing = file.path().map(|path| files.write(path, drawing.to_text(), replace));
    Pending::of(server.platform(), async {
        Ok(FileOutcome::Written(writing?.await?, file, drawing))
    })
}

/// Saves again without asking, unless the file no longer holds `last_saved`: another window or
/// program has then put its own map there.
pub fn write_again(file: FileName, last_saved: &Drawing, drawing: Drawing, server: &Server) -> Job {
    let (platform, expected) = (server.platform().clone(), last_saved.to_text());
    Pending::of(server.platform(), async move {
        let name = file.path()?;
        let reading = platform.map_files().read(platform.map_files().folder().join(&name));
        let is_unchanged = reading.await.is_ok_and(|bytes| bytes == expected.as_bytes());
        let writing = platform.map_files().write(name, drawing.to_text(), is_unchanged);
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
