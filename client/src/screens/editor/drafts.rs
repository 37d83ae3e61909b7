//! Keeps unsaved drawings, so that they outlast a crash, a reload and the work of other windows.

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use parking_lot::Mutex;
use web_time::{SystemTime, UNIX_EPOCH};

use super::{drawing::Drawing, file_name::FileName};
use crate::{
    connection::{Server, model::MapDraft},
    platform::{Pending, Platform, StoredDraft, Task},
    text::format,
};

/// Another window may open the same draft and discard it. An editor that still shows the drawing
/// stores it again this often, and when it closes.
const RENEWAL_INTERVAL: Duration = Duration::from_secs(2);

/// An unsaved drawing, and how it is stored.
#[derive(Clone)]
pub struct Draft {
    pub drawing: Drawing,
    pub file: FileName,
    stored: StoredDraft,
}

impl Draft {
    fn new(drawing: Drawing, file: FileName) -> Self {
        let FileName { course, name } = file.clone();
        let bytes = MapDraft { drawing: Some(drawing.to_sent()), course, name }.to_bytes();
        let millis = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        let name = format!("-{millis:015}-{:016x}", getrandom::u64().unwrap_or_default());
        Self { drawing, file, stored: StoredDraft { name, bytes } }
    }

    /// Those that can be read, newest first.
    pub fn decode_all(mut stored: Vec<StoredDraft>) -> Vec<Self> {
        stored.sort_by(|one, other| other.name.cmp(&one.name));
        let decode = |stored: StoredDraft| {
            let MapDraft { drawing, course, name } = MapDraft::from_bytes(&stored.bytes);
            let drawing = Drawing::from_sent(drawing?)?;
            Some(Self { drawing, file: FileName { course, name }, stored })
        };
        stored.into_iter().filter_map(decode).collect()
    }

    /// Its title or file name, and when it was last changed.
    pub fn label(&self) -> String {
        let names = [self.drawing.title.as_str(), &self.file.name];
        let name = names.into_iter().find(|name| !name.is_empty()).unwrap_or(tr!("editor-new-map"));
        let millis = self.stored.name.split('-').nth(1).and_then(|millis| millis.parse().ok());
        match millis.and_then(|millis| Timestamp::from_millisecond(millis).ok()) {
            Some(changed) => format!("{name}  ·  {}", format::local_date(Some(changed))),
            None => name.into(),
        }
    }
}

/// Holds the draft of one editor. It removes no version but the one that it holds.
pub struct DraftKeeper {
    platform: Arc<dyn Platform>,
    held: Arc<Mutex<Option<Draft>>>,
    storing: Option<Pending<Result<(), String>>>,
    _renewing: Task<()>,
}

impl DraftKeeper {
    pub fn new(server: &Server) -> Self {
        let (platform, held) = (server.platform().clone(), Arc::<Mutex<Option<Draft>>>::default());
        let renewing = {
            let (platform, held) = (platform.clone(), held.clone());
            async move {
                loop {
                    platform.sleep_until(platform.now() + RENEWAL_INTERVAL).await;
                    renew(&*platform, &held);
                }
            }
        };
        let _renewing = Task::spawn(&platform, |_| renewing);
        Self { platform, held, storing: None, _renewing }
    }

    /// Leaves the present draft in storage, and holds this one from now on.
    pub fn switch_to(&mut self, draft: Option<Draft>) {
        renew(&*self.platform, &self.held);
        *self.held.lock() = draft;
    }

    /// Replaces the draft if the drawing has changed, or with `None` removes it.
    pub fn keep(&mut self, unsaved: Option<&Drawing>, file: &FileName) {
        let mut held = self.held.lock();
        if unsaved == held.as_ref().map(|draft| &draft.drawing) {
            return;
        }
        let new = unsaved.map(|drawing| Draft::new(drawing.clone(), file.clone()));
        let stored = new.as_ref().map(|draft| draft.stored.clone());
        let old = std::mem::replace(&mut *held, new).map(|draft| draft.stored.name);
        let storing = self.platform.map_files().replace_draft(old, stored);
        self.storing = Some(Pending::of(&self.platform, storing));
    }

    /// Why the last change could not be stored.
    pub fn take_fault(&self) -> Option<String> {
        self.storing.as_ref()?.take()?.err()
    }
}

impl Drop for DraftKeeper {
    fn drop(&mut self) {
        renew(&*self.platform, &self.held);
    }
}

/// The lock is held meanwhile, so that a version that has just been replaced can't come back.
fn renew(platform: &dyn Platform, held: &Mutex<Option<Draft>>) {
    if let Some(draft) = &*held.lock() {
        drop(platform.map_files().replace_draft(None, Some(draft.stored.clone())));
    }
}
