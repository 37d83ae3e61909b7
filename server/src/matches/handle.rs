//! The operations on a running room. The lobby calls those of `Driver`, and a member's requests call
//! those of `MemberHandle`.

use std::sync::Arc;

use snakepit_rules::Mode;
use tokio::time::Instant;

use super::{
    driver::{Driver, MemberSession, Signal, State, StreamSlot},
    room::{
        Action, Betting, Change, Command, MemberId, Newcomer, OptionChoice, Room, RoomSettings,
        Summary, Turn,
    },
    view::{Ending, View},
};
use crate::{
    error::{Error, Result},
    identity::Identity,
    limits::{Peer, Permit},
    records::Records,
    results::Unranked,
    rulebook::{Options, Rulebook},
    secret::{self, Hashed},
    store::{self, Save},
};

/// Describes a player who comes from `peer`, unless that player is banned.
pub fn newcomer(identity: Identity, token: Hashed, peer: &Peer) -> Result<Newcomer> {
    let address = peer.tag();
    // A ban on the player key is not checked if the peer is the server itself, which has no address.
    // The server must be able to restore a banned player's games in order to end them.
    peer.check_ban_with(identity.key.filter(|_| address.is_some()), None)?;
    Ok(Newcomer { identity, token, spectator: false, address, is_exempt: peer.address().is_none() })
}

impl Driver {
    /// Calls `look` with the room, under the room's lock.
    pub fn inspect<T>(&self, look: impl FnOnce(&Room) -> T) -> T {
        look(&self.state.lock().room)
    }

    pub fn is_open(&self) -> bool {
        self.inspect(|room| room.closed().is_none())
    }

    pub fn is_solo(&self) -> bool {
        self.inspect(|room| room.settings().alone)
    }

    pub fn summary(&self) -> Summary {
        self.inspect(|room| room.summary(self.now()))
    }

    pub fn join(
        self: &Arc<Self>,
        identity: Identity,
        token: Hashed,
        spectator: bool,
        peer: &Peer,
        ticket: Option<Permit>,
    ) -> Result<MemberHandle> {
        self.context.cluster.check_lease()?;
        let newcomer = Newcomer { spectator, ..newcomer(identity, token, peer)? };
        let mut state = self.state.lock();
        self.apply(&mut state, Command::Join(newcomer))?;
        let joined = state.room.members().iter().rfind(|member| member.token == token);
        let id = joined.ok_or(Error::UnknownRoomToken)?.id;
        // A player who returns to a held seat may already have a result there.
        let ending = state.sessions.remove(&id).and_then(|session| session.ending);
        state
            .sessions
            .insert(id, MemberSession { ending, ..MemberSession::new(peer.clone(), ticket) });
        Ok(MemberHandle { driver: self.clone(), id })
    }

    /// Applies a new player's choices to those options that are still undecided in the room.
    pub fn choose_options(self: &Arc<Self>, wanted: &RoomSettings) -> Result<()> {
        let mut state = self.state.lock();
        let undecided = &state.room.settings().undecided;
        let newly_decided = undecided - &wanted.undecided;
        if newly_decided.is_empty() {
            return Ok(());
        }
        let mut choices = wanted.options.clone();
        choices.retain(|id, _| newly_decided.contains(id));
        let mut choice = self.override_options(state.room.settings(), choices)?;
        choice.undecided = undecided & &wanted.undecided;
        self.apply(&mut state, Command::ChooseOptions(choice.into()))
    }

    /// Returns the room's options with `choices` applied, or fails if they are invalid. All options
    /// in the result count as decided.
    fn override_options(&self, settings: &RoomSettings, choices: Options) -> Result<OptionChoice> {
        let options = settings.options.clone().into_iter().chain(choices).collect();
        let (_, setup) = self.context.rulebook.setup(settings.mode.id, options)?;
        Ok(OptionChoice {
            interval: setup.interval(),
            options: setup.options,
            undecided: [].into(),
        })
    }

