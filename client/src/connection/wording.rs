//! Puts the server's sentences into the player's language as they arrive.

use prost::Message;
use snakepit_proto::v1::{Refusal, Wording};

use super::model::{GameOver, MapCheck, Room};
use crate::text::sent;

/// The part of `google.rpc.Status` that is not in a call's headers too.
#[derive(Message)]
struct Status {
    #[prost(message, repeated, tag = "3")]
    details: Vec<prost_types::Any>,
}

/// `google.rpc.ErrorInfo`.
#[derive(Message)]
struct ErrorInfo {
    #[prost(string, tag = "1")]
    reason: String,
    #[prost(btree_map = "string, string", tag = "3")]
    metadata: std::collections::BTreeMap<String, String>,
}

/// The id and values among a failed call's details.
pub fn of_details(details: &[u8]) -> Option<Wording> {
    let details = Status::decode(details).ok()?.details;
    let info = details.iter().find(|any| any.type_url.ends_with("/google.rpc.ErrorInfo"))?;
    let ErrorInfo { reason, metadata } = ErrorInfo::decode(info.value.as_slice()).ok()?;
    Some(Wording { id: reason, values: metadata })
}

pub fn sentence(english: &str, wording: Option<Wording>) -> String {
    let Wording { id, values } = wording.unwrap_or_default();
    sent::sentence(english, &id, &values)
}

pub fn refusal(refusal: &Refusal) -> String {
    sent::sentence(&refusal.message, &refusal.id, &refusal.values)
}

pub fn game_over(mut result: GameOver) -> GameOver {
    result.description = sentence(&result.description, result.wording.take());
    result.unranked_description = sent::label("unranked-", &result.unranked_description).into();
    result
}

pub fn room(mut room: Room) -> Room {
    room.stop_reason = sentence(&room.stop_reason, room.stop_wording.take());
    room
}

pub fn map_check(mut check: MapCheck) -> MapCheck {
    for fault in &mut check.faults {
        fault.cause = sentence(&fault.cause, fault.wording.take());
    }
    check
}
