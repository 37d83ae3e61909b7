//! Runs CPU-heavy work on other threads, so that it delays no turn.
//!
//! A job, such as a replay or a restore, runs in time slices. A search by the built-in bots is not
//! a job, and runs without interruption.

use std::time::Duration;

use tokio::{runtime::Handle, task::spawn_blocking};
use tokio_util::sync::CancellationToken;

use super::{peer::Peer, timer::Timer};
use crate::error::{Error, Result};

/// A job yields its core to other jobs after this long.
const TIME_SLICE: Duration = Duration::from_millis(5);
/// A job waits until its address has saved up this many seconds of CPU time, so that jobs don't use
/// up the time that the address's running matches need.
const CPU_RESERVED_FOR_MATCHES: f64 = 2.0;

/// How long a job may run. Short jobs have their own queue, so that a seek in a replay never waits
/// for a whole demo.
#[derive(Clone, Copy)]
pub enum JobLength {
    Short,
    Long,
}

impl Peer {
    /// Runs a job on another thread, and charges its time to the address. If this future is
    /// dropped, `JobHandle::keep_going` tells the job to stop.
    pub async fn run_job<T: Send + 'static>(
        &self,
        length: JobLength,
        job: impl FnOnce(&mut JobHandle) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let threads = match length {
            JobLength::Short => &self.queues().short_jobs,
            JobLength::Long => &self.queues().long_jobs,
        };
        let thread = threads.enter_after(self.wait_for_cpu(CPU_RESERVED_FOR_MATCHES)).await;
        let cancelled = CancellationToken::new();
        let _cancel_on_drop = cancelled.clone().drop_guard();
        let slice = Some(self.start_time_slice().await);
        let mut handle = JobHandle { peer: self.clone(), cancelled, slice, used: Duration::ZERO };
        let running = spawn_blocking(move || {
            let _thread = thread;
            job(&mut handle)
        });
        running.await.map_err(|_| Error::Panicked)?
    }

    /// Returns whether the address could run bots now: none of its rooms is running bots, and it is
    /// within its limit on CPU time.
    pub fn can_run_bots_now(&self) -> bool {
        self.queues().bots.has_address_slot() && self.cpu_debt().is_zero()
    }

    /// Returns how long the address must wait until it has more CPU time than its matches need.
    pub fn time_until_spare_cpu(&self) -> Duration {
        let share = self.share.as_ref();
        share.map_or(Duration::ZERO, |share| share.cpu_seconds.time_until(CPU_RESERVED_FOR_MATCHES))
    }

    /// Runs the search of a room's bots on another thread, and charges its time to the address.
    pub async fn run_bots<T: Send + 'static>(
        &self,
        search: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let _core = self.queues().bots.enter_after(self.wait_for_cpu(0.0)).await;
        let peer = self.clone();
        spawn_blocking(move || peer.timed(search)).await.map_err(|_| Error::Panicked)
    }

    /// Waits until the address has saved up `seconds` of CPU time.
    pub async fn wait_for_cpu(&self, seconds: f64) {
        if let Some(share) = &self.share {
            share.cpu_seconds.wait_for(seconds).await;
        }
    }
}

/// The handle through which a running job yields its core and learns that it was cancelled.
pub struct JobHandle {
    peer: Peer,
    cancelled: CancellationToken,
    slice: Option<Timer>,
    used: Duration,
}

impl JobHandle {
    /// Yields to other jobs if the time slice is used up. Returns `false` if the job has been
    /// cancelled. A job must call this often.
    pub fn keep_going(&mut self) -> bool {
        let has_time_left = |slice: &Timer| slice.elapsed() < TIME_SLICE;
        self.slice.as_ref().is_some_and(has_time_left) || self.next_slice()
    }

    /// Ends the time slice and waits for the next. Returns `false` if the job has been cancelled.
    pub(super) fn next_slice(&mut self) -> bool {
        self.used += self.slice.take().map_or(Duration::ZERO, |slice| slice.elapsed());
        if self.cancelled.is_cancelled() {
            return false;
        }
        // The thread sleeps instead of using a Tokio timer, which would panic if the runtime shut
        // down during the wait.
        if let Some(share) = &self.peer.share {
            std::thread::sleep(share.cpu_seconds.time_until(CPU_RESERVED_FOR_MATCHES));
        }
        self.slice = Some(Handle::current().block_on(self.peer.start_time_slice()));
        true
    }

    /// Returns the CPU time of the job's finished time slices.
    pub fn used(&self) -> Duration {
        self.used
    }
}
