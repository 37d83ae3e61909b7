//! Replay files. They are opened with the file dialog or a drop, and saved as a download.

use std::{cell::RefCell, path::PathBuf, sync::Arc};

use eframe::egui::{Context, Plugin, RawInput};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use jiff::Timestamp;
use js_sys::{Array, Date, Uint8Array};
use send_wrapper::SendWrapper;
use tokio::sync::mpsc::unbounded_channel;
use web_sys::{Blob, File, HtmlAnchorElement, HtmlInputElement, Url};

use super::dom;
use crate::text::format;

/// How long the browser has to begin a download, in milliseconds.
const DOWNLOAD_TIME: u32 = 60_000;

/// The file that the player last chose or dropped. It is kept because a page can't open a path.
#[derive(Clone)]
pub struct Uploads(Arc<SendWrapper<RefCell<Option<File>>>>);

impl Default for Uploads {
    fn default() -> Self {
        Self(Arc::new(SendWrapper::new(RefCell::default())))
    }
}

impl Uploads {
    /// Opens the dialog at once, since a browser allows that only during a click.
    pub fn choose(&self) -> impl Future<Output = Option<PathBuf>> + use<> {
        let (uploads, (close, mut closed)) = (self.clone(), unbounded_channel());
        let dialog = dom::create("input").map(|field: HtmlInputElement| {
            field.set_type("file");
            let listeners = ["change", "cancel"].map(|event| {
                let close = close.clone();
                EventListener::once(&field, event, move |_| _ = close.send(()))
            });
            field.click();
            (field, listeners)
        });
        async move {
            let (field, _listeners) = dialog?;
            closed.recv().await;
            let file = field.files()?.get(0)?;
            let name = file.name();
            uploads.0.replace(Some(file));
            Some(name.into())
        }
    }

    /// Reads the kept file, unless it has more than `limit` bytes. `name` is for error messages.
    pub async fn read(self, name: PathBuf, limit: usize) -> Result<Vec<u8>, String> {
        let (shown, mebibytes) = (name.display(), limit >> 20);
        let unreadable = || tr!("file-unreadable-here", path = shown);
        let file = self.0.borrow().clone().ok_or_else(unreadable)?;
        if file.size() > limit as f64 {
            return Err(tr!("file-too-large", path = shown, mebibytes));
        }
        let bytes = file.array_buffer().await.map_err(|_| unreadable())?;
        Ok(Uint8Array::new(&bytes).to_vec())
    }
}

impl Plugin for Uploads {
    fn debug_name(&self) -> &'static str {
        "dropped files"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        if let Some(file) = input.dropped_files.first().and_then(|dropped| dropped.web_file()) {
            self.0.replace(Some(file.clone()));
        }
    }
}

/// Starts the download of a replay, and returns the file's name.
pub fn download(title: &str, replay: &[u8]) -> Option<PathBuf> {
    let title: String = title.chars().filter(char::is_ascii_alphanumeric).take(40).collect();
    let date = format::file_date(Timestamp::from_millisecond(Date::now() as i64).ok()?);
    let name = format!("{title}-{date}.snakepit");
    download_as(name, replay)
}

pub fn download_as(name: String, content: &[u8]) -> Option<PathBuf> {
    let bytes = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(content))).ok()?;
    let address = Url::create_object_url_with_blob(&bytes).ok()?;
    let link: HtmlAnchorElement = dom::create("a")?;
    link.set_href(&address);
    link.set_download(&name);
    link.click();
    Timeout::new(DOWNLOAD_TIME, move || _ = Url::revoke_object_url(&address)).forget();
    Some(name.into())
}
