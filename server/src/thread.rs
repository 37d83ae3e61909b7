//! A thread that runs its own single-threaded Tokio runtime.

use std::{io, thread};

use tokio::runtime::{Builder, Handle};
use tokio_util::sync::{CancellationToken, DropGuard};

/// A handle to the thread. Dropping the handle stops the thread and drops all of its tasks.
pub struct Thread {
    pub runtime: Handle,
    _stop: DropGuard,
}

impl Thread {
    pub fn start(name: String) -> io::Result<Self> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let stop = CancellationToken::new();
        let started = Self { runtime: runtime.handle().clone(), _stop: stop.clone().drop_guard() };
        thread::Builder::new().name(name).spawn(move || {
            runtime.block_on(stop.cancelled());
            runtime.shutdown_background();
        })?;
        Ok(started)
    }
}
