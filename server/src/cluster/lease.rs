//! A node's right to its matches, which it renews all the time.

use std::{
    sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed},
    time::Duration,
};

use parking_lot::Mutex;
use tokio::time::{Instant, sleep_until, timeout};

use super::watchdog::Watchdog;
use crate::store::{Node, Store, StoreError, millis};

pub struct Lease {
    store: Store,
    own: Node,
    pub length: Duration,
    epoch: Instant,
    /// Nobody takes this node's matches before this many milliseconds after the epoch.
    sure_until: AtomicI64,
    is_cut_off: AtomicBool,
    is_given_up: AtomicBool,
    watchdog: Mutex<Watchdog>,
}

pub enum Renewal {
    Held,
    /// The node has been evicted, and others may have its matches.
    Lost,
    /// The database did not answer.
    Unknown,
    GivenUp,
}

impl Lease {
    pub(super) fn new(store: Store, own: Node, length: Duration) -> Self {
        let (sure_until, is_cut_off, is_given_up, watchdog) = Default::default();
        let epoch = Instant::now();
        Self { store, own, length, epoch, sure_until, is_cut_off, is_given_up, watchdog }
    }

    pub fn id(&self) -> i64 {
        self.own.id
    }

    /// The time between renewals.
    pub fn period(&self) -> Duration {
        self.length / 8
    }

    /// How long the database or another node gets for a simple answer.
    pub fn patience(&self) -> Duration {
        self.length / 4
    }

    pub fn is_in_doubt(&self) -> bool {
        millis(self.epoch.elapsed()) >= self.sure_until.load(Relaxed)
    }

    /// Whether the database failed the last renewal.
    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off.load(Relaxed)
    }

    /// Nobody could evict this node at `time`, and so nobody will for a lease's length.
    pub fn was_safe_at(&self, time: Instant) {
        self.sure_until.store(millis(time - self.epoch + self.length), Relaxed);
    }

    /// Call it only while this node plays no match.
    pub async fn take(&self) -> Result<(), StoreError> {
        let began = Instant::now();
        self.store.add_node(&self.own, millis(self.length)).await?;
        self.was_safe_at(began);
        Ok(())
    }

    pub async fn renew(&self) -> Renewal {
        let began = Instant::now();
        let renewal = self.store.renew_lease(self.own.id, millis(self.length));
        let is_held = timeout(self.patience(), renewal).await.ok().and_then(Result::ok);
        self.is_cut_off.store(is_held.is_none(), Relaxed);
        match is_held {
            _ if self.is_given_up.load(Relaxed) => Renewal::GivenUp,
            None => Renewal::Unknown,
            Some(false) => {
                self.sure_until.store(0, Relaxed);
                Renewal::Lost
            }
            Some(true) => {
                self.was_safe_at(began);
                self.evict_others().await;
                Renewal::Held
            }
        }
    }

    /// Evicts the nodes whose leases have lapsed. What fails is tried again after the next renewal.
    async fn evict_others(&self) {
        let reading = timeout(self.patience(), self.store.leases_of_others(self.own.id));
        let Ok(Ok(leases)) = reading.await else { return };
        let deadlines = self.watchdog.lock().observe(leases, self.length / 2);
        // A lease that is about to lapse is waited for, which saves its matches a whole period.
        let horizon = Instant::now() + self.period() / 2;
        for (lease, deadline) in deadlines.into_iter().filter(|&(_, deadline)| deadline <= horizon)
        {
            sleep_until(deadline).await;
            match timeout(self.patience(), self.store.evict(lease)).await {
                Ok(Ok(Some(address))) => {
                    tracing::warn!(address, "Evicted a node whose lease has lapsed");
                }
                Ok(Ok(None)) => {}
                Ok(Err(_)) | Err(_) => return,
            }
        }
    }

    /// Lets the others take this node's matches at once. Without it, they wait for the lease.
    pub async fn give_up(&self) {
        self.is_given_up.store(true, Relaxed);
        let _ = self.store.remove_node(self.own.id).await;
    }
}
