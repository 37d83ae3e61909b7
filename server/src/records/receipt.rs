//! Tells what has become of a result that was handed in.

use std::{sync::Arc, time::Duration};

use tokio::sync::watch;

use crate::{
    error::{Error, Result},
    limits::Permit,
    store::{NewResults, Placing, Verdict},
};

/// After this long a player goes on without the disk rather than be kept waiting.
pub const DISK_WAIT: Duration = Duration::from_secs(1);

/// Results on their way to the disk, with the other ends of their receipts.
pub struct PendingResults {
    pub(super) results: NewResults,
    pub(super) verdicts: Vec<watch::Sender<Option<Verdict>>>,
    pub(super) _memory: Arc<Permit>,
}

impl PendingResults {
    /// An estimate of their size in the spool.
    pub(super) fn bytes(&self) -> usize {
        const BYTES_PER_SEAT: usize = 256;
        let seats = self.results.seats.len() + self.results.listing.outcome.standings.len();
        self.results.recording.len() + seats * BYTES_PER_SEAT
    }
}

pub struct Receipt(watch::Receiver<Option<Verdict>>);

impl Receipt {
    pub(super) fn pending() -> (watch::Sender<Option<Verdict>>, Self) {
        let (verdict, receipt) = watch::channel(None);
        (verdict, Self(receipt))
    }

    pub fn stored(placing: Placing) -> Self {
        Self(watch::channel(Some(Verdict::Stored(placing))).1)
    }

    pub fn is_settled(&self) -> bool {
        self.0.borrow().is_some()
    }

    /// `None` while the result is pending because the disk is slow.
    pub async fn placing(&self) -> Result<Option<Placing>> {
        let _ = tokio::time::timeout(DISK_WAIT, self.0.clone().wait_for(Option::is_some)).await;
        match *self.0.borrow() {
            None => Ok(None),
            Some(Verdict::Stored(placing)) => Ok(Some(placing)),
            Some(Verdict::Disowned) => Err(Error::TakenOver),
        }
    }
}
