//! What the lobby and the holder of a token can do with a room.

use std::sync::Arc;

use snakepit_rules::Mode;
use tokio::time::Instant;

use super::{
    driver::{Attached, Driver, Link, Signal, State},
    room::{
        Action, Change, Command, Entrant, MemberId, OptionChoice, Purse, Room, RoomSettings,
        Summary, Turn,
    },
    view::{Ending, View},
};
use crate::{
    error::{Error, Result},
    identity::Identity,
    limits::{Peer, Permit},
    records::Records,
    rulebook::Options,
    secret::Hashed,
    store::{self, Save},
};

/// Describes a player who comes from `peer`, unless that player is banned.
pub fn entrant(identity: Identity, token: Hashed, peer: &Peer) -> Result<Entrant> {
    let address = peer.tag();
    // The server itself, which has no address, must be able to end a banned player's games.
    peer.check_ban_with(identity.key.filter(|_| address.is_some()), None)?;
    Ok(Entrant { identity, token, spectator: false, address, is_exempt: peer.address().is_none() })
}

impl Driver {
    pub fn inspect<T>(&self, look: impl FnOnce(&Room) -> T) -> T {
        look(&self.state.lock().room)
    }

    pub fn is_open(&self) -> bool {
        self.inspect(|room| room.closed().is_none())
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
        let entrant = Entrant { spectator, ..entrant(identity, token, peer)? };
        let mut state = self.state.lock();
        self.apply(&mut state, Command::Join(entrant))?;
        let joined = state.room.members().iter().rfind(|member| member.token == token);
        let id = joined.ok_or(Error::UnknownRoomToken)?.id;
        // One who comes back to a held place may have a result there.
        let ending = state.links.remove(&id).and_then(|link| link.ending);
        state.links.insert(id, Link { ending, ..Link::new(peer.clone(), ticket) });
        Ok(MemberHandle { driver: self.clone(), id })
    }

    /// Takes over the choices that a player who has come in wants, for the options that are still
    /// undecided.
    pub fn choose_options(self: &Arc<Self>, wanted: &RoomSettings) -> Result<()> {
        let mut state = self.state.lock();
        let RoomSettings { mode, options, undecided, .. } = state.room.settings();
        let mut options = options.clone();
        let named = Vec::from_iter(undecided.difference(&wanted.undecided));
        if named.is_empty() {
            return Ok(());
        }
        options.extend(wanted.options.clone().into_iter().filter(|(id, _)| named.contains(&id)));
        let (_, setup) = self.context.rulebook.setup(mode.id, options)?;
        let choice = OptionChoice {
            interval: setup.interval(),
            options: setup.options,
            undecided: undecided & &wanted.undecided,
        };
        self.apply(&mut state, Command::ChooseOptions(choice.into()))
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

    /// Tells the members why the room ends, and hands in the results so far.
    pub fn close(self: &Arc<Self>, reason: Error) {
        // It may be closed already.
        let _ = self.apply(&mut self.state.lock(), Command::Close(reason));
    }
}

/// The holder of a token.
#[derive(Clone)]
pub struct MemberHandle {
    pub driver: Arc<Driver>,
    pub(super) id: MemberId,
}

/// What a turn on the client's clock is answered with.
#[expect(clippy::large_enum_variant, reason = "a box would cost every turn an allocation")]
pub enum Answer {
    Frame(View),
    Over(Arc<Ending>),
}

impl MemberHandle {
    pub fn mode(&self) -> &'static Mode {
        self.driver.inspect(|room| room.settings().mode)
    }

    /// Returns whether the room's current match has this id.
    pub fn plays_match(&self, match_id: i64) -> bool {
        self.driver.inspect(|room| room.play().is_some_and(|play| play.id == match_id))
    }

    /// Returns the id of the result whose ghost the match races against.
    pub fn race_result_id(&self) -> Option<i64> {
        self.driver.inspect(|room| room.play()?.race_result_id)
    }

    /// The member's token, unless it has left or the room is gone.
    pub fn token(&self) -> Option<Hashed> {
        let token = |room: &Room| Some(room.member(self.id).ok()?.token);
        self.driver.inspect(|room| token(room).filter(|_| room.closed().is_none()))
    }

