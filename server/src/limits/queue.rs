//! The fair queues in which work waits for a thread, a core or the database.

use std::{num::NonZeroUsize, sync::Arc, thread};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// How many long jobs, and how many short jobs, may have a thread. A job keeps its thread between
/// time slices, so this must stay far below the 512 blocking threads of a Tokio runtime.
const JOB_THREADS: usize = 32;
const JOB_THREADS_PER_ADDRESS: usize = 2;

/// The queues as one address sees them.
pub struct Queues {
    /// Threads for long jobs.
    pub long_jobs: FairQueue,
    /// Threads for short jobs.
    pub short_jobs: FairQueue,
    /// Cores for the jobs' time slices. Jobs get only half of the cores, which leaves the rest for
    /// playing turns.
    pub slices: FairQueue,
    /// Cores for the built-in bots, which never wait behind jobs.
    pub bots: FairQueue,
    /// Database statements and transactions, one at a time for each address. This queue has no
    /// shared limit, because the store's connection pool is that limit.
    pub database: FairQueue,
    /// Connection tasks that are over their rate limit. Without a queue, thousands of them would
    /// wake at once.
    pub throttled_tasks: FairQueue,
}

impl Queues {
    /// Returns the queues of the whole server, which exempt peers use directly.
    pub fn shared() -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self {
            long_jobs: FairQueue::shared(JOB_THREADS),
            short_jobs: FairQueue::shared(JOB_THREADS),
            slices: FairQueue::shared(cores.div_ceil(2)),
            bots: FairQueue::shared(cores),
            database: FairQueue::default(),
            throttled_tasks: FairQueue::default(),
        }
    }

    /// Returns the queues for a new address. They have slots of their own, and share the
    /// server-wide slots of `self`.
    pub fn for_address(&self) -> Self {
        Self {
            long_jobs: self.long_jobs.for_address(JOB_THREADS_PER_ADDRESS),
            short_jobs: self.short_jobs.for_address(JOB_THREADS_PER_ADDRESS),
            slices: self.slices.for_address(1),
            bots: self.bots.for_address(1),
            database: self.database.for_address(1),
            throttled_tasks: self.throttled_tasks.for_address(1),
        }
    }
}

/// A queue in two stages. Work first waits for one of its address's slots, and only then for a slot
/// that all addresses share, so a flood from one address delays mostly that address. A stage that
/// is `None` has no limit.
#[derive(Default)]
pub struct FairQueue {
    address_slots: Option<Arc<Semaphore>>,
    shared_slots: Option<Arc<Semaphore>>,
}

/// A slot in a `FairQueue`. Dropping it lets the next waiting task run.
pub struct Slot {
    _address: Option<OwnedSemaphorePermit>,
    _shared: Option<OwnedSemaphorePermit>,
}

impl FairQueue {
    fn shared(slots: usize) -> Self {
        Self { address_slots: None, shared_slots: Some(Semaphore::new(slots).into()) }
    }

    fn for_address(&self, slots: usize) -> Self {
        let address_slots = Some(Semaphore::new(slots).into());
        Self { address_slots, shared_slots: self.shared_slots.clone() }
    }

    pub async fn enter(&self) -> Slot {
        self.enter_after(async {}).await
    }

    /// Like `enter`, but awaits `rate_limit` between the two stages, so that an address holds no
    /// shared slot while it is over its limit.
    pub async fn enter_after(&self, rate_limit: impl Future<Output = ()>) -> Slot {
        let _address = acquire(&self.address_slots).await;
        rate_limit.await;
        Slot { _address, _shared: acquire(&self.shared_slots).await }
    }

    pub fn has_address_slot(&self) -> bool {
        self.address_slots.as_ref().is_none_or(|slots| slots.available_permits() > 0)
    }
}

async fn acquire(slots: &Option<Arc<Semaphore>>) -> Option<OwnedSemaphorePermit> {
    slots.clone()?.acquire_owned().await.ok()
}
