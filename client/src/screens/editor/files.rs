//! Opening and saving.

use std::path::PathBuf;

use super::{
    Editor, canvas::Canvas, dialogs::Dialog, drafts::Draft, drawing::Drawing, file_name::FileName,
    work::Work,
};
use crate::{
    connection::wording,
    connection::{calls, model::MapFault},
    platform::{Pending, Written},
    shared::Shared,
};

/// How a job with a file came out.
pub enum Outcome {
    /// Newest first.
    Drafts(Vec<Draft>),
    Chosen(Option<PathBuf>),
    Opened(PathBuf, Drawing),
    Written(Written, FileName, Drawing),
}

pub type Job = Pending<Result<Outcome, String>>;

pub fn read_drafts(shared: &Shared) -> Job {
    let stored = shared.platform.map_files().read_drafts();
    Pending::of(&shared.platform, async { Ok(Outcome::Drafts(Draft::decode_all(stored.await?))) })
}

pub fn browse(shared: &Shared) -> Job {
    let chosen = shared.platform.map_files().choose();
    Pending::of(&shared.platform, async { Ok(Outcome::Chosen(chosen.await)) })
}

/// Only the server knows all the ways to write a map.
pub fn read(path: PathBuf, shared: &Shared) -> Job {
    let (file, server) = (shared.platform.map_files().read(path.clone()), shared.server.clone());
    Pending::of(&shared.platform, async move {
        let unopened = |why: String| tr!("editor-unopened", path = path.display()) + "\n" + &why;
        let found = server.call(&calls::check_map(file.await?)).await;
        let found = found.map_err(|failure| unopened(failure.to_string()))?;
        let Some(drawing) = found.drawing.and_then(Drawing::from_sent) else {
            let line = |fault: MapFault| {
                tr!(
                    "editor-fault",
                    line = fault.line,
                    column = fault.column,
                    cause = wording::map_fault(&fault)
                )
            };
            return Err(unopened(Vec::from_iter(found.faults.into_iter().map(line)).join("\n")));
        };
        Ok(Outcome::Opened(path, drawing))
    })
}

pub fn write(file: FileName, replace: bool, drawing: Drawing, shared: &Shared) -> Job {
    let files = shared.platform.map_files();
    let writing = file.path().map(|path| files.write(path, drawing.to_text(), replace));
    Pending::of(&shared.platform, async { Ok(Outcome::Written(writing?.await?, file, drawing)) })
}

/// Saves again without asking, unless the file no longer holds `last_saved`: another window or
/// program has then put its own map there.
pub fn write_again(file: FileName, last_saved: &Drawing, drawing: Drawing, shared: &Shared) -> Job {
    let (platform, expected) = (shared.platform.clone(), last_saved.to_text());
    Pending::of(&shared.platform, async move {
        let name = file.path()?;
        let reading = platform.map_files().read(platform.map_files().folder().join(&name));
        let is_unchanged = reading.await.is_ok_and(|bytes| bytes == expected.as_bytes());
        let writing = platform.map_files().write(name, drawing.to_text(), is_unchanged);
        Ok(Outcome::Written(writing.await?, file, drawing))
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
        self.canvas = Canvas::default();
    }

    pub(super) fn restore(&mut self, draft: Draft) {
        self.begin(Work::unsaved(draft.drawing.clone()), draft.file.clone());
        self.drafts.switch_to(Some(draft));
    }

    /// Whether the drawing has gone to the browser's downloads exactly as it is now.
    pub(super) fn is_downloaded(&self) -> bool {
        self.downloaded.as_ref() == Some(self.work.drawing())
    }

    pub(super) fn take_outcome(&mut self, shared: &mut Shared) {
        let Some(outcome) = self.job.as_ref().and_then(Pending::take) else { return };
        (self.job, self.is_ready) = (None, true);
        match outcome {
            Ok(Outcome::Drafts(drafts)) => {
                let Some(newest) = drafts.first() else { return };
                self.restore(newest.clone());
                if drafts.len() > 1 {
                    self.dialog = Some(Dialog::Drafts(drafts));
                } else {
                    shared.toasts.tell(tr!("editor-draft-back"));
                }
            }
            Ok(Outcome::Chosen(path)) => self.job = path.map(|path| read(path, shared)),
            Ok(Outcome::Opened(path, drawing)) => {
                let file = FileName::of(&path, shared.platform.map_files().folder());
                self.begin(Work::new(drawing), file);
            }
            Ok(Outcome::Written(Written::NameTaken, file, _)) => {
                self.dialog = Some(Dialog::Replace(file))
            }
            Ok(Outcome::Written(Written::As(path), file, drawing)) => {
                (self.file, self.last_saved) = (file, Some(drawing.clone()));
                self.work.note_saved(drawing);
                shared.toasts.tell(tr!("saved-as", path = path.display()));
            }
            // The player may cancel the download, so the drawing still needs its draft.
            Ok(Outcome::Written(Written::Downloading(path), file, drawing)) => {
                (self.file, self.downloaded) = (file, Some(drawing));
                shared.toasts.tell(tr!("downloading", path = path.display()));
            }
            Err(why) => self.dialog = Some(Dialog::Failed(why)),
        }
    }

    /// Stores the drawing while it is unsaved, and removes its draft once it is not.
    pub(super) fn keep_draft(&mut self) {
        let unsaved = Some(self.work.drawing()).filter(|_| !self.work.is_saved());
        self.drafts.keep(unsaved, &self.file);
    }
}
