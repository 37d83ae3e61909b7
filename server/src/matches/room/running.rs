//! The turns of a match on either clock, and what follows from each.

use snakepit_rules::{Input, Intervention, Phase as ScenePhase, Seat};

use super::{
    command::{Effect, Ended, MemberId, Press, Time, Timing, Turn},
    controls::max_lead,
    lockstep,
    member::Member,
    state::{Phase, Room},
};
use crate::{
    error::{Error, Result},
    matches::bots,
};

pub fn tick_when_due(room: &mut Room, now: Time, effects: &mut Vec<Effect>) {
    let is_answered = room.is_answered();
    let (Phase::Running { next_tick }, Some(play)) = (room.phase, &mut room.play) else { return };
    let is_unattended = || !room.members.iter().any(|member| member.is_attending());
    if !room.settings.ticks() || room.paused || room.settings.alone && is_unattended() {
        room.phase = Phase::Running { next_tick: None };
        return;
    }
    let patience = room.settings.lockstep.unwrap_or(play.interval);
    let due = match next_tick {
        Some(due) if due <= now => due,
        _ if is_answered => now,
        Some(_) => return,
        None => {
            room.phase = Phase::Running { next_tick: Some(now + patience) };
            return;
        }
    };
    // After a stall the clock starts afresh, since a burst of turns would kill everyone.
    let afresh = now - due > patience / 2 || room.settings.lockstep.is_some();
    let counted_from = if afresh { now } else { due };
    room.phase = Phase::Running { next_tick: Some(counted_from + patience) };

    let mut inputs = std::mem::take(&mut play.plans);
    inputs.resize(play.roster.len(), Input::NONE);
    let (keys, turn) = (room.settings.mode.keys, play.turn());
    for member in &mut room.members {
        if let Some(seat) = member.seat {
            inputs[usize::from(seat)] = member.controls.take(keys, turn);
        }
    }
    play.step(due, |seat| inputs[usize::from(seat)]);
    // A late tick is the server's doing, and must not make the players look slow.
    play.stopwatch.skip_to(counted_from);
    follow_match(room, effects);
    effects.push(Effect::Turn { due: Some(due) });
}

/// Plays the turn that answers a frame, unless it has been played.
pub fn step(
    room: &mut Room,
    id: MemberId,
    step: Turn,
    now: Time,
    effects: &mut Vec<Effect>,
) -> Result<()> {
    let (Turn { turn, input, ahead }, index) = (step, room.index_of(id)?);
    let (Some(play), false) = (&mut room.play, room.settings.ticks()) else {
        return Err(Error::NothingToSteer);
    };
    let present = play.turn();
    let is_retry = present.checked_sub(1) == Some(turn);
    if turn != present && !is_retry && !ahead && !play.is_over() {
        return Err(Error::WrongTurn { present, given: turn });
    }
    let member = &mut room.members[index];
    member.away_since = member.away_since.map(|_| now);
    // A turn that was sent ahead was meant for the board before this one.
    let is_void = turn != present || ahead && play.scene().phase == ScenePhase::WaitingForKey;
    if !is_void && play.step(now, |_| input) {
        follow_match(room, effects);
        effects.push(Effect::Turn { due: None });
    }
    Ok(())
}

/// Keeps an input for the coming turns.
pub fn press(
    room: &mut Room,
    id: MemberId,
    press: Press,
    now: Time,
    effects: &mut Vec<Effect>,
) -> Result<()> {
    let (index, next_tick) = (room.index_of(id)?, room.next_event());
    let member = &mut room.members[index];
    let (Some(play), Some(seat), false) = (&room.play, member.seat, member.has_result) else {
        return press.input.map_or(Ok(()), |_| Err(Error::NothingToSteer));
    };
    if play.broken {
        return Err(Error::NothingToSteer);
    }
    let present = play.turn();
    if let Some(input) = press.input {
        let limit = max_lead(play.interval);
        if let Some(given) = press.turn.filter(|&turn| turn > present + limit) {
            return Err(Error::TurnTooFarAhead { present, given, limit });
        }
        let after = member.controls.input_before(&press, present);
        if let Some(problem) = play.game.game().refusal(seat, after, input) {
            return Err(Error::InputRefused { problem });
        }
        member.controls.press(room.settings.mode.keys, input, &press, present)?;
    }
    if room.settings.lockstep.is_some() {
        lockstep::note_answer(member, &press, present);
    }
    if let (Some(turn), Some(next_tick)) = (press.turn, next_tick) {
        let turns_ahead = i128::from(turn) - i128::from(present);
        let due = next_tick.as_micros() as i128 + turns_ahead * play.interval.as_micros() as i128;
        let early_micros =
            (due - now.as_micros() as i128).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        effects.push(Effect::Timing(id, Timing { sequence: press.sequence, turn, early_micros }));
    }
    Ok(())
}

