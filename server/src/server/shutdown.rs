//! Stops the parts in order, within 5 s.

use std::time::Duration;

use anyhow::{Context, anyhow};
use tokio::{
    task::JoinSet,
    time::{Instant, sleep, timeout, timeout_at},
};
use tokio_util::task::TaskTracker;

use crate::{
    api::{self, Connections, Health, Nodes},
    limits::Limits,
    lobby::Lobby,
    records::{Records, WriterStop},
    resource::Resource,
    store::{Spool, Spooled, Store},
};

/// How long after the signal the last writes may take.
const WRITING_TIME: Duration = Duration::from_millis(3500);
/// How long the rooms get to tell their members, of whom a frozen one is never done.
const TELLING_TIME: Duration = Duration::from_secs(2);
/// How long the last messages get to reach their clients.
const FAREWELL_TIME: Duration = Duration::from_millis(300);
const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(20);

pub struct Shutdown<'a> {
    records: &'a Records,
    deadline: Instant,
}

impl<'a> Shutdown<'a> {
    /// No turn passes after this.
    pub async fn begin(health: &Health, lobby: &Lobby, records: &'a Records) -> Self {
        tracing::info!("Shutting down");
        let deadline = Instant::now() + WRITING_TIME;
        health.set(false).await;
        lobby.shut_down();
        Self { records, deadline }
    }

    pub async fn store_everything(&self) -> anyhow::Result<()> {
        self.store_by(self.deadline).await
    }

    /// It is worth a wait: a node that fails to do this keeps its matches until its lease lapses.
    pub async fn give_up_lease(&self, nodes: Option<&Nodes>) {
        if let Some(nodes) = nodes {
            let _ = timeout_at(self.deadline + FAREWELL_TIME, nodes.release_lease()).await;
        }
    }

    pub async fn see_clients_off(
        &self,
        attendance: &TaskTracker,
        connections: &Connections,
        limits: &Limits,
    ) {
        attendance.close();
        let _ =
            timeout_at(self.deadline.min(Instant::now() + TELLING_TIME), attendance.wait()).await;
        connections.close();
        let all_gone = async {
            while limits.held(Resource::Connection) > 0 {
                sleep(LOOK_AGAIN_AFTER).await;
            }
        };
        let _ = timeout(FAREWELL_TIME, all_gone).await;
    }

    /// Call it once the connections are gone. `stored` is how `store_everything` went.
    pub async fn finish(
        self,
        mut stored: anyhow::Result<()>,
        writer: WriterStop,
        spool: Option<Spool>,
        mut tasks: JoinSet<()>,
        store: &Store,
    ) -> anyhow::Result<()> {
        // A game may have begun just as the others were stopped.
        if stored.is_ok() {
            stored = self.store_by(self.deadline + 2 * FAREWELL_TIME).await;
        }
        if let Err(cause) = stored {
            stored = self.spool_backlog(writer, spool, &cause).await;
        }
        tasks.shutdown().await;
        let _ = timeout_at(self.deadline + 3 * FAREWELL_TIME, store.close()).await;
        stored
    }

    async fn store_by(&self, deadline: Instant) -> anyhow::Result<()> {
        let mut cause = "The database is too slow.".to_owned();
        let attempts = async {
            while let Err(error) = self.records.flush().await {
                cause = api::sentence(&error);
                sleep(5 * LOOK_AGAIN_AFTER).await;
            }
        };
        timeout_at(deadline, attempts).await.map_err(|_| anyhow!(cause))
    }

    /// Keeps what the database would not take, for the reason `cause`, until the next start.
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
