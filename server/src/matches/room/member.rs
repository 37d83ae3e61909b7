//! A player or a spectator in a room.

use snakepit_rules::Seat;

use super::{
    command::{MemberId, Time},
    controls::Controls,
    entry::Newcomer,
    purse::Purse,
    refereed::BotReply,
};
use crate::{
    identity::{Identity, Tag},
    secret::Hashed,
};

pub struct Member {
    pub id: MemberId,
    pub identity: Identity,
    /// The name with a number added, if it looked like another player's name.
    pub numbered_name: Option<String>,
    /// The colour that the room has given to this player.
    pub colour: Option<u8>,
    pub address: Option<Tag>,
    pub token: Hashed,
    /// True if the member joined only to watch. A player who is waiting for the next match is no
    /// spectator.
    pub spectator: bool,
    /// The member's seat in the current match.
    pub seat: Option<Seat>,
    pub has_result: bool,
    /// When the member disconnected, or `None` while the member has a stream.
    pub away_since: Option<Time>,
    /// True if a stream has ever been opened with the current token.
    pub has_attended: bool,
    /// True if the seat hold has expired, and the room only keeps the member's place.
    pub is_away: bool,
    /// True after `Action::AllowSleep`.
    pub may_sleep: bool,
    /// True if the member is ready for the next match.
    pub is_ready: bool,
    /// The number of the last match in which the member had a seat, or 0.
    pub last_match: u32,
    /// How many matches had no seat for the member.
    pub times_benched: u32,
    /// When the member may send a whole burst of reactions again.
    pub reactions_refilled_at: Time,
    /// In lockstep, the last turn whose frame the member has answered.
    pub answered: Option<u32>,
    /// In a refereed room, the member's reply to the current frame.
    pub reply: Option<BotReply>,
    pub controls: Controls,
    pub purse: Purse,
}

impl Member {
    pub fn new(id: MemberId, newcomer: Newcomer, now: Time) -> Self {
        let Newcomer { identity, token, spectator, address, .. } = newcomer;
        Self {
            id,
            identity,
            numbered_name: None,
            colour: None,
            address,
            token,
            spectator,
            seat: None,
            has_result: false,
            away_since: Some(now),
            has_attended: false,
            is_away: false,
            may_sleep: false,
            is_ready: false,
            last_match: 0,
            times_benched: 0,
            reactions_refilled_at: Time::ZERO,
            answered: None,
            reply: None,
            controls: Controls::default(),
            purse: Purse::default(),
        }
    }

    /// Returns the name to display, which is empty if the member gave none.
    pub fn shown_name(&self) -> &str {
        self.numbered_name.as_deref().unwrap_or(self.identity.name())
    }

    pub fn is_attending(&self) -> bool {
        self.away_since.is_none()
    }
}
