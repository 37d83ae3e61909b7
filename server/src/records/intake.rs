//! Where matches hand in what must be kept. Nothing here makes a turn wait for the disk.

use std::{
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Duration,
};

use tokio::sync::{mpsc, oneshot, watch};

use super::{
    checkpoints::{Checkpointed, Claim},
    receipt::{DISK_WAIT, PendingResults, Receipt},
    rooms::CheckpointedRoom,
    writer::{Job, Shared, Writer},
};
use crate::{
    cluster::Cluster,
    config::Config,
    error::{Error, Result},
    limits::{Peer, Permit},
    metrics::Metrics,
    secret::{self, Hashed},
    store::{NewResults, Save, Store, Takeover, Unfinished},
};

pub struct Records {
    store: Store,
    shared: Arc<Shared>,
    /// Bounded by `admit`: no match starts while too many results wait.
    jobs: mpsc::UnboundedSender<Job>,
    metrics: Arc<Metrics>,
    max_pending_results: usize,
    max_pending_bytes: usize,
    max_saves: u32,
}

impl Records {
    /// What a row costs on disk beside its recording, with its indexes and its share of the log.
    pub const ROW_BYTES: usize = 2048;
    /// What a caller pays for a commit that is made at once on its behalf.
    pub const COMMIT_BYTES: usize = 8192;
    /// What a member pays for a change that goes into the room's next checkpoint.
    pub const CHANGE_BYTES: usize = 512;

    /// Nothing is written unless the writer runs.
    pub fn new(
        store: Store,
        cluster: Arc<Cluster>,
        config: &Config,
        metrics: Arc<Metrics>,
    ) -> (Arc<Self>, Writer) {
        let (jobs, inbox) = mpsc::unbounded_channel();
        let shared = Arc::new(Shared::new(cluster));
        let writer = Writer::new(store.clone(), shared.clone(), inbox, config, metrics.clone());
        let max_pending_results = config.storage.max_pending_results.get() as usize;
        let max_saves = config.storage.max_saves;
        // The other half of the spool is left for the matches that are still in progress.
        let max_pending_bytes =
            (config.storage.pending_file_mib.get() as usize).saturating_mul(1 << 19);
        let records = Self {
            store,
            shared,
            jobs,
            metrics,
            max_pending_results,
            max_pending_bytes,
            max_saves,
        };
        (Arc::new(records), writer)
    }

    /// Whether a new match may begin.
    pub fn admit(&self) -> Result<()> {
        let would_overflow_spool = self.shared.failing.load(Relaxed)
            && self.shared.pending_bytes.load(Relaxed) >= self.max_pending_bytes;
        if self.pending_results() < self.max_pending_results && !would_overflow_spool {
            return Ok(());
        }
        self.metrics.refusals.inc();
        Err(Error::TooManyPendingResults)
    }

    pub fn pending_results(&self) -> usize {
        self.shared.pending_results.load(Relaxed)
    }

    /// Whether the database's file is still where it was.
    pub fn file_in_place(&self) -> watch::Receiver<bool> {
        self.shared.file_in_place.subscribe()
    }

    /// Checkpoints a game for one from now until its result is stored.
    pub fn own(&self, claim: Claim, game: Arc<dyn Checkpointed>) {
        self.shared.owned.add(claim, game);
        self.send(Job::Owned);
    }

    /// Leaves a game at its last checkpoint.
    pub fn disown(&self, match_id: i64) {
        if let Some(claim) = self.shared.owned.remove(match_id) {
            self.release(match_id, claim);
        }
    }

    /// Lets other processes take a game that this one has claimed and won't play.
    pub fn release(&self, match_id: i64, claim: i64) {
        self.send(Job::Release { match_id, claim });
    }

    /// Whether this process may still write to a game's row.
    pub fn owns(&self, match_id: i64) -> bool {
        self.shared.owned.has(match_id)
    }

    /// The token that steers a game that this process owns.
    pub fn token_of(&self, match_id: i64) -> Option<Hashed> {
        self.shared.owned.token_of(match_id)
    }

    /// Leaves every game for one at its last checkpoint, though their rows still name this process.
    pub fn disown_all(&self) {
        self.shared.owned.clear();
    }