    /// Returns the game that the host has chosen, or `None` if the room keeps its game.
    fn other_game(&self, room: &Room, game: GameChoice) -> Result<Option<&'static Mode>> {
        let current = room.settings().mode;
        let chosen = match game {
            GameChoice::Same => return Ok(None),
            GameChoice::Named(id) => Mode::find(&id)?,
            GameChoice::Drawn => {
                let rulebook = &self.context.rulebook;
                let others = Rulebook::room_modes().filter(|mode| mode.id != current.id);
                let lacks_seats = |mode| usize::from(rulebook.seats(mode).max) < room.headcount();
                let drawn = others.min_by_key(|&mode| (lacks_seats(mode), secret::random_seed()));
                drawn.unwrap_or(current)
            }
        };
        Ok((chosen.id != current.id).then_some(chosen))
    }

    /// Returns every token that leads to this room, with its member. That includes expelled members,
    /// who are told why they can't come back.
    pub fn tokens(self: &Arc<Self>) -> Vec<(Hashed, MemberHandle)> {
        let state = self.state.lock();
        let members = state.room.members().iter().map(|member| (member.id, member.token));
        let handle = |(id, token)| (token, MemberHandle { driver: self.clone(), id });
        members.chain(state.room.expelled()).map(handle).collect()
    }

    /// Returns the player of a solo room, who is always its first member.
    pub fn solo_player(self: &Arc<Self>) -> MemberHandle {
        MemberHandle { driver: self.clone(), id: 0 }
    }

    /// Closes the room, submits the results so far, and tells the members why.
    pub fn close(self: &Arc<Self>, reason: Error) {
        // This fails only if the room is closed already.
        let _ = self.apply(&mut self.state.lock(), Command::Close(reason));
    }
}

/// The game that a host wants for the next match.
pub enum GameChoice {
    Same,
    /// The mode with this id.
    Named(String),
    /// Another game at random, with seats for all players if there is such a game.
    Drawn,
}

/// A handle to one member of a room. The member's token leads to it.
#[derive(Clone)]
pub struct MemberHandle {
    pub driver: Arc<Driver>,
    pub(super) id: MemberId,
}

/// The response to a turn on the client's clock.
#[expect(clippy::large_enum_variant, reason = "a box would cost every turn an allocation")]
pub enum TurnOutcome {
    Frame(View),
    Over(Arc<Ending>),
}