    /// Why the member was put out, while the room is open.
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
        // A solo room has no state for an action to change, and inputs are paid for with the recording.
        let is_stored = !state.room.settings().alone
            && !matches!(action, Action::Press(_) | Action::BadPress(_));
        let payer = is_stored.then(|| Some(state.links.get(&self.id)?.peer.clone())).flatten();
        self.driver.apply(state, Command::Act(self.id, action))?;
        if let Some(payer) = payer {
            payer.wrote_in_batch(Records::CHANGE_BYTES);
        }
        Ok(())
    }

    /// Changes the room as its host. The `choices` go over the room's options.
    pub fn change(&self, mut change: Change, choices: Options) -> Result<Summary> {
        let mut state = self.driver.state.lock();
        if !choices.is_empty() {
            let settings = state.room.settings();
            let options = settings.options.clone().into_iter().chain(choices).collect();
            let (_, setup) = self.driver.context.rulebook.setup(settings.mode.id, options)?;
            change.options = Some((setup.options.clone(), setup.interval()));
        }
        self.apply(&mut state, Action::Change(change.into()))?;
        Ok(state.room.summary_for(self.id, self.driver.now()))
    }

    /// Plays a turn on the client's clock, or with `None` only looks. It crosses no thread.
    pub fn step(&self, turn: Option<Turn>) -> Result<Answer> {
        let mut state = self.driver.state.lock();
        self.apply(&mut state, turn.map_or(Action::Look, Action::Step))?;
        if let Some(ending) = self.ending(&state) {
            return Ok(Answer::Over(ending));
        }
        self.driver.guarded(&mut state, |state| {
            let (play, resources) =
                state.room.play().zip(state.resources.as_mut()).ok_or(Error::NoSeat)?;
            Ok(Answer::Frame(resources.view(play.scene(), 0)))
        })
    }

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
        state.links.get(&self.id)?.ending.clone()
    }

    /// Gives the purse afterwards, and the odds.
    pub fn bet(&self, seat: u32, stake: u32) -> Result<(Purse, u32)> {
        let mut state = self.driver.state.lock();
        self.apply(&mut state, Action::Bet { seat, stake })?;
        Ok((state.room.member(self.id)?.purse, state.room.odds()))
    }

    pub fn save(&self) -> Result<Save> {
        self.driver.guarded(&mut self.driver.state.lock(), |state| {
            let (play, key) = state.room.saveable(self.id)?;
            let game = &play.game;
            Ok(Save {
                key,
                match_id: play.id,
                mode: game.mode().id,
                score: game.game().player(0).score,
                duration_ms: store::millis(play.duration()),
                recording: game.recording(),
            })
        })
    }

    /// Changes the token and ends the stream that had the old one, which it gives.
    pub fn rekey(&self, token: Hashed) -> Result<Hashed> {
        let mut state = self.driver.state.lock();
        let old = state.room.member(self.id)?.token;
        self.apply(&mut state, Action::Rekey(token))?;
        self.replace_stream(&mut state, None);
        Ok(old)
    }

    /// Makes the caller's stream the member's only one, unless its client has asked for another
    /// since. While a match moves, a try that was given up can arrive after the next.
    pub fn attach(&self, asked_at: Instant) -> Result<Stream> {
        let mut state = self.driver.state.lock();
        let signal = Arc::new(Signal::default());
        let present = state.links.get(&self.id).and_then(|link| link.stream.as_ref());
        if present.is_some_and(|present| present.asked_at > asked_at) {
            return Err(Error::StreamReplaced);
        }
        self.apply(&mut state, Action::Attach)?;
        self.replace_stream(&mut state, Some(Attached { signal: signal.clone(), asked_at }));
        Ok(Stream { member: self.clone(), signal })
    }

    fn replace_stream(&self, state: &mut State, stream: Option<Attached>) {
        state.wake(self.id);
        state.links.entry(self.id).and_modify(|link| link.stream = stream);
    }

    /// Puts a member out who has been banned. A game in progress is finished.
    fn enforce_ban(&self, state: &mut State) -> Result<()> {
        let (member, link) = (state.room.member(self.id)?, state.links.get(&self.id));
        match link.map(|link| link.peer.check_ban_with(member.identity.key, member.address)) {
            Some(Err(ban)) => self.driver.apply(state, Command::Expel(self.id, ban)),
            _ => Ok(()),
        }
    }

    /// Says whether the lobby must still know this token. A game on the client's clock has no
    /// task, so this also ends one whose client has vanished.
    pub fn sweep(&self, token: Hashed) -> bool {
        let mut state = self.driver.state.lock();
        // The member or the room may be gone already.
        let _ = self.enforce_ban(&mut state);
        if state.room.settings().ticks() {
            let is_current = state.room.member(self.id).is_ok_and(|own| own.token == token);
            let is_expelled = state.room.why_expelled(self.id).is_some();
            return state.room.closed().is_none() && (is_current || is_expelled);
        }
        let is_open = self.driver.apply(&mut state, Command::Clock).is_ok();
        // Once the result is stored, the database answers for the token.
        is_open && self.ending(&state).is_none_or(|ending| !ending.receipt.is_settled())
    }
}

/// A stream's hold on a member, who is never away while it lasts.
pub struct Stream {
    pub member: MemberHandle,
    pub(super) signal: Arc<Signal>,
}

impl Stream {
    /// The member's link, unless a newer stream has it.
    pub(super) fn link<'a>(&self, state: &'a mut State) -> Result<&'a mut Link> {
        let (id, State { room, links, .. }) = (self.member.id, state);
        let link = links.get_mut(&id).ok_or_else(|| room.why_gone(id))?;
        let is_ours =
            link.stream.as_ref().is_some_and(|stream| Arc::ptr_eq(&stream.signal, &self.signal));
        if is_ours { Ok(link) } else { Err(Error::StreamReplaced) }
    }

    /// Waits until a newer stream replaces this one, or the room is gone.
    pub async fn ended(&self) -> Error {
        loop {
            self.signal.wake.notified().await;
            let mut state = self.member.driver.state.lock();
            if let Some(reason) = state.room.closed().cloned().or(self.link(&mut state).err()) {
                return reason;
            }
        }
    }

    /// Marks the member as away, unless a newer stream attends.
    pub fn detach(&self) {
        let mut state = self.member.driver.state.lock();
        if let Ok(link) = self.link(&mut state) {
            link.stream = None;
            let _ = self.member.apply(&mut state, Action::Detach);
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.detach();
    }
}
