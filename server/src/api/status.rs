//! An error as a call's status or as a refusal on a stream.

use std::collections::HashMap;

use snakepit_proto::v1::Refusal;
use snakepit_rules::Phrase;
use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use super::wording::{Worded, word};
use crate::error::{Error, Relayed};

const DOMAIN: &str = "snakepit";

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        let Refusal { code, message, id, values, .. } = refusal(&error);
        let details = ErrorDetails::with_error_info(id, DOMAIN, HashMap::from_iter(values));
        Self::with_error_details(code.into(), message, details)
    }
}

pub fn refusal(error: &Error) -> Refusal {
    if let Error::Relayed { refusal } = error {
        let Relayed { code, id, sentence, values } = (**refusal).clone();
        return Refusal { code, message: sentence, turn: None, id, values };
    }
    let Worded { code, phrase: Phrase { id, english, values } } = word(error);
    Refusal {
        code: code.into(),
        message: english,
        turn: if let Error::WrongTurn { present, .. } = error { Some(*present) } else { None },
        id,
        values: values.into_iter().collect(),
    }
}

pub fn id_of(error: &Error) -> String {
    if let Error::Relayed { refusal } = error { refusal.id.clone() } else { word(error).phrase.id }
}

/// The error behind a status that a handler gave, here or on another node.
pub fn ours(status: &Status) -> Option<Error> {
    let info = status.get_details_error_info().filter(|info| info.domain == DOMAIN)?;
    Some(relayed_refusal(Refusal {
        code: status.code().into(),
        message: status.message().into(),
        turn: None,
        id: info.reason,
        values: info.metadata.into_iter().collect(),
    }))
}

/// Any other status from another node comes of the connection to it.
pub fn relayed(status: &Status) -> Error {
    ours(status).unwrap_or(Error::NodeLost)
}

pub fn relayed_refusal(Refusal { code, message, id, values, .. }: Refusal) -> Error {
    let node = values.get("node").and_then(|node| node.parse().ok());
    let elsewhere = node.map(|node| Error::Elsewhere { node }).filter(|error| id_of(error) == id);
    elsewhere.unwrap_or_else(|| Error::Relayed {
        refusal: Box::new(Relayed { code, id, sentence: message, values }),
    })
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