impl MemberHandle {
    pub fn mode(&self) -> &'static Mode {
        self.driver.inspect(|room| room.settings().mode)
    }

    /// Returns whether the room's current match has this id.
    pub fn plays_match(&self, match_id: i64) -> bool {
        self.driver
            .inspect(|room| room.current_match().is_some_and(|current| current.id == match_id))
    }

    /// Returns the id of the result that the match is a race against. The ghost on a shared map
    /// makes no race, since the player has a seed of their own.
    pub fn race_result_id(&self) -> Option<i64> {
        self.driver.inspect(|room| {
            let race = room.current_match().filter(|own| own.unranked == Some(Unranked::Race));
            race?.race_result_id
        })
    }

    /// Returns the member's token, or `None` if the member has left or the room has closed.
    pub fn token(&self) -> Option<Hashed> {
        let token = |room: &Room| Some(room.member(self.id).ok()?.token);
        self.driver.inspect(|room| token(room).filter(|_| room.closed().is_none()))
    }

    /// Returns why the member was expelled. Returns `None` if the member was not expelled, or if the
    /// room has closed.
    pub fn why_expelled(&self) -> Option<Error> {
        self.driver
            .inspect(|room| room.why_expelled(self.id).filter(|_| room.closed().is_none()).cloned())
    }

    pub fn is_attending(&self) -> bool {
        self.driver.inspect(|room| room.member(self.id).is_ok_and(|own| own.is_attending()))
    }

    pub fn has_ended(&self) -> bool {
        self.driver.inspect(|room| room.member(self.id).is_ok_and(|own| own.has_result))
    }

    pub fn act(&self, action: Action) -> Result<()> {
        self.apply(&mut self.driver.state.lock(), action)
    }

    pub(super) fn apply(&self, state: &mut State, action: Action) -> Result<()> {
        if !matches!(action, Action::Detach) {
            self.driver.context.cluster.check_lease()?;
        }
        // The member pays for the checkpoint that stores this action, with some exceptions. A solo
        // room's checkpoint holds no state that an action changes, a refereed room has no checkpoint,
        // inputs are paid for as part of the recording, and the other actions named here are never
        // stored.
        let is_stored = !state.room.settings().alone
            && !state.room.is_refereed()
            && !matches!(
                action,
                Action::Press(_) | Action::BadPress(_) | Action::React(_) | Action::AllowSleep
            );
        let payer =
            state.sessions.get(&self.id).filter(|_| is_stored).map(|session| session.peer.clone());
        self.driver.apply(state, Command::Act(self.id, action))?;
        if let Some(payer) = payer {
            payer.charge_batched_write(Records::CHANGE_BYTES);
        }
        Ok(())
    }

    /// Changes the room as its host. `choices` override the room's current options, or the default
    /// options if the game changes.
    pub fn change(
        &self,
        mut change: Change,
        game: GameChoice,
        choices: Options,
    ) -> Result<Summary> {
        let mut state = self.driver.state.lock();
        if let Some(mode) = self.driver.other_game(&state.room, game)? {
            change.game = Some(self.driver.context.room_settings(mode.id, choices)?);
        } else if !choices.is_empty() {
            change.options = Some(self.driver.override_options(state.room.settings(), choices)?);
        }
        self.apply(&mut state, Action::Change(change.into()))?;
        Ok(state.room.summary_for(self.id, self.driver.now()))
    }

    /// Plays a turn on the client's clock, on the caller's thread. With `None`, it only returns the
    /// current state.
    pub fn step(&self, turn: Option<Turn>) -> Result<TurnOutcome> {
        let mut state = self.driver.state.lock();
        self.apply(&mut state, turn.map_or(Action::Look, Action::Step))?;
        if let Some(ending) = self.ending(&state) {
            return Ok(TurnOutcome::Over(ending));
        }
        self.driver.guarded(&mut state, |state| {
            let (current, resources) =
                state.room.current_match().zip(state.resources.as_mut()).ok_or(Error::NoSeat)?;
            Ok(TurnOutcome::Frame(resources.view(current.scene(), 0, &current.removed)))
        })
    }

    /// Ends the member's game now, keeping its score, and returns its ending.
    pub fn finish(&self) -> Result<Arc<Ending>> {
        let mut state = self.driver.state.lock();
        self.apply(&mut state, Action::Finish)?;
        self.ending(&state).ok_or(Error::NoSeat)
    }

    /// Ends a solo game that nobody has come back to, dates its result `ended_at`, and closes its room.
    pub fn abandon(&self, ended_at: i64) -> Result<()> {
        let mut state = self.driver.state.lock();
        state.resources.iter_mut().for_each(|resources| resources.ended_at = Some(ended_at));
        self.apply(&mut state, Action::Abandon)?;
        self.driver.apply(&mut state, Command::Close(Error::UnknownRoomToken))
    }

    pub(super) fn ending(&self, state: &State) -> Option<Arc<Ending>> {
        state.sessions.get(&self.id)?.ending.clone()
    }

    /// Places a bet, and returns the member's purse after it.
    pub fn bet(&self, seat: u32, stake: u32) -> Result<Betting> {
        let mut state = self.driver.state.lock();
        self.apply(&mut state, Action::Bet { seat, stake })?;
        state.room.betting(self.id)
    }

    pub fn save(&self) -> Result<Save> {
        self.driver.guarded(&mut self.driver.state.lock(), |state| {
            let (current, key) = state.room.saveable(self.id)?;
            let game = &current.game;
            Ok(Save {
                key,
                match_id: current.id,
                mode: game.mode().id,
                score: game.game().player(0).score,
                duration_ms: store::millis(current.duration()),
                recording: game.recording(),
            })
        })
    }

    /// Replaces the member's token, ends the member's stream, and returns the old token.
    pub fn rekey(&self, token: Hashed) -> Result<Hashed> {
        let mut state = self.driver.state.lock();
        let old = state.room.member(self.id)?.token;
        self.apply(&mut state, Action::Rekey(token))?;
        self.replace_stream(&mut state, None);
        Ok(old)
    }

    /// Opens a stream for the member, replacing the current stream. Fails if the current stream was
    /// requested after `requested_at`: a request that another node forwarded can arrive late, after
    /// the client has given up on it and reconnected.
    pub fn attach(&self, requested_at: Instant) -> Result<Stream> {
        let mut state = self.driver.state.lock();
        let signal = Arc::new(Signal::default());
        let present = state.sessions.get(&self.id).and_then(|session| session.stream.as_ref());
        if present.is_some_and(|present| present.requested_at > requested_at) {
            return Err(Error::StreamReplaced);
        }
        self.apply(&mut state, Action::Attach)?;
        self.replace_stream(&mut state, Some(StreamSlot { signal: signal.clone(), requested_at }));
        Ok(Stream { member: self.clone(), signal })
    }

    fn replace_stream(&self, state: &mut State, stream: Option<StreamSlot>) {
        state.wake(self.id);
        state.sessions.entry(self.id).and_modify(|session| session.stream = stream);
    }

    /// Expels the member if a ban applies to them. A game in progress is finished.
    fn enforce_ban(&self, state: &mut State) -> Result<()> {
        let member = state.room.member(self.id)?;
        let session = state.sessions.get(&self.id);
        match session
            .map(|session| session.peer.check_ban_with(member.identity.key, member.address))
        {
            Some(Err(ban)) => self.driver.apply(state, Command::Expel(self.id, ban)),
            _ => Ok(()),
        }
    }

    /// Does the member's periodic cleanup, and returns whether the lobby must keep this token. A
    /// game on the client's clock has no task of its own, so its idle timeout is checked here.
    pub fn sweep(&self, token: Hashed) -> bool {
        let mut state = self.driver.state.lock();
        // This fails only if the member has left or the room has closed.
        let _ = self.enforce_ban(&mut state);
        if state.room.settings().ticks() {
            let is_current = state.room.member(self.id).is_ok_and(|own| own.token == token);
            let is_expelled = state.room.why_expelled(self.id).is_some();
            return state.room.closed().is_none() && (is_current || is_expelled);
        }
        let is_open = self.driver.apply(&mut state, Command::Clock).is_ok();
        // The lobby can forget the token once the result is stored, because the token can then be
        // looked up in the database. An unrecorded game's receipt is settled from the start.
        is_open && self.ending(&state).is_none_or(|ending| !ending.receipt.is_settled())
    }
}

