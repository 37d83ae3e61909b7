//! Measures the time for which an address uses the database.

use std::{sync::Arc, time::Instant};

use super::{peer::Peer, queue::Slot, share::Share};

/// An address's turn to use the database. The time is charged when the timer is dropped.
pub struct DatabaseTimer {
    share: Arc<Share>,
    began: Instant,
    _slot: Slot,
}

impl Peer {
    /// Waits until the address's earlier statements are done and it is within its limit on database
    /// time. Returns `None` at once for an exempt peer.
    pub async fn start_database_timer(&self) -> Option<DatabaseTimer> {
        let share = self.share.clone()?;
        let _slot = share.queues.database.enter_after(share.database_seconds.repaid()).await;
        Some(DatabaseTimer { share, began: Instant::now(), _slot })
    }
}

impl Drop for DatabaseTimer {
    fn drop(&mut self) {
        self.share.database_seconds.charge(self.began.elapsed().as_secs_f64());
    }
}
