//! Plays the turns of a match on either clock, gives out the results, and settles the bets.

use snakepit_rules::{Input, Intervention, Phase as ScenePhase, Seat};

use super::{
    command::{Effect, Ended, MemberId, Press, Time, Timing, Turn},
    controls::max_lead,
    fast_forward::FAST_FORWARD,
    member::Member,
    state::{Phase, Room},
};
use crate::{
    error::{Error, Result},
    matches::bots,
};

impl Room {
    /// Returns whether the room is in lockstep and can play its next turn at once, because all
    /// players have answered. Always false in a refereed room, where only the referee plays turns.
    pub fn is_answered(&self) -> bool {
        let Some(current) = &self.current_match else { return false };
        let is_lockstep = self.settings.lockstep.is_some() && !self.is_refereed;
        let mut playing = self.members.iter().filter(|own| own.seat.is_some() && !own.has_result);
        (is_lockstep && self.is_running() && !self.paused)
            && (current.opponents.bots == 0 || !current.plans.is_empty())
            && playing.all(|member| member.answered >= Some(current.turn()))
    }
}

/// Plays a turn on the server's clock, if one is due.
pub fn tick_when_due(room: &mut Room, now: Time) {
    let is_answered = room.is_answered();
    let is_fast = room.is_fast_forwarding();
    let Phase::Running { next_tick } = room.phase else { return };
    let Some(current) = &mut room.current_match else { return };
    let is_unattended = || !room.members.iter().any(|member| member.is_attending());
    if !room.settings.ticks() || room.paused || room.settings.alone && is_unattended() {
        room.phase = Phase::Running { next_tick: None };
        return;
    }
    let turn_length = room.settings.lockstep.unwrap_or(current.interval);
    let due = match next_tick {
        Some(due) if due <= now && is_fast => now,
        Some(due) if due <= now => due,
        _ if is_answered => now,
        Some(_) => return,
        None => {
            room.phase = Phase::Running { next_tick: Some(now + turn_length) };
            return;
        }
    };
    // After a stall the schedule restarts from now, because a burst of catch-up turns would kill
    // everyone.
    let restarts_schedule = now - due > turn_length / 2 || room.settings.lockstep.is_some();
    let counted_from = if restarts_schedule { now } else { due };
    room.phase = Phase::Running { next_tick: Some(counted_from + turn_length) };

    let mut inputs = std::mem::take(&mut current.plans);
    inputs.resize(current.roster.len(), Input::NONE);
    for member in &mut room.members {
        if let Some(seat) = member.seat {
            inputs[usize::from(seat)] =
                member.controls.take(room.settings.mode.keys, current.turn());
        }
    }
    if is_fast {
        // The turn counts at its full length, or the players' results would be unranked as too fast.
        current.stopwatch.skip_to(due.saturating_sub(turn_length));
    }
    current.step(due, |seat| inputs[usize::from(seat)]);
    // A late tick is the server's fault, and must not make the players look slow.
    current.stopwatch.skip_to(counted_from);
    after_match_change(room);
    if room.is_fast_forwarding() {
        room.phase = Phase::Running { next_tick: Some(now + turn_length / FAST_FORWARD) };
    }
    room.effects.push(Effect::Turn { due: Some(due) });
}

/// Plays a turn on the client's clock. A retry of the previous turn changes nothing.
pub fn step(room: &mut Room, id: MemberId, step: Turn, now: Time) -> Result<()> {
    let Turn { turn, input, ahead } = step;
    let index = room.index_of(id)?;
    let current = room.current_match.as_mut().filter(|_| !room.settings.ticks());
    let current = current.ok_or(Error::NothingToSteer)?;
    let present = current.turn();
    let is_retry = present.checked_sub(1) == Some(turn);
    if turn != present && !is_retry && !ahead && !current.is_over() {
        return Err(Error::WrongTurn { present, given: turn });
    }
    let member = &mut room.members[index];
    member.away_since = member.away_since.map(|_| now);
    // An input that was sent ahead must not start a new board, which its player has not seen yet.
    let is_void = turn != present || ahead && current.scene().phase == ScenePhase::WaitingForKey;
    if !is_void && current.step(now, |_| input) {
        after_match_change(room);
        room.effects.push(Effect::Turn { due: None });
    }
    Ok(())
}

/// Queues an input on the server's clock, and reports how early it arrived.
pub fn press(room: &mut Room, id: MemberId, press: Press, now: Time) -> Result<()> {
    let index = room.index_of(id)?;
    let next_tick = room.next_event().filter(|_| !room.is_fast_forwarding());
    let member = &mut room.members[index];
    let seat = member.seat.filter(|_| !member.has_result);
    let Some((current, seat)) = room.current_match.as_ref().zip(seat) else {
        return press.input.map_or(Ok(()), |_| Err(Error::NothingToSteer));
    };
    if current.broken {
        return Err(Error::NothingToSteer);
    }
    let present = current.turn();
    if let Some(input) = press.input {
        let limit = max_lead(current.interval);
        if let Some(given) = press.turn.filter(|&turn| turn > present + limit) {
            return Err(Error::TurnTooFarAhead { present, given, limit });
        }
        let after = member.controls.input_before(&press, present);
        if let Some(problem) = current.game.game().refusal(seat, after, input) {
            return Err(Error::InputRefused { problem });
        }
        member.controls.press(room.settings.mode.keys, input, &press, present)?;
    }
    // People's clients set `in_order`, and such inputs don't count as lockstep answers. Every turn
    // of a lockstep match with a person in it therefore waits for the full timeout.
    if room.settings.lockstep.is_some() && !press.in_order {
        member.answered = member.answered.max(Some(press.turn.unwrap_or(present)));
    }
    if let (Some(turn), Some(next_tick)) = (press.turn, next_tick) {
        let turns_ahead = i128::from(turn) - i128::from(present);
        let due =
            next_tick.as_micros() as i128 + turns_ahead * current.interval.as_micros() as i128;
        let early_micros =
            (due - now.as_micros() as i128).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let timing = Timing { sequence: press.sequence, turn, early_micros };
        room.effects.push(Effect::Timing(id, timing));
    }
    Ok(())
}

