//! A one-thread runtime for each core. A connection stays on one, so a turn crosses no thread.

use std::{io, num::NonZeroUsize, pin::Pin, sync::Arc, thread::available_parallelism};

use crate::{limits::Peer, thread::Thread};

/// One thread serves this many alone: a busy thread handles several turns for each time it wakes.
const CONNECTIONS_BEFORE_SPREADING: usize = 1024;

/// The task that serves a connection, and who pays for it.
pub type Connection = (Pin<Box<dyn Future<Output = ()> + Send>>, Peer);

/// Dropping this drops every connection. Each holds a clone of its worker's `Arc`, which is how they
/// are counted.
pub struct Workers(Vec<(Thread, Arc<()>)>);

impl Workers {
    pub fn start() -> io::Result<Self> {
        let start = |number| Ok((Thread::start(format!("connections-{number}"))?, Arc::default()));
        (0..available_parallelism().map_or(1, NonZeroUsize::get))
            .map(start)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    pub fn spawn(&self, (connection, peer): Connection) {
        let load = |(_, count): &&(Thread, Arc<()>)| Arc::strong_count(count) - 1;
        let roomy = self.0.iter().find(|worker| load(worker) < CONNECTIONS_BEFORE_SPREADING);
        if let Some((thread, count)) = roomy.or_else(|| self.0.iter().min_by_key(load)) {
            let (counted, _on_that_thread) = (count.clone(), thread.runtime.enter());
            peer.spawn(async move {
                connection.await;
                drop(counted);
            });
        }
    }
}
