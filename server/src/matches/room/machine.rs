//! Sends each command to where it is carried out, and sees to members' comings and goings.

use snakepit_rules::{Intervention, Seat};

use super::{
    command::{Action, Command, Effect, MemberId, Time},
    entry, host,
    member::Member,
    restart, resuming, running,
    state::{Phase, Room},
    waiting,
};
use crate::{
    error::{Error, Result},
    secret::Hashed,
};

impl Room {
    /// A command that is refused changes nothing.
    pub fn apply(&mut self, command: Command, now: Time) -> Result<Vec<Effect>> {
        if let Some(reason) = &self.closed {
            return Err(reason.clone());
        }
        let mut effects = Vec::new();
        match command {
            Command::Join(entrant) => entry::join(self, entrant, now)?,
            Command::Act(id, action) => act(self, id, action, now, &mut effects)?,
            Command::Expel(id, reason) => entry::expel(self, id, reason, now, &mut effects)?,
            Command::Begin(play) => waiting::begin(self, *play, now, &mut effects)?,
            Command::Clock => {
                resuming::go_on_when_due(self, now, &mut effects);
                drop_absentees(self, now, &mut effects);
                if self.closed.is_none() && self.awaited_until.is_none() {
                    restart::reopen_when_due(self, now, &mut effects);
                    waiting::start_when_due(self, now, &mut effects);
                    running::tick_when_due(self, now, &mut effects);
                }
            }
            Command::Plan(inputs) => {
                self.play.iter_mut().for_each(|play| play.plans.clone_from(&inputs))
            }
            Command::Fail(reason) => running::fail(self, reason, &mut effects),
            Command::Break => {
                self.play.iter_mut().for_each(|play| play.broken = true);
                running::fail(self, Error::Panicked, &mut effects);
            }
            Command::Close(reason) => {
                if self.phase != Phase::Stopped {
                    running::fail(self, reason.clone(), &mut effects);
                }
                self.closed = Some(reason);
            }
            Command::Suspend(reason) => (self.closed, self.is_suspended) = (Some(reason), true),
        }
        Ok(effects)
    }
}

fn act(
    room: &mut Room,
    id: MemberId,
    action: Action,
    now: Time,
    effects: &mut Vec<Effect>,
) -> Result<()> {
    let member = room.member_mut(id)?;
    match action {
        // These come all the time, and change nothing that the summary shows.
        Action::Press(press) => return running::press(room, id, press, now, effects),
        Action::Step(turn) => return running::step(room, id, turn, now, effects),
        Action::Look => {
            member.away_since = member.away_since.map(|_| now);
            return Ok(());
        }
        Action::Attach => {
            // A client that comes back may be the first to know that its stream has dropped.
            if member.is_attending() {
                detach(room, id, now)?;
            }
            let member = room.member_mut(id)?;
            (member.away_since, member.has_attended) = (None, true);
        }
        Action::Detach => detach(room, id, now)?,
        Action::Rekey(token) => {
            member.token = token;
            detach(room, id, now)?;
        }
        Action::Leave => leave(room, id, Intervention::Finish, now, effects),
        Action::Finish => end_game(room, id, Intervention::Finish, now, effects)?,
        Action::Abandon => end_game(room, id, Intervention::Abandon, now, effects)?,
        Action::Start => waiting::start_for_host(room, id, effects)?,
        Action::Change(change) => host::change(room, id, *change, now)?,
        Action::Remove(other) => host::remove(room, id, other, now, effects)?,
        Action::PlayAgain => restart::play_again(room, id, now, effects)?,
        Action::Bet { seat, stake } => waiting::bet(room, id, seat, stake)?,
        Action::Pause(paused, tokens) => pause(room, paused, &tokens)?,
    }
    room.revision += 1;
    Ok(())
}

fn detach(room: &mut Room, id: MemberId, now: Time) -> Result<()> {
    let member = room.member_mut(id)?;
    member.away_since = Some(now);
    member.controls.release();
    room.paused |= room.settings.alone && room.phase != Phase::Stopped;
    Ok(())
}

fn pause(room: &mut Room, paused: bool, tokens: &[Hashed]) -> Result<()> {
    let all_agree = room.tokens_to_pause().next().is_some()
        && room.tokens_to_pause().all(|token| tokens.contains(token));
    if !room.settings.alone && !all_agree {
        return Err(Error::PauseNeedsAlone);
    }
    room.paused = paused && room.phase != Phase::Stopped;
    if paused {
        room.members.iter_mut().for_each(|member| member.controls.release());
    }
    Ok(())
}

/// What becomes of a game in progress.
type WayOut = fn(Seat) -> Intervention;

fn end_game(
    room: &mut Room,
    id: MemberId,
    ending: WayOut,
    now: Time,
    effects: &mut Vec<Effect>,
) -> Result<()> {
    if let Some(seat) = room.member(id)?.seat {
        if waiting::is_decided_without(room, seat) {
            waiting::call_off(room, id, ending(seat), now, effects);
        } else {
            running::intervene(room, ending(seat), effects);
        }
        // Nobody may be left to end the pause.
        room.paused &= room.settings.alone;
    }
    if room.member(id)?.has_result { Ok(()) } else { Err(Error::NoSeat) }
}

pub(super) fn leave(
    room: &mut Room,
    id: MemberId,
    ending: WayOut,
    now: Time,
    effects: &mut Vec<Effect>,
) {
    let is_player = room.member(id).is_ok_and(|member| !member.spectator);
    // A spectator has no game to end.
    let _ = end_game(room, id, ending, now, effects);
    room.members.retain(|member| member.id != id);
    effects.push(Effect::Left(id));
    room.revision += 1;
    if is_player {
        waiting::regroup(room, now);
    }
    if room.host == id {
        host::pass_on(room, now);
    }
    if room.members.is_empty() {
        running::put_away_match(room, effects);
        room.closed = Some(room.why_gone(id));
    }
}

fn drop_absentees(room: &mut Room, now: Time, effects: &mut Vec<Effect>) {
    let times = room.settings.times;
    let hold = if room.settings.alone { times.idle } else { times.seat_hold };
    let is_gone = |member: &&Member| member.away_since.is_some_and(|since| since + hold <= now);
    let gone: Vec<_> = room.members.iter().filter(is_gone).map(|member| member.id).collect();
    for id in gone {
        if room.settings.ticks() {
            leave(room, id, Intervention::Abandon, now, effects);
        } else {
            // On the client's clock a token goes on giving its result.
            let _ = end_game(room, id, Intervention::Abandon, now, effects);
        }
    }
}
