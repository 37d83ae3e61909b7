//! The frames of a replay around the one on show, fetched ahead of need.

use std::collections::BTreeMap;

use snakepit_proto::v1::{
    ExportReplayRequest, Frame, OpenReplayRequest, OpenReplayResponse, ReadFramesRequest,
    open_replay_request::Source,
};
use tonic::Code;

use super::{Failure, Pending, Server};

/// Few frames answer a seek quickly; many keep up with fast play.
const FRAMES_FOR_A_SEEK: u32 = 32;
const FRAMES_AHEAD: u32 = 256;
const FRAMES_KEPT_EACH_WAY: u32 = 2 * FRAMES_AHEAD;

pub struct Reel {
    server: Server,
    source: Source,
    id: String,
    last_turn: u32,
    /// Without their tiles, which many frames share.
    frames: BTreeMap<u32, Frame>,
    tiles_by_revision: BTreeMap<u32, Vec<i32>>,
    fetching: Option<Pending<(String, Vec<Frame>)>>,
}

impl Reel {
    pub async fn open(
        server: Server,
        source: Source,
    ) -> Result<(Self, OpenReplayResponse), Failure> {
        let opened = open(&server, &source).await?;
        let reel = Self {
            server,
            source,
            id: opened.replay_id.clone(),
            last_turn: opened.turns,
            frames: BTreeMap::new(),
            tiles_by_revision: BTreeMap::new(),
            fetching: None,
        };
        Ok((reel, opened))
    }

    /// Takes in what has arrived, and asks for what `turn` and those after it need.
    pub fn wind_to(&mut self, turn: u32) -> Result<(), Failure> {
        if let Some(fetching) = &self.fetching {
            let Some(fetched) = fetching.news() else { return Ok(()) };
            self.fetching = None;
            let (id, frames) = fetched?;
            self.id = id;
            self.keep(frames, turn);
        }
        let horizon = turn.saturating_add(FRAMES_AHEAD).min(self.last_turn);
        match (turn..=horizon).find(|turn| !self.frames.contains_key(turn)) {
            Some(missing) if missing == turn => self.fetch(turn, FRAMES_FOR_A_SEEK),
            Some(missing) => self.fetch(missing, FRAMES_AHEAD),
            None => {}
        }
        Ok(())
    }

    pub fn source(&self) -> Source {
        self.source.clone()
    }

    pub fn has(&self, turn: u32) -> bool {
        self.frames.contains_key(&turn)
    }

    /// The frame of a turn, with its tiles unless they are of `known_revision`.
    pub fn frame(&self, turn: u32, known_revision: u32) -> Option<Frame> {
        let mut frame = self.frames.get(&turn)?.clone();
        if let Some(board) = frame.board.as_mut().filter(|board| board.revision != known_revision) {
            board.tiles.clone_from(self.tiles_by_revision.get(&board.revision)?);
        }
        Some(frame)
    }

    /// Fetches the replay as a file.
    pub fn export(&self) -> Pending<Vec<u8>> {
        let source = self.source.clone();
        self.server.ask(|server| async move {
            let replay_id = open(&server, &source).await?.replay_id;
            let mut replays = server.services()?.replays();
            Ok(server
                .slow_call(replays.export_replay(ExportReplayRequest { replay_id }))
                .await?
                .file)
        })
    }

    fn keep(&mut self, frames: Vec<Frame>, around: u32) {
        for mut frame in frames {
            if let Some(board) = frame.board.as_mut().filter(|board| !board.tiles.is_empty()) {
                self.tiles_by_revision.insert(board.revision, std::mem::take(&mut board.tiles));
            }
            self.frames.insert(frame.turn, frame);
        }
        self.frames.retain(|turn, _| turn.abs_diff(around) <= FRAMES_KEPT_EACH_WAY);
        let boards = || self.frames.values().filter_map(|frame| frame.board.as_ref());
        self.tiles_by_revision.retain(|&revision, _| boards().any(|b| b.revision == revision));
    }

    fn fetch(&mut self, turn: u32, count: u32) {
        let source = self.source.clone();
        let mut request =
            ReadFramesRequest { replay_id: self.id.clone(), turn, count, board_revision: 0 };
        self.fetching = Some(self.server.ask(|server| async move {
            let mut replays = server.services()?.replays();
            let mut read = server.slow_call(replays.read_frames(request.clone())).await;
            if read.as_ref().is_err_and(|failure| failure.code() == Code::NotFound) {
                request.replay_id = open(&server, &source).await?.replay_id;
                read = server.slow_call(replays.read_frames(request.clone())).await;
            }
            let frames = read?.frames;
            if frames.first().is_none_or(|first| first.turn != turn) {
                return Err(Failure::incomplete());
            }
            Ok((request.replay_id, frames))
        }));
    }
}

async fn open(server: &Server, source: &Source) -> Result<OpenReplayResponse, Failure> {
    let request = OpenReplayRequest { source: Some(source.clone()) };
    server.slow_call(server.services()?.replays().open_replay(request)).await
}
