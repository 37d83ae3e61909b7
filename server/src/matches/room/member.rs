//! A player or a spectator in a room.

use serde::{Deserialize, Serialize};
use snakepit_rules::Seat;

use super::{
    command::{MemberId, Time},
    controls::Controls,
    purse::Purse,
};
use crate::{identity::Identity, secret::Hashed};

#[derive(Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub identity: Identity,
    pub token: Hashed,
    /// Came only to watch, unlike a player who has no seat until the next match.
    pub spectator: bool,
    /// In the present match.
    pub seat: Option<Seat>,
    pub has_result: bool,
    /// `None` while the member has a stream.
    pub away_since: Option<Time>,
    pub controls: Controls,
    pub purse: Purse,
}

impl Member {
    pub fn new(
        id: MemberId,
        identity: Identity,
        token: Hashed,
        spectator: bool,
        now: Time,
    ) -> Self {
        let (controls, purse) = Default::default();
        let away_since = Some(now);
        Self {
            id,
            identity,
            token,
            spectator,
            seat: None,
            has_result: false,
            away_since,
            controls,
            purse,
        }
    }

    pub fn is_attending(&self) -> bool {
        self.away_since.is_none()
    }
}