pub fn intervene(room: &mut Room, intervention: Intervention, effects: &mut Vec<Effect>) {
    if let Some(play) = room.play.as_mut().filter(|play| !play.is_over()) {
        play.game.intervene(intervention);
        follow_match(room, effects);
    }
}

/// Returns the stakes, and gives one member a result. Others whose game that ends get none yet.
pub fn end_only(room: &mut Room, id: MemberId, ending: Intervention, effects: &mut Vec<Effect>) {
    settle_bets(room, &[]);
    room.play.iter_mut().for_each(|play| play.game.intervene(ending));
    give_results(room, |member| member.id == id, effects);
}

/// Follows every change of the match: whoever it has ended gets a result, and bets are settled.
pub fn follow_match(room: &mut Room, effects: &mut Vec<Effect>) {
    let Some(play) = &mut room.play else { return };
    bots::retire_winners(&mut play.game, &play.roster);
    effects.push(Effect::Scene);

    give_results(room, |_| true, effects);
    let Some(play) = &room.play else { return };
    let over = play.is_over();
    if room.settings.mode.contest && play.bets_are_open {
        let game = play.game.game();
        let seats = 0..play.roster.len() as Seat;
        let mut firsts: Vec<Seat> = seats.filter(|&seat| game.player(seat).place == 1).collect();
        if over || !firsts.is_empty() {
            // Several share first place in a draw, and as a team that has won.
            if firsts.len() > 1 {
                firsts.retain(|&seat| game.player(seat).fate.is_some_and(|fate| fate.won));
            }
            settle_bets(room, &firsts);
        }
    }
    if over {
        stop(room, effects);
    }
}

/// Gives a result to each of the chosen members whose game has just ended.
fn give_results(room: &mut Room, chosen: impl Fn(&Member) -> bool, effects: &mut Vec<Effect>) {
    let Some(play) = &mut room.play else { return };
    let mut members = Vec::new();
    let mut seats = Vec::new();
    for member in room.members.iter_mut().filter(|member| !member.has_result && chosen(member)) {
        if let Some(result) = play.result(member) {
            member.has_result = true;
            members.push(member.id);
            seats.push(result);
        }
    }
    if !seats.is_empty() {
        play.recording_is_partial = !play.is_over();
        let results = play.results(seats, &room.settings);
        effects.push(Effect::Ended(Box::new(Ended { results, members, last_scene: play.scene() })));
    }
}

/// No winner means a draw.
fn settle_bets(room: &mut Room, winners: &[Seat]) {
    let odds = room.odds();
    let Some(play) = room.play.as_mut().filter(|play| play.bets_are_open) else { return };
    play.bets_are_open = false;
    let winners: Vec<u32> = winners.iter().map(|&seat| seat.into()).collect();
    room.members.iter_mut().for_each(|member| member.purse.settle(&winners, odds));
}

pub fn fail(room: &mut Room, reason: Error, effects: &mut Vec<Effect>) {
    if room.settings.alone {
        // Its token leads to its checkpoint from now on.
        room.closed = Some(reason);
        return;
    }
    settle_bets(room, &[]);
    // Whoever leads a contest that is cut short has not won it.
    let is_contest = room.settings.mode.contest;
    let ending =
        if is_contest { Intervention::DrawServerStopped } else { Intervention::ServerStopped };
    intervene(room, ending, effects);
    room.stop_reason = Some(reason);
    stop(room, effects);
}

fn stop(room: &mut Room, effects: &mut Vec<Effect>) {
    complete_recording(room, effects);
    (room.phase, room.paused) = (Phase::Stopped, false);
}

pub fn put_away_match(room: &mut Room, effects: &mut Vec<Effect>) {
    complete_recording(room, effects);
    room.play = None;
    room.members.iter_mut().for_each(|member| member.seat = None);
}

fn complete_recording(room: &mut Room, effects: &mut Vec<Effect>) {
    if let Some(play) = room.play.as_mut().filter(|play| play.recording_is_partial && !play.broken)
    {
        play.recording_is_partial = false;
        effects.push(Effect::Recording(play.whole_recording()));
    }
}
