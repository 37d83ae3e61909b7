//! From the end of a match back to waiting, without snatching the result from anybody's screen.

use super::{
    command::{Effect, MemberId, Time},
    member::Member,
    roster, running,
    state::{Phase, Room},
    waiting,
};
use crate::error::{Error, Result};

pub fn play_again(
    room: &mut Room,
    id: MemberId,
    now: Time,
    effects: &mut Vec<Effect>,
) -> Result<()> {
    if room.member(id)?.spectator && room.host != id {
        return Err(Error::OnlyPlayersRestart);
    }
    match room.phase {
        // The old game goes on until the new one begins, so a refusal costs nothing.
        _ if room.settings.alone => effects.push(Effect::NeedsMatch(roster::lineup(room))),
        Phase::Running { .. } => return Err(Error::MatchRunning),
        Phase::Stopped if room.host == id => reopen(room, now, effects),
        Phase::Stopped => {
            room.member_mut(id)?.is_ready = true;
            // A host who has walked away from the screen must not keep the room for ever.
            room.reopens_at.get_or_insert(now + room.settings.times.results);
            reopen_when_due(room, now, effects);
        }
        Phase::Waiting { .. } | Phase::Countdown { .. } => {}
    }
    Ok(())
}

/// Grants a player's wish for another match, once nobody watches the end of this one.
pub fn reopen_when_due(room: &mut Room, now: Time, effects: &mut Vec<Effect>) {
    let Some(latest) = room.reopens_at else { return };
    let watches = |member: &Member| {
        member.is_attending()
            && !member.is_ready
            && (!member.identity.bot || member.id == room.host)
    };
    if latest <= now || !room.members.iter().any(watches) {
        reopen(room, now, effects);
    }
}

pub fn reopen(room: &mut Room, now: Time, effects: &mut Vec<Effect>) {
    running::put_away_match(room, effects);
    room.members.iter_mut().for_each(|member| member.is_ready = false);
    (room.stop_reason, room.reopens_at, room.paused) = (None, None, false);
    room.phase = Phase::Waiting { opened: now, gathered: None };
    waiting::regroup(room, now);
}
