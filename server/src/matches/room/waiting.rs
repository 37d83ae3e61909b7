//! Takes a room from waiting for players to the first turn of a match.

use snakepit_rules::{Intervention, Seat};

use super::{
    command::{Effect, MemberId, OptionChoice, Time},
    controls::Controls,
    evening, restart,
    room_match::RoomMatch,
    roster::lineup,
    running,
    state::{Phase, Room},
};
use crate::error::{Error, Result};

/// Updates a waiting room after its players have changed: rebuilds the list of seats, and starts or
/// cancels the short wait that begins once enough players are there.
pub fn update_lineup(room: &mut Room, now: Time) {
    let players = room.next_players().len();
    let enough = players >= room.settings.wanted_players.into();
    let Phase::Waiting { gathered, .. } = &mut room.phase else { return };
    *gathered = enough.then(|| gathered.unwrap_or(now));
    if !room.settings.alone {
        room.waiting_seats = lineup(room).shown;
        // Bots that only fill up the room are not listed until the match starts.
        if room.settings.bots.is_none() {
            room.waiting_seats.truncate(players);
        }
    }
}

/// Restarts the timer for the next match, if the room is waiting.
pub fn restart_wait(room: &mut Room, now: Time) {
    if room.is_waiting() {
        room.phase = Phase::Waiting { opened: now, gathered: None };
        update_lineup(room, now);
    }
}

/// Applies a new player's choices for the options that were still undecided. The options change only
/// while the room is waiting.
pub fn choose_options(room: &mut Room, choice: OptionChoice, now: Time) {
    room.settings.undecided = choice.undecided;
    if room.is_waiting() && room.settings.options != choice.options {
        room.settings.options = choice.options;
        room.settings.interval = choice.interval;
        restart_wait(room, now);
    }
}

pub fn start_when_due(room: &mut Room, now: Time) {
    if room.starts_at().is_none_or(|start| start > now) {
        return;
    }
    if let Phase::Countdown { until } = room.phase {
        room.phase = Phase::Running { next_tick: Some(until) };
    } else if room.is_waiting() {
        room.effects.push(Effect::NeedsMatch(lineup(room)));
    }
}

pub fn start_for_host(room: &mut Room, id: MemberId) -> Result<()> {
    match room.phase {
        _ if room.host() != id => return Err(Error::OnlyHostStarts),
        Phase::Waiting { .. } if !room.has_enough_players() => {
            return Err(Error::TooFewPlayers { min: room.settings.mode.seats.min });
        }
        Phase::Waiting { .. } => room.effects.push(Effect::NeedsMatch(lineup(room))),
        Phase::Countdown { .. } => {}
        Phase::Running { .. } | Phase::Stopped => return Err(Error::MatchBegun),
    }
    Ok(())
}

/// Returns whether a contest that is counting down would have fewer than two sides without this
/// seat.
pub fn is_decided_without(room: &Room, leaver: Seat) -> bool {
    let Some(current) = &room.current_match else { return false };
    let player = |seat| current.game.game().player(seat);
    let staying = (0..current.roster.len() as Seat).filter(|&seat| seat != leaver).map(player);
    let mut teams = staying.filter(|player| player.fate.is_none()).map(|player| player.team);
    let first = teams.next();
    // Team 0 means that the player has no team.
    (room.settings.mode.contest && room.is_before_the_first_turn() && player(leaver).fate.is_none())
        && teams.all(|team| team != 0 && Some(team) == first)
}

/// Cancels a match in its countdown and refunds the bets. Only the quitter gets a result.
pub fn cancel_match(room: &mut Room, quitter: MemberId, ending: Intervention, now: Time) {
    running::end_only(room, quitter, ending);
    restart::reopen(room, now);
    room.called_off = true;
}

/// Begins a match, and seats the players in the order of joining.
pub fn begin(room: &mut Room, mut current: RoomMatch, now: Time) -> Result<()> {
    if !room.is_waiting() && !room.settings.alone {
        return Err(Error::MatchBegun);
    }
    running::intervene(room, Intervention::Finish(0));
    running::remove_match(room);
    room.effects.push(Effect::Began);

    let seats = current.roster.len().saturating_sub(current.opponents.bots.into());
    current.members = room.next_players().iter().take(seats).map(|own| Some(own.id)).collect();
    room.match_number += 1;
    if !room.settings.alone {
        current.colours = room.next_colours(current.roster.len());
        evening::enrol(room, &current);
    }
    for member in &mut room.members {
        member.seat =
            current.members.iter().position(|&id| id == Some(member.id)).map(|seat| seat as u8);
        if member.seat.is_some() {
            member.last_match = room.match_number;
        } else if !member.spectator {
            member.times_benched = member.times_benched.saturating_add(1);
        }
        member.is_ready = false;
        member.controls = Controls::default();
        member.has_result = false;
        member.answered = None;
        member.purse.bet = None;
    }
    let settings = &room.settings;
    // The countdown is longer if there are spectators, so that they have time to bet.
    let bets = settings.mode.contest
        && room.members.iter().any(|member| member.spectator && !member.is_away);
    room.phase = match (settings.alone || settings.lockstep.is_some(), bets) {
        (true, _) => Phase::Running { next_tick: None },
        (false, true) => Phase::Countdown { until: now + settings.times.betting },
        (false, false) => Phase::Countdown { until: now + settings.times.countdown },
    };
    room.current_match = Some(current);
    room.paused = false;
    room.called_off = false;
    running::after_match_change(room);
    Ok(())
}

pub fn bet(room: &mut Room, id: MemberId, seat: u32, stake: u32) -> Result<()> {
    let seats = match &room.current_match {
        _ if !room.settings.mode.contest => return Err(Error::NothingToBetOn),
        Some(current) if current.bets_are_open && room.is_before_the_first_turn() => {
            current.roster.len()
        }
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
