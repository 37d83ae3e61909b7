//! A player or a spectator in a room.

use snakepit_rules::Seat;

use super::{
    command::{MemberId, Time},
    controls::Controls,
    entry::Entrant,
    purse::Purse,
    refereed::Reply,
};
use crate::{
    identity::{Identity, Tag},
    secret::Hashed,
};

pub struct Member {
    pub id: MemberId,
    pub identity: Identity,
    /// Present if the name looked like another player's.
    pub numbered_name: Option<String>,
    pub address: Option<Tag>,
    pub token: Hashed,
    /// Came only to watch, unlike a player who has no seat until the next match.
    pub spectator: bool,
    /// In the present match.
    pub seat: Option<Seat>,
    pub has_result: bool,
    /// `None` while the member has a stream.
    pub away_since: Option<Time>,
    /// The present token has had a stream.
    pub has_attended: bool,
    /// Has asked for another match.
    pub is_ready: bool,
    /// In lockstep, the last turn whose frame the member has answered.
    pub answered: Option<u32>,
    /// In a refereed room, the member's reply to the current frame.
    pub reply: Option<Reply>,
    pub controls: Controls,
    pub purse: Purse,
}

impl Member {
    pub fn new(id: MemberId, entrant: Entrant, now: Time) -> Self {
        let Entrant { identity, token, spectator, address, .. } = entrant;
        Self {
            id,
            identity,
            numbered_name: None,
            address,
            token,
            spectator,
            seat: None,
            has_result: false,
            away_since: Some(now),
            has_attended: false,
            is_ready: false,
            answered: None,
            reply: None,
            controls: Controls::default(),
            purse: Purse::default(),
        }
    }

    /// Empty if no name was given.
    pub fn shown_name(&self) -> &str {
        self.numbered_name.as_deref().unwrap_or(self.identity.name())
    }

    pub fn is_attending(&self) -> bool {
        self.away_since.is_none()
    }
}
