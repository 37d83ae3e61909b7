//! The platform of Linux, macOS and Windows: a tokio thread, files, gamepads and a sound device.

mod drafts;
mod gamepads;
mod map_files;
mod replay_files;
mod speaker;
mod storage;
mod worker;

use std::{
    any::Any,
    io, mem,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
    time::Instant,
};

use futures_util::{FutureExt, future::BoxFuture, stream::BoxStream};
use parking_lot::Mutex;
use tokio::{runtime::Handle, sync::watch};

pub use self::storage::replace_file;
use self::{drafts::Drafts, speaker::Speaker, storage::ModeCache, worker::Worker};
use super::{BlockingWork, FileResult, MapFiles, PadReading, Platform};

#[derive(Default)]
pub struct Folders {
    pub settings: PathBuf,
    pub replays: PathBuf,
    pub maps: PathBuf,
}

pub struct Desktop {
    /// This runtime's clock is the client's clock.
    runtime: Handle,
    worker: Mutex<Option<Worker>>,
    /// Has one receiver for each unfinished `spawn_lasting` task.
    lasting: watch::Sender<()>,
    wake: Box<dyn Fn() + Send + Sync>,
    test_hook: Option<Box<dyn Any + Send + Sync>>,
    on_close: Mutex<Vec<BlockingWork>>,
    /// Empty in tests, so that no test depends on the machine's language.
    locales: Vec<String>,
    modes: Arc<ModeCache>,
    settings_folder: PathBuf,
    replay_folder: PathBuf,
    map_folder: PathBuf,
    drafts: Arc<Drafts>,
    speaker: OnceLock<Speaker>,
    /// A test's replacement for the machine's gamepads.
    gamepads: Mutex<Option<BoxStream<'static, PadReading>>>,
}

impl Desktop {
    /// Starts the network thread. `wake` is called whenever a task has something to report.
    pub fn start(folders: Folders, wake: impl Fn() + Send + Sync + 'static) -> io::Result<Self> {
        let lasting = watch::Sender::new(());
        let (worker, runtime) = Worker::start(lasting.clone())?;
        let desktop = Self::on(runtime, folders, wake);
        Ok(Self {
            worker: Mutex::new(Some(worker)),
            lasting,
            locales: sys_locale::get_locales().collect(),
            ..desktop
        })
    }

    /// Runs on the caller's runtime, which a test can pause to control the clock.
    pub fn on(runtime: Handle, folders: Folders, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            runtime,
            worker: Mutex::default(),
            lasting: watch::Sender::new(()),
            wake: Box::new(wake),
            test_hook: None,
            on_close: Mutex::default(),
            locales: Vec::new(),
            drafts: Drafts::in_folder(&folders.settings),
            modes: Arc::new(ModeCache::in_folder(&folders.settings)),
            settings_folder: folders.settings,
            replay_folder: folders.replays,
            map_folder: folders.maps,
            speaker: OnceLock::new(),
            gamepads: Mutex::default(),
        }
    }

    pub fn with_gamepads(self, gamepads: BoxStream<'static, PadReading>) -> Self {
        Self { gamepads: Mutex::new(Some(gamepads)), ..self }
    }

    /// Sets the value that [`Platform::test_hook`] returns.
    pub fn with_test_hook(self, hook: impl Any + Send + Sync) -> Self {
        Self { test_hook: Some(Box::new(hook)), ..self }
    }

    /// Starts `work` at once on a thread that may block.
    fn on_disk<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, String> + Send + 'static,
    ) -> FileResult<T> {
        let done = self.runtime.spawn_blocking(work);
        done.map(|done| done.unwrap_or_else(|error| Err(error.to_string()))).boxed()
    }
}

pub fn bold_face() -> Option<&'static [u8]> {
    Some(dejavu::sans_condensed::bold())
}

/// Whether winit will use Wayland. It reads the same variables.
pub fn is_wayland() -> bool {
    is_env_set("WAYLAND_DISPLAY") || is_env_set("WAYLAND_SOCKET")
}

pub fn is_env_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

impl Platform for Desktop {
    fn now(&self) -> Instant {
        let _in_runtime = self.runtime.enter();
        tokio::time::Instant::now().into_std()
    }

    fn sleep_until(&self, moment: Instant) -> BoxFuture<'static, ()> {
        let _in_runtime = self.runtime.enter();
        tokio::time::sleep_until(moment.into()).boxed()
    }

    fn spawn(&self, work: BoxFuture<'static, ()>) {
        self.runtime.spawn(work);
    }

    fn spawn_lasting(&self, work: BoxFuture<'static, ()>) {
        let unfinished = self.lasting.subscribe();
        self.runtime.spawn(work.map(|()| drop(unfinished)));
    }

    fn spawn_blocking(&self, work: BlockingWork) {
        self.runtime.spawn_blocking(work);
    }

    fn wake(&self) {
        (self.wake)();
    }

    fn locales(&self) -> Vec<String> {
        self.locales.clone()
    }

    fn test_hook(&self) -> Option<&(dyn Any + Send + Sync)> {
        self.test_hook.as_deref()
    }

    fn gamepads(&self) -> BoxStream<'static, PadReading> {
        self.gamepads.lock().take().unwrap_or_else(gamepads::watch)
    }

    fn settings_folder(&self) -> &Path {
        &self.settings_folder
    }

    fn load_modes(&self) -> Vec<u8> {
        self.modes.read()
    }

    fn store_modes(&self, encoded: Vec<u8>) {
        self.modes.queue(encoded);
        let modes = self.modes.clone();
        self.runtime.spawn_blocking(move || modes.write());
    }

    fn takes_drops(&self) -> bool {
        !is_wayland()
    }

    fn replay_folder(&self) -> &Path {
        &self.replay_folder
    }

    fn list_replays(&self) -> BoxFuture<'static, Vec<PathBuf>> {
        let folder = self.replay_folder.clone();
        self.on_disk(move || Ok(replay_files::list(&folder))).map(Result::unwrap_or_default).boxed()
    }

    fn choose_replay(&self) -> BoxFuture<'static, Option<PathBuf>> {
        replay_files::choose(&self.replay_folder)
    }

    fn read_replay(&self, path: PathBuf) -> FileResult<Vec<u8>> {
        self.on_disk(move || replay_files::read(&path))
    }

    fn write_replay(&self, title: String, replay: Vec<u8>) -> FileResult<PathBuf> {
        let folder = self.replay_folder.clone();
        self.on_disk(move || {
            replay_files::write(&folder, &title, &replay).map_err(|error| {
                tr!("file-folder-unwritable", path = folder.display(), cause = error)
            })
        })
    }

    fn map_files(&self) -> &dyn MapFiles {
        self
    }

    fn play(&self, sounds: Vec<Vec<f32>>) {
        let speaker = self.speaker.get_or_init(Speaker::open);
        sounds.into_iter().for_each(|samples| speaker.play(samples));
    }

    fn on_close(&self, work: BlockingWork) {
        self.on_close.lock().push(work);
    }

    fn close(&self) {
        let last_work = mem::take(&mut *self.on_close.lock());
        last_work.into_iter().for_each(|work| work());
        self.modes.write();
        if let Err(fault) = self.drafts.write() {
            tracing::warn!("{fault}");
        }
        let worker = self.worker.lock().take();
        drop(worker);
    }
}
