//! Reads the id and values that come with a failed call.

use prost::Message;
use snakepit_proto::v1::Wording;

/// The part of `google.rpc.Status` that is not in a call's headers too.
#[derive(Message)]
struct StatusDetails {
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
pub fn wording(details: &[u8]) -> Option<Wording> {
    let details = StatusDetails::decode(details).ok()?.details;
    let info = details.iter().find(|any| any.type_url.ends_with("/google.rpc.ErrorInfo"))?;
    let ErrorInfo { reason, metadata } = ErrorInfo::decode(info.value.as_slice()).ok()?;
    Some(Wording { id: reason, values: metadata })
}
