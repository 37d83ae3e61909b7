//! Opening and saving, and the draft that outlives a crash.

use std::path::PathBuf;

use super::{
    Editor, canvas::Canvas, dialogs::Dialog, drawing::Drawing, file_name::FileName, work::Work,
};
use crate::{
    platform::{IN_BROWSER, Pending, Written},
    protocol::{
        calls,
        model::{MapDraft, MapFault},
    },
    shared::Shared,
};

/// How a job with a file came out.
pub enum Outcome {
    Draft(MapDraft),
    Chosen(Option<PathBuf>),
    Opened(PathBuf, Drawing),
    Written(Written, FileName, Drawing),
}

pub type Job = Pending<Result<Outcome, String>>;

pub fn read_draft(shared: &Shared) -> Job {
    let draft = shared.platform.map_files().read_draft();
    Pending::of(&shared.platform, async { Ok(Outcome::Draft(MapDraft::from_bytes(&draft.await?))) })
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
            let line =
                |MapFault { line, column, cause, .. }| tr!("editor-fault", line, column, cause);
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

impl Editor {
    pub(super) fn begin(&mut self, work: Work, file: FileName) {
        (self.work, self.file, self.owns_file) = (work, file, false);
        self.canvas = Canvas::default();
    }

    pub(super) fn take_outcome(&mut self, shared: &mut Shared) {
        let Some(outcome) = self.job.as_ref().and_then(Pending::take) else { return };
        (self.job, self.is_ready) = (None, true);
        match outcome {
            Ok(Outcome::Draft(MapDraft { drawing, course, name })) => {
                if let Some(drawing) = drawing.and_then(Drawing::from_sent) {
                    self.draft = Some(drawing.clone());
                    self.begin(Work::unsaved(drawing), FileName { course, name });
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
                (self.file, self.owns_file) = (file, !IN_BROWSER);
                self.work.note_saved(drawing);
                shared.toasts.tell(tr!("saved-as", path = path.display()));
            }
            Err(why) => self.dialog = Some(Dialog::Failed(why)),
        }
    }

    /// Stores the drawing while it is unsaved, and an empty draft once it is not.
    pub(super) fn keep_draft(&mut self, shared: &mut Shared) {
        if let Some(Err(fault)) = self.storing.as_ref().and_then(Pending::take) {
            shared.toasts.warn(fault);
        }
        let unsaved = Some(self.work.drawing()).filter(|_| !self.work.is_saved());
        if unsaved != self.draft.as_ref() {
            self.draft = unsaved.cloned();
            let FileName { course, name } = self.file.clone();
            let draft = MapDraft { drawing: unsaved.map(Drawing::to_sent), course, name };
            let storing = shared.platform.map_files().store_draft(draft.to_bytes());
            self.storing = Some(Pending::of(&shared.platform, storing));
        }
    }
}
