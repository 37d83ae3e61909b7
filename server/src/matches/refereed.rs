//! What a referee does with the driver of its room, and how a member moves from room to room.

use std::{sync::Arc, time::Duration};

use snakepit_rules::Seat;
use tokio::{sync::Notify, time::timeout_at};

use super::{
    driver::{Context, Driver, Link, Opening},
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

/// What a referee learns when it waits for a seat's reply.
pub enum Waited {
    Replied(BotReply),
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
    pub fn order(self: &Arc<Self>, command: Command) -> Result<Arc<SharedFrame>> {
        let mut state = self.state.lock();
        self.apply(&mut state, command)?;
        state.resources.as_ref().and_then(|resources| resources.frame.clone()).ok_or(Error::NoSeat)
    }

    /// Looks at the room's match.
    pub fn inspect_match<T>(&self, look: impl FnOnce(&RoomMatch) -> T) -> Result<T> {
        self.inspect(|room| room.play().map(look).ok_or(Error::NoSeat))
    }

    /// Waits for a seat's reply to the frame that was shown at `shown_at`, for at most `timeout`.
    pub async fn reply_of(&self, seat: Seat, shown_at: Time, timeout: Duration) -> Waited {
        let Some(changed) = &self.referee else { return Waited::Gone };
        let deadline = shown_at + timeout;
        loop {
            let change = changed.notified();
            let reply = self.inspect(|room| {
                let member = room.members().iter().find(|member| member.seat == Some(seat));
                member.map(|member| member.reply.clone())
            });
            match reply {
                None => return Waited::Gone,
                Some(Some(reply)) if reply.at <= deadline => return Waited::Replied(reply),
                Some(_) if self.now() > deadline => return Waited::TimedOut,
                Some(_) => _ = timeout_at(self.instant_of(deadline), change).await,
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
        state.links.insert(id, Link::new(peer.clone(), ticket));
        Ok(MemberHandle { driver: self.clone(), id })
    }
}

impl MemberHandle {
    /// Adds this member to another refereed room, with the same token and ticket. Finish the move
    /// with `leave_for`, once the token leads to the new member.
    pub fn copy_to(&self, room: &Arc<Driver>, seat: Option<Seat>) -> Result<Self> {
        let mut state = self.driver.state.lock();
        let link = state.links.get_mut(&self.id).ok_or(Error::UnknownRoomToken)?;
        let peer = link.peer.clone();
        let ticket = link.ticket.take();
        let member = state.room.member(self.id)?;
        let newcomer = newcomer(member.identity.clone(), member.token, &peer)?;
        drop(state);
        room.seat(newcomer, seat, &peer, ticket)
    }

    /// Leaves the room. The member's stream does not end, but goes on as that of `successor`.
    pub fn leave_for(&self, successor: &Self) -> Result<()> {
        let mut state = self.driver.state.lock();
        if let Some(stream) = state.links.get(&self.id).and_then(|link| link.stream.as_ref()) {
            stream.signal.moved_to.get_or_init(|| successor.clone());
        }
        self.apply(&mut state, Action::Leave)
    }
}
