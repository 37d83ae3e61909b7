//! A one-thread runtime for each core. A connection stays on one, so a turn crosses no thread.

use std::{io, num::NonZeroUsize, pin::Pin, sync::Arc, thread};

use tokio::runtime::{Builder, Handle};
use tokio_util::sync::{CancellationToken, DropGuard};

/// One thread serves this many alone: a busy thread handles several turns for each time it wakes.
const CONNECTIONS_BEFORE_SPREADING: usize = 1024;

pub type Connection = Pin<Box<dyn Future<Output = ()> + Send>>;

/// Dropping this drops every connection.
pub struct Workers {
    /// Each connection holds a clone of its worker's `Arc`, which is how they are counted.
    runtimes: Vec<(Handle, Arc<()>)>,
    _stop: DropGuard,
}

impl Workers {
    pub fn start() -> io::Result<Self> {
        let stop = CancellationToken::new();
        let mut workers = Self { runtimes: Vec::new(), _stop: stop.clone().drop_guard() };
        for number in 0..thread::available_parallelism().map_or(1, NonZeroUsize::get) {
            let runtime = Builder::new_current_thread().enable_all().build()?;
            workers.runtimes.push((runtime.handle().clone(), Arc::default()));
            let stop = stop.clone();
            thread::Builder::new().name(format!("connections-{number}")).spawn(move || {
                runtime.block_on(stop.cancelled());
                runtime.shutdown_background();
            })?;
        }
        Ok(workers)
    }

    pub fn spawn(&self, connection: Connection) {
        let load = |(_, count): &&(Handle, Arc<()>)| Arc::strong_count(count) - 1;
        let roomy = self.runtimes.iter().find(|it| load(it) < CONNECTIONS_BEFORE_SPREADING);
        if let Some((runtime, count)) = roomy.or_else(|| self.runtimes.iter().min_by_key(load)) {
            let counted = count.clone();
            runtime.spawn(async move {
                connection.await;
                drop(counted);
            });
        }
    }
}
