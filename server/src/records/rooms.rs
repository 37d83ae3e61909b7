//! The rooms of several that this process owns, and how much of each is on disk.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;

use super::receipt::PendingResults;
use crate::{
    secret::Hashed,
    store::{
        Journal, RoomBacklog, RoomCheckpoint, RoomState, Store, StoreError, Verdict, WholeRecording,
    },
};

/// A room of several, as the writer sees it.
pub trait CheckpointedRoom: Send + Sync {
    /// What is newer than `on_disk`, or with `None` all.
    fn snapshot(self: Arc<Self>, on_disk: Option<OnDisk>) -> Snapshot;

    /// Plays no more turns, since another process has the room.
    fn lose(self: Arc<Self>);
}

/// How far a room had come at its last checkpoint.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct OnDisk {
    pub revision: u64,
    pub match_id: Option<i64>,
    pub journal_bytes: usize,
    pub turn: u32,
}

/// A room at one moment, with every result that it had by then.
pub struct Snapshot {
    pub standing: Standing,
    pub revision: u64,
    /// With each member's token and state. `None` if only turns have passed.
    pub state: Option<(RoomState, Vec<(Hashed, String)>)>,
    pub journal: Option<Journal>,
    pub outbox: Outbox,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Open,
    /// It stands still, for another process to go on with.
    Suspended,
    Closed,
}

/// What is stored with a room's next checkpoint.
#[derive(Default)]
pub struct Outbox {
    pub results: Vec<PendingResults>,
    /// Each is a match that went on after its last result, and its whole recording.
    pub recordings: Vec<(i64, WholeRecording)>,
}

struct Entry {
    code: String,
    claim: i64,
    room: Arc<dyn CheckpointedRoom>,
    /// Only the writer uses it.
    written: Mutex<Written>,
}

#[derive(Default)]
struct Written {
    has_row: bool,
    /// `None` after a failed write too, which may yet have happened.
    on_disk: Option<OnDisk>,
    /// A hash of each member's state, by token.
    members: HashMap<Hashed, Hashed>,
    /// What a failed write has left.
    outbox: Outbox,
}

/// A room locks itself and then this, so no room is called with the lock held.
#[derive(Default)]
pub struct OwnedRooms(Mutex<HashMap<String, Arc<Entry>>>);

impl OwnedRooms {
    pub fn add(&self, code: String, claim: i64, has_row: bool, room: Arc<dyn CheckpointedRoom>) {
        let written = Mutex::new(Written { has_row, ..Written::default() });
        self.0.lock().insert(code.clone(), Arc::new(Entry { code, claim, room, written }));
    }

    pub fn has(&self, code: &str) -> bool {
        self.0.lock().contains_key(code)
    }

    pub fn codes(&self) -> Vec<String> {
        self.0.lock().keys().cloned().collect()
    }

    pub fn clear(&self) {
        let removed = std::mem::take(&mut *self.0.lock());
        drop(removed);
    }

    /// Takes every room's unstored results, each with a whole checkpoint of its room.
    pub fn take_backlog(&self) -> Vec<RoomBacklog> {
        let entries: Vec<_> = self.0.lock().values().cloned().collect();
        let backlog = |entry: Arc<Entry>| {
            entry.written.lock().on_disk = None;
            let Write { entry, snapshot, .. } = Write::prepare(entry)?;
            let (state, members) = snapshot.state?;
            let is_new = !entry.written.lock().has_row;
            Some(RoomBacklog {
                code: entry.code.clone(),
                claim: entry.claim,
                is_new,
                is_closed: snapshot.standing == Standing::Closed,
                state,
                members,
                journal: snapshot.journal,
                results: snapshot.outbox.results.into_iter().map(|result| result.results).collect(),
                recordings: snapshot.outbox.recordings,
            })
        };
        entries.into_iter().filter_map(backlog).collect()
    }

