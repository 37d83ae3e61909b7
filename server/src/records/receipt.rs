//! Tells a player what has become of a result that is on its way to the database.

use std::{sync::Arc, time::Duration};

use tokio::sync::watch;

use crate::{
    error::{Error, Result},
    limits::Permit,
    store::{Placing, Verdict},
};

/// The longest that a player is kept waiting for the database.
pub const DISK_WAIT: Duration = Duration::from_secs(1);

/// The sending side of the `Receipt`s for one match's results. The writer sends the verdicts.
pub struct Promise {
    /// One sender for each seat.
    pub(super) verdicts: Vec<watch::Sender<Option<Verdict>>>,
    /// An estimate of the results' size in the spool.
    pub(super) bytes: usize,
    /// Counts the recording against an address's memory limit until the results are stored.
    pub(super) _memory: Arc<Permit>,
}

/// Receives the verdict on one seat's result, which says whether the result was stored.
pub struct Receipt(watch::Receiver<Option<Verdict>>);

impl Receipt {
    pub(super) fn pending() -> (watch::Sender<Option<Verdict>>, Self) {
        let (verdict, receipt) = watch::channel(None);
        (verdict, Self(receipt))
    }

    /// Makes the receipt of a result that is stored already.
    pub fn stored(placing: Placing) -> Self {
        Self(watch::channel(Some(Verdict::Stored(placing))).1)
    }

    pub fn is_settled(&self) -> bool {
        self.0.borrow().is_some()
    }

    /// Waits for the result to be stored. Returns `None` if it is still pending after `DISK_WAIT`.
    pub async fn placing(&self) -> Result<Option<Placing>> {
        let _ = tokio::time::timeout(DISK_WAIT, self.0.clone().wait_for(Option::is_some)).await;
        match *self.0.borrow() {
            None => Ok(None),
            Some(Verdict::Stored(placing)) => Ok(Some(placing)),
            Some(Verdict::Disowned) => Err(Error::TakenOver),
        }
    }
}
