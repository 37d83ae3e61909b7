//! The ghost of a race: a stored game that is played back beside the player's own.

use std::sync::Arc;

use snakepit_rules::{Playback, Recording, Setup, open_option::SHARED_MAP};

use super::view::GhostView;
use crate::{
    error::{Error, Result},
    limits::{JobLength, Peer, Permit},
    store::StoredResult,
};

pub struct Ghost {
    playback: Playback,
    final_score: u32,
    _memory: Permit,
}

impl Ghost {
    /// Loads a result's recording and plays it up to `turn`. Returns the ghost and its setup.
    pub async fn load(result: StoredResult, turn: u32, peer: &Peer) -> Result<(Self, Setup)> {
        let final_score = result.score.try_into().unwrap_or_default();
        let bytes = result.recording;
        let _memory = peer.reserve_memory(bytes.len())?;
        let load = peer.run_job(JobLength::Short, move |job| {
            let recording = Arc::new(Recording::parse(bytes).map_err(Error::damaged)?);
            let mode = recording.setup.check()?;
            if !mode.can_race && !recording.setup.options.contains_key(SHARED_MAP) {
                return Err(Error::NotRaceable { title: mode.title_phrase() });
            }
            let playback = Playback::new(recording.clone()).map_err(Error::damaged)?;
            let mut ghost = Self { playback, final_score, _memory };
            ghost.catch_up(turn, || job.keep_going());
            Ok((ghost, recording.setup.clone()))
        });
        load.await
    }

    fn catch_up(&mut self, turn: u32, mut keep_going: impl FnMut() -> bool) {
        while self.playback.game().turn() < turn
            && self.playback.advance() == Ok(true)
            && keep_going()
        {}
    }

    pub(super) fn at(&mut self, turn: u32) -> GhostView {
        self.catch_up(turn, || true);
        let record = self.playback.game();
        let snakes = if record.turn() == turn { record.scene().snakes } else { Vec::new() };
        GhostView { snakes, score: record.player(0).score, final_score: self.final_score }
    }
}