    /// Stores what is new in these rooms in one commit, and gives their results with the verdicts.
    /// It gives `None` if nothing is new.
    pub async fn write(
        &self,
        codes: &[String],
        store: &Store,
        process: i64,
    ) -> Option<Result<Vec<(PendingResults, Vec<Verdict>)>, StoreError>> {
        let entries: Vec<_> = {
            let owned = self.0.lock();
            codes.iter().filter_map(|code| owned.get(code).cloned()).collect()
        };
        let mut unconfirmed = Unconfirmed(entries.into_iter().filter_map(Write::prepare).collect());
        if unconfirmed.0.is_empty() {
            return None;
        }
        let checkpoints: Vec<_> =
            unconfirmed.0.iter_mut().map(|write| write.checkpoint(process)).collect();
        let (owned, verdicts) = match store.add_room_checkpoints(&checkpoints).await {
            Ok(stored) => stored,
            Err(error) => return Some(Err(error)),
        };
        let writes = std::mem::take(&mut unconfirmed.0);
        let (mut verdicts, mut settled) = (verdicts.into_iter(), Vec::new());
        for Write { entry, mut snapshot, reached, members } in writes {
            let is_owned = owned.contains(&entry.code);
            if !is_owned {
                entry.room.clone().lose();
                let late = entry.room.clone().snapshot(Some(reached)).outbox;
                snapshot.outbox.results.extend(late.results);
            }
            for pending in snapshot.outbox.results {
                let verdict = |_| if is_owned { verdicts.next() } else { Some(Verdict::Disowned) };
                let verdicts = pending.results.seats.iter().filter_map(verdict).collect();
                settled.push((pending, verdicts));
            }
            if is_owned && snapshot.standing == Standing::Open {
                let mut written = entry.written.lock();
                (written.has_row, written.on_disk) = (true, Some(reached));
                if let Some(members) = members {
                    written.members = members;
                }
            } else {
                self.0.lock().remove(&entry.code);
            }
        }
        Some(Ok(settled))
    }
}

/// Writes that the database has not confirmed. If the write fails or is cancelled, dropping this hands
/// the results back to their rooms' entries.
struct Unconfirmed(Vec<Write>);

impl Drop for Unconfirmed {
    fn drop(&mut self) {
        for Write { entry, snapshot, .. } in self.0.drain(..) {
            let mut written = entry.written.lock();
            (written.on_disk, written.outbox) = (None, snapshot.outbox);
        }
    }
}

/// A checkpoint on its way to the disk, and what will be there afterwards.
struct Write {
    entry: Arc<Entry>,
    snapshot: Snapshot,
    reached: OnDisk,
    members: Option<HashMap<Hashed, Hashed>>,
}

impl Write {
    /// `None` if nothing has happened in the room.
    fn prepare(entry: Arc<Entry>) -> Option<Self> {
        let mut written = entry.written.lock();
        let mut snapshot = entry.room.clone().snapshot(written.on_disk);
        let Outbox { results, recordings } = std::mem::take(&mut written.outbox);
        snapshot.outbox.results.splice(..0, results);
        snapshot.outbox.recordings.splice(..0, recordings);
        let journal = snapshot.journal.as_ref();
        let reached = OnDisk {
            revision: snapshot.revision,
            match_id: journal.map(|end| end.match_id),
            journal_bytes: journal.map_or(0, |end| end.start + end.chunk.len()),
            turn: journal.map_or(0, |end| end.turn),
        };
        let is_same = snapshot.state.is_none() && written.on_disk == Some(reached);
        drop(written);
        let members = snapshot.state.as_ref().map(|(_, members)| {
            members.iter().map(|(token, state)| (*token, Hashed::of(state))).collect()
        });
        (!is_same).then_some(Self { entry, snapshot, reached, members })
    }

    fn checkpoint(&mut self, process: i64) -> RoomCheckpoint<'_> {
        let Self { entry, snapshot, members: present, .. } = self;
        let written = entry.written.lock();
        let is_whole = written.on_disk.is_none();
        let (state, mut members) = snapshot.state.take().unzip();
        let mut left = Vec::new();
        if let (Some(members), Some(present), false) = (&mut members, present, is_whole) {
            members.retain(|(token, _)| written.members.get(token) != present.get(token));
            left.extend(written.members.keys().filter(|token| !present.contains_key(token)));
        }
        RoomCheckpoint {
            code: &entry.code,
            claim: entry.claim,
            owner: (snapshot.standing == Standing::Open).then_some(process),
            is_new: !written.has_row,
            is_whole,
            is_last: snapshot.standing == Standing::Closed,
            state,
            members: members.unwrap_or_default(),
            left,
            journal: snapshot.journal.take(),
            results: snapshot.outbox.results.iter().map(|pending| &pending.results).collect(),
            recordings: &snapshot.outbox.recordings,
        }
    }
}
