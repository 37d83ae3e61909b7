//! The writer's view of a room that this process runs: what is stored, and what to write next.

use std::{collections::HashMap, sync::Arc, time::Duration};

use snakepit_rules::Clock;
use tokio::time::Instant;

use super::receipt::Promise;
use crate::{
    results::{MatchResults, WholeRecording},
    secret::Hashed,
    store::{Afterwards, Checkpoint, Progress, RoomState},
};

/// A room in which nothing happens is still written this often, so that its checkpoint is not
/// mistaken for an abandoned game.
const REFRESH_INTERVAL: Duration = Duration::from_secs(10);

/// What the writer needs from a room.
pub trait Checkpointed: Send + Sync {
    /// Returns the room's changes since the position `stored`, and empties the room's outbox.
    fn snapshot(self: Arc<Self>, stored: Position) -> Snapshot;

    /// Stops the room in this process, because another process has taken it over or asked for it.
    fn give_up(self: Arc<Self>);
}

/// A point in a room's history. The default value comes before the room's first change.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Position {
    pub revision: u64,
    pub match_id: Option<i64>,
    pub journal_bytes: usize,
    pub turn: u32,
}

/// A room at one moment, with every result that it has produced by then.
pub struct Snapshot {
    pub position: Position,
    pub afterwards: Afterwards,
    /// True if the room will never need another checkpoint.
    pub is_last: bool,
    pub progress: Option<Progress>,
    /// The room's state with all its members, or `None` if only turns have passed.
    pub state: Option<RoomState>,
    pub outbox: Outbox,
}

/// What a room has produced for its next checkpoint.
#[derive(Default)]
pub struct Outbox {
    pub results: Vec<(MatchResults, Promise)>,
    pub recordings: Vec<WholeRecording>,
}

/// A hash of each member's JSON, by the member's token.
type MemberHashes = HashMap<Hashed, Hashed>;

pub struct OwnedRoom {
    pub(super) room: Arc<dyn Checkpointed>,
    pub(super) clock: Clock,
    /// The checkpoint that is being written. Results stay in it until a write succeeds.
    pub(super) checkpoint: Checkpoint,
    /// One promise for each entry in the checkpoint's results.
    promises: Vec<Promise>,
    /// How much of the room is in the database, or `None` if the room has no row.
    stored: Option<Position>,
    /// The members as they are in the database, or `None` if that is not known.
    stored_members: Option<MemberHashes>,
    stored_at: Instant,
    /// Present from the start of a write until it is confirmed, and so also after a failed write.
    unconfirmed: Option<Box<Unconfirmed>>,
    pub(super) is_last: bool,
}

/// What the database will hold once the current write has succeeded.
struct Unconfirmed {
    position: Option<Position>,
    members: Option<MemberHashes>,
}

impl OwnedRoom {
    /// Starts tracking a room. `checkpoint` holds only the room's id, code and claim. `stored` is
    /// `None` for a room that has no row yet.
    pub fn new(
        room: Arc<dyn Checkpointed>,
        clock: Clock,
        checkpoint: Checkpoint,
        stored: Option<Position>,
    ) -> Self {
        Self {
            room,
            clock,
            checkpoint,
            promises: Vec::new(),
            stored,
            stored_members: None,
            stored_at: Instant::now(),
            unconfirmed: None,
            is_last: false,
        }
    }

    /// Brings the checkpoint up to date with the room. Returns whether the checkpoint needs to be
    /// written. With `is_forced`, it always does.
    pub(super) fn prepare(&mut self, is_forced: bool) -> bool {
        let mut known = self.stored.unwrap_or_default();
        // A failed write may still have been committed, so the stored state is not known then.
        if self.unconfirmed.is_some() {
            known.revision = 0;
        }
        let position = self.take_snapshot(known);
        let Checkpoint { afterwards, results, recordings, .. } = &self.checkpoint;
        let is_stale = position.is_some() && self.stored_at.elapsed() > REFRESH_INTERVAL;
        let has_news = position != self.stored || !results.is_empty() || !recordings.is_empty();
        let must_retry = self.unconfirmed.is_some();
        if !(is_forced || is_stale || has_news || must_retry || *afterwards == Afterwards::Release)
        {
            return false;
        }
        if position.is_none() {
            self.stored = None;
        }
        let members = self.leave_out_stored_members();
        self.unconfirmed = Some(Box::new(Unconfirmed { position, members }));
        true
    }

    /// Puts the room's changes since `known` into the checkpoint. Returns the room's position, or
    /// `None` if the checkpoint deletes the room's row.
    fn take_snapshot(&mut self, known: Position) -> Option<Position> {
        let snapshot = self.room.clone().snapshot(known);
        self.is_last = snapshot.is_last;
        let checkpoint = &mut self.checkpoint;
        checkpoint.is_new = self.stored.is_none();
        checkpoint.afterwards = snapshot.afterwards;
        checkpoint.progress = snapshot.progress;
        checkpoint.state = snapshot.state;
        checkpoint.recordings.extend(snapshot.outbox.recordings);
        for (results, promise) in snapshot.outbox.results {
            checkpoint.results.push(results);
            self.promises.push(promise);
        }
        (snapshot.afterwards != Afterwards::Delete).then_some(snapshot.position)
    }

    /// Reduces the checkpoint's members to those that differ from the stored ones, since a room may
    /// have a thousand spectators. Returns the hashes of all members that the database will hold
    /// after the write.
    fn leave_out_stored_members(&mut self) -> Option<MemberHashes> {
        let stored = self.stored_members.take().filter(|_| self.stored.is_some());
        let Some(state) = &mut self.checkpoint.state else { return stored };
        let hashes = state.members.iter().map(|(token, json)| (*token, Hashed::of(json)));
        let present: MemberHashes = hashes.collect();
        if let Some(stored) = stored {
            state.members.retain(|(token, _)| stored.get(token) != present.get(token));
            state.left =
                Some(stored.into_keys().filter(|token| !present.contains_key(token)).collect());
        }
        Some(present)
    }

    /// Records that the checkpoint has been written, and returns the promises of its results.
    pub(super) fn confirm(&mut self) -> Vec<Promise> {
        if let Some(written) = self.unconfirmed.take() {
            self.stored = written.position;
            self.stored_members = written.members;
        }
        self.stored_at = Instant::now();
        let Checkpoint { room_id, claim, .. } = self.checkpoint;
        let code = self.checkpoint.code.take();
        self.checkpoint = Checkpoint { room_id, code, claim, ..Checkpoint::default() };
        std::mem::take(&mut self.promises)
    }

    /// Returns a checkpoint for the spool. It holds the whole room, not just the changes, and it
    /// releases the room so that any process can restore it.
    pub(super) fn take_whole_checkpoint(&mut self) -> Checkpoint {
        self.take_snapshot(Position::default());
        let mut checkpoint = std::mem::take(&mut self.checkpoint);
        // A solo game's row may be gone, for example if the database file was deleted. Inserting
        // the row again is safe, because the insert is skipped if the game has a result.
        checkpoint.is_new |= checkpoint.code.is_none();
        if checkpoint.afterwards == Afterwards::Keep {
            checkpoint.afterwards = Afterwards::Release;
        }
        checkpoint
    }
}
