//! The handle through which rooms and calls send work to the writer. A room's turn never waits for
//! the writer.

use std::{
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Duration,
};

use tokio::{
    sync::{mpsc, oneshot, watch},
    time::timeout,
};

use super::{
    owned_room::OwnedRoom,
    receipt::{Promise, Receipt},
    writer::{Inbox, Job, Shared},
};
use crate::{
    config::{Config, StorageConfig},
    error::{Error, Result},
    limits::Permit,
    metrics::Metrics,
    results::MatchResults,
    secret,
    store::RoomOwner,
};

/// An estimate of the size of one seat's result in the spool, not counting the recording.
const SPOOL_BYTES_PER_SEAT: usize = 256;

pub struct Records {
    shared: Arc<Shared>,
    /// The channel needs no bound, because `admit` lets no match start while too many results wait.
    jobs: mpsc::UnboundedSender<Job>,
    config: StorageConfig,
}

impl Records {
    /// The bytes that an address is charged for storing a row, with its indexes and log entries. A
    /// recording is not included.
    pub const ROW_BYTES: usize = 2048;
    /// The bytes that an address is charged for a call that needs an immediate commit.
    pub const COMMIT_BYTES: usize = 8192;
    /// The bytes that an address is charged for a change that goes into the room's next checkpoint.
    pub const CHANGE_BYTES: usize = 512;

    /// Returns the handle, and the inbox for its writer. Without a writer, nothing is stored.
    pub fn new(config: &Config, metrics: Arc<Metrics>) -> (Arc<Self>, Inbox) {
        let (jobs, receiver) = mpsc::unbounded_channel();
        let file_in_place = watch::Sender::new(true);
        let shared = Arc::new(Shared { metrics, file_in_place, ..Shared::default() });
        let inbox = Inbox { jobs: receiver, shared: shared.clone() };
        (Arc::new(Self { shared, jobs, config: config.storage.clone() }), inbox)
    }

    /// Fails if no new match may begin, because too many results are waiting for the database.
    pub fn admit(&self) -> Result<()> {
        // Half of the spool is left for the matches that are still in progress.
        let spool_space = (self.config.pending_file_mib.get() as usize).saturating_mul(1 << 19);
        let would_overflow_spool = self.shared.is_failing.load(Relaxed)
            && self.shared.pending_bytes.load(Relaxed) >= spool_space;
        let max_pending = self.config.max_pending_results.get() as usize;
        if self.pending_results() < max_pending && !would_overflow_spool {
            return Ok(());
        }
        self.shared.metrics.refusals.inc();
        Err(Error::TooManyPendingResults)
    }

    pub fn pending_results(&self) -> usize {
        self.shared.metrics.pending_results.get() as usize
    }

    /// Returns a watch that is false while the database's file is deleted or replaced.
    pub fn file_in_place(&self) -> watch::Receiver<bool> {
        self.shared.file_in_place.subscribe()
    }

    /// Hands a room to the writer, which then writes all of the room's checkpoints.
    pub fn own(&self, room: OwnedRoom) {
        self.shared.owned.lock().insert(room.checkpoint.room_id);
        self.send(Job::Own(Box::new(room)));
    }

    /// Returns whether this process may still write a checkpoint of the room.
    pub fn owns(&self, room_id: i64) -> bool {
        self.shared.owned.lock().contains(&room_id)
    }

    /// Claims a stored room for this process, and returns the new claim. Returns `None` if the room
    /// has been written or claimed since it was read.
    pub async fn claim(&self, room: RoomOwner) -> Result<Option<i64>> {
        let new_claim = secret::random_id();
        let holds = self.request(|done| Job::Claim { room, new_claim, done }).await?;
        Ok(holds.then_some(new_claim))
    }

    /// Counts results as pending. Returns the promise that must go into the room's outbox with them,
    /// and a receipt for each seat.
    pub fn promise(&self, results: &MatchResults, memory: Arc<Permit>) -> (Promise, Vec<Receipt>) {
        let (verdicts, receipts) = results.seats.iter().map(|_| Receipt::pending()).unzip();
        let seats = results.seats.len() + results.listing.outcome.standings.len();
        let bytes = results.recording.len() + seats * SPOOL_BYTES_PER_SEAT;
        let promise = Promise { verdicts, bytes, _memory: memory };
        self.shared.add_pending(&promise);
        (promise, receipts)
    }

    /// Asks for a room's checkpoint to be written now, but does not wait for the write.
    pub fn write_soon(&self, room_id: i64) {
        self.send(Job::Write { room_id, done: None });
    }

    /// Writes a room's checkpoint, and fails with the database's error if that can't be done.
    pub async fn write(&self, room_id: i64) -> Result<()> {
        self.request(|done| Job::Write { room_id, done: Some(done) }).await
    }

    /// Like `write`, but waits no longer than `patience`, and not at all while the database is failing.
    pub async fn write_within(&self, room_id: i64, patience: Duration) -> Result<()> {
        if self.shared.is_failing.load(Relaxed) {
            return Err(Error::NotStoredYet);
        }
        let outcome = timeout(patience, self.write(room_id)).await;
        outcome.ok().and_then(Result::ok).ok_or(Error::NotStoredYet)
    }

    /// Writes every room in which anything has changed.
    pub async fn flush(&self) -> Result<()> {
        self.request(Job::Flush).await
    }

    /// Sends a job, and waits for the writer's reply.
    async fn request<T>(&self, job: impl FnOnce(oneshot::Sender<Result<T>>) -> Job) -> Result<T> {
        let (done, outcome) = oneshot::channel();
        self.send(job(done));
        outcome.await.map_err(|_| Error::ShuttingDown)?
    }

    fn send(&self, job: Job) {
        // Sending fails only once the writer has ended, and by then every connection has closed.
        let _ = self.jobs.send(job);
    }
}
