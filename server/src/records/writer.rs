//! The one task that writes results and checkpoints, in batches, so that no turn waits for the disk
//! and no checkpoint comes after its game's result.

use std::{
    collections::{BTreeSet, VecDeque},
    convert::Infallible,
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

use super::{checkpoints::OwnedGames, receipt::PendingResults, rooms::OwnedRooms};
use crate::{
    cluster::Cluster,
    config::Config,
    error::Result,
    metrics::Metrics,
    store::{Backlog, Store, StoreError, Takeover, Verdict},
};

/// How often a failed write is tried again, and other processes' requests are looked for.
const POLL_EVERY: Duration = Duration::from_millis(250);
const MATCHES_IN_A_COMMIT: usize = 256;
const CHECKPOINTS_IN_A_COMMIT: usize = 1024;

/// What the writer shares with those who give it work.
pub(super) struct Shared {
    pub cluster: Arc<Cluster>,
    pub owned: OwnedGames,
    pub rooms: OwnedRooms,
    pub pending_results: AtomicUsize,
    /// About how much space the pending results would take in the spool.
    pub pending_bytes: AtomicUsize,
    pub failing: AtomicBool,
    pub file_in_place: watch::Sender<bool>,
}

impl Shared {
    pub fn new(cluster: Arc<Cluster>) -> Self {
        let (owned, rooms, pending_results, pending_bytes, failing) = Default::default();
        let file_in_place = watch::Sender::new(true);
        Self { cluster, owned, rooms, pending_results, pending_bytes, failing, file_in_place }
    }
}

pub(super) enum Job {
    /// There is a game that another process could ask for.
    Owned,
    Results(Box<PendingResults>),
    /// A room of several has something that must not wait for its next checkpoint.
    Room {
        code: String,
        done: Option<oneshot::Sender<Result<()>>>,
    },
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

/// Stops the writer, even in the middle of a write that hangs.
pub struct WriterStop(oneshot::Sender<oneshot::Sender<Backlog>>);

impl WriterStop {
    /// Returns what the writer has not stored, or `None` if it has already ended.
    pub async fn take_backlog(self) -> Option<Backlog> {
        let (reply, backlog) = oneshot::channel();
        self.0.send(reply).ok()?;
        backlog.await.ok()
    }
}

pub struct Writer {
    store: Store,
    shared: Arc<Shared>,
    inbox: mpsc::UnboundedReceiver<Job>,
    game_period: Duration,
    room_period: Duration,
    metrics: Arc<Metrics>,
    results: VecDeque<PendingResults>,
    /// Each is a match and its claim.
    releases: VecDeque<(i64, i64)>,
    /// The codes of the rooms whose checkpoints are due.
    rooms: BTreeSet<String>,
}

impl Writer {
    pub(super) fn new(
        store: Store,
        shared: Arc<Shared>,
        inbox: mpsc::UnboundedReceiver<Job>,
        config: &Config,
        metrics: Arc<Metrics>,
    ) -> Self {
        let (results, releases, rooms) = Default::default();
        let (game_period, room_period) =
            (config.games.checkpoint_seconds.0, config.rooms.checkpoint_seconds.0);
        Self { store, shared, inbox, game_period, room_period, metrics, results, releases, rooms }
    }

    /// Returns the writer's task, which runs until it is dropped.
    pub fn start(mut self) -> (impl Future<Output = ()>, WriterStop) {
        let (stop, stopped) = oneshot::channel();
        let task = async move {
            let reply: oneshot::Sender<Backlog> = tokio::select! {
                Ok(reply) = stopped => reply,
                never = self.write_forever() => match never {},
            };
            let _ = reply.send(self.take_backlog());
            // Dropping the writer frees the games, which must not happen before they are spooled.
            std::future::pending().await
        };
        (task, WriterStop(stop))
    }

    fn take_backlog(&mut self) -> Backlog {
        while let Ok(job) = self.inbox.try_recv() {
            if let Job::Results(results) = job {
                self.results.push_back(*results);
            }
        }
        Backlog {
            results: self.results.drain(..).map(|pending| pending.results).collect(),
            rooms: self.shared.rooms.take_backlog(),
            games: self.shared.owned.whole_checkpoints(),
        }
    }

    async fn write_forever(&mut self) -> Infallible {
        let periods = [self.game_period, self.room_period, POLL_EVERY];
        let [mut checkpoints, mut room_checkpoints, mut polls] = periods.map(|period| {
            let mut ticks = time::interval(period);
            ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
            ticks
        });
        loop {
            let mut jobs = Vec::new();
            let must_poll =
                self.has_backlog() || !self.rooms.is_empty() || !self.shared.owned.is_empty();
            let mut games = tokio::select! {
                _ = self.inbox.recv_many(&mut jobs, usize::MAX) => Vec::new(),
                _ = polls.tick(), if must_poll => self.hand_over().await,
                _ = checkpoints.tick() => self.shared.owned.ids(),
                _ = room_checkpoints.tick() => {
                    self.rooms.extend(self.shared.rooms.codes());
                    self.shared.owned.ticking_ids()
                }
            };
            let (mut takeovers, mut flushes) = (Vec::new(), Vec::new());
            for job in jobs {
                match job {
                    Job::Owned => {}
                    Job::Results(results) => self.results.push_back(*results),
                    Job::Takeover(takeover, done) => takeovers.push((takeover, done)),
                    Job::Release { match_id, claim } => self.releases.push_back((match_id, claim)),
                    Job::Room { code, done } => {
                        self.rooms.insert(code);
                        flushes.extend(done);
                    }
                    Job::Flush { only, done } => {
                        if only.is_none() {
                            self.rooms.extend(self.shared.rooms.codes());
                        }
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
        !self.results.is_empty() || !self.releases.is_empty()
    }

    /// Stops the games that other processes ask for, and gives them.
    async fn hand_over(&self) -> Vec<i64> {
        // A node forwards calls instead.
        if !self.shared.cluster.hands_over_games() {
            return Vec::new();
        }
        // Whoever asks goes on asking, so a failed look costs only time.
        let asked = self.store.asked_of(self.shared.cluster.id()).await.unwrap_or_default();
        asked.iter().for_each(|&match_id| self.shared.owned.hand_over(match_id));
        asked
    }

    async fn take_over(&self, jobs: Vec<(Takeover, oneshot::Sender<Result<bool>>)>) {
        if jobs.is_empty() {
            return;
        }
        let takeovers: Vec<_> = jobs.iter().map(|(takeover, _)| takeover).collect();
        let taken: Result<_> =
            self.store.take_over(self.shared.cluster.id(), &takeovers).await.map_err(Into::into);
        for (index, (_, done)) in jobs.into_iter().enumerate() {
            let _ = done.send(taken.as_ref().map(|taken| taken[index]).map_err(Clone::clone));
        }
    }

    async fn write(&mut self, games: Vec<i64>) -> Result<()> {
        self.watch_file();
        if !games.is_empty() || self.has_backlog() {
            let outcome = match self.write_backlog().await {
                Ok(()) => self.write_checkpoints(games).await,
                failed => failed,
            };
            self.note_outcome(outcome)?;
        }
        while !self.rooms.is_empty() {
            let codes: Vec<_> = self.rooms.iter().take(MATCHES_IN_A_COMMIT).cloned().collect();
            let Shared { rooms, cluster, .. } = &*self.shared;
            // Rooms in which nothing has happened tell nothing of the database.
            if let Some(outcome) = rooms.write(&codes, &self.store, cluster.id()).await {
                self.note_outcome(outcome.map(|stored| {
                    stored.into_iter().for_each(|(pending, told)| self.settle(&pending, told));
                }))?;
            }
            codes.iter().for_each(|code| _ = self.rooms.remove(code));
        }
        Ok(())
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
            for pending in self.results.drain(..count).collect::<Vec<_>>() {
                self.shared.owned.remove(pending.results.match_id);
                self.settle(&pending, &mut verdicts);
            }
        }
        while let Some(&(match_id, claim)) = self.releases.front() {
            self.store.release(match_id, claim).await?;
            self.releases.pop_front();
        }
        Ok(())
    }

    fn settle(&self, pending: &PendingResults, verdicts: impl IntoIterator<Item = Verdict>) {
        self.shared.pending_bytes.fetch_sub(pending.bytes(), Relaxed);
        for (receipt, verdict) in pending.verdicts.iter().zip(verdicts) {
            if let Verdict::Stored(placing) = verdict {
                let leaderboard = &pending.results.leaderboard;
                tracing::debug!(id = placing.id, leaderboard, "Stored a result");
                self.metrics.results.inc();
            }
            self.shared.pending_results.fetch_sub(1, Relaxed);
            self.metrics.pending_results.dec();
            receipt.send_replace(Some(verdict));
        }
    }

    async fn write_checkpoints(&self, mut games: Vec<i64>) -> std::result::Result<(), StoreError> {
        // In the order of the database's pages.
        games.sort_unstable();
        games.dedup();
        let Shared { owned, cluster, .. } = &*self.shared;
        for games in games.chunks(CHECKPOINTS_IN_A_COMMIT) {
            let checkpoints: Vec<_> =
                games.iter().filter_map(|&id| owned.checkpoint(id, cluster.id())).collect();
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
        self.shared.rooms.clear();
        self.shared.cluster.unlock();
    }
}
