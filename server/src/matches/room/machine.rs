//! The entry point of a room: passes each command to the module that carries it out.

use snakepit_rules::Intervention;

use super::{
    absence,
    command::{Action, Command, Effect, MemberId, Press, Time},
    entry, host,
    quitting::{self, Quit},
    reactions, ready,
    refereed::{self, BotReply},
    restart, resuming, running,
    state::{Phase, Room},
    summary::RoomPhase,
    waiting,
};
use crate::{
    error::{Error, Result},
    secret::Hashed,
};

/// The parts of a room's summary that a frequent command can change. Comparing them shows whether
/// the revision must rise.
#[derive(PartialEq)]
struct VisibleState {
    phase: RoomPhase,
    is_closed: bool,
    members: usize,
    is_paused: bool,
    is_fast_forwarding: bool,
    is_waiting_for_players: bool,
    has_open_bets: bool,
}

impl Room {
    /// Carries out a command at the time `now`. A command that is refused changes nothing.
    pub fn apply(&mut self, command: Command, now: Time) -> Result<Vec<Effect>> {
        if let Some(reason) = &self.closed {
            return Err(reason.clone());
        }
        let before = command.is_frequent().then(|| self.visible_state());
        let revision = self.revision;
        // A command that panicked may have left effects behind.
        self.effects.clear();
        self.execute(command, now)?;
        if before.is_none_or(|before| before != self.visible_state()) {
            self.revision += 1;
        }
        if self.revision != revision {
            host::choose_stand_in(self);
        }
        Ok(std::mem::take(&mut self.effects))
    }

    fn visible_state(&self) -> VisibleState {
        VisibleState {
            phase: self.phase.into(),
            is_closed: self.closed.is_some(),
            members: self.members.len(),
            is_paused: self.paused,
            is_fast_forwarding: self.is_fast_forwarding(),
            is_waiting_for_players: self.awaited_until.is_some(),
            has_open_bets: self.current_match().is_some_and(|current| current.bets_are_open),
        }
    }

    fn execute(&mut self, command: Command, now: Time) -> Result<()> {
        match command {
            Command::Join(newcomer) => entry::join(self, newcomer, now)?,
            Command::Act(id, action) => act(self, id, action, now)?,
            Command::Expel(id, reason) => entry::expel(self, id, reason, now)?,
            Command::Begin(current) => waiting::begin(self, *current, now)?,
            Command::Seat(newcomer, seat) => refereed::seat(self, newcomer, seat, now),
            Command::Turn(inputs) => refereed::play_turn(self, &inputs, now),
            Command::CutShort => running::intervene(self, Intervention::TurnLimit),
            Command::Clock if self.is_refereed => refereed::clean_up(self, now),
            Command::Clock => {
                resuming::resume_when_due(self, now);
                quitting::expire_seats(self, now);
                absence::expire(self, now);
                if self.closed.is_none() && self.awaited_until.is_none() {
                    restart::reopen_when_due(self, now);
                    waiting::start_when_due(self, now);
                    running::tick_when_due(self, now);
                }
            }
            Command::ChooseOptions(choice) => waiting::choose_options(self, *choice, now),
            Command::Plan(inputs) => {
                self.current_match.iter_mut().for_each(|current| current.plans.clone_from(&inputs))
            }
            Command::Fail(reason) => running::fail(self, reason),
            Command::Break => {
                self.current_match.iter_mut().for_each(|current| current.broken = true);
                running::fail(self, Error::Panicked);
            }
            Command::Close(reason) => {
                if self.phase != Phase::Stopped {
                    running::fail(self, reason.clone());
                }
                self.closed = Some(reason);
            }
            Command::Suspend(reason) => self.suspend(reason),
        }
        Ok(())
    }
}

fn act(room: &mut Room, id: MemberId, action: Action, now: Time) -> Result<()> {
    let is_refereed = room.is_refereed;
    let member = room.member_mut(id)?;
    match action {
        Action::Press(Press { input, turn, .. }) if is_refereed => {
            refereed::record_reply(room, id, turn, BotReply { input: Ok(input), at: now })?;
        }
        Action::BadPress(reason) if is_refereed => {
            refereed::record_reply(room, id, None, BotReply { input: Err(reason), at: now })?;
        }
        Action::BadPress(reason) => return Err(reason),
        Action::Press(press) => running::press(room, id, press, now)?,
        Action::Step(turn) => running::step(room, id, turn, now)?,
        Action::Look => member.away_since = member.away_since.map(|_| now),
        Action::Attach => {
            // A client can reconnect before the server has noticed that its old stream is dead.
            if member.is_attending() {
                detach(room, id, now)?;
            }
            absence::come_back(room, id, now);
            let member = room.member_mut(id)?;
            member.away_since = None;
            member.has_attended = true;
        }
        Action::AllowSleep => member.may_sleep = true,
        Action::Detach => detach(room, id, now)?,
        Action::Rekey(token) => {
            member.token = token;
            detach(room, id, now)?;
        }
        Action::Leave => quitting::leave(room, id, Quit::Finish, now),
        // The referee would not notice that the match had changed between two turns. `FinishWith` is
        // ignored and not refused, because it is a part of leaving.
        Action::FinishWith(_) if is_refereed => {}
        _ if is_refereed => return Err(Error::NotOnLadder),
        Action::Finish => quitting::end_game(room, id, Quit::Finish, now)?,
        Action::Abandon => quitting::end_game(room, id, Quit::Abandon, now)?,
        Action::FinishWith(tokens) => quitting::finish_with(room, id, &tokens),
        Action::Start => waiting::start_for_host(room, id)?,
        Action::Change(change) => host::change(room, id, *change, now)?,
        Action::Remove(other) => host::remove(room, id, other, now)?,
        Action::PlayAgain => restart::play_again(room, id, now)?,
        Action::SetReady(is_ready) => ready::set_ready(room, id, is_ready, now)?,
        Action::React(reaction) => reactions::react(room, id, reaction, now)?,
        Action::Bet { seat, stake } => waiting::bet(room, id, seat, stake)?,
        Action::Pause(paused, tokens) => pause(room, paused, &tokens)?,
    }
    Ok(())
}

fn detach(room: &mut Room, id: MemberId, now: Time) -> Result<()> {
    let member = room.member_mut(id)?;
    member.away_since = Some(now);
    member.controls.release();
    room.paused |= (room.settings.alone || room.pauses_without(id)) && room.phase != Phase::Stopped;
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
