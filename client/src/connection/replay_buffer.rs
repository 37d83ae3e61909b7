//! The frames of a replay around the one on show, fetched ahead of need.

use std::collections::BTreeMap;

use super::Server;
use crate::{
    connection::{
        Failure,
        calls::{self, Call},
        model::{Frame, LossReview, Replay, ReplaySource},
    },
    platform::Pending,
};

/// Few frames answer a seek quickly; many keep up with fast play.
const FRAMES_FOR_A_SEEK: u32 = 32;
const FRAMES_AHEAD: u32 = 256;
const FRAMES_KEPT_EACH_WAY: u32 = 2 * FRAMES_AHEAD;

/// The id of the replay, which is new if it had to be opened again, and a run of its frames.
type Fetched = (String, Vec<Frame>);

pub struct ReplayBuffer {
    server: Server,
    source: ReplaySource,
    /// The call that opens the replay, which is made again if the server has dropped it.
    open: Call<Replay>,
    id: String,
    last_turn: u32,
    /// Without their tiles, which many frames share.
    frames: BTreeMap<u32, Frame>,
    tiles_by_revision: BTreeMap<u32, Vec<i32>>,
    fetching: Option<Pending<Result<Fetched, Failure>>>,
}

impl ReplayBuffer {
    pub async fn open(
        server: Server,
        source: ReplaySource,
        player_key: String,
    ) -> Result<(Self, Replay), Failure> {
        let open = calls::open_replay(source.clone(), player_key);
        let opened = server.call(&open).await?;
        let buffer = Self {
            server,
            source,
            open,
            id: opened.id.clone(),
            last_turn: opened.last_turn,
            frames: BTreeMap::new(),
            tiles_by_revision: BTreeMap::new(),
            fetching: None,
        };
        Ok((buffer, opened))
    }

    /// Takes in what has arrived, and asks for what `turn` and those after it need.
    pub fn seek(&mut self, turn: u32) -> Result<(), Failure> {
        if let Some(fetching) = &self.fetching {
            let Some(fetched) = fetching.take() else { return Ok(()) };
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

    pub fn source(&self) -> ReplaySource {
        self.source.clone()
    }

    /// The result that this is the replay of, if it is not a file or a demo.
    pub fn result_id(&self) -> Option<u64> {
        if let ReplaySource::Result(id) = self.source { Some(id) } else { None }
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
    pub fn export(&self) -> impl Future<Output = Result<Vec<u8>, Failure>> + use<> {
        let (server, open) = (self.server.clone(), self.open.clone());
        async move {
            let id = server.call(&open).await?.id;
            server.call(&calls::export_replay(id)).await
        }
    }

    /// Fetches what a bot on this seat is asked at this turn.
    pub fn bot_request(
        &self,
        turn: u32,
        seat: u32,
    ) -> impl Future<Output = Result<String, Failure>> + use<> {
        let answer = self.call_while_open(move |id| calls::bot_request(id, turn, seat));
        async { Ok(answer.await?.1) }
    }

    /// Fetches the expert's review of how this seat lost, or `None` if it did not lose.
    pub fn review(
        &self,
        seat: u32,
    ) -> impl Future<Output = Result<Option<LossReview>, Failure>> + use<> {
        let answer = self.call_while_open(move |id| calls::review_loss(id, seat));
        async { Ok(answer.await?.1) }
    }

    /// Opens the replay again if the server has dropped it. Also gives the id that it has now.
    fn call_while_open<T, F: Fn(String) -> Call<T>>(
        &self,
        call: F,
    ) -> impl Future<Output = Result<(String, T), Failure>> + use<T, F> {
        let (server, open, mut id) = (self.server.clone(), self.open.clone(), self.id.clone());
        async move {
            let first = call(id.clone());
            match server.call(&first).await {
                Err(Failure::NotFound(_)) => {}
                answer => return Ok((id, answer?)),
            }
            id = server.call(&open).await?.id;
            let second = call(id.clone());
            Ok((id, server.call(&second).await?))
        }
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
        self.tiles_by_revision
            .retain(|&revision, _| boards().any(|board| board.revision == revision));
    }

    fn fetch(&mut self, turn: u32, count: u32) {
        let read = self.call_while_open(move |id| calls::read_frames(id, turn, count));
        self.fetching = Some(Pending::of(self.server.platform(), async move {
            let (id, frames) = read.await?;
            if frames.first().is_none_or(|first| first.turn != turn) {
                return Err(Failure::INCOMPLETE);
            }
            Ok((id, frames))
        }));
    }
}
