//! The platform of a browser: its timers, its storage, downloads and Web Audio.
//!
//! It uses nothing that needs https, since a page on a home network has none. A page has one
//! thread, so `SendWrapper` is enough to give its objects to code that is written for several.

mod commands;
mod dom;
mod fonts;
mod gamepads;
mod history;
mod language;
mod map_files;
mod replay_files;
mod speaker;
pub mod storage;
mod text_input;
mod widget_list;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

pub use dom::{element, fetch};
use eframe::egui::Context;
pub use fonts::{bold_face, fetch_bold_face};
use futures_util::{
    FutureExt,
    future::{BoxFuture, ready},
    stream::BoxStream,
};
use gloo_timers::future::TimeoutFuture;
use send_wrapper::SendWrapper;
use snakepit_proto::MAX_REPLAY_FILE;
use web_sys::MediaQueryList;
use web_time::Instant;

use self::{history::BrowserHistory, replay_files::Uploads, speaker::Speaker};
use super::{BlockingWork, FileResult, MapFiles, PadReading, Platform};
use crate::text::Language;

/// Added to the browser's clock, which starts at zero, so that subtracting a duration can't panic.
const CLOCK_OFFSET: Duration = Duration::from_secs(24 * 60 * 60);
/// Longer sleeps are split up, because a browser fires a timer of over 24 days immediately.
const MAX_TIMER: Duration = Duration::from_secs(60 * 60);

pub struct Web {
    ctx: Context,
    uploads: Uploads,
    speaker: SendWrapper<Speaker>,
    history: Option<SendWrapper<BrowserHistory>>,
    coarse_pointer: Option<SendWrapper<MediaQueryList>>,
}

impl Web {
    /// Switches to the chosen language, or else the browser's. It waits for the translation, so
    /// that the first screen is not in English.
    pub async fn load_language(chosen: &str) {
        let language = Language::best(chosen, &language::locales());
        language.speak();
        language::load(language).await;
    }

    pub fn start(ctx: &Context) -> Self {
        let uploads = Uploads::default();
        ctx.add_plugin(uploads.clone());
        ctx.add_plugin(commands::Commands);
        ctx.add_plugin(text_input::TextInput::default());
        widget_list::offer(ctx);
        let coarse_pointer =
            web_sys::window().and_then(|window| window.match_media("(pointer: coarse)").ok()?);
        Self {
            ctx: ctx.clone(),
            uploads,
            speaker: SendWrapper::new(Speaker::default()),
            history: BrowserHistory::attach(ctx).map(SendWrapper::new),
            coarse_pointer: coarse_pointer.map(SendWrapper::new),
        }
    }

    /// The origin and the path of the page.
    pub fn location(&self) -> (String, String) {
        let location = web_sys::window().map(|window| window.location());
        let parts = location
            .and_then(|at| Some((at.origin().ok()?, at.pathname().ok()? + &at.hash().ok()?)));
        parts.unwrap_or_default()
    }
}

fn now() -> Instant {
    Instant::now() + CLOCK_OFFSET
}

impl Platform for Web {
    fn now(&self) -> Instant {
        now()
    }

    fn sleep_until(&self, moment: Instant) -> BoxFuture<'static, ()> {
        // A deadline that has passed needs no timer. This matters in a hidden tab, whose timers are
        // throttled: there, each message from the server lets a stream send its overdue keepalive.
        let sleep = async move {
            while let Some(rest) =
                moment.checked_duration_since(now()).filter(|rest| !rest.is_zero())
            {
                TimeoutFuture::new(rest.min(MAX_TIMER).as_micros().div_ceil(1000) as u32).await;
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

    fn spawn_blocking(&self, work: BlockingWork) {
        work();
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

    fn take_notice(&self) -> Option<String> {
        language::take_notice()
    }

    fn show_history(&self, paths: &[String]) {
        if let Some(history) = &self.history {
            history.show(paths, now());
        }
    }

    fn take_back_presses(&self) -> u32 {
        self.history.as_ref().map_or(0, |history| history.take_back_presses())
    }

    fn has_touch_screen(&self) -> bool {
        self.coarse_pointer.as_ref().is_some_and(|query| query.matches())
    }

    fn can_go_full_screen(&self) -> bool {
        dom::document().is_some_and(|page| page.fullscreen_enabled())
    }

    fn gamepads(&self) -> BoxStream<'static, PadReading> {
        gamepads::watch()
    }

    fn settings_folder(&self) -> &Path {
        Path::new("")
    }

    fn load_modes(&self) -> Vec<u8> {
        storage::read_modes()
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

    fn play(&self, sounds: Vec<Vec<f32>>) {
        self.speaker.play(&sounds);
    }

    /// A page is closed without warning, so there is no time for last work.
    fn on_close(&self, _: BlockingWork) {}

    /// No write is ever pending, and a page that closes keeps its seat for a reload.
    fn close(&self) {}
}
