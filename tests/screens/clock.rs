//! The clients' clock. It stands still until a test moves it, so no test waits for time to pass.
//!
//! Each test has one tokio runtime with a paused clock, which runs its clients' tasks.

use std::{
    cell::Cell,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
        mpsc,
    },
    time::Duration,
};

use tokio::{
    runtime::{Builder, Handle, Runtime},
    task::spawn_blocking,
    time::Instant,
};

thread_local! {
    static RUNTIME: Runtime =
        Builder::new_current_thread().enable_all().start_paused(true).build().unwrap();
    static IS_PAUSED: Cell<bool> = const { Cell::new(true) };
    static FOLLOWERS: Arc<AtomicUsize> = Default::default();
}

pub fn handle() -> Handle {
    RUNTIME.with(|runtime| runtime.handle().clone())
}

pub fn now() -> Instant {
    let runtime = handle();
    let _entered = runtime.enter();
    Instant::now()
}

/// Runs the clients' tasks for this much of their time.
pub fn advance(time: Duration) {
    let paused = FOLLOWERS.with(|followers| followers.load(SeqCst) == 0);
    run(paused, async { tokio::time::sleep(time).await });
}

/// Runs the clients' tasks, with their clock stopped, until `work` is done.
pub fn while_doing<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    run(true, async { spawn_blocking(work).await.unwrap() })
}

fn run<T>(paused: bool, work: impl Future<Output = T>) -> T {
    RUNTIME.with(|runtime| {
        runtime.block_on(async {
            match (IS_PAUSED.replace(paused), paused) {
                (false, true) => tokio::time::pause(),
                (true, false) => tokio::time::resume(),
                _ => {}
            }
            work.await
        })
    })
}

/// The clock stands still while one of these lives, so a real server's work takes no time.
pub struct Hold(#[expect(dead_code, reason = "dropping it ends the hold")] mpsc::Sender<()>);

impl Hold {
    pub fn new() -> Self {
        let (hold, released) = mpsc::channel();
        // tokio does not move a paused clock while a blocking task runs.
        spawn_blocking(move || released.recv_timeout(Duration::from_secs(60)));
        Self(hold)
    }
}

/// The clock follows real time while one of these lives, as the rooms of a real server do.
pub struct FollowRealTime(Arc<AtomicUsize>);

impl FollowRealTime {
    pub fn new() -> Self {
        let followers = FOLLOWERS.with(Clone::clone);
        followers.fetch_add(1, SeqCst);
        Self(followers)
    }
}

impl Drop for FollowRealTime {
    fn drop(&mut self) {
        self.0.fetch_sub(1, SeqCst);
    }
}
