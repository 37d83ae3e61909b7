//! Charges an address for the time that it uses a core or the database.

use std::time::{Duration, Instant};

use super::{peer::Peer, queue::Slot, rate_limiter::RateLimiter, share::Share};

/// Holds a slot in a queue. When the timer is dropped, its time is charged to the peer.
pub struct Timer {
    peer: Peer,
    /// Picks the rate limiter that is charged.
    limiter: fn(&Share) -> &RateLimiter,
    began: Instant,
    _slot: Slot,
}

impl Peer {
    /// Waits until the address's earlier statements are done and it is within its limit on database
    /// time. Returns `None` at once for an exempt peer.
    pub async fn start_database_timer(&self) -> Option<Timer> {
        let share = self.share.as_ref()?;
        let slot = share.queues.database.enter_after(share.database_seconds.repaid()).await;
        Some(self.start_timer(slot, |share| &share.database_seconds))
    }

    /// Waits for a core, and starts a job's time slice on it.
    pub(super) async fn start_time_slice(&self) -> Timer {
        let core = self.queues().slices.enter().await;
        self.start_timer(core, |share| &share.cpu_seconds)
    }

    fn start_timer(&self, slot: Slot, limiter: fn(&Share) -> &RateLimiter) -> Timer {
        Timer { peer: self.clone(), limiter, began: Instant::now(), _slot: slot }
    }
}

impl Timer {
    pub(super) fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        if let Some(share) = &self.peer.share {
            (self.limiter)(share).charge(self.elapsed().as_secs_f64());
        }
    }
}
