//! Converts an `Error` to a call's gRPC status, and to the `Refusal` that a stream carries.

use std::collections::HashMap;

use snakepit_proto::v1::Refusal;
use snakepit_rules::Phrase;
use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use crate::{error::Error, store::StoreError};

/// The `domain` of the `google.rpc.ErrorInfo` in every status that we create.
pub const DOMAIN: &str = "snakepit";

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        let Phrase { id, english, values } = error.phrase();
        let details = ErrorDetails::with_error_info(id, DOMAIN, HashMap::from_iter(values));
        Self::with_error_details(error.code(), english, details)
    }
}

impl From<StoreError> for Status {
    fn from(error: StoreError) -> Self {
        Error::from(error).into()
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let turn = if let Error::WrongTurn { present, .. } = error { Some(present) } else { None };
        let Phrase { id, english, values } = error.phrase();
        let values = values.into_iter().collect();
        Self { code: error.code() as i32, message: english, turn, id, values }
    }
}

/// Recognises the statuses with which tonic rejects a malformed or oversized request. Tonic reports
/// them as faults of the server, so we replace them with an error that blames the caller.
pub fn unreadable_request(status: &Status, limit: usize) -> Option<Error> {
    match status.code() {
        // Our own statuses have details, and tonic's have none.
        _ if !status.details().is_empty() => None,
        Code::OutOfRange => Some(Error::MessageTooLarge { limit }),
        Code::Internal => Some(Error::MalformedMessage),
        _ => None,
    }
}
