//! The reactions that members send to a room. They are shown once, and never stored.

use std::collections::VecDeque;

use super::{
    command::{MemberId, Time},
    state::Room,
};
use crate::error::{Error, Result};

/// A member may send `BURST` reactions at once, and then one in each `INTERVAL`.
const BURST: u32 = 3;
const INTERVAL: Time = Time::from_secs(1);
/// The most reactions that wait for a slow stream.
const MAX_RECENT: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reaction {
    ThumbsUp,
    Laugh,
    Wow,
    Sad,
    Angry,
    Heart,
}

/// A reaction, and who sent it.
#[derive(Clone, Debug)]
pub struct MemberReaction {
    pub member: MemberId,
    pub seat: Option<u32>,
    pub name: String,
    pub reaction: Reaction,
}

#[derive(Default)]
pub struct Reactions {
    recent: VecDeque<MemberReaction>,
    count: u64,
}

impl Reactions {
    /// Returns how many reactions the room has had in this process.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Returns the recent reactions that came after the first `seen`, oldest first.
    pub fn after(&self, seen: u64) -> impl Iterator<Item = &MemberReaction> {
        let forgotten = self.count - self.recent.len() as u64;
        self.recent.iter().skip(seen.saturating_sub(forgotten) as usize)
    }
}

pub fn react(room: &mut Room, id: MemberId, reaction: Reaction, now: Time) -> Result<()> {
    let seat = room.seat_of(id);
    let member = room.member_mut(id)?;
    let refilled_at = member.reactions_refilled_at.max(now) + INTERVAL;
    if refilled_at > now + BURST * INTERVAL {
        return Err(Error::ReactionRate);
    }
    member.reactions_refilled_at = refilled_at;
    let sent = MemberReaction { member: id, seat, name: member.shown_name().into(), reaction };
    let Reactions { recent, count } = &mut room.reactions;
    if recent.len() == MAX_RECENT {
        recent.pop_front();
    }
    recent.push_back(sent);
    *count += 1;
    Ok(())
}
