//! From waiting for players to the first turn.

use snakepit_rules::Intervention;

use super::{
    command::{Effect, Lineup, MemberId, Time},
    controls::Controls,
    room_match::RoomMatch,
    running,
    state::{Phase, Room},
};
use crate::{
    error::{Error, Result},
    matches::bots,
};

/// Starts or stops the short wait for more players.
pub fn note_gathering(room: &mut Room, now: Time) {
    let enough = room.players().count() >= room.settings.wanted_players.into();
    if let Phase::Waiting { gathered, .. } = &mut room.phase {
        *gathered = enough.then(|| gathered.unwrap_or(now));
    }
}

pub fn start_when_due(room: &mut Room, now: Time, effects: &mut Vec<Effect>) {
    if room.starts_at().is_none_or(|start| start > now) {
        return;
    }
    if let Phase::Countdown { until } = room.phase {
        room.phase = Phase::Running { next_tick: Some(until) };
        room.revision += 1;
    } else {
        effects.push(Effect::NeedsMatch(lineup(room)));
    }
}

pub fn start_for_host(room: &Room, id: MemberId, effects: &mut Vec<Effect>) -> Result<()> {
    match room.phase {
        _ if room.host() != Some(id) => return Err(Error::OnlyHostStarts),
        Phase::Waiting { .. } => effects.push(Effect::NeedsMatch(lineup(room))),
        Phase::Countdown { .. } => {}
        Phase::Running { .. } | Phase::Stopped => return Err(Error::MatchBegun),
    }
    Ok(())
}

pub fn play_again(
    room: &mut Room,
    id: MemberId,
    now: Time,
    effects: &mut Vec<Effect>,
) -> Result<()> {
    if room.member(id)?.spectator && room.host() != Some(id) {
        return Err(Error::OnlyPlayersRestart);
    }
    match room.phase {
        // The old game goes on until the new one begins, so a refusal costs nothing.
        _ if room.settings.alone => effects.push(Effect::NeedsMatch(lineup(room))),
        Phase::Running { .. } => return Err(Error::MatchRunning),
        Phase::Stopped => {
            running::put_away_match(room, effects);
            room.stop_reason = None;
            room.phase = Phase::Waiting { opened: now, gathered: None };
            note_gathering(room, now);
        }
        Phase::Waiting { .. } | Phase::Countdown { .. } => {}
    }
    Ok(())
}

/// The players, and bots where seats are still wanted.
fn lineup(room: &Room) -> Lineup {
    let settings = &room.settings;
    let players = room.players().enumerate();
    let mut roster: Vec<_> = players
        .map(|(seat, member)| member.identity.participant((!settings.alone).then_some(seat)))
        .collect();
    let players = roster.len();
    if settings.mode.contest || players == 0 {
        roster.extend((players..settings.wanted_players.into()).map(bots::participant));
    }
    Lineup {
        bots: (roster.len() - players) as u8,
        roster,
        chosen_seed: settings.seed.map(|seed| seed.wrapping_add(room.match_number.into())),
    }
}

/// Puts the players on the seats of a match, in the order of arrival.
pub fn begin(
    room: &mut Room,
    mut play: RoomMatch,
    now: Time,
    effects: &mut Vec<Effect>,
) -> Result<()> {
    if !room.is_waiting() && !room.settings.alone {
        return Err(Error::MatchBegun);
    }
    running::intervene(room, Intervention::Finish(0), effects);
    running::put_away_match(room, effects);

    let seats = play.roster.len().saturating_sub(play.opponents.bots.into());
    play.members = room.players().take(seats).map(|member| member.id).collect();
    for member in &mut room.members {
        member.seat = play.members.iter().position(|&id| id == member.id).map(|seat| seat as u8);
        (member.controls, member.has_result) = (Controls::default(), false);
        member.purse.forget_bet();
    }
    let (settings, times) = (&room.settings, room.settings.times);
    // The countdown is longer if somebody could bet.
    let bets = settings.mode.contest && room.members.iter().any(|member| member.spectator);
    room.phase = match (settings.alone, bets) {
        (true, _) => Phase::Running { next_tick: None },
        (false, true) => Phase::Countdown { until: now + times.betting },
        (false, false) => Phase::Countdown { until: now + times.countdown },
    };
    (room.play, room.paused) = (Some(play), false);
    room.match_number += 1;
    room.revision += 1;
    running::follow_match(room, effects);
    Ok(())
}

pub fn bet(room: &mut Room, id: MemberId, seat: u32, stake: u32) -> Result<()> {
    let seats = match (&room.play, room.phase) {
        _ if !room.settings.mode.contest => return Err(Error::NothingToBetOn),
        (Some(play), Phase::Countdown { .. }) if play.bets_are_open => play.roster.len(),
        _ => return Err(Error::BetsClosed),
    };
    let member = room.member_mut(id)?;
    if member.seat.is_some() {
        return Err(Error::OnlySpectatorsBet);
    }
    if seat as usize >= seats {
        return Err(Error::UnknownSeat { seat });
    }
    member.purse.stake(seat, stake)
}
