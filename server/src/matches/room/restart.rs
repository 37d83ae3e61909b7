//! Takes a room from the end of a match back to waiting, once its members have seen the result.

use super::{
    command::{Effect, MemberId, Time},
    member::Member,
    roster, running,
    state::{Phase, Room},
    waiting,
};
use crate::error::{Error, Result};

pub fn play_again(room: &mut Room, id: MemberId, now: Time) -> Result<()> {
    if room.member(id)?.spectator && room.host != id {
        return Err(Error::OnlyPlayersRestart);
    }
    match room.phase {
        // In a solo room the old match continues until the new match begins, so the player loses
        // nothing if a limit refuses the new match.
        _ if room.settings.alone => room.effects.push(Effect::NeedsMatch(roster::lineup(room))),
        Phase::Running { .. } => return Err(Error::MatchRunning),
        Phase::Stopped if room.host == id => reopen(room, now),
        Phase::Stopped => {
            room.member_mut(id)?.is_ready = true;
            // The room reopens after a timeout, so that an idle host can't block it for ever.
            room.reopens_at.get_or_insert(now + room.settings.times.results);
            reopen_when_due(room, now);
        }
        Phase::Waiting { .. } | Phase::Countdown { .. } => {}
    }
    Ok(())
}

/// Reopens the room if a player has asked for another match, and everybody has finished looking at
/// the result or the timeout has passed.
pub fn reopen_when_due(room: &mut Room, now: Time) {
    let Some(latest) = room.reopens_at else { return };
    let watches = |member: &Member| {
        member.is_attending()
            && !member.is_ready
            && (!member.identity.bot || member.id == room.host)
    };
    if latest <= now || !room.members.iter().any(watches) {
        reopen(room, now);
    }
}

/// Removes the match, and starts waiting for the next match.
pub fn reopen(room: &mut Room, now: Time) {
    running::remove_match(room);
    room.members.iter_mut().for_each(|member| member.is_ready = false);
    room.stop_reason = None;
    room.reopens_at = None;
    room.paused = false;
    room.phase = Phase::Waiting { opened: now, gathered: None };
    waiting::update_lineup(room, now);
}
