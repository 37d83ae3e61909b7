//! Rebuilds a match from its recording.

use std::sync::Arc;

use snakepit_rules::{Match, Recording, RecordingError, Setup};

use super::room::RoomMatch;
use crate::{
    error::{Error, Result},
    limits::{JobLength, Peer},
    secret,
};

/// Plays a recording to its end on a job thread, at the expense of `peer`. Returns the match, which
/// has a new id, and its setup. `to_error` makes the error if the recording itself is at fault.
pub async fn replay(
    bytes: Vec<u8>,
    peer: &Peer,
    to_error: fn(RecordingError) -> Error,
) -> Result<(RoomMatch, Setup)> {
    let memory = peer.reserve_memory(bytes.len())?;
    let replay = peer.run_job(JobLength::Short, move |job| {
        let _memory = memory;
        let recording = Arc::new(Recording::parse(bytes).map_err(to_error)?);
        let game = Match::restore_while(&recording, || job.keep_going()).map_err(to_error)?;
        let room_match =
            RoomMatch::new(secret::random_id(), game, &recording.setup, &recording.roster);
        Ok((room_match, recording.setup.clone()))
    });
    replay.await
}
