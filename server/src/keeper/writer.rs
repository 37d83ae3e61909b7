//! The one task that writes results and checkpoints, so that no turn waits for the disk and no
//! checkpoint comes after its game's result.

use std::{
    collections::VecDeque,
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Duration,
};

use tokio::{
    sync::{mpsc, oneshot, watch},
    time::{self, MissedTickBehavior},
};
use tonic::Status;

use super::{Keeper, LiveMatch};
use crate::store::{NewResult, StoreError, Verdict};

const RETRY_AFTER: Duration = Duration::from_millis(250);
const RESULTS_IN_A_COMMIT: usize = 256;
const CHECKPOINTS_IN_A_COMMIT: usize = 1024;
/// Few enough that turns and ticks on this thread are not held up.
const CHECKPOINTS_BETWEEN_YIELDS: usize = 64;

pub(super) enum Job {
    Result(Box<PendingResult>),
    Recording(i64, Vec<u8>),
    Flush { only: Option<i64>, done: oneshot::Sender<Result<(), Status>> },
}

pub(super) struct PendingResult {
    pub live: Arc<LiveMatch>,
    pub result: NewResult,
    pub verdict: watch::Sender<Option<Verdict>>,
}

pub struct Writer {
    keeper: Arc<Keeper>,
    inbox: mpsc::UnboundedReceiver<Job>,
    results: VecDeque<PendingResult>,
    recordings: VecDeque<(i64, Vec<u8>)>,
    failing: bool,
}

impl Writer {
    pub(super) fn new(keeper: Arc<Keeper>, inbox: mpsc::UnboundedReceiver<Job>) -> Self {
        let (results, recordings) = Default::default();
        Self { keeper, inbox, results, recordings, failing: false }
    }

    pub async fn run(mut self) {
        let mut checkpoints = time::interval(self.keeper.config.games.checkpoint_seconds.0);
        checkpoints.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let mut jobs = Vec::new();
            let checkpoint_due = tokio::select! {
                _ = self.inbox.recv_many(&mut jobs, usize::MAX) => false,
                () = time::sleep(RETRY_AFTER), if self.has_backlog() => false,
                _ = checkpoints.tick() => true,
            };
            let mut flushes = Vec::new();
            for job in jobs {
                match job {
                    Job::Result(result) => self.results.push_back(*result),
                    Job::Recording(id, bytes) => self.recordings.push_back((id, bytes)),
                    Job::Flush { only, done } => flushes.push((only, done)),
                }
            }

            let mut games: Vec<_> = if checkpoint_due || flushes.iter().any(|it| it.0.is_none()) {
                let mut owned = self.keeper.owned.lock();
                owned.retain(|_, live| !live.is_lost());
                owned.values().cloned().collect()
            } else {
                flushes.iter().filter_map(|(id, _)| self.keeper.owned_game((*id)?)).collect()
            };
            // In the order of the database's pages.
            games.sort_unstable_by_key(|live| live.id);
            games.dedup_by_key(|live| live.id);

            let outcome = self.write(&games).await;
            for (_, done) in flushes {
                let _ = done.send(outcome.clone());
            }
        }
    }

    fn has_backlog(&self) -> bool {
        !self.results.is_empty() || !self.recordings.is_empty()
    }

    /// Logs a failure once, and its end.
    async fn write(&mut self, games: &[Arc<LiveMatch>]) -> Result<(), Status> {
        if games.is_empty() && !self.has_backlog() {
            return Ok(());
        }
        let outcome = match self.write_backlog().await {
            Ok(()) => self.write_checkpoints(games).await,
            failed => failed,
        };
        match (&outcome, std::mem::replace(&mut self.failing, outcome.is_err())) {
            (Err(error), false) => {
                tracing::error!(%error, "The database can't be written; games go on, and it is tried again");
            }
            (Ok(()), true) => tracing::info!("The database can be written again"),
            _ => {}
        }
        outcome.map_err(|error| {
            self.keeper.metrics.storage_errors.inc();
            error.into()
        })
    }

    async fn write_backlog(&mut self) -> Result<(), StoreError> {
        let Keeper { store, metrics, owned, .. } = &*self.keeper;
        while !self.results.is_empty() {
            let batch = self.results.iter().take(RESULTS_IN_A_COMMIT);
            let batch: Vec<_> = batch.map(|it| (&it.result, it.live.claim())).collect();
            let verdicts = store.add_results(&batch).await?;
            for (pending, verdict) in self.results.drain(..verdicts.len()).zip(verdicts) {
                let mut owned = owned.lock();
                if owned.get(&pending.live.id).is_some_and(|it| Arc::ptr_eq(it, &pending.live)) {
                    owned.remove(&pending.live.id);
                }
                if let Verdict::Stored(placing) = verdict {
                    let NewResult { table, score, .. } = &pending.result;
                    tracing::debug!(id = placing.id, table, score, "Stored a result");
                    metrics.results.inc();
                }
                metrics.pending_results.dec();
                pending.verdict.send_replace(Some(verdict));
            }
        }
        while let Some((match_id, recording)) = self.recordings.front() {
            store.complete_recording(*match_id, recording).await?;
            self.recordings.pop_front();
        }
        Ok(())
    }

    async fn write_checkpoints(&self, games: &[Arc<LiveMatch>]) -> Result<(), StoreError> {
        for games in games.chunks(CHECKPOINTS_IN_A_COMMIT) {
            let (mut unfinished, mut checkpoints) = (Vec::new(), Vec::new());
            for games in games.chunks(CHECKPOINTS_BETWEEN_YIELDS) {
                for live in games {
                    if let Some(checkpoint) = live.checkpoint() {
                        unfinished.push(live);
                        checkpoints.push(checkpoint);
                    }
                }
                tokio::task::yield_now().await;
            }
            let still_owned = self.keeper.store.add_checkpoints(&checkpoints).await?;
            for (live, checkpoint) in unfinished.into_iter().zip(&checkpoints) {
                if still_owned.contains(&live.id) {
                    live.checkpointed.fetch_add(checkpoint.chunk.len(), Relaxed);
                } else {
                    live.disown();
                }
            }
        }
        Ok(())
    }
}
