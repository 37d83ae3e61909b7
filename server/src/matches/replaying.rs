//! Brings a match back from its recording.

use std::sync::Arc;

use snakepit_rules::{Match, Recording, RecordingError, Setup};

use super::room::RoomMatch;
use crate::{
    error::{Error, Result},
    limits::{Length, Peer},
    secret,
};

/// Plays a recording to its end on a job thread, at the expense of `peer`. Returns the match, which
/// has a new id, and its setup. `blame` makes the error if the recording itself is at fault.
pub async fn replay(
    bytes: Vec<u8>,
    peer: &Peer,
    blame: fn(RecordingError) -> Error,
) -> Result<(RoomMatch, Setup)> {
    let memory = peer.take_memory(bytes.len())?;
    let replay = peer.compute(Length::Short, move |pace| {
        let _memory = memory;
        let recording = Arc::new(Recording::parse(bytes).map_err(blame)?);
        let game = Match::restore_while(&recording, || pace.goes_on()).map_err(blame)?;
        let play = RoomMatch::new(secret::random_id(), game, &recording.setup, &recording.roster);
        Ok((play, recording.setup.clone()))
    });
    replay.await
}