/// A member's open stream. The member counts as connected until this is dropped or replaced.
pub struct Stream {
    pub member: MemberHandle,
    pub(super) signal: Arc<Signal>,
}

impl Stream {
    /// Returns the member's session. Fails if the member is gone or a newer stream has replaced
    /// this one.
    pub(super) fn session<'a>(&self, state: &'a mut State) -> Result<&'a mut MemberSession> {
        let id = self.member.id;
        let session = state.sessions.get_mut(&id).ok_or_else(|| state.room.why_gone(id))?;
        let is_ours =
            session.stream.as_ref().is_some_and(|stream| Arc::ptr_eq(&stream.signal, &self.signal));
        if is_ours { Ok(session) } else { Err(Error::StreamReplaced) }
    }

    /// Waits until a newer stream replaces this one, or the room is gone.
    pub async fn ended(&self) -> Error {
        loop {
            self.signal.wake.notified().await;
            let mut state = self.member.driver.state.lock();
            if let Some(reason) = state.room.closed().cloned().or(self.session(&mut state).err()) {
                return reason;
            }
        }
    }

    /// Marks the member as disconnected, unless a newer stream has replaced this one.
    pub fn detach(&self) {
        let mut state = self.member.driver.state.lock();
        if let Ok(session) = self.session(&mut state) {
            session.stream = None;
            let _ = self.member.apply(&mut state, Action::Detach);
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.detach();
    }
}