/// Applies an intervention to the match, unless the match is over.
pub fn intervene(room: &mut Room, intervention: Intervention) {
    if let Some(current) = room.current_match.as_mut().filter(|current| !current.is_over()) {
        current.game.intervene(intervention);
        after_match_change(room);
    }
}

/// Refunds the bets, ends one member's game, and gives that member a result. If other games end as a
/// consequence, their members get no result yet.
pub fn end_only(room: &mut Room, id: MemberId, ending: Intervention) {
    settle_bets(room, &[]);
    room.current_match.iter_mut().for_each(|current| current.game.intervene(ending));
    give_results(room, |member| member.id == id);
}

/// Must be called after every change to the match. Gives a result to each member whose game has
/// ended, settles the bets, and stops the match if it is over.
pub fn after_match_change(room: &mut Room) {
    let Some(current) = &mut room.current_match else { return };
    bots::retire_winners(&mut current.game, &current.roster);
    room.effects.push(Effect::Scene);

    give_results(room, |_| true);
    let Some(current) = &room.current_match else { return };
    let over = current.is_over();
    if room.settings.mode.contest && current.bets_are_open {
        let game = current.game.game();
        let seats = 0..current.roster.len() as Seat;
        let mut firsts: Vec<Seat> = seats.filter(|&seat| game.player(seat).place == 1).collect();
        if over || !firsts.is_empty() {
            // Several seats share first place after a draw or a team's win. Keeping only the seats
            // that won leaves the list empty after a draw, which refunds the bets.
            if firsts.len() > 1 {
                firsts.retain(|&seat| game.player(seat).fate.is_some_and(|fate| fate.won));
            }
            settle_bets(room, &firsts);
        }
    }
    if over {
        // A match that the server cut short earns no points.
        if let (Some(current), None) = (&room.current_match, &room.stop_reason) {
            room.evening.count(current);
        }
        stop(room);
    }
}

/// Gives a result to each of the chosen members whose game has just ended.
fn give_results(room: &mut Room, chosen: impl Fn(&Member) -> bool) {
    let Some(current) = &mut room.current_match else { return };
    let mut members = Vec::new();
    let mut seats = Vec::new();
    for member in room.members.iter_mut().filter(|member| !member.has_result && chosen(member)) {
        if let Some(result) = current.result(member) {
            member.has_result = true;
            members.push(member.id);
            seats.push(result);
        }
    }
    if !seats.is_empty() {
        current.recording_is_partial = !current.is_over();
        let results = current.results(seats, &room.settings);
        let ended = Ended { results, members, last_scene: current.scene() };
        room.effects.push(Effect::Ended(Box::new(ended)));
    }
}

/// Settles all bets, unless they are settled already. An empty `winners` means a draw.
fn settle_bets(room: &mut Room, winners: &[Seat]) {
    let odds = room.odds();
    let Some(current) = room.current_match.as_mut().filter(|current| current.bets_are_open) else {
        return;
    };
    current.bets_are_open = false;
    let winners: Vec<u32> = winners.iter().map(|&seat| seat.into()).collect();
    room.members.iter_mut().for_each(|member| member.purse.settle(&winners, odds));
}

/// Stops the match early for this reason. A solo room closes instead.
pub fn fail(room: &mut Room, reason: Error) {
    if room.settings.alone {
        // A solo game is not ended, so that its player can restore it from its checkpoint.
        room.closed = Some(reason);
        return;
    }
    settle_bets(room, &[]);
    // A contest that is cut short ends in a draw, whoever was leading.
    let is_contest = room.settings.mode.contest;
    let ending =
        if is_contest { Intervention::DrawServerStopped } else { Intervention::ServerStopped };
    room.stop_reason = Some(reason);
    intervene(room, ending);
    stop(room);
}

fn stop(room: &mut Room) {
    complete_recording(room);
    room.phase = Phase::Stopped;
    room.paused = false;
}

/// Removes the match from the room, and frees the seats.
pub fn remove_match(room: &mut Room) {
    complete_recording(room);
    room.current_match = None;
    room.evening.standings.iter_mut().for_each(|standing| standing.seat = None);
    room.members.iter_mut().for_each(|member| member.seat = None);
}

/// Emits the whole recording, if the last result was stored with only a partial recording.
fn complete_recording(room: &mut Room) {
    let Some(current) = &mut room.current_match else { return };
    if current.recording_is_partial && !current.broken {
        current.recording_is_partial = false;
        room.effects.push(Effect::Recording(current.whole_recording()));
    }
}
