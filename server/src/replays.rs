//! Open replays: checked once, then kept ready for seeking.

use std::{
    collections::VecDeque,
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use prost::Message;
use snakepit_proto::{MAX_REPLAY_FILE, v1};
use snakepit_rules::{Participant, Recording, RecordingError, Replay, Seat, Strength};
use tokio::sync::Semaphore;
use tonic::Status;

use crate::{
    autoplay, entrant,
    rulebook::{self, Rulebook},
    secret,
    store::{self, Store},
    wire,
};

const KEPT_OPEN: usize = 64;
/// What all open replays together may hold, by `OpenReplay::weight`.
const KEPT_BYTES: usize = 128 << 20;
const KEPT_FOR: Duration = Duration::from_secs(600);
const MAX_FRAMES: u32 = 256;
const MAX_FRAME_BYTES: usize = 1 << 20;
/// The time that a stranger's file may take to play through.
const FILE_TIME: Duration = Duration::from_secs(3);

pub struct OpenReplay {
    pub id: String,
    pub replay: Replay,
    /// Whose game is shown.
    pub seat: Seat,
    /// About how many bytes it holds.
    weight: usize,
}

pub struct Replays {
    store: Store,
    rulebook: Arc<Rulebook>,
    /// With the time of last use, the longest unused first.
    open: Mutex<VecDeque<(Instant, Arc<OpenReplay>)>>,
    /// However many ask, opening replays takes one core from the live games at most.
    opening: Arc<Semaphore>,
    /// Apart, so that a seek never waits for somebody's long file.
    seeking: Arc<Semaphore>,
}

impl Replays {
    pub fn new(store: Store, rulebook: Arc<Rulebook>) -> Arc<Self> {
        let [opening, seeking] = [1, 1].map(|permits| Arc::new(Semaphore::new(permits)));
        Arc::new(Self { store, rulebook, open: Mutex::default(), opening, seeking })
    }

    pub async fn open_result(&self, id: u64) -> Result<Arc<OpenReplay>, Status> {
        let (bytes, seat) = public_recording(&self.store, id as i64).await?;
        self.open(seat, move || play_through(bytes, || true).map_err(lost)).await
    }

    pub async fn open_file(&self, bytes: Vec<u8>) -> Result<Arc<OpenReplay>, Status> {
        if bytes.len() > MAX_REPLAY_FILE {
            return Err(Status::resource_exhausted("A replay file has at most 4 MiB."));
        }
        self.open(0, move || {
            let began = Instant::now();
            let replay = play_through(bytes, || began.elapsed() < FILE_TIME)
                .map_err(|error| Status::invalid_argument(error.to_string()))?;
            for Participant { name, .. } in &replay.recording().roster {
                let cause = match entrant::check_name(name) {
                    Ok(trimmed) if trimmed == name => continue,
                    Ok(_) => "A name can't begin or end with a blank.".into(),
                    Err(cause) => cause,
                };
                return Err(Status::invalid_argument(format!(
                    "The recording can't be played. {cause}"
                )));
            }
            Ok(replay)
        })
        .await
    }

    pub async fn open_demo(&self, demo: v1::Demo) -> Result<Arc<OpenReplay>, Status> {
        let (_, mut setup) = self.rulebook.setup(&demo.mode, demo.options)?;
        setup.seed = demo.seed.unwrap_or_else(secret::random_seed);
        self.open(0, move || {
            let played = autoplay::play(&setup, &[Strength::Hard]).map_err(rulebook::invalid)?;
            play_through(played.recording(), || true).map_err(lost)
        })
        .await
    }

    async fn open(
        &self,
        seat: Seat,
        make: impl FnOnce() -> Result<Replay, Status> + Send + 'static,
    ) -> Result<Arc<OpenReplay>, Status> {
        let replay = in_turn(&self.opening, make).await?;
        // The setup repeats the file's maps, and each keyframe has a few bytes for each cell.
        let cells = replay.seek(0).game().scene().board.tiles.len();
        let weight = 3 * replay.recording().bytes().len() + 256 * cells;
        let opened = Arc::new(OpenReplay { id: secret::new_token(), replay, seat, weight });
        let mut open = self.open.lock();
        let mut held: usize = open.iter().map(|(_, it)| it.weight).sum();
        while (open.len() >= KEPT_OPEN || held + weight > KEPT_BYTES)
            && let Some((_, closed)) = open.pop_front()
        {
            held -= closed.weight;
        }
        open.push_back((Instant::now(), opened.clone()));
        Ok(opened)
    }

    pub async fn read(&self, request: v1::ReadFramesRequest) -> Result<Vec<v1::Frame>, Status> {
        let v1::ReadFramesRequest { replay_id, turn, count, board_revision } = request;
        let open = self.find(&replay_id)?;
        in_turn(&self.seeking, move || open.frames(turn, count, board_revision)).await
    }

    pub fn find(&self, id: &str) -> Result<Arc<OpenReplay>, Status> {
        let mut open = self.open.lock();
        let position = open.iter().position(|(_, replay)| replay.id == id);
        let (_, replay) = position
            .and_then(|position| open.remove(position))
            .ok_or_else(|| Status::not_found("No replay with this id is open; open it again."))?;
        open.push_back((Instant::now(), replay.clone()));
        Ok(replay)
    }

    pub fn sweep(&self) {
        self.open.lock().retain(|(used, _)| used.elapsed() < KEPT_FOR);
    }
}

impl OpenReplay {
    pub fn frames(
        &self,
        turn: u32,
        count: u32,
        mut revision: u32,
    ) -> Result<Vec<v1::Frame>, Status> {
        let last = self.replay.recording().turns;
        if turn > last {
            let message = format!("The replay ends at turn {last}, before turn {turn}.");
            return Err(Status::invalid_argument(message));
        }
        let mut playback = self.replay.seek(turn);
        let (mut frames, mut bytes) = (Vec::new(), 0);
        loop {
            let scene = playback.game().scene();
            let known = std::mem::replace(&mut revision, scene.board.revision);
            let frame = wire::frame_for(scene, self.seat, known);
            bytes += frame.encoded_len();
            frames.push(frame);
            let enough = frames.len() as u32 >= count.min(MAX_FRAMES) || bytes > MAX_FRAME_BYTES;
            if enough || !playback.advance().map_err(lost)? {
                return Ok(frames);
            }
        }
    }
}

fn play_through(bytes: Vec<u8>, in_time: impl FnMut() -> bool) -> Result<Replay, RecordingError> {
    Replay::open(Arc::new(Recording::parse(bytes)?), in_time)
}

/// A result's recording and seat, once nobody can gain from seeing it.
pub async fn public_recording(store: &Store, result_id: i64) -> Result<(Vec<u8>, Seat), Status> {
    let missing = || Status::not_found(format!("There is no result {}.", result_id as u64));
    let result = store.result(result_id).await?.ok_or_else(missing)?;
    if result.secret_until > store::now() {
        let message = "This match is still being played; its replay opens when it is over.";
        return Err(Status::failed_precondition(message));
    }
    Ok((result.recording, result.seat))
}

/// A fault in a recording of the server's own.
pub fn lost(error: RecordingError) -> Status {
    Status::data_loss(error.to_string())
}

/// The place in the queue is held until the work is done, even if its caller leaves.
async fn in_turn<T: Send + 'static>(
    queue: &Arc<Semaphore>,
    work: impl FnOnce() -> Result<T, Status> + Send + 'static,
) -> Result<T, Status> {
    let place = queue.clone().acquire_owned().await;
    off_thread(move || {
        let _place = place;
        work()
    })
    .await
}

/// Computes away from the threads that serve turns.
pub async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Status> + Send + 'static,
) -> Result<T, Status> {
    let failed = |_| Status::internal("The server failed to play the recording.");
    tokio::task::spawn_blocking(work).await.map_err(failed)?
}

#[cfg(test)]
mod tests {
    use snakepit_rules::{MODES, Match, Setup};

    use super::*;
    use crate::config::Config;

    #[tokio::test]
    async fn names_in_a_file_pass_the_checks_of_a_new_game() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("test.db")).await.unwrap();
        let replays = Replays::new(store, Rulebook::new(&Config::default(), None).unwrap().into());
        for (name, opens) in [("Ann", true), ("Ann\r\n", false), ("A\u{1b}[2J", false)] {
            let roster = [Participant { name: name.into(), bot: false }];
            let file = Match::start(&Setup::new(MODES[0]), &roster).unwrap().recording();
            assert_eq!(replays.open_file(file).await.is_ok(), opens, "{name:?}");
        }
    }
}
