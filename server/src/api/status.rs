//! An error as a call's status or as a refusal on a stream.

use std::collections::HashMap;

use snakepit_proto::latest::Refusal;
use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use super::wording::{Worded, word};
use crate::error::Error;

const DOMAIN: &str = "snakepit";

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        let Worded { code, id, sentence, values } = word(&error);
        let values: HashMap<_, _> =
            values.into_iter().map(|(name, value)| (name.into(), value)).collect();
        Self::with_error_details(code, sentence, ErrorDetails::with_error_info(id, DOMAIN, values))
    }
}

pub fn refusal(error: &Error) -> Refusal {
    let Worded { code, id, sentence, values } = word(error);
    Refusal {
        code: code.into(),
        message: sentence,
        turn: if let Error::WrongTurn { present, .. } = error { Some(*present) } else { None },
        id: id.into(),
        values: values.into_iter().map(|(name, value)| (name.into(), value)).collect(),
    }
}

/// The caller's fault behind a status that tonic made while it read a request, which it blames on
/// the server. Our own statuses have details, and tonic's have none.
pub fn unreadable_request(status: &Status, limit: usize) -> Option<Error> {
    match status.code() {
        _ if !status.details().is_empty() => None,
        Code::OutOfRange => Some(Error::MessageTooLarge { limit }),
        Code::Internal => Some(Error::MalformedMessage),
        _ => None,
    }
}
