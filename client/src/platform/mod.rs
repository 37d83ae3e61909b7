//! Everything that the client needs from the machine it runs on: a clock, tasks, storage, files,
//! sound, gamepads and the browser's history. Methods don't block, unless they say so.

#[cfg(any(target_arch = "wasm32", test))]
mod browser_pad;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(any(target_arch = "wasm32", test))]
mod history;
mod map_files;
mod pad;
mod task;
#[cfg(target_arch = "wasm32")]
mod web;

use std::{
    any::Any,
    path::{Path, PathBuf},
};

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Desktop, Folders, bold_face, replace_file};
#[cfg(target_os = "linux")]
pub use desktop::{is_env_set, is_wayland};
use futures_util::{future::BoxFuture, stream::BoxStream};
pub use map_files::{MapFiles, StoredDraft, Written};
pub use pad::{PadButton, PadId, PadReading, PadState};
pub use task::{Pending, Reporter, Task};
#[cfg(target_arch = "wasm32")]
pub use web::{Web, bold_face, element, fetch, fetch_bold_face, storage::*};
use web_time::Instant;

use crate::text::Language;

/// Whether this is the browser build, which has one server, no folders and no way to exit.
pub const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

/// The sample rate of [`Platform::play`], in hertz.
pub const SAMPLE_RATE: f32 = 44_100.0;

/// The result of a file operation. The error is a message for the player.
pub type FileResult<T> = BoxFuture<'static, Result<T, String>>;

/// Work that may wait for the disk.
pub type BlockingWork = Box<dyn FnOnce() + Send>;

pub trait Platform: Send + Sync {
    fn now(&self) -> Instant;
    fn sleep_until(&self, moment: Instant) -> BoxFuture<'static, ()>;

    fn spawn(&self, work: BoxFuture<'static, ()>);
    /// Like `spawn`, but `close` waits a moment for the work to finish.
    fn spawn_lasting(&self, work: BoxFuture<'static, ()>);
    /// Runs `work` on another thread. A browser has only one thread, and runs it at once.
    fn spawn_blocking(&self, work: BlockingWork);
    /// Requests a new frame, in which the window collects its tasks' reports.
    fn wake(&self);

    /// The system's languages, the preferred one first.
    fn locales(&self) -> Vec<String>;

    /// Switches to a language. A browser fetches the translation, unless it already has it.
    fn speak(&self, language: &'static Language) {
        language.speak();
    }

    /// Returns a warning for the player, once. It reports a translation that failed to load.
    fn take_notice(&self) -> Option<String> {
        None
    }

    /// A value that a test has attached for a higher layer, which finds it by its type.
    fn test_hook(&self) -> Option<&(dyn Any + Send + Sync)> {
        None
    }

    /// Makes the browser's history match the open screens. `paths` has one URL path for each
    /// screen, the first screen first. Call it every frame. An empty list changes nothing.
    fn show_history(&self, _paths: &[String]) {}

    /// How many history entries the user has gone back since the last call.
    fn take_back_presses(&self) -> u32 {
        0
    }

    /// Whether the primary pointer is a finger. This is known before the first touch.
    fn has_touch_screen(&self) -> bool {
        false
    }

    /// False in a browser that has no Fullscreen API, as on an iPhone.
    fn can_go_full_screen(&self) -> bool {
        true
    }

    /// Watches the gamepads until the stream is dropped. Call it only once.
    fn gamepads(&self) -> BoxStream<'static, PadReading>;

    /// The folder for the settings file. Empty in a browser.
    fn settings_folder(&self) -> &Path;
    /// Returns what `store_modes` last stored, or no bytes. It blocks, so call it only at startup.
    fn load_modes(&self) -> Vec<u8>;
    fn store_modes(&self, encoded: Vec<u8>);

    /// Whether a file can be dropped on the window.
    fn takes_drops(&self) -> bool {
        true
    }

    fn replay_folder(&self) -> &Path;
    /// The files in the replay folder, newest first.
    fn list_replays(&self) -> BoxFuture<'static, Vec<PathBuf>>;
    /// Opens the system's file dialog. Returns `None` if it is cancelled or can't be opened.
    fn choose_replay(&self) -> BoxFuture<'static, Option<PathBuf>>;
    fn read_replay(&self, path: PathBuf) -> FileResult<Vec<u8>>;
    /// Writes a new file whose name starts with `title`, and returns its path.
    fn write_replay(&self, title: String, replay: Vec<u8>) -> FileResult<PathBuf>;

    fn map_files(&self) -> &dyn MapFiles;

    /// Plays mono sounds at [`SAMPLE_RATE`], all at once. An empty list only opens the device.
    fn play(&self, sounds: Vec<Vec<f32>>);

    /// Registers work for `close` to run, such as a last write.
    fn on_close(&self, work: BlockingWork);
    /// Finishes pending writes and stops all tasks. It blocks until that is done.
    fn close(&self);
}
