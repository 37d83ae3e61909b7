//! The thread that runs the network and the timers, so that the window never waits.

use std::{
    io,
    thread::{self, JoinHandle},
    time::Duration,
};

use tokio::{
    runtime::{Builder, Handle},
    sync::{oneshot, watch},
    time::timeout,
};

/// How long a closing program waits for its last calls to go out.
const CLOSING_TIME: Duration = Duration::from_millis(500);

/// The thread ends when this is dropped.
pub struct Worker(Option<(oneshot::Sender<()>, JoinHandle<()>)>);

impl Worker {
    /// Before the thread ends, it waits up to `CLOSING_TIME` for `lasting` to have no receivers.
    pub fn start(lasting: watch::Sender<()>) -> io::Result<(Self, Handle)> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let handle = runtime.handle().clone();
        let (stop, stopped) = oneshot::channel();
        let thread = thread::Builder::new().name("network".into()).spawn(move || {
            runtime.block_on(async {
                _ = stopped.await;
                _ = timeout(CLOSING_TIME, lasting.closed()).await;
            });
            // A name lookup that hangs must not keep the program open.
            runtime.shutdown_background();
        })?;
        Ok((Self(Some((stop, thread))), handle))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}
