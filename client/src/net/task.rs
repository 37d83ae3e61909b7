//! The network thread, and the tasks on it that report to the window.

use std::{
    io, mem,
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{
    runtime::{Builder, Handle},
    sync::{oneshot, watch},
    task::AbortHandle,
    time::timeout,
};

use super::Failure;

/// How long a closing program waits for its goodbyes to go out.
const FAREWELL_TIME: Duration = Duration::from_millis(500);

/// Owns the network thread, which ends when this is dropped.
pub struct Network {
    spawner: Spawner,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Network {
    /// `wake` is called whenever a task has news.
    pub fn start(wake: impl Fn() + Send + Sync + 'static) -> io::Result<Self> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let farewells = watch::Sender::new(());
        let spawner = Spawner {
            runtime: runtime.handle().clone(),
            wake: Arc::new(wake),
            farewells: farewells.clone(),
        };
        let (stop, stopped) = oneshot::channel();
        let thread = thread::Builder::new().name("network".into()).spawn(move || {
            runtime.block_on(async {
                _ = stopped.await;
                _ = timeout(FAREWELL_TIME, farewells.closed()).await;
            });
            // A name lookup that hangs must not keep the program open.
            runtime.shutdown_background();
        })?;
        Ok(Self { spawner, running: Some((stop, thread)) })
    }

    pub(super) fn spawner(&self) -> Spawner {
        self.spawner.clone()
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}

#[derive(Clone)]
pub(super) struct Spawner {
    pub runtime: Handle,
    wake: Arc<dyn Fn() + Send + Sync>,
    /// Has one receiver for each farewell that is still on its way.
    farewells: watch::Sender<()>,
}

impl Spawner {
    pub fn spawn<News: Default, Work>(
        &self,
        work: impl FnOnce(Reporter<News>) -> Work,
    ) -> Task<News>
    where
        Work: Future<Output = ()> + Send + 'static,
    {
        let news = Arc::new(Mutex::new(News::default()));
        let reporter = Reporter { news: news.clone(), wake: self.wake.clone() };
        Task { news, abort: self.runtime.spawn(work(reporter)).abort_handle() }
    }

    /// Runs work whose result nobody reads, even if the program is closing.
    pub fn farewell(&self, work: impl Future + Send + 'static) {
        let on_its_way = self.farewells.subscribe();
        self.runtime.spawn(async move {
            work.await;
            drop(on_its_way);
        });
    }
}

/// Work on the network thread, which is cancelled when this is dropped.
pub struct Task<News> {
    news: Arc<Mutex<News>>,
    abort: AbortHandle,
}

impl<News: Default> Task<News> {
    /// All that was reported since the last call.
    pub fn news(&self) -> News {
        mem::take(&mut self.news.lock())
    }
}

impl<News> Drop for Task<News> {
    fn drop(&mut self) {
        self.abort.abort();
    }
}

/// The task's end of a [`Task`]. News is merged, not queued, so a hidden window piles up nothing.
pub(super) struct Reporter<News> {
    news: Arc<Mutex<News>>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl<News> Reporter<News> {
    pub fn report(&self, merge: impl FnOnce(&mut News)) {
        merge(&mut self.news.lock());
        (self.wake)();
    }
}

/// An answer that is on its way.
pub type Pending<T> = Task<Option<Result<T, Failure>>>;

/// The newest answer to a question that is asked again and again.
pub struct Live<T> {
    pub(super) asking: Pending<T>,
    pub(super) newest: Option<Result<T, Failure>>,
}

impl<T> Live<T> {
    /// `None` until the first answer.
    pub fn get(&mut self) -> Option<&Result<T, Failure>> {
        if let Some(answer) = self.asking.news() {
            self.newest = Some(answer);
        }
        self.newest.as_ref()
    }

    /// The newest answer, if it is a good one.
    pub fn value(&mut self) -> Option<&T> {
        self.get()?.as_ref().ok()
    }
}
