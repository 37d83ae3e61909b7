//! The one task that writes checkpoints and results. It writes in batches, and retries each batch
//! until it succeeds.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    convert::Infallible,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use parking_lot::Mutex;
use snakepit_rules::Clock;
use tokio::{
    sync::{mpsc, oneshot, watch},
    time::{self, Interval, MissedTickBehavior},
};

use super::{owned_room::OwnedRoom, receipt::Promise};
use crate::{
    cluster::Cluster,
    config::Config,
    error::Result,
    metrics::Metrics,
    store::{Checkpoint, RoomOwner, Store, StoreError, Verdict, Written},
};

/// How often the writer retries a failed write and checks for handover requests.
const POLL_INTERVAL: Duration = Duration::from_millis(250);
const ROOMS_IN_A_COMMIT: usize = 512;

/// The state that the writer shares with `Records`.
#[derive(Default)]
pub(super) struct Shared {
    /// The gauge `pending_results` also serves as the count that `Records::admit` checks.
    pub metrics: Arc<Metrics>,
    /// The ids of the rooms that the writer tracks, including those still queued in its inbox.
    pub owned: Mutex<HashSet<i64>>,
    /// About how much space the pending results would take in the spool.
    pub pending_bytes: AtomicUsize,
    /// True after a failed write until a write succeeds, and while the database's file is gone.
    pub is_failing: AtomicBool,
    pub file_in_place: watch::Sender<bool>,
}

impl Shared {
    pub fn add_pending(&self, promise: &Promise) {
        self.pending_bytes.fetch_add(promise.bytes, Relaxed);
        self.metrics.pending_results.inc_by(promise.verdicts.len() as i64);
    }

    /// Sends each seat of a promise the next of `verdicts`, and stops counting it as pending.
    fn settle(&self, promise: Promise, verdicts: impl Iterator<Item = Verdict>) {
        self.pending_bytes.fetch_sub(promise.bytes, Relaxed);
        self.metrics.pending_results.dec_by(promise.verdicts.len() as i64);
        for (receipt, verdict) in promise.verdicts.iter().zip(verdicts) {
            if let Verdict::Stored(placing) = verdict {
                tracing::debug!(id = placing.id, "Stored a result");
                self.metrics.results.inc();
            }
            receipt.send_replace(Some(verdict));
        }
    }
}

/// A request to the writer. Each variant is explained at the method of `Records` that sends it.
pub(super) enum Job {
    Own(Box<OwnedRoom>),
    Claim { room: RoomOwner, new_claim: i64, done: oneshot::Sender<Result<bool>> },
    Write { room_id: i64, done: Option<oneshot::Sender<Result<()>>> },
    Flush(oneshot::Sender<Result<()>>),
}

/// The channel on which the writer receives the jobs that `Records` sends.
pub struct Inbox {
    pub(super) jobs: mpsc::UnboundedReceiver<Job>,
    pub(super) shared: Arc<Shared>,
}

/// Stops the writer, even in the middle of a write that hangs.
pub struct WriterStop(oneshot::Sender<oneshot::Sender<Vec<Checkpoint>>>);

impl WriterStop {
    /// Stops the writer. Returns a full checkpoint of every room, or `None` if the writer has
    /// already ended.
    pub async fn take_backlog(self) -> Option<Vec<Checkpoint>> {
        let (reply, backlog) = oneshot::channel();
        self.0.send(reply).ok()?;
        backlog.await.ok()
    }
}

pub struct Writer {
    store: Store,
    cluster: Arc<Cluster>,
    shared: Arc<Shared>,
    inbox: mpsc::UnboundedReceiver<Job>,
    client_clock_interval: Duration,
    server_clock_interval: Duration,
    rooms: HashMap<i64, OwnedRoom>,
    /// The ids of the rooms to write next, sorted so that the database's pages are written in
    /// order. The value is true if a caller waits for the room, which is then written even if it
    /// has not changed.
    due: BTreeMap<i64, bool>,
}

impl Writer {
    pub fn new(store: Store, cluster: Arc<Cluster>, inbox: Inbox, config: &Config) -> Self {
        Self {
            store,
            cluster,
            shared: inbox.shared,
            inbox: inbox.jobs,
            client_clock_interval: config.games.checkpoint_seconds.0,
            server_clock_interval: config.rooms.checkpoint_seconds.0,
            rooms: HashMap::new(),
            due: BTreeMap::new(),
        }
    }

    /// Returns the writer's task, which runs until it is dropped.
    pub fn start(mut self) -> (impl Future<Output = ()>, WriterStop) {
        let (stop, stopped) = oneshot::channel();
        let task = async move {
            let reply: oneshot::Sender<_> = tokio::select! {
                Ok(reply) = stopped => reply,
                never = self.write_forever() => match never {},
            };
            let _ = reply.send(self.take_backlog());
            // Dropping the writer frees the rooms, which must not happen before they are spooled.
            std::future::pending().await
        };
        (task, WriterStop(stop))
    }

    fn take_backlog(&mut self) -> Vec<Checkpoint> {
        while let Ok(job) = self.inbox.try_recv() {
            if let Job::Own(room) = job {
                self.rooms.insert(room.checkpoint.room_id, *room);
            }
        }
        self.rooms.values_mut().map(OwnedRoom::take_whole_checkpoint).collect()
    }

