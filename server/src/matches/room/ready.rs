//! Lets the players start a match by all saying that they are ready.

use super::{
    command::{MemberId, Time},
    restart,
    state::{Phase, Room},
};
use crate::error::{Error, Result};

/// One person who is ready does not start a match, because their friends may be about to join.
const MIN_READY: usize = 2;

impl Room {
    /// Returns whether all connected people who would play the next match are ready for it.
    pub(super) fn is_everybody_ready(&self) -> bool {
        let mut people = self.next_players();
        people.retain(|player| !player.identity.bot && player.is_attending());
        people.len() >= MIN_READY && people.iter().all(|person| person.is_ready)
    }
}

pub fn set_ready(room: &mut Room, id: MemberId, is_ready: bool, now: Time) -> Result<()> {
    if room.member(id)?.spectator {
        return Err(Error::OnlyPlayersRestart);
    }
    match room.phase {
        _ if room.settings.alone => return Err(Error::MatchBegun),
        Phase::Countdown { .. } | Phase::Running { .. } => return Err(Error::MatchBegun),
        Phase::Stopped if is_ready => restart::ask_to_reopen(room, id, now)?,
        Phase::Waiting { .. } | Phase::Stopped => room.member_mut(id)?.is_ready = is_ready,
    }
    if !room.members.iter().any(|member| member.is_ready) {
        room.reopens_at = None;
    }
    Ok(())
}
