//! The platform of a browser: its timers, its storage, downloads and Web Audio.
//!
//! It uses nothing that needs https, since a page on a home network has none. A page has one
//! thread, so `SendWrapper` is enough to give its objects to code that is written for several.

mod commands;
mod dom;
mod fonts;
mod gamepads;
mod language;
mod map_files;
mod replay_files;
mod speaker;
mod storage;
mod text_input;
mod widget_list;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

pub use dom::element;
use eframe::egui::Context;
pub use fonts::{bold_face, fetch_bold_face};
use futures_util::{
    FutureExt,
    future::{BoxFuture, ready},
    stream::BoxStream,
};
use gloo_timers::future::TimeoutFuture;
use parking_lot::Mutex;
use send_wrapper::SendWrapper;
use wasm_bindgen::JsValue;
use web_time::Instant;

use self::{replay_files::Uploads, speaker::Speaker};
use super::{FileResult, MapFiles, PadReading, Platform, Stored};
use crate::{
    connection::{Address, Connector, GrpcWeb, MAX_REPLAY_FILE, ServerId},
    place::Place,
    profile::settings::{Accounts, Change},
    text::Language,
    ui::sound::Cue,
};

/// The browser's clock starts with the page, and taking a duration from so early a time would panic.
const HEAD_START: Duration = Duration::from_secs(24 * 60 * 60);
/// A browser fires a timer of over 24 days at once.
const LONGEST_TIMER: Duration = Duration::from_secs(60 * 60);

pub struct Web {
    ctx: Context,
    uploads: Uploads,
    speaker: SendWrapper<Speaker>,
    /// A change that the browser has refused to store. It is tried again with the next one.
    unwritten: Mutex<Option<Change>>,
}

impl Web {
    /// Waits for the translation, so that the first screen is not in English.
    pub async fn load_language() {
        let language = Language::best(&storage::load().settings.language, &language::locales());
        language.speak();
        language::load(language).await;
    }

    pub fn start(ctx: &Context) -> Self {
        let uploads = Uploads::default();
        ctx.add_plugin(uploads.clone());
        ctx.add_plugin(commands::Commands);
        ctx.add_plugin(fonts::HangulFont::default());
        ctx.add_plugin(text_input::TextInput::default());
        widget_list::offer(ctx);
        let speaker = SendWrapper::new(Speaker::default());
        Self { ctx: ctx.clone(), uploads, speaker, unwritten: Mutex::default() }
    }

    pub fn load(&self) -> Stored {
        storage::load()
    }

    /// The origin and the path of the page.
    pub fn location(&self) -> (String, String) {
        let location = web_sys::window().map(|window| window.location());
        let parts = location.and_then(|at| Some((at.origin().ok()?, at.pathname().ok()?)));
        parts.unwrap_or_default()
    }

    /// Where this tab was before it was reloaded.
    pub fn last_place(&self) -> Place {
        storage::read_place()
    }

    /// The server that the last place is on.
    pub fn last_server(&self) -> Option<ServerId> {
        storage::read_server()
    }
}

fn now() -> Instant {
    Instant::now() + HEAD_START
}

impl Platform for Web {
    fn now(&self) -> Instant {
        now()
    }

    fn sleep_until(&self, moment: Instant) -> BoxFuture<'static, ()> {
        // A moment that has passed needs no timer. A hidden tab's timers are slow, so there it is
        // the server's messages that keep a stream's own signs of life on time.
        let sleep = async move {
            while let Some(rest) =
                moment.checked_duration_since(now()).filter(|rest| !rest.is_zero())
            {
                TimeoutFuture::new(rest.min(LONGEST_TIMER).as_micros().div_ceil(1000) as u32).await;
            }
        };
        SendWrapper::new(sleep).boxed()
    }

    fn spawn(&self, work: BoxFuture<'static, ()>) {
        wasm_bindgen_futures::spawn_local(work);
    }

    fn spawn_lasting(&self, work: BoxFuture<'static, ()>) {
        self.spawn(work);
    }

    fn wake(&self) {
        self.ctx.request_repaint();
    }

    fn locales(&self) -> Vec<String> {
        language::locales()
    }

    fn speak(&self, language: &'static Language) {
        language.speak();
        let ctx = self.ctx.clone();
        wasm_bindgen_futures::spawn_local(async move {
            language::load(language).await;
            ctx.request_repaint();
        });
    }

    fn connector(&self, address: Address, _: Option<Vec<u8>>) -> Box<dyn Connector> {
        Box::new(GrpcWeb::new(&address))
    }

    fn mark_place(&self, place: &Place, server: Option<&ServerId>) {
        storage::write_place(place, server);
        if let Some(history) = web_sys::window().and_then(|window| window.history().ok()) {
            // A browser refuses this only when it is asked very often.
            _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&place.path()));
        }
    }

    fn gamepads(&self) -> BoxStream<'static, PadReading> {
        gamepads::watch()
    }

    fn store_settings(&self, change: Change) -> FileResult<Accounts> {
        let mut unwritten = self.unwritten.lock();
        let change = change.following(unwritten.take());
        let outcome = storage::write_settings(&change);
        *unwritten = outcome.is_err().then_some(change);
        ready(outcome).boxed()
    }

    fn store_modes(&self, encoded: Vec<u8>) {
        storage::write_modes(&encoded);
    }

    fn replay_folder(&self) -> &Path {
        Path::new("")
    }

    fn list_replays(&self) -> BoxFuture<'static, Vec<PathBuf>> {
        ready(Vec::new()).boxed()
    }

    fn choose_replay(&self) -> BoxFuture<'static, Option<PathBuf>> {
        SendWrapper::new(self.uploads.choose()).boxed()
    }

    fn read_replay(&self, path: PathBuf) -> FileResult<Vec<u8>> {
        SendWrapper::new(self.uploads.clone().read(path, MAX_REPLAY_FILE)).boxed()
    }

    fn write_replay(&self, title: String, replay: Vec<u8>) -> FileResult<PathBuf> {
        let name = replay_files::download(&title, &replay);
        ready(name.ok_or_else(|| tr!("file-download-refused").into())).boxed()
    }

    fn map_files(&self) -> &dyn MapFiles {
        self
    }

    fn play(&self, cues: &[Cue], gain: f32) {
        self.speaker.play(cues, gain);
    }

    /// Every write is done at once, and a page that closes keeps its seat for a reload.
    fn close(&self) {}
}