    async fn write_forever(&mut self) -> Infallible {
        let mut client_clock_timer = timer(self.client_clock_interval);
        let mut server_clock_timer = timer(self.server_clock_interval);
        let mut poll_timer = timer(POLL_INTERVAL);
        loop {
            let mut jobs = Vec::new();
            tokio::select! {
                _ = self.inbox.recv_many(&mut jobs, usize::MAX) => {}
                _ = poll_timer.tick(), if !self.rooms.is_empty() => self.hand_over_games().await,
                _ = client_clock_timer.tick() => self.mark_due(|room| room.clock == Clock::Client),
                _ = server_clock_timer.tick() => self.mark_due(|room| room.clock == Clock::Server),
            }
            let mut claims = Vec::new();
            let mut waiting = Vec::new();
            for job in jobs {
                match job {
                    Job::Own(room) => _ = self.rooms.insert(room.checkpoint.room_id, *room),
                    Job::Claim { room, new_claim, done } => claims.push((room, new_claim, done)),
                    Job::Write { room_id, done } => {
                        *self.due.entry(room_id).or_default() |= done.is_some();
                        waiting.extend(done);
                    }
                    Job::Flush(done) => {
                        self.mark_due(|_| true);
                        waiting.push(done);
                    }
                }
            }
            self.claim_rooms(claims).await;
            self.watch_file();
            let outcome = self.write_due_rooms().await;
            for done in waiting {
                let _ = done.send(outcome.clone());
            }
        }
    }

    fn mark_due(&mut self, is_chosen: impl Fn(&OwnedRoom) -> bool) {
        for (&room_id, _) in self.rooms.iter().filter(|(_, room)| is_chosen(room)) {
            self.due.entry(room_id).or_default();
        }
    }

    /// Stops the solo games that another process has asked for. Their next checkpoint releases them.
    async fn hand_over_games(&mut self) {
        if !self.cluster.hands_over_games() {
            return;
        }
        // The request stays in the database, so after a failed query the next poll finds it.
        for room_id in self.store.handover_requests(self.cluster.id()).await.unwrap_or_default() {
            if let Some(owned) = self.rooms.get(&room_id) {
                owned.room.clone().give_up();
                self.due.entry(room_id).or_default();
            }
        }
    }

    /// Claims all these rooms in one commit, because after a restart every player comes back at once.
    async fn claim_rooms(&self, claims: Vec<(RoomOwner, i64, oneshot::Sender<Result<bool>>)>) {
        if claims.is_empty() {
            return;
        }
        let wanted: Vec<_> = claims.iter().map(|(room, new_claim, _)| (room, *new_claim)).collect();
        let held: Result<_> =
            self.store.claim_rooms(self.cluster.id(), &wanted).await.map_err(Into::into);
        for (_, new_claim, done) in claims {
            let holds = held.as_ref().map(|held| held.contains(&new_claim));
            let _ = done.send(holds.map_err(Clone::clone));
        }
    }

    /// Writes the due rooms in batches. Rooms whose write fails stay due.
    async fn write_due_rooms(&mut self) -> Result<()> {
        while !self.due.is_empty() {
            let batch = Vec::from_iter(self.due.keys().copied().take(ROOMS_IN_A_COMMIT));
            let mut changed = batch.clone();
            changed
                .retain(|id| self.rooms.get_mut(id).is_some_and(|room| room.prepare(self.due[id])));
            if !changed.is_empty() {
                let checkpoints: Vec<_> =
                    changed.iter().map(|id| &self.rooms[id].checkpoint).collect();
                let outcome =
                    self.store.write_checkpoints(&checkpoints, Some(self.cluster.id())).await;
                let written = self.log_failure(outcome)?;
                for (room_id, written) in changed.into_iter().zip(written) {
                    self.confirm(room_id, written);
                }
            }
            for room_id in batch {
                self.due.remove(&room_id);
                if self.rooms.get(&room_id).is_some_and(|room| room.is_last) {
                    self.rooms.remove(&room_id);
                    self.shared.owned.lock().remove(&room_id);
                }
            }
        }
        Ok(())
    }

    /// Records a successful write, and tells the room's players the verdicts on their results.
    fn confirm(&mut self, room_id: i64, written: Written) {
        let Some(owned) = self.rooms.get_mut(&room_id) else { return };
        // The room is stopped first, so that its members learn that it has moved.
        if written.is_lost {
            owned.room.clone().give_up();
        }
        let mut verdicts = written.verdicts.into_iter();
        for promise in owned.confirm() {
            self.shared.settle(promise, &mut verdicts);
        }
    }

    /// Logs and reports that the database's file has gone or come back, even while nobody plays.
    fn watch_file(&self) {
        let in_place = self.store.check_in_place();
        let is_in_place = in_place.is_ok();
        if is_in_place == *self.shared.file_in_place.borrow() {
            return;
        }
        match in_place {
            Ok(()) => tracing::info!("The database is back"),
            Err(error) => {
                tracing::error!(%error, "The database is gone; results wait until it is put back");
            }
        }
        self.shared.is_failing.store(!is_in_place, Relaxed);
        self.shared.file_in_place.send_replace(is_in_place);
    }

    /// Logs the first failed write of an outage, and the first write that succeeds after it.
    fn log_failure<T>(&self, outcome: std::result::Result<T, StoreError>) -> Result<T> {
        match (&outcome, self.shared.is_failing.swap(outcome.is_err(), Relaxed)) {
            (Err(error), false) => {
                tracing::error!(%error, "The database can't be written; games go on, and it is tried again");
            }
            (Ok(_), true) => tracing::info!("The database can be written again"),
            _ => {}
        }
        outcome.map_err(|error| {
            self.shared.metrics.storage_errors.inc();
            error.into()
        })
    }
}

/// Releases this process's lock however the server ends, so that other processes can take over its
/// rooms.
impl Drop for Writer {
    fn drop(&mut self) {
        self.cluster.unlock();
    }
}

fn timer(period: Duration) -> Interval {
    let mut timer = time::interval(period);
    timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
    timer
}
