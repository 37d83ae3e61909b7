//! Reads the errors that handlers return, and groups them by what they mean for routing.

use snakepit_rules::Phrase;
use tonic::Status;
use tonic_types::StatusExt;

use crate::{api::status::DOMAIN, error::Error};

/// Errors which mean that the called node doesn't know the room. Another node may still have it.
pub const NOT_FOUND: [Error; 4] =
    [Error::UnknownGameToken, Error::UnknownRoomToken, Error::UnknownCode, Error::OwnerUnknown];

/// Errors which mean that the called node did not carry out the request, and that the room has
/// moved or is about to move. The request can safely be sent again.
pub const HAS_MOVED: [Error; 5] = [
    Error::NodeUnreachable,
    Error::HeldElsewhere,
    Error::ShuttingDown,
    Error::LeaseInDoubt,
    Error::UnknownNode,
];

/// Returns the error that has this id, if it is an error that routing reacts to.
pub fn recognise(id: &str) -> Option<Error> {
    NOT_FOUND.into_iter().chain(HAS_MOVED).find(|error| error.phrase().id == id)
}

/// Returns the error that one of our handlers put in `status`, or `None` if the status came from a
/// library such as tonic.
pub fn refusal_in(status: &Status) -> Option<Error> {
    let info = status.get_details_error_info().filter(|info| info.domain == DOMAIN)?;
    let values = info.metadata.into_iter().collect();
    let phrase = Box::new(Phrase { id: info.reason, english: status.message().into(), values });
    Some(recognise(&phrase.id).unwrap_or(Error::Received { code: status.code(), phrase }))
}

/// Returns why a call to another node failed. A status that did not come from a handler means that
/// the connection broke, in which case the request may or may not have been carried out.
pub fn from_node(status: Status) -> Error {
    refusal_in(&status).unwrap_or(Error::NodeLost)
}

#[cfg(test)]
mod tests {
    use snakepit_proto::v1::Refusal;

    use super::*;

    #[test]
    fn another_nodes_refusals_are_recognised() {
        for error in NOT_FOUND.into_iter().chain(HAS_MOVED) {
            assert_eq!(from_node(error.clone().into()), error);
        }
    }

    #[test]
    fn any_other_refusal_is_passed_on_unchanged() {
        let error = Error::BadStake { available: 3, stake: 4 };
        assert_eq!(Refusal::from(from_node(error.clone().into())), Refusal::from(error));
    }

    #[test]
    fn a_request_that_may_have_been_carried_out_is_not_sent_again() {
        for status in [Status::unavailable("reset"), Error::NotStoredYet.into()] {
            let error = from_node(status);
            assert!(!HAS_MOVED.contains(&error) && !NOT_FOUND.contains(&error));
        }
    }
}
