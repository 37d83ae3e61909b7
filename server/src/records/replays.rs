//! Opens replays: validates each recording once, and keeps it in memory for seeking.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use snakepit_rules::{Recording, RecordingError, Replay, Seat, maps_span};

use super::{replay_cache::ReplayCache, secrecy::visible_result};
use crate::{
    config::LimitConfig,
    error::{Error, Result},
    identity,
    limits::{JobHandle, JobLength, Peer, Permit},
    notes::Notes,
    secret::{self, Hashed},
    store::{Database, StoredResult},
};

/// The most CPU time that validating an uploaded file may take.
const FILE_TIME: Duration = Duration::from_secs(3);
/// An address's open replays may use 1 / `MEMORY_DIVISOR` of its memory limit. The rest is left for
/// its games.
const MEMORY_DIVISOR: usize = 3;

pub struct OpenReplay {
    pub id: String,
    pub replay: Replay,
    pub notes: Notes,
    /// The seat whose game is shown.
    pub seat: Seat,
    _memory: Permit,
}

pub struct Replays {
    database: Database,
    /// This node's id, if the process is part of a cluster. It is appended to each replay's id.
    node: Option<i64>,
    open: Mutex<ReplayCache<Arc<OpenReplay>>>,
}

impl Replays {
    pub fn new(database: Database, node: Option<i64>, limits: &LimitConfig) -> Self {
        let count_each = limits.open_replays_per_address.get() as usize;
        let bytes_each = ((limits.memory_mib_per_address.get() as usize) << 20) / MEMORY_DIVISOR;
        Self { database, node, open: Mutex::new(ReplayCache::new(count_each, bytes_each)) }
    }

    pub async fn open_result(
        &self,
        id: u64,
        key: Option<Hashed>,
        peer: &Peer,
    ) -> Result<Arc<OpenReplay>> {
        let StoredResult { recording, seat, .. } =
            visible_result(&self.database.paid_by(peer), id as i64, key).await?;
        let memory = peer.reserve_memory(recording.len())?;
        self.open(seat, peer, move |job| {
            let _memory = memory;
            play_through(recording, || job.keep_going()).map_err(Error::damaged)
        })
        .await
    }

    pub async fn open_file(&self, file: Vec<u8>, peer: &Peer) -> Result<Arc<OpenReplay>> {
        let memory = peer.reserve_memory(file.len())?;
        self.open(0, peer, move |job| {
            let _memory = memory;
            let (replay, notes) = play_through(file, || job.keep_going() && job.used() < FILE_TIME)
                .map_err(|error| Error::BadReplayFile { problem: error.phrase() })?;
            let mut names = replay.recording().roster.iter().map(|player| player.name.as_str());
            if names.any(|name| identity::check_name(name) != Ok(name)) {
                return Err(Error::BadNameInReplayFile);
            }
            Ok((replay, notes))
        })
        .await
    }

    /// Opens the recording that `play` produces on a job thread.
    pub async fn open_demo(
        &self,
        peer: &Peer,
        play: impl FnOnce(&mut JobHandle) -> Result<Vec<u8>> + Send + 'static,
    ) -> Result<Arc<OpenReplay>> {
        self.open(0, peer, |job| {
            play_through(play(job)?, || job.keep_going()).map_err(Error::damaged)
        })
        .await
    }

    async fn open(
        &self,
        seat: Seat,
        peer: &Peer,
        make: impl FnOnce(&mut JobHandle) -> Result<(Replay, Notes)> + Send + 'static,
    ) -> Result<Arc<OpenReplay>> {
        let (replay, notes) = peer.run_job(JobLength::Long, make).await?;
        let bytes = size_of_replay(&replay) + notes.bytes().len();
        let mut open = self.open.lock();
        open.make_room(peer.address(), bytes);
        let node = self.node.map(|node| format!("-{node}")).unwrap_or_default();
        let id = secret::new_token() + &node;
        let _memory = peer.reserve_memory(bytes)?;
        let opened = Arc::new(OpenReplay { id: id.clone(), replay, notes, seat, _memory });
        open.put(id, opened.clone(), peer.address(), bytes);
        Ok(opened)
    }

    pub fn find(&self, id: &str) -> Result<Arc<OpenReplay>> {
        self.open.lock().get(id).ok_or(Error::UnknownReplay)
    }

    pub fn close_all(&self) {
        self.open.lock().clear();
    }

    pub fn sweep(&self) {
        self.open.lock().sweep();
    }
}

/// Estimates a replay's memory: its recording, its maps as text and as boards, and a copy of the
/// game for each seek point.
fn size_of_replay(replay: &Replay) -> usize {
    let recording = replay.recording();
    let maps = maps_span(recording.bytes()).map_or(0, |span| span.len());
    let cells = replay.seek(0).game().scene().board.tiles.len();
    let copies = (recording.turns as usize / 256).min(64) + 2;
    2 * recording.bytes().len() + 8 * maps + copies * (2048 + 8 * cells)
}

/// Checks a recording by playing it to its end, or until `keep_going` returns false.
pub fn play_through(
    bytes: Vec<u8>,
    keep_going: impl FnMut() -> bool,
) -> std::result::Result<(Replay, Notes), RecordingError> {
    let recording = Recording::parse(bytes)?;
    let notes = Notes::of(&recording)?;
    Ok((Replay::open(Arc::new(recording), keep_going)?, notes))
}

#[cfg(test)]
mod tests {
    use snakepit_rules::{MODES, Match, Participant, Setup};

    use super::*;
    use crate::limits::Limits;

    #[tokio::test]
    async fn names_in_a_file_pass_the_checks_of_a_new_game() {
        let folder = tempfile::tempdir().unwrap();
        let store = crate::store::Store::open(&folder.path().join("test.db")).await.unwrap();
        let replays = Replays::new(Database::new(store), None, &LimitConfig::default());
        let peer = Limits::new(LimitConfig::default(), Arc::default()).exempt();
        for (name, opens) in [("Ann", true), ("Ann\r\n", false), ("A\u{1b}[2J", false)] {
            let roster = [Participant { name: name.into(), bot: false }];
            let file = Match::start(&Setup::new(MODES[0]), &roster).unwrap().recording();
            assert_eq!(replays.open_file(file, &peer).await.is_ok(), opens, "{name:?}");
        }
    }
}
