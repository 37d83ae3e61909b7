//! Runs computing and database work away from the turns, and shares it fairly among addresses.

use std::{
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use tokio::{
    runtime::Handle,
    sync::{OwnedSemaphorePermit, Semaphore},
    task::spawn_blocking,
};
use tokio_util::sync::CancellationToken;

use super::{
    peer::Peer,
    share::{CPU_KEPT_FOR_MATCHES, Share},
};
use crate::error::{Error, Result};

/// A job makes way for others after this long.
const SLICE: Duration = Duration::from_millis(5);

/// Short jobs have a queue of their own, so that a seek never waits for a whole demo.
#[derive(Clone, Copy)]
pub enum Length {
    Short,
    Long,
}

impl Peer {
    /// Runs a job on another thread, in slices. It is told to stop once nobody awaits it.
    pub async fn compute<T: Send + 'static>(
        &self,
        length: Length,
        job: impl FnOnce(&mut Pace) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let queue = self.share.as_ref().map(|share| match length {
            Length::Short => &share.queues.short_jobs,
            Length::Long => &share.queues.long_jobs,
        });
        let place = enter(queue).await;
        let abandoned = CancellationToken::new();
        let _when_dropped = abandoned.clone().drop_guard();
        if let Some(wait) = self.time_until_jobs_may_run() {
            tokio::time::sleep(wait).await;
        }
        let thread = enter(Some(match length {
            Length::Short => &self.limits.short_jobs,
            Length::Long => &self.limits.long_jobs,
        }))
        .await;
        let slice = Some(Slice::begin(self).await);
        let mut pace = Pace { peer: self.clone(), abandoned, slice, used: Duration::ZERO };
        let running = spawn_blocking(move || {
            let _places = (place, thread);
            job(&mut pace)
        });
        running.await.map_err(|_| Error::Panicked)?
    }

    /// Whether `think` would not have to wait for this address's other rooms.
    pub fn can_think_now(&self) -> bool {
        let is_free =
            |share: &Share| share.queues.bots.available_permits() > 0 && !share.cpu.is_in_debt();
        self.share.as_deref().is_none_or(is_free)
    }

    /// Lets a room's bots think. Replays never hold them up.
    pub async fn think<T: Send + 'static>(
        &self,
        thought: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let mut _place = None;
        if let Some(share) = &self.share {
            _place = Some(share.queues.bots.acquire().await);
            share.cpu.repaid().await;
        }
        let _core = self.limits.bot_cores.acquire().await;
        let peer = self.clone();
        spawn_blocking(move || peer.timed(thought)).await.map_err(|_| Error::Panicked)
    }

    /// Does work here and now, and charges its time to the address.
    pub fn timed<T>(&self, work: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let output = work();
        self.spend_cpu(began.elapsed());
        output
    }

    /// Runs a query once the address's earlier ones are done, even if their callers have left.
    pub async fn query<T: Send + 'static, Failure: Into<Error> + Send + 'static>(
        &self,
        query: impl Future<Output = std::result::Result<T, Failure>> + Send + 'static,
    ) -> Result<T> {
        let timer = self.start_database_timer().await;
        let Some(timer) = timer else { return query.await.map_err(Into::into) };
        let running = tokio::spawn(async move {
            let _timer = timer;
            query.await
        });
        running.await.map_err(|_| Error::Panicked)?.map_err(Into::into)
    }

    /// Waits until the address may use the database. Returns `None` for an exempt peer.
    pub async fn start_database_timer(&self) -> Option<DatabaseTimer> {
        let share = self.share.clone()?;
        let _place = enter(Some(&share.queues.database)).await;
        share.database_time.repaid().await;
        Some(DatabaseTimer { share, began: Instant::now(), _place })
    }

    fn spend_cpu(&self, time: Duration) {
        if let Some(share) = &self.share {
            share.cpu.spend(time.as_secs_f64());
        }
    }

    fn time_until_jobs_may_run(&self) -> Option<Duration> {
        let wait = self.share.as_ref()?.cpu.time_until(CPU_KEPT_FOR_MATCHES);
        (!wait.is_zero()).then_some(wait)
    }
}

async fn enter(queue: Option<&Arc<Semaphore>>) -> Option<OwnedSemaphorePermit> {
    queue?.clone().acquire_owned().await.ok()
}

/// An address's turn to use the database. Its time is charged when it is dropped.
pub struct DatabaseTimer {
    share: Arc<Share>,
    began: Instant,
    _place: Option<OwnedSemaphorePermit>,
}

impl Drop for DatabaseTimer {
    fn drop(&mut self) {
        self.share.database_time.spend(self.began.elapsed().as_secs_f64());
    }
}

/// A job's turn on a core. Its time is charged when it is dropped.
struct Slice {
    peer: Peer,
    began: Instant,
    _places: [Option<OwnedSemaphorePermit>; 2],
}

impl Slice {
    async fn begin(peer: &Peer) -> Self {
        let own = enter(peer.share.as_ref().map(|share| &share.queues.slices)).await;
        let core = enter(Some(&peer.limits.job_cores)).await;
        Self { peer: peer.clone(), began: Instant::now(), _places: [own, core] }
    }
}

impl Drop for Slice {
    fn drop(&mut self) {
        self.peer.spend_cpu(self.began.elapsed());
    }
}

/// A running job's handle on its share of the CPU.
pub struct Pace {
    peer: Peer,
    abandoned: CancellationToken,
    slice: Option<Slice>,
    used: Duration,
}

impl Pace {
    /// Call this often. It makes way for other jobs, and says whether this one is still wanted.
    pub fn goes_on(&mut self) -> bool {
        self.slice.as_ref().is_some_and(|slice| slice.began.elapsed() < SLICE) || self.make_way()
    }

    pub(super) fn make_way(&mut self) -> bool {
        self.used += self.slice.take().map_or(Duration::ZERO, |slice| slice.began.elapsed());
        if self.abandoned.is_cancelled() {
            return false;
        }
        if let Some(wait) = self.peer.time_until_jobs_may_run() {
            thread::sleep(wait);
        }
        self.slice = Some(Handle::current().block_on(Slice::begin(&self.peer)));
        true
    }

    /// How long the job has computed, without its waits.
    pub fn used(&self) -> Duration {
        self.used
    }
}
