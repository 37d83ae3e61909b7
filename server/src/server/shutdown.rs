//! The steps of a graceful shutdown, which together take at most 5 s.

use std::time::Duration;

use anyhow::{Context, anyhow};
use tokio::{
    task::JoinSet,
    time::{Instant, sleep, timeout, timeout_at},
};
use tokio_util::task::TaskTracker;

use crate::{
    api::{Connections, Health, Nodes},
    limits::Limits,
    lobby::Lobby,
    records::{Records, WriterStop},
    resource::Resource,
    store::{Spool, Spooled, Store},
};

/// How long after the signal the last writes may take.
const WRITING_TIME: Duration = Duration::from_millis(3500);
/// How long to wait for the rooms' last updates to be sent. A frozen client never reads its update.
const LAST_UPDATE_TIME: Duration = Duration::from_secs(2);
/// How long to wait for connections to close. Each later step also extends the deadline by this.
const GRACE_TIME: Duration = Duration::from_millis(300);
const POLL_EVERY: Duration = Duration::from_millis(20);

pub struct Shutdown<'a> {
    records: &'a Records,
    /// When the last writes must have finished.
    deadline: Instant,
}

impl<'a> Shutdown<'a> {
    /// Makes health checks fail and stops every room, so that no further turn is played.
    pub async fn begin(health: &Health, lobby: &Lobby, records: &'a Records) -> Self {
        tracing::info!("Shutting down");
        let deadline = Instant::now() + WRITING_TIME;
        health.set(false).await;
        lobby.shut_down();
        Self { records, deadline }
    }

    /// Writes all pending results and checkpoints to the database.
    pub async fn store_everything(&self) -> anyhow::Result<()> {
        self.store_by(self.deadline).await
    }

    /// Releases this node's lease. Otherwise no other node could take over its matches until the lease
    /// expires.
    pub async fn give_up_lease(&self, nodes: Option<&Nodes>) {
        if let Some(nodes) = nodes {
            let _ = timeout_at(self.deadline + GRACE_TIME, nodes.release_lease()).await;
        }
    }

    /// Waits for the rooms' last updates to be sent, and then closes every connection.
    pub async fn disconnect_clients(
        &self,
        attendance: &TaskTracker,
        connections: &Connections,
        limits: &Limits,
    ) {
        attendance.close();
        let _ = timeout_at(self.deadline.min(Instant::now() + LAST_UPDATE_TIME), attendance.wait())
            .await;
        connections.close();
        let all_gone = async {
            while limits.held(Resource::Connection) > 0 {
                sleep(POLL_EVERY).await;
            }
        };
        let _ = timeout(GRACE_TIME, all_gone).await;
    }

    /// Stores or spools whatever is left, and closes the database. Must be called after the connections
    /// have closed. `stored` is the result of `store_everything`.
    pub async fn finish(
        self,
        mut stored: anyhow::Result<()>,
        writer: WriterStop,
        spool: Option<Spool>,
        mut tasks: JoinSet<()>,
        store: &Store,
    ) -> anyhow::Result<()> {
        // A second flush is needed, because a game may have started while the rooms were being stopped.
        if stored.is_ok() {
            stored = self.store_by(self.deadline + 2 * GRACE_TIME).await;
        }
        if let Err(cause) = stored {
            stored = self.spool_backlog(writer, spool, &cause).await;
        }
        tasks.shutdown().await;
        let _ = timeout_at(self.deadline + 3 * GRACE_TIME, store.close()).await;
        stored
    }

    /// Retries the pending writes until `deadline`. On a timeout, returns the last database error.
    async fn store_by(&self, deadline: Instant) -> anyhow::Result<()> {
        let mut cause = "The database is too slow.".to_owned();
        let attempts = async {
            while let Err(error) = self.records.flush().await {
                cause = error.to_string();
                sleep(5 * POLL_EVERY).await;
            }
        };
        timeout_at(deadline, attempts).await.map_err(|_| anyhow!(cause))
    }

    /// Writes the unstored results and checkpoints to the spool, for the next start to store. `cause` is
    /// the database's error.
    async fn spool_backlog(
        &self,
        writer: WriterStop,
        spool: Option<Spool>,
        cause: &anyhow::Error,
    ) -> anyhow::Result<()> {
        let spooling = async {
            let backlog = writer.take_backlog().await.context("The writer has failed")?;
            spool.context("There is no folder to keep them in")?.write(backlog)
        };
        let Spooled { path, results } = spooling.await.map_err(|error| {
            let results = self.records.pending_results();
            anyhow!(
                "The last checkpoints and {results} pending results were not stored. {cause} {error:#}"
            )
        })?;
        tracing::warn!(
            file = path.display().to_string(),
            results,
            %cause,
            "Kept the pending results and the last checkpoints in a file, for the next start to store"
        );
        Ok(())
    }
}
