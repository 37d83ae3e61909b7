//! Makes an address pay for the time that its tasks take on a connection thread. This covers what
//! no handler sees, such as handshakes, encoding and a flood of calls that are refused.

use std::{future::poll_fn, sync::Arc, task::Poll, time::Instant};

use tokio::task::JoinHandle;

use super::{peer::Peer, share::Share};

/// A longer poll means that the whole process stood still, which is not the address's doing.
const LONGEST_POLL_SECONDS: f64 = 0.1;

impl Peer {
    /// Spawns a task that is held back whenever the address is over its share.
    pub fn spawn<T: Send + 'static>(
        &self,
        task: impl Future<Output = T> + Send + 'static,
    ) -> JoinHandle<T> {
        match self.share.clone() {
            Some(share) => tokio::spawn(metered(share, Box::pin(task))),
            None => tokio::spawn(task),
        }
    }

    /// The same for a part of a task that others share.
    pub async fn metered<T>(&self, work: impl Future<Output = T> + Unpin) -> T {
        match self.share.clone() {
            Some(share) => metered(share, work).await,
            None => work.await,
        }
    }
}

async fn metered<T>(share: Arc<Share>, mut task: impl Future<Output = T> + Unpin) -> T {
    let mut has_waited = false;
    loop {
        let finished = poll_fn(|context| {
            if !std::mem::take(&mut has_waited) && share.connection_time.is_in_debt() {
                return Poll::Ready(None);
            }
            let began = Instant::now();
            let polled = std::pin::Pin::new(&mut task).poll(context);
            share.connection_time.spend(began.elapsed().as_secs_f64().min(LONGEST_POLL_SECONDS));
            polled.map(Some)
        });
        if let Some(output) = finished.await {
            return output;
        }
        // The tasks wait in line, so that thousands of them don't wake at once.
        let _first_in_line = share.queues.connections.acquire().await;
        share.connection_time.repaid().await;
        has_waited = true;
    }
}
