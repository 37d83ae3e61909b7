//! Converts between an `Error`, the `Refusal` that a stream carries, and a call's gRPC status.

use std::collections::HashMap;

use snakepit_proto::v1::Refusal;
use snakepit_rules::Phrase;
use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use super::wording::{Worded, word};
use crate::{error::Error, store::StoreError};

/// The `domain` of the `google.rpc.ErrorInfo` in every status that we create.
const DOMAIN: &str = "snakepit";

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        from_refusal(error.into())
    }
}

impl From<StoreError> for Status {
    fn from(error: StoreError) -> Self {
        Error::from(error).into()
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        refusal(&error)
    }
}

impl From<Worded> for Refusal {
    fn from(Worded { code, phrase: Phrase { id, english, values } }: Worded) -> Self {
        let values = values.into_iter().collect();
        Self { code: code.into(), message: english, turn: None, id, values }
    }
}

pub fn refusal(error: &Error) -> Refusal {
    let turn = if let Error::WrongTurn { present, .. } = error { Some(*present) } else { None };
    Refusal { turn, ..word(error).into() }
}

pub fn from_refusal(Refusal { code, message, id, values, .. }: Refusal) -> Status {
    let details = ErrorDetails::with_error_info(id, DOMAIN, HashMap::from_iter(values));
    Status::with_error_details(code.into(), message, details)
}

/// Reverses `from_refusal`. Returns `None` for a status that a library has created.
pub fn to_refusal(status: &Status) -> Option<Refusal> {
    let info = status.get_details_error_info().filter(|info| info.domain == DOMAIN)?;
    Some(Refusal {
        code: status.code().into(),
        message: status.message().into(),
        turn: None,
        id: info.reason,
        values: info.metadata.into_iter().collect(),
    })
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
