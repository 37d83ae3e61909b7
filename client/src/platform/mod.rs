//! All that the client needs of the machine it runs on. No method waits for a disk or a socket.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod map_files;
mod pad;
mod task;
#[cfg(target_arch = "wasm32")]
mod web;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use web_time::Instant;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Desktop, Folders, bold_face};
use futures_util::{
    StreamExt,
    future::BoxFuture,
    stream::{self, BoxStream},
};
pub use map_files::{MapFiles, StoredDraft, Written};
pub use pad::{PadButton, PadReading, PadState};
pub use task::{Pending, Reporter, Task};
#[cfg(target_arch = "wasm32")]
pub use web::{Web, bold_face, element, fetch_bold_face};

use crate::{
    connection::{Address, Connector, Guard, ServerId, Transport},
    place::Place,
    profile::settings::{Accounts, Change, Settings},
    text::Language,
    ui::sound::Cue,
};

/// A page has one server, no folders and no way to exit.
pub const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

/// The failure of a file, as a sentence for the player.
pub type FileResult<T> = BoxFuture<'static, Result<T, String>>;

pub trait Platform: Send + Sync {
    fn now(&self) -> Instant;
    fn sleep_until(&self, moment: Instant) -> BoxFuture<'static, ()>;

    fn spawn(&self, work: BoxFuture<'static, ()>);
    /// Like `spawn`, but `close` gives the work a moment to finish.
    fn spawn_lasting(&self, work: BoxFuture<'static, ()>);
    /// Asks for the window to look at its tasks.
    fn wake(&self);

    /// The system's languages, the preferred one first.
    fn locales(&self) -> Vec<String>;

    fn speak(&self, language: &'static Language) {
        language.speak();
    }

    /// `authority` is the PEM certificate of a private authority.
    fn connector(&self, address: Address, authority: Option<Vec<u8>>) -> Box<dyn Connector>;

    /// What the client makes its calls through. Tests put a delay in front of the guard.
    fn transport(&self, guard: Guard) -> Arc<dyn Transport> {
        Arc::new(guard)
    }

    /// Remembers where the player is and on which server, if the client can be reloaded.
    fn mark_place(&self, _: &Place, _: Option<&ServerId>) {}

    /// Searches the local network until the stream is dropped, and gives the list whenever it changes.
    fn nearby_servers(&self) -> BoxStream<'static, Vec<NearbyServer>> {
        stream::empty().boxed()
    }

    /// Watches the gamepads until the stream is dropped. It is called once.
    fn gamepads(&self) -> BoxStream<'static, PadReading>;

    /// Writes only what has changed. Gives the stored accounts, with those of other windows.
    fn store_settings(&self, change: Change) -> FileResult<Accounts>;
    fn store_modes(&self, encoded: Vec<u8>);

    /// Whether a file can be dropped on the window.
    fn takes_drops(&self) -> bool {
        true
    }

    fn replay_folder(&self) -> &Path;
    /// The replay files in that folder, newest first.
    fn list_replays(&self) -> BoxFuture<'static, Vec<PathBuf>>;
    /// Opens the system's file dialog. Gives `None` if it is cancelled, or there is none.
    fn choose_replay(&self) -> BoxFuture<'static, Option<PathBuf>>;
    fn read_replay(&self, path: PathBuf) -> FileResult<Vec<u8>>;
    /// Writes a new file whose name starts with `title`, and gives its path.
    fn write_replay(&self, title: String, replay: Vec<u8>) -> FileResult<PathBuf>;

    fn map_files(&self) -> &dyn MapFiles;

    /// Plays sounds with a gain up to 1. With no cues it only gets the device ready.
    fn play(&self, cues: &[Cue], gain: f32);

    /// Does the last writes and ends all work. This alone waits.
    fn close(&self);
}

/// What was stored by the last run. It is read before the first frame.
pub struct Stored {
    pub settings: Settings,
    /// For the player, if the settings are not what the file holds.
    pub notice: Option<String>,
    pub encoded_modes: Vec<u8>,
}

/// A server that announces itself on the local network. Anyone there can choose the name.
#[derive(Clone, Debug, PartialEq)]
pub struct NearbyServer {
    pub name: String,
    pub address: Address,
}
