//! Decides when another node's lease has expired.
//!
//! A node times the other nodes' leases on its own monotonic clock: a lease has expired once its row
//! has not changed for the lease's length. No wall clock is compared with another, so a jump of
//! PostgreSQL's clock neither keeps a dead node alive nor evicts a live one.

use std::{collections::HashMap, time::Duration};

use tokio::time::Instant;

use crate::store::StoredLease;

#[derive(Default)]
pub struct Watchdog {
    /// When each lease expires unless it is renewed.
    deadlines: HashMap<StoredLease, Instant>,
    last_reading: Option<Instant>,
}

impl Watchdog {
    /// Records the leases that were just read, and returns each with the time at which it expires.
    ///
    /// After more than `longest_gap` without a reading, all leases are timed from the start again.
    /// The database may have been down, and then the other nodes need time to renew.
    pub fn observe(
        &mut self,
        leases: Vec<StoredLease>,
        longest_gap: Duration,
    ) -> Vec<(StoredLease, Instant)> {
        let now = Instant::now();
        if self.last_reading.replace(now).is_some_and(|last| now - last > longest_gap) {
            self.deadlines.clear();
        }
        let with_deadline = |lease: StoredLease| {
            let first_deadline = now + Duration::from_millis(lease.length_ms.max(0) as u64);
            (lease, self.deadlines.get(&lease).copied().unwrap_or(first_deadline))
        };
        let deadlines: Vec<_> = leases.into_iter().map(with_deadline).collect();
        self.deadlines = deadlines.iter().copied().collect();
        deadlines
    }
}
