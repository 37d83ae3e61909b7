//! Encodes a room's frame once for all its readers, complete or as a change. Only the score differs
//! between readers, and is appended to the shared bytes.

use prost::Message;
use snakepit_proto::{change::diff, v1 as proto};

use super::frame::{mark_removed, without_score};
use crate::matches::{SharedFrame, Update};

/// The fields of an `AttendResponse` that can carry a frame, already encoded.
#[derive(Message)]
pub struct FrameFields {
    #[prost(bytes = "vec", optional, tag = "2")]
    frame: Option<Vec<u8>>,
    #[prost(bytes = "vec", optional, tag = "12")]
    frame_change: Option<Vec<u8>>,
}

/// Encodes an update's frame, as a change if the reader wants changes and has not skipped a frame.
pub fn frame_fields(update: &Update, wants_changes: bool) -> FrameFields {
    let Some(frame) = &update.frame else { return FrameFields::default() };
    let previous = update.previous_frame.as_ref();
    let base = previous.filter(|previous| wants_changes && frame.follows(previous));
    match base.and_then(|base| change(base, frame, update)) {
        Some(change) => FrameFields { frame: None, frame_change: Some(change) },
        None => FrameFields { frame: Some(complete(frame, update)), frame_change: None },
    }
}

fn complete(frame: &SharedFrame, update: &Update) -> Vec<u8> {
    let shared = frame.encoded[usize::from(update.needs_tiles)]
        .get_or_init(|| convert(frame, update.needs_tiles).encode_to_vec());
    let own = proto::Frame { score: score(frame, update.seat), ..Default::default() };
    [&shared[..], &own.encode_to_vec()].concat()
}

fn change(base: &SharedFrame, frame: &SharedFrame, update: &Update) -> Option<Vec<u8>> {
    // All readers that have had `base` agree on `needs_tiles`, so they can share one change.
    let shared = frame.encoded_change.get_or_init(|| {
        let change = diff(convert(base, update.needs_tiles), &convert(frame, update.needs_tiles));
        change.map(|change| change.encode_to_vec())
    });
    let score = Some(score(frame, update.seat)).filter(|&new| new != score(base, update.seat));
    let own = proto::FrameChange { score, ..Default::default() };
    Some([shared.as_deref()?, &own.encode_to_vec()].concat())
}

fn convert(shared: &SharedFrame, with_tiles: bool) -> proto::Frame {
    let mut frame = without_score(shared.scene.clone(), &shared.roster, with_tiles);
    mark_removed(&mut frame, &shared.removed);
    frame
}

/// Returns a reader's score. A spectator gets the score of seat 0.
fn score(frame: &SharedFrame, seat: Option<u32>) -> u32 {
    frame.scene.players.get(seat.unwrap_or(0) as usize).map_or(0, |player| player.score)
}
