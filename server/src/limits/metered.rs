//! Charges an address for the time that its tasks take on a connection thread. This covers work
//! that no handler sees, such as handshakes, encoding and a flood of refused calls.

use std::{future::poll_fn, task::Poll, time::Instant};

use futures_util::FutureExt;
use tokio::task::JoinHandle;

use super::peer::Peer;

/// The most that one poll is charged. A longer poll means that the whole process stalled, which is
/// not the address's fault.
const LONGEST_POLL_SECONDS: f64 = 0.1;

impl Peer {
    /// Spawns a task whose running time is charged to the address. The task is paused whenever the
    /// address is over its limit on connection-thread time.
    pub fn spawn<T: Send + 'static>(
        &self,
        task: impl Future<Output = T> + Send + 'static,
    ) -> JoinHandle<T> {
        let peer = self.clone();
        let task = Box::pin(task);
        tokio::spawn(async move { peer.metered(task).await })
    }

    /// Like `spawn`, but runs `task` inside the current task, which may serve several addresses.
    pub async fn metered<T>(&self, mut task: impl Future<Output = T> + Unpin) -> T {
        let Some(share) = &self.share else { return task.await };
        let mut has_waited = false;
        loop {
            let finished = poll_fn(|context| {
                // A task that has just waited is polled once even if the address is in debt again.
                // Otherwise the address's other tasks could starve it.
                if !std::mem::take(&mut has_waited) && share.connection_seconds.is_in_debt() {
                    return Poll::Ready(None);
                }
                let began = Instant::now();
                let polled = task.poll_unpin(context);
                share
                    .connection_seconds
                    .charge(began.elapsed().as_secs_f64().min(LONGEST_POLL_SECONDS));
                polled.map(Some)
            });
            if let Some(output) = finished.await {
                return output;
            }
            share.queues.throttled_tasks.enter_after(share.connection_seconds.repaid()).await;
            has_waited = true;
        }
    }
}
