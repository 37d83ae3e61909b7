//! From waiting for players to the first turn.

use snakepit_rules::{Intervention, Seat};

use super::{
    command::{Effect, MemberId, OptionChoice, Time},
    controls::Controls,
    restart,
    room_match::RoomMatch,
    roster::lineup,
    running,
    state::{Phase, Room},
};
use crate::error::{Error, Result};

/// Follows a change of who will play: names the seats, and starts or stops the short wait for more.
pub fn regroup(room: &mut Room, now: Time) {
    let players = room.players().count();
    let enough = players >= room.settings.wanted_players.into();
    let Phase::Waiting { gathered, .. } = &mut room.phase else { return };
    *gathered = enough.then(|| gathered.unwrap_or(now));
    if !room.settings.alone {
        room.waiting_seats = lineup(room).shown;
        // Bots that only stand in for people get their seats at the start.
        if room.settings.bots.is_none() {
            room.waiting_seats.truncate(players);
        }
    }
}

/// Begins the wait again, if the room is waiting.
pub fn wait_afresh(room: &mut Room, now: Time) {
    if room.is_waiting() {
        room.phase = Phase::Waiting { opened: now, gathered: None };
        regroup(room, now);
    }
}

/// Sets the options that quick joins had left open, unless the match has begun meanwhile.
pub fn choose_options(room: &mut Room, choice: OptionChoice, now: Time) {
    room.settings.undecided = choice.undecided;
    if room.is_waiting() && room.settings.options != choice.options {
        room.settings.options = choice.options;
        room.settings.interval = choice.interval;
        wait_afresh(room, now);
    }
}

pub fn start_when_due(room: &mut Room, now: Time, effects: &mut Vec<Effect>) {
    if room.starts_at().is_none_or(|start| start > now) {
        return;
    }
    if let Phase::Countdown { until } = room.phase {
        room.phase = Phase::Running { next_tick: Some(until) };
    } else if room.is_waiting() {
        effects.push(Effect::NeedsMatch(lineup(room)));
    }
}

pub fn start_for_host(room: &Room, id: MemberId, effects: &mut Vec<Effect>) -> Result<()> {
    match room.phase {
        _ if room.host != id => return Err(Error::OnlyHostStarts),
        Phase::Waiting { .. } if !room.has_enough_players() => {
            return Err(Error::TooFewPlayers { min: room.settings.mode.seats.min });
        }
        Phase::Waiting { .. } => effects.push(Effect::NeedsMatch(lineup(room))),
        Phase::Countdown { .. } => {}
        Phase::Running { .. } | Phase::Stopped => return Err(Error::MatchBegun),
    }
    Ok(())
}

/// Whether a contest in its countdown would have no two sides left without this seat.
pub fn is_decided_without(room: &Room, leaver: Seat) -> bool {
    let (Some(play), true) = (&room.play, room.is_before_the_first_turn()) else { return false };
    let player = |seat| play.game.game().player(seat);
    let staying = (0..play.roster.len() as Seat).filter(|&seat| seat != leaver).map(player);
    let mut teams = staying.filter(|player| player.fate.is_none()).map(|player| player.team);
    let first = teams.next();
    // Team 0 is everybody for themselves.
    (room.settings.mode.contest && play.turn() == 0 && player(leaver).fate.is_none())
        && teams.all(|team| team != 0 && Some(team) == first)
}

/// Goes back to waiting and returns the stakes. Only the one who quits gets a result.
pub fn call_off(
    room: &mut Room,
    quitter: MemberId,
    ending: Intervention,
    now: Time,
    effects: &mut Vec<Effect>,
) {
    running::end_only(room, quitter, ending, effects);
    restart::reopen(room, now, effects);
    room.called_off = true;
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
    effects.push(Effect::Began);

    let seats = play.roster.len().saturating_sub(play.opponents.bots.into());
    play.members = room.players().take(seats).map(|member| Some(member.id)).collect();
    for member in &mut room.members {
        member.seat =
            play.members.iter().position(|&id| id == Some(member.id)).map(|seat| seat as u8);
        (member.controls, member.has_result) = (Controls::default(), false);
        member.answered = None;
        member.purse.forget_bet();
    }
    let (settings, times) = (&room.settings, room.settings.times);
    // The countdown is longer if somebody could bet.
    let bets = settings.mode.contest && room.members.iter().any(|member| member.spectator);
    room.phase = match (settings.alone || settings.lockstep.is_some(), bets) {
        (true, _) => Phase::Running { next_tick: None },
        (false, true) => Phase::Countdown { until: now + times.betting },
        (false, false) => Phase::Countdown { until: now + times.countdown },
    };
    (room.play, room.paused, room.called_off) = (Some(play), false, false);
    room.match_number += 1;
    running::follow_match(room, effects);
    Ok(())
}

pub fn bet(room: &mut Room, id: MemberId, seat: u32, stake: u32) -> Result<()> {
    let seats = match (&room.play, room.is_before_the_first_turn()) {
        _ if !room.settings.mode.contest => return Err(Error::NothingToBetOn),
        (Some(play), true) if play.bets_are_open => play.roster.len(),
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
