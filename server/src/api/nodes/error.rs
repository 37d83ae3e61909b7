//! The ways in which a routed request can fail, and what each means for the search for its node.

use snakepit_proto::v1::Refusal;
use snakepit_rules::phrase;
use tonic::{Code, Status};

use crate::{
    api::{status, wording::Worded},
    error::Error,
};

pub type Result<T> = std::result::Result<T, RoutingError>;

#[derive(Clone)]
pub enum RoutingError {
    /// The owner could not be looked up, because the database is down.
    OwnerUnknown,
    /// The owner could not be reached, so the request was never sent.
    NodeUnreachable,
    /// The connection to the owner broke. The request may have been carried out.
    NodeLost,
    /// This node or another has refused the request.
    Refused(Refusal),
}

/// A refusal from another node has only its protocol id to be recognised by. Those never change.
const NOT_FOUND_IDS: [&str; 4] =
    ["unknown_game_token", "unknown_room_token", "unknown_code", "owner_unknown"];
const HELD_ELSEWHERE_ID: &str = "held_elsewhere";
const UNKNOWN_NODE_ID: &str = "unknown_node";
const HAS_MOVED_IDS: [&str; 4] =
    [HELD_ELSEWHERE_ID, "shutting_down", "lease_in_doubt", UNKNOWN_NODE_ID];

impl RoutingError {
    /// Returns whether the node knows nothing of the room, which another node may still have.
    pub fn is_not_found(&self) -> bool {
        self.is_refusal_among(&NOT_FOUND_IDS)
    }

    /// Returns whether another node has claimed the room since we looked up its owner.
    pub fn is_held_elsewhere(&self) -> bool {
        self.is_refusal_among(&[HELD_ELSEWHERE_ID])
    }

    /// Returns whether the other node did nothing with the request, and the room has moved or is
    /// about to. The request can safely be sent again.
    pub fn has_moved(&self) -> bool {
        matches!(self, Self::NodeUnreachable) || self.is_refusal_among(&HAS_MOVED_IDS)
    }

    /// Returns whether the other node does not count this process as a live node.
    pub fn is_unknown_node(&self) -> bool {
        self.is_refusal_among(&[UNKNOWN_NODE_ID])
    }

    fn is_refusal_among(&self, ids: &[&str]) -> bool {
        matches!(self, Self::Refused(refusal) if ids.contains(&refusal.id.as_str()))
    }
}

impl From<Error> for RoutingError {
    fn from(error: Error) -> Self {
        Self::Refused(error.into())
    }
}

impl From<Status> for RoutingError {
    /// A status that no handler has created comes from a broken connection.
    fn from(status: Status) -> Self {
        status::to_refusal(&status).map_or(Self::NodeLost, Self::Refused)
    }
}

impl From<RoutingError> for Refusal {
    fn from(error: RoutingError) -> Self {
        let phrase = match error {
            RoutingError::Refused(refusal) => return refusal,
            RoutingError::OwnerUnknown => phrase!(
                "owner_unknown",
                "The server can't find the game while its database is away; try again."
            ),
            RoutingError::NodeUnreachable => phrase!(
                "node_unreachable",
                "The server can't reach its machine that has the game; try again."
            ),
            RoutingError::NodeLost => {
                phrase!(
                    "node_lost",
                    "The server has lost touch with its machine that has the game."
                )
            }
        };
        Worded { code: Code::Unavailable, phrase }.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn from_another_node(error: impl Into<RoutingError>) -> RoutingError {
        status::from_refusal(error.into().into()).into()
    }

    #[test]
    fn another_nodes_refusals_are_recognised() {
        for error in [Error::UnknownGameToken, Error::UnknownRoomToken, Error::UnknownCode] {
            assert!(from_another_node(error).is_not_found());
        }
        assert!(from_another_node(RoutingError::OwnerUnknown).is_not_found());
        for error in
            [Error::HeldElsewhere, Error::ShuttingDown, Error::LeaseInDoubt, Error::UnknownNode]
        {
            assert!(from_another_node(error).has_moved());
        }
    }

    #[test]
    fn a_request_that_may_have_been_carried_out_is_not_sent_again() {
        let broken_connection = Status::unavailable("reset").into();
        for error in [broken_connection, from_another_node(Error::NotStoredYet)] {
            assert!(!error.has_moved() && !error.is_not_found());
        }
    }
}
