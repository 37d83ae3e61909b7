//! Measures the time for which an address uses the database.

use std::{sync::Arc, time::Instant};

use super::{peer::Peer, queue::Slot, share::Share};
use crate::error::{Error, Result};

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

    /// Runs and charges a query on a store that does not charge by itself.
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
}

impl Drop for DatabaseTimer {
    fn drop(&mut self) {
        self.share.database_seconds.charge(self.began.elapsed().as_secs_f64());
    }
}
