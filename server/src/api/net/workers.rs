//! The threads that serve connections: one single-threaded runtime for each core. A connection
//! stays on one worker, so a turn is read, played and answered without changing threads.

use std::{io, num::NonZeroUsize, sync::Arc, thread::available_parallelism};

use futures_util::future::BoxFuture;

use crate::{limits::Peer, thread::Thread};

/// A worker takes this many connections before the next worker gets any. One busy thread is cheaper
/// than several mostly idle threads, because it handles several turns each time that it wakes.
const CONNECTIONS_BEFORE_SPREADING: usize = 1024;

/// The task that serves a connection.
pub struct ConnectionTask {
    pub future: BoxFuture<'static, ()>,
    /// The peer who is charged for the task's CPU time.
    pub payer: Peer,
}

/// All workers. Dropping them drops every connection.
pub struct Workers(Vec<Worker>);

struct Worker {
    thread: Thread,
    /// Each connection holds a clone, so the reference count tells how many connections there are.
    counter: Arc<()>,
}

impl Worker {
    fn start(number: usize) -> io::Result<Self> {
        Ok(Self { thread: Thread::start(format!("connections-{number}"))?, counter: Arc::new(()) })
    }

    fn connections(&self) -> usize {
        Arc::strong_count(&self.counter) - 1
    }
}

impl Workers {
    pub fn start() -> io::Result<Self> {
        let cores = available_parallelism().map_or(1, NonZeroUsize::get);
        (0..cores).map(Worker::start).collect::<Result<_, _>>().map(Self)
    }

    pub fn spawn(&self, task: ConnectionTask) {
        let with_room =
            self.0.iter().find(|worker| worker.connections() < CONNECTIONS_BEFORE_SPREADING);
        let least_busy = || self.0.iter().min_by_key(|worker| worker.connections());
        let Some(worker) = with_room.or_else(least_busy) else { return };
        let counter = worker.counter.clone();
        let _runtime = worker.thread.runtime.enter();
        task.payer.spawn(async move {
            task.future.await;
            drop(counter);
        });
    }
}
