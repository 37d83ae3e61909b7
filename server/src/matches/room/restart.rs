//! Takes a room from the end of a match back to waiting, once its members have seen the result.

use snakepit_rules::Intervention;

use super::{
    command::{Effect, MemberId, Time},
    member::Member,
    roster, running,
    state::{Phase, Room},
    waiting,
};
use crate::error::{Error, Result};

pub fn play_again(room: &mut Room, id: MemberId, now: Time) -> Result<()> {
    let member = room.member(id)?;
    if member.spectator && room.host() != id {
        return Err(Error::OnlyPlayersRestart);
    }
    let has_played = !member.identity.bot && member.has_result;
    let only_bots_play = room.seated().all(|member| member.has_result);
    let may_cut_short = has_played && only_bots_play && room.settings.lockstep.is_none();
    match room.phase {
        // In a solo room the old match continues until the new match begins, so the player loses
        // nothing if a limit refuses the new match.
        _ if room.settings.alone => room.effects.push(Effect::NeedsMatch(roster::lineup(room))),
        Phase::Running { .. } if !may_cut_short => return Err(Error::MatchRunning),
        Phase::Running { .. } | Phase::Stopped if room.host() == id => reopen(room, now),
        Phase::Running { .. } | Phase::Stopped => ask_to_reopen(room, id, now)?,
        Phase::Waiting { .. } | Phase::Countdown { .. } => {}
    }
    Ok(())
}

/// Notes that a player has finished looking at the result.
pub fn ask_to_reopen(room: &mut Room, id: MemberId, now: Time) -> Result<()> {
    room.member_mut(id)?.is_ready = true;
    // The room reopens after a timeout, so that an idle host can't block it for ever.
    room.reopens_at.get_or_insert(now + room.settings.times.results);
    reopen_when_due(room, now);
    Ok(())
}

/// Reopens the room if a player has asked for another match, and everybody has finished looking at
/// the result or the timeout has passed.
pub fn reopen_when_due(room: &mut Room, now: Time) {
    let Some(latest) = room.reopens_at else { return };
    let watches = |member: &Member| {
        member.is_attending()
            && !member.is_ready
            && (!member.identity.bot || member.id == room.host())
    };
    if latest <= now || !room.members.iter().any(watches) {
        reopen(room, now);
    }
}

/// Removes the match, and starts waiting for the next match.
pub fn reopen(room: &mut Room, now: Time) {
    // If built-in bots are still playing, their match ends in a draw, and the people's places count.
    if !room.is_before_the_first_turn() {
        running::intervene(room, Intervention::DrawFinished);
    }
    running::remove_match(room);
    // In a party, whoever has asked for another match need not say so again in the lobby.
    if !room.settings.is_party() {
        room.members.iter_mut().for_each(|member| member.is_ready = false);
    }
    room.stop_reason = None;
    room.reopens_at = None;
    room.paused = false;
    room.phase = Phase::Waiting { opened: now, gathered: None };
    waiting::update_lineup(room, now);
}
