//! A match on its way into a room: a fresh one, or one played up from a recording.

use std::{sync::Arc, time::Duration};

use snakepit_rules::{Match, Participant, Recording, RecordingError, Setup, maps_span};

use super::ghost::Ghost;
use crate::{
    error::Result,
    limits::{Length, Peer},
    store::{Placing, Unranked},
};

/// Measured on the largest field: what the rules and each built-in bot keep for a cell.
const BYTES_A_CELL: usize = 16;
const BYTES_A_CELL_FOR_A_BOT: usize = 13;
const BYTES_A_MATCH: usize = 4096;

pub struct NewMatch {
    pub game: Match,
    pub setup: Setup,
    pub roster: Vec<Participant>,
    /// How many of the last seats are the built-in bots'.
    pub bots: u8,
    pub unranked: Option<Unranked>,
    pub race_result_id: Option<i64>,
    /// A race goes on without it if the record has been removed.
    pub ghost: Option<Ghost>,
    pub origin: Origin,
}

#[derive(Clone, Copy)]
pub enum Origin {
    Fresh,
    /// From its checkpoint. `ended_at` dates the result of a game that nobody came back to.
    Restored {
        match_id: i64,
        claim: i64,
        ended_at: Option<i64>,
        /// How long it has really taken so far, if that is known.
        wall: Option<Duration>,
    },
    /// From its result, so that its token gives the same answer again.
    Finished(Placing),
}

impl NewMatch {
    pub fn start(setup: Setup, roster: Vec<Participant>) -> Result<Self> {
        Ok(Self::of(Match::start(&setup, &roster)?, setup, roster))
    }

    /// Plays a recording to its end, away from the threads that serve turns. The inner error is
    /// the recording's fault.
    pub async fn replay(
        bytes: Vec<u8>,
        peer: &Peer,
    ) -> Result<std::result::Result<Self, RecordingError>> {
        let memory = peer.take_memory(bytes.len())?;
        let replay = peer.compute(Length::Short, move |pace| {
            let _memory = memory;
            Ok(Recording::parse(bytes).map(Arc::new).and_then(|recording| {
                let game = Match::restore_while(&recording, || pace.goes_on())?;
                Ok(Self::of(game, recording.setup.clone(), recording.roster.clone()))
            }))
        });
        replay.await
    }

    fn of(game: Match, setup: Setup, roster: Vec<Participant>) -> Self {
        let (bots, unranked, race_result_id, ghost) = Default::default();
        Self { game, setup, roster, bots, unranked, race_result_id, ghost, origin: Origin::Fresh }
    }

    /// About how many bytes it will hold, with its bots and its result on the way to the disk.
    pub(super) fn memory(&self) -> usize {
        let cells = self.game.game().scene().board.tiles.len();
        let for_a_cell = BYTES_A_CELL + BYTES_A_CELL_FOR_A_BOT * usize::from(self.bots);
        BYTES_A_MATCH + 2 * self.game.journal().len() + cells * for_a_cell
    }
}

/// The bytes of a recording that take room on disk, where maps are stored only once.
pub(super) fn stored_size(recording: &[u8]) -> usize {
    recording.len() - maps_span(recording).map_or(0, |maps| maps.len())
}
