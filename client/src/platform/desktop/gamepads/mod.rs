//! The machine's gamepads. Windows and macOS use gilrs. On Linux, gilrs can't be built without
//! libudev's headers, so the kernel's joystick files are read instead.

#[cfg(not(any(windows, target_os = "macos")))]
mod joystick_files;
#[cfg(any(windows, target_os = "macos"))]
mod with_gilrs;

use std::thread;

use futures_util::{StreamExt, stream::BoxStream};
use tokio::sync::mpsc::unbounded_channel;
use tokio_stream::wrappers::UnboundedReceiverStream;

#[cfg(not(any(windows, target_os = "macos")))]
use self::joystick_files::run;
#[cfg(any(windows, target_os = "macos"))]
use self::with_gilrs::run;
use crate::platform::PadReading;

pub fn watch() -> BoxStream<'static, PadReading> {
    let (readings, stream) = unbounded_channel();
    if let Err(error) = thread::Builder::new().name("gamepads".into()).spawn(|| run(readings)) {
        tracing::warn!(%error, "Can't look for gamepads");
    }
    UnboundedReceiverStream::new(stream).boxed()
}
