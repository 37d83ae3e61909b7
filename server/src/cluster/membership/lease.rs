//! A node's lease, which is its right to own rooms. The node must keep renewing it.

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
    /// No other node can evict this node before this time, in milliseconds after `epoch`.
    valid_until: AtomicI64,
    is_database_down: AtomicBool,
    is_released: AtomicBool,
    watchdog: Mutex<Watchdog>,
}

/// The outcome of an attempt to renew the lease.
pub enum Renewal {
    /// The lease has been renewed.
    Held,
    /// This node has been evicted, and other nodes may have taken over its rooms.
    Lost,
    /// The database did not answer.
    Unknown,
    /// This node has released the lease because it is shutting down.
    Released,
}

impl Lease {
    pub(super) fn new(store: Store, own: Node, length: Duration) -> Self {
        Self {
            store,
            own,
            length,
            epoch: Instant::now(),
            valid_until: AtomicI64::new(0),
            is_database_down: AtomicBool::new(false),
            is_released: AtomicBool::new(false),
            watchdog: Mutex::default(),
        }
    }

    pub fn id(&self) -> i64 {
        self.own.id
    }

    pub fn renewal_interval(&self) -> Duration {
        self.length / 8
    }

    /// Returns the timeout for a simple request to the database or to another node.
    pub fn request_timeout(&self) -> Duration {
        self.length / 4
    }

    /// Returns whether the lease may have expired.
    pub fn is_in_doubt(&self) -> bool {
        millis(self.epoch.elapsed()) >= self.valid_until.load(Relaxed)
    }

    /// Returns whether the last renewal failed because the database did not answer.
    pub fn is_database_down(&self) -> bool {
        self.is_database_down.load(Relaxed)
    }

    /// Treats the lease as renewed at `time`, so that it is valid for one full length from then.
    pub fn extend_from(&self, time: Instant) {
        self.valid_until.store(millis(time - self.epoch + self.length), Relaxed);
    }

    /// Registers this node in the database with a new lease. Call it only while the node has no rooms.
    pub async fn acquire(&self) -> Result<(), StoreError> {
        let began = Instant::now();
        self.store.add_node(&self.own, millis(self.length)).await?;
        self.extend_from(began);
        Ok(())
    }

    /// Renews the lease. If that succeeds, it also evicts the nodes whose leases have expired.
    pub async fn renew(&self) -> Renewal {
        let began = Instant::now();
        let renewal = self.store.renew_lease(self.own.id, millis(self.length));
        let is_held = timeout(self.request_timeout(), renewal).await.ok().and_then(Result::ok);
        self.is_database_down.store(is_held.is_none(), Relaxed);
        match is_held {
            _ if self.is_released.load(Relaxed) => Renewal::Released,
            None => Renewal::Unknown,
            Some(false) => {
                self.valid_until.store(0, Relaxed);
                Renewal::Lost
            }
            Some(true) => {
                self.extend_from(began);
                self.evict_others().await;
                Renewal::Held
            }
        }
    }

    /// Evicts the nodes whose leases have expired. A failure is retried after the next renewal.
    async fn evict_others(&self) {
        let reading = timeout(self.request_timeout(), self.store.leases_of_others(self.own.id));
        let Ok(Ok(leases)) = reading.await else { return };
        let deadlines = self.watchdog.lock().observe(leases, self.length / 2);
        // If a lease is about to expire, we wait and evict its node now. Otherwise that node's
        // rooms would stay paused until our next renewal.
        let horizon = Instant::now() + self.renewal_interval() / 2;
        for (lease, deadline) in deadlines.into_iter().filter(|&(_, deadline)| deadline <= horizon)
        {
            sleep_until(deadline).await;
            match timeout(self.request_timeout(), self.store.evict(lease)).await {
                Ok(Ok(Some(address))) => {
                    tracing::warn!(address, "Evicted a node whose lease has lapsed");
                }
                Ok(Ok(None)) => {}
                Ok(Err(_)) | Err(_) => return,
            }
        }
    }

    /// Removes this node from the database, so that the others need not wait for its lease to expire.
    pub async fn release(&self) {
        self.is_released.store(true, Relaxed);
        let _ = self.store.remove_node(self.own.id).await;
    }
}
