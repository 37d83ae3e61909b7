//! Rooms: matches on the server's clock, found by code and by token.

mod attendee;
mod clock;
mod controls;
mod lobby;
mod opening;
mod play;
mod purse;
mod state;
mod summary;
#[cfg(test)]
mod tests;

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use snakepit_proto::v1::{self, Ticket};
use snakepit_rules::Intervention;
use tokio::sync::Notify;
use tonic::Status;

use self::state::{Member, MemberId, Stage, State, unknown_token};
pub use self::{
    attendee::{Attendee, Steering},
    state::seats_of,
};
use crate::{
    entrant::Entrant,
    keeper::Keeper,
    quota::{Peer, Resource},
    rulebook::Rulebook,
    secret::{self, Hashed},
};

const MAX_LISTED: usize = 100;

pub struct Rooms {
    keeper: Arc<Keeper>,
    rulebook: Arc<Rulebook>,
    /// Where the clocks run: not on the threads of the connections, so no client can hold one up.
    runtime: tokio::runtime::Handle,
    by_code: Mutex<HashMap<String, Arc<Room>>>,
    by_token: Mutex<HashMap<Hashed, Visitor>>,
    /// Two calls with one token must not both restore it.
    restoring: tokio::sync::Mutex<()>,
    /// Two who look for a room at once must find each other.
    matchmaking: Mutex<()>,
}

struct Room {
    state: Mutex<State>,
    /// Wakes the room's clock.
    changed: Notify,
}

/// The holder of a ticket.
#[derive(Clone)]
pub struct Visitor {
    room: Arc<Room>,
    id: MemberId,
}

impl Visitor {
    /// Changes the room as this visitor, and lets everyone know.
    pub fn act<T>(
        &self,
        action: impl FnOnce(&mut State, MemberId) -> Result<T, Status>,
    ) -> Result<T, Status> {
        let mut state = self.room.state.lock();
        state.member(self.id)?;
        if let Some(reason) = &state.closed {
            return Err(reason.clone());
        }
        let outcome = action(&mut state, self.id)?;
        state.revision += 1;
        self.room.changed.notify_one();
        Ok(outcome)
    }

    /// Gives up the ticket, and finishes a game in progress.
    pub fn leave(&self) -> Result<(), Status> {
        self.act(|room, id| {
            room.leave(id, Intervention::Finish);
            Ok(())
        })
    }

    fn is_inside(&self) -> bool {
        let state = self.room.state.lock();
        state.closed.is_none() && state.members.contains_key(&self.id)
    }
}

/// Somebody on the way into a room.
struct Arrival {
    token: String,
    member: Member,
}

impl Arrival {
    fn new(entrant: Option<v1::Entrant>, spectator: bool, peer: &Peer) -> Result<Self, Status> {
        let v1::Entrant { player_name, player_key, bot } = entrant.unwrap_or_default();
        Self::with_token(
            secret::new_token(),
            Entrant::new(&player_name, &player_key, bot)?,
            spectator,
            peer,
        )
    }

    fn with_token(
        token: String,
        entrant: Entrant,
        spectator: bool,
        peer: &Peer,
    ) -> Result<Self, Status> {
        let permit = peer.take(Resource::Ticket)?;
        Ok(Self { member: Member::new(entrant, Hashed::of(&token), spectator, permit), token })
    }
}

impl Rooms {
    /// The clocks will run on the caller's runtime.
    pub fn new(keeper: Arc<Keeper>, rulebook: Arc<Rulebook>) -> Arc<Self> {
        let (by_code, by_token, restoring, matchmaking) = Default::default();
        let runtime = tokio::runtime::Handle::current();
        Arc::new(Self { keeper, rulebook, runtime, by_code, by_token, restoring, matchmaking })
    }

    fn all(&self) -> Vec<Arc<Room>> {
        self.by_code.lock().values().cloned().collect()
    }

    /// The public rooms of one mode, or with an empty id of all.
    pub fn list(&self, mode: &str) -> Result<Vec<v1::Room>, Status> {
        if !mode.is_empty() {
            self.rulebook.setup(mode, Default::default())?;
        }
        let mut listed = Vec::new();
        for room in self.all() {
            let state = room.state.lock();
            if state.is_public() && (mode.is_empty() || mode == state.charter.mode.id) {
                let begun = !matches!(state.stage, Stage::Waiting { .. });
                listed.push((begun, state.code.clone(), room.clone()));
            }
        }
        listed.sort_by(|one, other| (one.0, &one.1).cmp(&(other.0, &other.1)));
        Ok(listed.iter().take(MAX_LISTED).map(|(.., room)| room.state.lock().summary()).collect())
    }

    pub fn join(&self, request: v1::JoinRoomRequest, peer: &Peer) -> Result<Ticket, Status> {
        let arrival = Arrival::new(request.entrant, request.spectate, peer)?;
        let missing = || Status::not_found("No room has this code.");
        let code = request.code.trim().to_ascii_uppercase();
        let room = self.by_code.lock().get(&code).cloned().ok_or_else(missing)?;
        let mut state = room.state.lock();
        if state.closed.is_some() || state.charter.alone {
            return Err(missing());
        }
        self.admit(&room, &mut state, arrival)
    }

    fn admit(
        &self,
        room: &Arc<Room>,
        state: &mut State,
        arrival: Arrival,
    ) -> Result<Ticket, Status> {
        let hashed = arrival.member.token;
        let id = state.enter(arrival.member)?;
        state.revision += 1;
        room.changed.notify_one();
        self.by_token.lock().insert(hashed, Visitor { room: room.clone(), id });
        Ok(Ticket { token: arrival.token, room: Some(state.summary()) })
    }

    /// A token's holder. A game played alone that a restart interrupted comes back, paused.
    pub async fn visitor(self: &Arc<Self>, token: &str, peer: &Peer) -> Result<Visitor, Status> {
        if let Some(visitor) = self.present(token) {
            return Ok(visitor);
        }
        // In a task of its own, so that a cancelled call can't leave a game half restored.
        let (rooms, token, peer) = (self.clone(), token.to_owned(), peer.clone());
        let restore = tokio::spawn(async move {
            let _alone = rooms.restoring.lock().await;
            if rooms.present(&token).is_none() {
                rooms.restore(token.clone(), &peer).await?;
            }
            rooms.present(&token).ok_or_else(unknown_token)
        });
        restore.await.map_err(|_| Status::internal("The game could not be restored."))?
    }

    fn present(&self, token: &str) -> Option<Visitor> {
        let visitor = self.by_token.lock().get(&Hashed::of(token)).cloned();
        visitor.filter(Visitor::is_inside)
    }

    /// Forgets closed rooms and void tokens.
    pub fn sweep(&self) {
        // A room's lock is taken before these maps', never while one of theirs is held.
        let visitors: Vec<_> = self.by_token.lock().iter().map(|(&t, v)| (t, v.clone())).collect();
        for (token, gone) in visitors.iter().filter(|(_, visitor)| !visitor.is_inside()) {
            let mut by_token = self.by_token.lock();
            if by_token.get(token).is_some_and(|now| Arc::ptr_eq(&now.room, &gone.room)) {
                by_token.remove(token);
            }
        }
        for room in self.all() {
            let state = room.state.lock();
            if state.closed.is_some() {
                self.by_code.lock().remove(&state.code);
            }
        }
    }

    /// Tells every room why it stops, and hands in the results so far.
    pub fn shut_down(&self) {
        self.all().iter().for_each(|room| room.state.lock().shut_down());
    }
}

impl State {
    fn is_public(&self) -> bool {
        self.closed.is_none() && !self.charter.private
    }
}
