//! Background work that reports to the window.

use std::{mem, sync::Arc};

use futures_util::{
    FutureExt,
    future::{AbortHandle, abortable},
};
use parking_lot::Mutex;

use super::Platform;

/// Work that is cancelled when this is dropped.
pub struct Task<Report> {
    report: Arc<Mutex<Report>>,
    abort: AbortHandle,
}

impl<Report: Default> Task<Report> {
    pub fn spawn<Work: Future<Output = ()> + Send + 'static>(
        platform: &Arc<dyn Platform>,
        work: impl FnOnce(Reporter<Report>) -> Work,
    ) -> Self {
        let report = Arc::<Mutex<Report>>::default();
        let reporter = Reporter { report: report.clone(), platform: platform.clone() };
        let (work, abort) = abortable(work(reporter));
        platform.spawn(work.map(drop).boxed());
        Self { report, abort }
    }

    /// Returns everything that was reported since the last call.
    pub fn take(&self) -> Report {
        mem::take(&mut self.report.lock())
    }
}

impl<Report> Drop for Task<Report> {
    fn drop(&mut self) {
        self.abort.abort();
    }
}

/// A task that produces a single result.
pub type Pending<T> = Task<Option<T>>;

impl<T: Send + 'static> Pending<T> {
    pub fn of(
        platform: &Arc<dyn Platform>,
        work: impl Future<Output = T> + Send + 'static,
    ) -> Self {
        Self::spawn(platform, |reporter| async move {
            let result = work.await;
            reporter.report(|report| *report = Some(result));
        })
    }
}

/// The worker's end of a [`Task`]. Reports are merged, so they don't pile up in a hidden window.
pub struct Reporter<Report> {
    report: Arc<Mutex<Report>>,
    platform: Arc<dyn Platform>,
}

impl<Report> Reporter<Report> {
    pub fn report(&self, merge: impl FnOnce(&mut Report)) {
        merge(&mut self.report.lock());
        self.platform.wake();
    }
}

impl<Report> Clone for Reporter<Report> {
    fn clone(&self) -> Self {
        Self { report: self.report.clone(), platform: self.platform.clone() }
    }
}
