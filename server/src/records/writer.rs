//! The one task that writes results and checkpoints, in batches, so that no turn waits for the disk
//! and no checkpoint comes after its game's result.

use std::{
    collections::VecDeque,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use tokio::{
    sync::{mpsc, oneshot, watch},
    time::{self, MissedTickBehavior},
};

use super::checkpoints::OwnedGames;
use crate::{
    error::Result,
    limits::Permit,
    metrics::Metrics,
    store::{NewResults, Process, Store, StoreError, Takeover, Verdict, WholeRecording},
};

/// How often a failed write is tried again, and other processes' requests are looked for.
const POLL_EVERY: Duration = Duration::from_millis(250);
const MATCHES_IN_A_COMMIT: usize = 256;
const CHECKPOINTS_IN_A_COMMIT: usize = 1024;

/// What the writer shares with those who give it work.
pub(super) struct Shared {
    pub process: Process,
    pub owned: OwnedGames,
    pub pending_results: AtomicUsize,
    pub failing: AtomicBool,
    pub file_in_place: watch::Sender<bool>,
}

impl Shared {
    pub fn new(process: Process) -> Self {
        let (owned, pending_results, failing) = Default::default();
        Self { process, owned, pending_results, failing, file_in_place: watch::Sender::new(true) }
    }
}

pub(super) enum Job {
    /// There is a game that another process could ask for.
    Owned,
    Results(Box<PendingResults>),
    Recording(i64, WholeRecording),
    Takeover(Takeover, oneshot::Sender<Result<bool>>),
    Release {
        match_id: i64,
        claim: i64,
    },
    Flush {
        only: Option<i64>,
        done: oneshot::Sender<Result<()>>,
    },
}

pub(super) struct PendingResults {
    pub results: NewResults,
    pub verdicts: Vec<watch::Sender<Option<Verdict>>>,
    pub _memory: Arc<Permit>,
}

pub struct Writer {
    store: Store,
    shared: Arc<Shared>,
    inbox: mpsc::UnboundedReceiver<Job>,
    checkpoint_period: Duration,
    metrics: Arc<Metrics>,
    results: VecDeque<PendingResults>,
    recordings: VecDeque<(i64, WholeRecording)>,
    /// Each is a match and its claim.
    releases: VecDeque<(i64, i64)>,
}

impl Writer {
    pub(super) fn new(
        store: Store,
        shared: Arc<Shared>,
        inbox: mpsc::UnboundedReceiver<Job>,
        checkpoint_period: Duration,
        metrics: Arc<Metrics>,
    ) -> Self {
        let (results, recordings, releases) = Default::default();
        Self { store, shared, inbox, checkpoint_period, metrics, results, recordings, releases }
    }

    pub async fn run(mut self) {
        let [mut checkpoints, mut polls] = [self.checkpoint_period, POLL_EVERY].map(|period| {
            let mut ticks = time::interval(period);
            ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
            ticks
        });
        loop {
            let mut jobs = Vec::new();
            let must_poll = self.has_backlog() || !self.shared.owned.is_empty();
            let mut games = tokio::select! {
                _ = self.inbox.recv_many(&mut jobs, usize::MAX) => Vec::new(),
                _ = polls.tick(), if must_poll => self.hand_over().await,
                _ = checkpoints.tick() => self.shared.owned.ids(),
            };
            let (mut takeovers, mut flushes) = (Vec::new(), Vec::new());
            for job in jobs {
                match job {
                    Job::Owned => {}
                    Job::Results(results) => self.results.push_back(*results),
                    Job::Recording(id, bytes) => self.recordings.push_back((id, bytes)),
                    Job::Takeover(takeover, done) => takeovers.push((takeover, done)),
                    Job::Release { match_id, claim } => self.releases.push_back((match_id, claim)),
                    Job::Flush { only, done } => {
                        games.extend(only.map_or_else(|| self.shared.owned.ids(), |id| vec![id]));
                        flushes.push(done);
                    }
                }
            }
            self.take_over(takeovers).await;
            let outcome = self.write(games).await;
            for done in flushes {
                let _ = done.send(outcome.clone());
            }
        }
    }

    fn has_backlog(&self) -> bool {
        !self.results.is_empty() || !self.recordings.is_empty() || !self.releases.is_empty()
    }

    /// Stops the games that other processes ask for, and gives them.
    async fn hand_over(&self) -> Vec<i64> {
        // Whoever asks goes on asking, so a failed look costs only time.
        let asked = self.store.asked_of(self.shared.process.id).await.unwrap_or_default();
        asked.iter().for_each(|&match_id| self.shared.owned.hand_over(match_id));
        asked
    }

    async fn take_over(&self, jobs: Vec<(Takeover, oneshot::Sender<Result<bool>>)>) {
        if jobs.is_empty() {
            return;
        }
        let takeovers: Vec<_> = jobs.iter().map(|(takeover, _)| takeover).collect();
        let taken: Result<_> =
            self.store.take_over(self.shared.process.id, &takeovers).await.map_err(Into::into);
        for (index, (_, done)) in jobs.into_iter().enumerate() {
            let _ = done.send(taken.as_ref().map(|taken| taken[index]).map_err(Clone::clone));
        }
    }

    async fn write(&mut self, games: Vec<i64>) -> Result<()> {
        self.watch_file();
        if games.is_empty() && !self.has_backlog() {
            return Ok(());
        }
        let outcome = match self.write_backlog().await {
            Ok(()) => self.write_checkpoints(games).await,
            failed => failed,
        };
        self.note_outcome(outcome)
    }

    /// Tells the host of a file that has gone, even while nobody plays.
    fn watch_file(&self) {
        let in_place = self.store.check_in_place();
        let is_in_place = in_place.is_ok();
        let changes = |was: &mut bool| std::mem::replace(was, is_in_place) != is_in_place;
        if self.shared.file_in_place.send_if_modified(changes)
            && let Err(error) = in_place
        {
            tracing::error!(%error, "The database is gone; results wait until it is put back");
            self.shared.failing.store(true, Relaxed);
        }
    }

    /// Logs a failure once, and its end.
    fn note_outcome(&self, outcome: std::result::Result<(), StoreError>) -> Result<()> {
        match (&outcome, self.shared.failing.swap(outcome.is_err(), Relaxed)) {
            (Err(error), false) => {
                tracing::error!(%error, "The database can't be written; games go on, and it is tried again");
            }
            (Ok(()), true) => tracing::info!("The database can be written again"),
            _ => {}
        }
        outcome.map_err(|error| {
            self.metrics.storage_errors.inc();
            error.into()
        })
    }

    async fn write_backlog(&mut self) -> std::result::Result<(), StoreError> {
        while !self.results.is_empty() {
            let count = self.results.len().min(MATCHES_IN_A_COMMIT);
            let batch: Vec<_> =
                self.results.iter().take(count).map(|pending| &pending.results).collect();
            let mut verdicts = self.store.add_results(&batch).await?.into_iter();
            for PendingResults { results, verdicts: receipts, .. } in self.results.drain(..count) {
                self.shared.owned.remove(results.match_id);
                for (receipt, verdict) in receipts.iter().zip(&mut verdicts) {
                    if let Verdict::Stored(placing) = verdict {
                        tracing::debug!(
                            id = placing.id,
                            leaderboard = results.leaderboard,
                            "Stored a result"
                        );
                        self.metrics.results.inc();
                    }
                    self.shared.pending_results.fetch_sub(1, Relaxed);
                    self.metrics.pending_results.dec();
                    receipt.send_replace(Some(verdict));
                }
            }
        }
        while let Some((match_id, recording)) = self.recordings.front() {
            self.store.complete_recording(*match_id, recording).await?;
            self.recordings.pop_front();
        }
        while let Some(&(match_id, claim)) = self.releases.front() {
            self.store.release(match_id, claim).await?;
            self.releases.pop_front();
        }
        Ok(())
    }

    async fn write_checkpoints(&self, mut games: Vec<i64>) -> std::result::Result<(), StoreError> {
        // In the order of the database's pages.
        games.sort_unstable();
        games.dedup();
        let Shared { owned, process, .. } = &*self.shared;
        for games in games.chunks(CHECKPOINTS_IN_A_COMMIT) {
            let checkpoints: Vec<_> =
                games.iter().filter_map(|&id| owned.checkpoint(id, process.id)).collect();
            let stored = self.store.add_checkpoints(&checkpoints).await?;
            for checkpoint in &checkpoints {
                owned.note(checkpoint, stored.contains(&checkpoint.match_id));
            }
        }
        Ok(())
    }
}

/// However the server ends, its games are then free for whoever asks next.
impl Drop for Writer {
    fn drop(&mut self) {
        self.shared.owned.clear();
        self.shared.process.leave();
    }
}
