//! The operations with which a referee runs its room, and moves members between rooms.

use std::{sync::Arc, time::Duration};

use snakepit_rules::Seat;
use tokio::{sync::Notify, time::timeout_at};

use super::{
    driver::{Context, Driver, MemberSession, Opening},
    handle::{MemberHandle, newcomer},
    room::{Action, BotReply, Command, Newcomer, Room, RoomMatch, Time},
    view::SharedFrame,
};
use crate::{
    error::{Error, Result},
    limits::{Peer, Permit},
};

/// The code that every refereed room shows. Nobody can join such a room by its code.
const CODE: &str = "TOURN";

/// Why a seat has not replied to a frame.
pub enum NoReply {
    TimedOut,
    /// The seat has no member any more.
    Gone,
}

impl Driver {
    /// Makes the driver of a refereed room. `changed` is notified whenever the room may have changed.
    pub fn refereed(
        context: Arc<Context>,
        room: Room,
        changed: Arc<Notify>,
        payer: &Peer,
    ) -> Result<Arc<Self>> {
        let opening =
            Opening { code: CODE.into(), referee: Some(changed), ..Opening::new(room, None) };
        Self::new(context, opening, payer)
    }

    /// Applies one of the referee's commands, and returns the newest frame.
    pub fn run_command(self: &Arc<Self>, command: Command) -> Result<Arc<SharedFrame>> {
        let mut state = self.state.lock();
        self.apply(&mut state, command)?;
        state.resources.as_ref().and_then(|resources| resources.frame.clone()).ok_or(Error::NoSeat)
    }

    /// Calls `look` with the room's match. Fails if the room has none.
    pub fn inspect_match<T>(&self, look: impl FnOnce(&RoomMatch) -> T) -> Result<T> {
        self.inspect(|room| room.current_match().map(look).ok_or(Error::NoSeat))
    }

    /// Waits for a seat's reply to the frame that was shown at `shown_at`, for at most `timeout`.
    pub async fn reply_of(
        &self,
        seat: Seat,
        shown_at: Time,
        timeout: Duration,
    ) -> std::result::Result<BotReply, NoReply> {
        let changed = self.referee.as_ref().ok_or(NoReply::Gone)?;
        let deadline = shown_at + timeout;
        loop {
            let change = changed.notified();
            let reply = self.inspect(|room| {
                let member = room.members().iter().find(|member| member.seat == Some(seat));
                member.map(|member| member.reply.clone())
            });
            match reply.ok_or(NoReply::Gone)? {
                Some(reply) if reply.at <= deadline => return Ok(reply),
                _ if self.now() > deadline => return Err(NoReply::TimedOut),
                _ => _ = timeout_at(self.instant_of(deadline), change).await,
            }
        }
    }

    /// Waits until `look` finds something in a refereed room.
    pub async fn wait_for<T>(&self, look: impl Fn(&Room) -> Option<T>) -> T {
        let Some(changed) = &self.referee else { return std::future::pending().await };
        loop {
            let change = changed.notified();
            match self.inspect(&look) {
                Some(found) => return found,
                None => change.await,
            }
        }
    }

    /// Adds a member to a refereed room, on a seat if the room has a match.
    pub fn seat(
        self: &Arc<Self>,
        newcomer: Newcomer,
        seat: Option<Seat>,
        peer: &Peer,
        ticket: Option<Permit>,
    ) -> Result<MemberHandle> {
        let mut state = self.state.lock();
        self.apply(&mut state, Command::Seat(newcomer, seat))?;
        let id = state.room.members().last().ok_or(Error::NoSeat)?.id;
        state.sessions.insert(id, MemberSession::new(peer.clone(), ticket));
        Ok(MemberHandle { driver: self.clone(), id })
    }
}

impl MemberHandle {
    /// Adds this member to another refereed room with the same token, and moves the ticket's permit
    /// there. To finish the move, register the token for the new member and then call `leave_for`.
    pub fn copy_to(&self, room: &Arc<Driver>, seat: Option<Seat>) -> Result<Self> {
        let mut state = self.driver.state.lock();
        let session = state.sessions.get_mut(&self.id).ok_or(Error::UnknownRoomToken)?;
        let peer = session.peer.clone();
        let ticket = session.ticket.take();
        let member = state.room.member(self.id)?;
        let newcomer = newcomer(member.identity.clone(), member.token, &peer)?;
        drop(state);
        room.seat(newcomer, seat, &peer, ticket)
    }

    /// Puts the member out of its room, and ends its stream with `reason`.
    pub fn expel(&self, reason: Error) {
        // This fails only if the member has left or the room has closed.
        let _ = self.driver.apply(&mut self.driver.state.lock(), Command::Expel(self.id, reason));
    }

    /// Leaves the room. The member's stream stays open, and continues in the room of `successor`.
    pub fn leave_for(&self, successor: &Self) -> Result<()> {
        let mut state = self.driver.state.lock();
        if let Some(stream) =
            state.sessions.get(&self.id).and_then(|session| session.stream.as_ref())
        {
            stream.signal.moved_to.get_or_init(|| successor.clone());
        }
        self.apply(&mut state, Action::Leave)
    }
}
