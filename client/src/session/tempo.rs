//! Turn length and time played, for matches whose speed can change from frame to frame.

use std::time::Duration;

use crate::connection::model::Frame;

/// How long the turn after a frame lasts. `usual` is the interval that the match began with.
pub fn turn_interval(frame: &Frame, usual: Duration) -> Duration {
    // The clamp keeps a nonsensical value from a server out of the timers.
    let millis = frame.tempo.map(|tempo| tempo.turn_millis.clamp(1, 60_000));
    millis.map_or(usual, |millis| Duration::from_millis(millis.into()))
}

/// The game time up to a frame. `usual` is the interval that the match began with.
pub fn time_played(frame: &Frame, usual: Duration) -> Duration {
    let millis = frame.tempo.map(|tempo| tempo.played_millis);
    millis.map_or(usual * frame.turn, |millis| Duration::from_millis(millis.into()))
}
