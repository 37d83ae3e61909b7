//! Runs CPU-heavy work on other threads, so that it delays no turn.
//!
//! A job, such as a replay or a restore, runs in time slices. Bots think in one go.

use std::time::{Duration, Instant};

use tokio::{runtime::Handle, task::spawn_blocking};
use tokio_util::sync::CancellationToken;

use super::{peer::Peer, queue::Slot};
use crate::error::{Error, Result};

/// A job yields its core to other jobs after this long.
const TIME_SLICE: Duration = Duration::from_millis(5);
/// Jobs leave this many seconds of an address's saved-up CPU time to its running matches.
const CPU_RESERVED_FOR_MATCHES: f64 = 2.0;

/// How long a job may run. Short jobs have their own queue, so that a seek in a replay never waits
/// for a whole demo.
#[derive(Clone, Copy)]
pub enum Length {
    Short,
    Long,
}

impl Peer {
    /// Runs a job on another thread, and charges its time to the address. If this future is
    /// dropped, `Pace::goes_on` tells the job to stop.
    pub async fn compute<T: Send + 'static>(
        &self,
        length: Length,
        job: impl FnOnce(&mut Pace) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let threads = match length {
            Length::Short => &self.queues().short_jobs,
            Length::Long => &self.queues().long_jobs,
        };
        let thread = threads.enter_after(self.wait_for_cpu(CPU_RESERVED_FOR_MATCHES)).await;
        let cancelled = CancellationToken::new();
        let _cancel_on_drop = cancelled.clone().drop_guard();
        let slice = Some(Slice::begin(self).await);
        let mut pace = Pace { peer: self.clone(), cancelled, slice, used: Duration::ZERO };
        let running = spawn_blocking(move || {
            let _thread = thread;
            job(&mut pace)
        });
        running.await.map_err(|_| Error::Panicked)?
    }

    /// Returns whether `think` would start without waiting for the address's other rooms.
    pub fn can_think_now(&self) -> bool {
        self.queues().bots.has_address_slot() && self.cpu_debt().is_zero()
    }

    /// Runs the search of a room's bots on another thread, and charges its time to the address.
    pub async fn think<T: Send + 'static>(
        &self,
        search: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let _core = self.queues().bots.enter_after(self.wait_for_cpu(0.0)).await;
        let peer = self.clone();
        spawn_blocking(move || peer.timed(search)).await.map_err(|_| Error::Panicked)
    }

    /// Waits until the address has saved up `seconds` of CPU time.
    async fn wait_for_cpu(&self, seconds: f64) {
        if let Some(share) = &self.share {
            share.cpu_seconds.wait_for(seconds).await;
        }
    }
}

/// A job's time slice on a core. The time is charged when the slice is dropped.
struct Slice {
    peer: Peer,
    began: Instant,
    _core: Slot,
}

impl Slice {
    async fn begin(peer: &Peer) -> Self {
        let _core = peer.queues().slices.enter().await;
        Self { peer: peer.clone(), began: Instant::now(), _core }
    }
}

impl Drop for Slice {
    fn drop(&mut self) {
        self.peer.charge_cpu(self.began.elapsed());
    }
}

/// The handle through which a running job yields its core and learns that it was cancelled.
pub struct Pace {
    peer: Peer,
    cancelled: CancellationToken,
    slice: Option<Slice>,
    used: Duration,
}

impl Pace {
    /// Yields to other jobs if the time slice is used up. Returns `false` if the job has been
    /// cancelled. A job must call this often.
    pub fn goes_on(&mut self) -> bool {
        let has_time_left = |slice: &Slice| slice.began.elapsed() < TIME_SLICE;
        self.slice.as_ref().is_some_and(has_time_left) || self.next_slice()
    }

    /// Ends the time slice and waits for the next. Returns `false` if the job has been cancelled.
    pub(super) fn next_slice(&mut self) -> bool {
        self.used += self.slice.take().map_or(Duration::ZERO, |slice| slice.began.elapsed());
        if self.cancelled.is_cancelled() {
            return false;
        }
        // A Tokio timer would panic here if the runtime shut down during the wait.
        if let Some(share) = &self.peer.share {
            std::thread::sleep(share.cpu_seconds.time_until(CPU_RESERVED_FOR_MATCHES));
        }
        self.slice = Some(Handle::current().block_on(Slice::begin(&self.peer)));
        true
    }

    /// Returns the CPU time of the job's finished time slices.
    pub fn used(&self) -> Duration {
        self.used
    }
}