    /// Checkpoints a room of several until it is closed or suspended. One with a claim has a row.
    pub fn own_room(&self, code: String, claim: Option<i64>, room: Arc<dyn CheckpointedRoom>) {
        self.shared.rooms.add(code, claim.unwrap_or_else(secret::random_id), claim.is_some(), room);
    }

    pub fn owns_room(&self, code: &str) -> bool {
        self.shared.rooms.has(code)
    }

    /// Has a room's next checkpoint written at once.
    pub fn hurry_room(&self, code: &str) {
        self.send(Job::Room { code: code.into(), done: None });
    }

    /// Writes the checkpoint of a room of several, and waits for that no longer than `patience`.
    pub async fn checkpoint_room_now(&self, code: &str, patience: Duration) -> Result<()> {
        if self.shared.failing.load(Relaxed) {
            return Err(Error::NotStoredYet);
        }
        let (done, outcome) = oneshot::channel();
        self.send(Job::Room { code: code.into(), done: Some(done) });
        match tokio::time::timeout(patience, outcome).await {
            Ok(Ok(Ok(()))) => Ok(()),
            _ => Err(Error::NotStoredYet),
        }
    }

    /// Claims a game for this process, unless its row has changed since it was read.
    pub async fn take_over(&self, game: &Unfinished) -> Result<Option<i64>> {
        let (match_id, new_claim) = (game.match_id, secret::random_id());
        let takeover =
            Takeover { match_id, old_claim: game.claim, seal: game.seal.clone(), new_claim };
        let (done, taken) = oneshot::channel();
        self.send(Job::Takeover(takeover, done));
        Ok(taken.await.map_err(|_| Error::ShuttingDown)??.then_some(new_claim))
    }

    /// Gives a receipt for each seat. `memory` pays for the recording until it is stored.
    pub fn hand_in(&self, results: NewResults, memory: Arc<Permit>) -> Vec<Receipt> {
        let (pending, receipts) = self.promise(results, memory);
        self.send(Job::Results(Box::new(pending)));
        receipts
    }

    /// The same for a room of several, which hands the results in with its next checkpoint.
    pub fn promise(
        &self,
        results: NewResults,
        memory: Arc<Permit>,
    ) -> (PendingResults, Vec<Receipt>) {
        let (verdicts, receipts) = results.seats.iter().map(|_| Receipt::pending()).unzip();
        self.shared.pending_results.fetch_add(results.seats.len(), Relaxed);
        self.metrics.pending_results.inc_by(results.seats.len() as i64);
        let pending = PendingResults { results, verdicts, _memory: memory };
        self.shared.pending_bytes.fetch_add(pending.bytes(), Relaxed);
        (pending, receipts)
    }

    /// Writes what waits, and the checkpoint of one game or of all.
    pub async fn flush(&self, only: Option<i64>) -> Result<()> {
        let (done, outcome) = oneshot::channel();
        self.send(Job::Flush { only, done });
        outcome.await.map_err(|_| Error::ShuttingDown)?
    }

    /// Writes a game's checkpoint, so that a crash can't lose a game whose token is out.
    /// A failing disk does not keep anyone from playing.
    pub async fn checkpoint_now(&self, match_id: i64) {
        if !self.shared.failing.load(Relaxed) {
            let _ = tokio::time::timeout(DISK_WAIT, self.flush(Some(match_id))).await;
        }
    }

    pub async fn save(&self, save: Save, peer: &Peer) -> Result<()> {
        peer.try_write(Self::ROW_BYTES + save.recording.len())?;
        let memory = peer.take_memory(save.recording.len())?;
        let (store, key) = (self.store.clone(), save.key);
        if peer.query(async move { store.save_of(key).await }).await?.is_none() {
            peer.count_new_save()?;
        }
        // With a checkpoint, a load can end the original from any process.
        self.flush(Some(save.match_id)).await?;
        let (store, limit) = (self.store.clone(), self.max_saves);
        let address = peer.tag();
        let put = peer.query(async move {
            let _memory = memory;
            store.put_save(&save, address, limit).await
        });
        if put.await? { Ok(()) } else { Err(Error::TooManySaves { limit }) }
    }

    fn send(&self, job: Job) {
        // The writer ends only after the last connection has.
        let _ = self.jobs.send(job);
    }
}
