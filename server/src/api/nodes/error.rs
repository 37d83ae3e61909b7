//! Reads the refusals that handlers send back, and says what each means for the search for a node.

use snakepit_rules::Phrase;
use tonic::Status;
use tonic_types::StatusExt;

use crate::{api::status::DOMAIN, error::Error};

/// The node knows nothing of the room, which another node may still have.
pub const NOT_FOUND: [Error; 4] =
    [Error::UnknownGameToken, Error::UnknownRoomToken, Error::UnknownCode, Error::OwnerUnknown];

/// The node did nothing with the request, and the room has moved or is about to. The request can
/// safely be sent again.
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

/// Returns the refusal in a handler's status, or `None` if a library has created the status.
pub fn refusal_in(status: &Status) -> Option<Error> {
    let info = status.get_details_error_info().filter(|info| info.domain == DOMAIN)?;
    let values = info.metadata.into_iter().collect();
    let phrase = Box::new(Phrase { id: info.reason, english: status.message().into(), values });
    Some(recognise(&phrase.id).unwrap_or(Error::Received { code: status.code(), phrase }))
}

/// Returns why a call to another node has failed. A status that no handler has created comes from a
/// broken connection, and the request may have been carried out.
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
