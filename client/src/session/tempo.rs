//! The times of a match whose frames may change its speed.

use std::time::Duration;

use crate::connection::model::Frame;

/// How long the turn after a frame lasts. `usual` is the interval that the match began with.
pub fn turn_interval(frame: &Frame, usual: Duration) -> Duration {
    // A timer must be able to work with whatever a server sends.
    let millis = frame.tempo.map(|tempo| tempo.turn_millis.clamp(1, 60_000));
    millis.map_or(usual, |millis| Duration::from_millis(millis.into()))
}

pub fn time_played(frame: &Frame, usual: Duration) -> Duration {
    let millis = frame.tempo.map(|tempo| tempo.played_millis);
    millis.map_or(usual * frame.turn, |millis| Duration::from_millis(millis.into()))
}
