//! The platform of Linux, macOS and Windows: a tokio thread, files, gamepads and a sound device.

mod drafts;
mod gamepads;
mod map_files;
mod nearby;
mod replay_files;
mod settings_file;
mod speaker;
mod storage;
mod worker;

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
    time::Instant,
};

use futures_util::{FutureExt, future::BoxFuture, stream::BoxStream};
use parking_lot::Mutex;
use tokio::{runtime::Handle, sync::watch};

use self::{drafts::Drafts, speaker::Speaker, storage::Storage, worker::Worker};
use super::{FileResult, MapFiles, NearbyServer, PadReading, Platform, Stored};
use crate::{
    connection::{Address, Connector, Grpc, Guard, Transport},
    profile::settings::{Accounts, Change},
    ui::sound::Cue,
};

#[derive(Default)]
pub struct Folders {
    pub settings: PathBuf,
    pub replays: PathBuf,
    pub maps: PathBuf,
}

/// Stands between the client and each transport.
type Intercept = Box<dyn Fn(Arc<dyn Transport>) -> Arc<dyn Transport> + Send + Sync>;

pub struct Desktop {
    /// Its clock is the client's clock.
    runtime: Handle,
    worker: Mutex<Option<Worker>>,
    /// Has one receiver for each piece of lasting work that is not done.
    lasting: watch::Sender<()>,
    wake: Box<dyn Fn() + Send + Sync>,
    intercept: Intercept,
    /// Empty on a test's runtime, so that no test depends on the machine's.
    locales: Vec<String>,
    storage: Arc<Storage>,
    replay_folder: PathBuf,
    map_folder: PathBuf,
    drafts: Arc<Drafts>,
    speaker: OnceLock<Speaker>,
    /// Takes the place of the machine's own gamepads.
    gamepads: Mutex<Option<BoxStream<'static, PadReading>>>,
}

impl Desktop {
    /// Starts the network thread. `wake` is called whenever a task has something to report.
    pub fn start(folders: Folders, wake: impl Fn() + Send + Sync + 'static) -> io::Result<Self> {
        let lasting = watch::Sender::new(());
        let (worker, runtime) = Worker::start(lasting.clone())?;
        let desktop = Self::on(runtime, folders, wake, |transport| transport);
        Ok(Self {
            worker: Mutex::new(Some(worker)),
            lasting,
            locales: sys_locale::get_locales().collect(),
            ..desktop
        })
    }

    /// Runs on the caller's runtime. A test pauses that to own the clock, and uses `intercept` to
    /// delay the link.
    pub fn on(
        runtime: Handle,
        folders: Folders,
        wake: impl Fn() + Send + Sync + 'static,
        intercept: impl Fn(Arc<dyn Transport>) -> Arc<dyn Transport> + Send + Sync + 'static,
    ) -> Self {
        Self {
            runtime,
            worker: Mutex::default(),
            lasting: watch::Sender::new(()),
            wake: Box::new(wake),
            intercept: Box::new(intercept),
            locales: Vec::new(),
            drafts: Drafts::in_folder(&folders.settings),
            storage: Arc::new(Storage::new(folders.settings)),
            replay_folder: folders.replays,
            map_folder: folders.maps,
            speaker: OnceLock::new(),
            gamepads: Mutex::default(),
        }
    }

    pub fn with_gamepads(self, gamepads: BoxStream<'static, PadReading>) -> Self {
        Self { gamepads: Mutex::new(Some(gamepads)), ..self }
    }

    /// Reads the disk, so it is for the start only.
    pub fn load(&self) -> Stored {
        self.storage.load()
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

    fn wake(&self) {
        (self.wake)();
    }

    fn locales(&self) -> Vec<String> {
        self.locales.clone()
    }

    fn connector(&self, address: Address, authority: Option<Vec<u8>>) -> Box<dyn Connector> {
        Box::new(Grpc::new(address, authority))
    }

    fn transport(&self, guard: Guard) -> Arc<dyn Transport> {
        (self.intercept)(Arc::new(guard))
    }

    fn nearby_servers(&self) -> BoxStream<'static, Vec<NearbyServer>> {
        nearby::nearby_servers()
    }

    fn gamepads(&self) -> BoxStream<'static, PadReading> {
        self.gamepads.lock().take().unwrap_or_else(gamepads::watch)
    }

    fn store_settings(&self, change: Change) -> FileResult<Accounts> {
        self.storage.change_settings(change);
        let storage = self.storage.clone();
        self.on_disk(move || storage.write_settings())
    }

    fn store_modes(&self, encoded: Vec<u8>) {
        self.storage.set_modes(encoded);
        let storage = self.storage.clone();
        self.runtime.spawn_blocking(move || storage.write_modes());
    }

    fn takes_drops(&self) -> bool {
        !crate::app::window::is_wayland()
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

    fn play(&self, cues: &[Cue], gain: f32) {
        let speaker = self.speaker.get_or_init(Speaker::open);
        cues.iter().for_each(|&cue| speaker.play(cue, gain));
    }

    fn close(&self) {
        self.storage.write_modes();
        for fault in
            self.storage.write_settings().err().into_iter().chain(self.drafts.write().err())
        {
            tracing::warn!("{fault}");
        }
        let worker = self.worker.lock().take();
        drop(worker);
    }
}
