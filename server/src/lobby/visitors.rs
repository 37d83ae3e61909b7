//! The visitors of a tournament or of the ladder: the bots that join over gRPC. A tournament's entrant
//! may join several times, and then plays that many games at once.
//!
//! A visitor waits in a refereed room of its own. For a game it is moved into that game's room, and
//! `PlayAgain` moves it back out. Its token and its stream stay the same all the while.

use std::{collections::HashMap, sync::Arc, time::Duration};

use parking_lot::Mutex;
use snakepit_rules::Seat;
use tokio::{
    sync::Notify,
    time::{Instant, timeout},
};

use super::{open::Ticket, registry::Lobby};
use crate::{
    error::{Error, Result},
    identity::Identity,
    limits::Peer,
    matches::{Driver, MemberHandle, Room, RoomSettings, newcomer},
    resource::Resource,
    secret::{self, Hashed},
};

/// How often a game that waits for visitors checks whether one of them has been missing for too long.
const CHECK_INTERVAL: Duration = Duration::from_millis(100);

pub struct Visitors {
    lobby: Arc<Lobby>,
    /// The names that `join` accepts.
    names: Vec<String>,
    /// The settings that the waiting rooms show.
    settings: RoomSettings,
    by_token: Mutex<HashMap<Hashed, Visitor>>,
    /// Notified whenever a waiting room may have changed.
    changed: Arc<Notify>,
}

struct Visitor {
    name: String,
    member: MemberHandle,
    /// True if a game has reserved this visitor, and is about to seat it.
    is_reserved: bool,
}

/// What a visitor is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    /// It waits for a match.
    Free,
    /// It is in the room of a match that is still running.
    InMatch,
}

impl Visitor {
    fn is_free(&self) -> bool {
        !self.is_reserved
            && self.member.driver.inspect(Room::is_waiting)
            && self.member.is_attending()
    }

    fn is_playing(&self) -> bool {
        self.is_reserved || self.member.driver.inspect(Room::is_running) && !self.member.has_ended()
    }
}

impl Visitors {
    pub fn new(lobby: Arc<Lobby>, names: Vec<String>, settings: RoomSettings) -> Self {
        Self { lobby, names, settings, by_token: Mutex::default(), changed: Arc::default() }
    }

    /// Lets a bot in, if it has the name of an entrant.
    pub fn join(&self, identity: Identity, peer: &Peer) -> Result<Ticket> {
        if !self.names.iter().any(|name| name == identity.name()) {
            return Err(Error::NotAnEntrant { names: self.names.join(", ") });
        }
        self.admit(identity, peer)
    }

    /// Lets a bot of any name in, and expels every other visitor of that name.
    pub fn join_as_only_copy(&self, identity: Identity, peer: &Peer) -> Result<Ticket> {
        let name = identity.name().to_owned();
        let ticket = self.admit(identity, peer)?;
        let own = Hashed::of(&ticket.token);
        let mut visitors = self.by_token.lock();
        let copies = visitors.extract_if(|&token, other| other.name == name && token != own);
        copies.for_each(|(_, copy)| copy.member.expel(Error::StreamReplaced));
        Ok(ticket)
    }

    fn admit(&self, identity: Identity, peer: &Peer) -> Result<Ticket> {
        let name = identity.name().to_owned();
        let token = secret::new_token();
        let hashed = Hashed::of(&token);
        let ticket = peer.take(Resource::Ticket)?;
        let room = self.waiting_room(0, peer)?;
        let member = room.seat(newcomer(identity, hashed, peer)?, None, peer, Some(ticket))?;
        self.lobby.register(hashed, &member)?;
        self.lobby.start_clock(&room);
        let visitor = Visitor { name, member: member.clone(), is_reserved: false };
        self.by_token.lock().insert(hashed, visitor);
        Ok(Ticket { token, member })
    }

    /// Moves a visitor whose game has ended back to a waiting room, even if the rest of its match is
    /// still being played.
    pub fn play_again(&self, member: &MemberHandle, peer: &Peer) -> Result<()> {
        let mut visitors = self.by_token.lock();
        let visitor = member.token().and_then(|token| visitors.get_mut(&token));
        if let Some(visitor) = visitor.filter(|visitor| visitor.member.has_ended()) {
            let room = self.waiting_room(member.driver.inspect(Room::match_number), peer)?;
            self.move_visitor(visitor, &room, None)?;
            self.lobby.start_clock(&room);
        }
        Ok(())
    }

    fn waiting_room(&self, last_match: u32, peer: &Peer) -> Result<Arc<Driver>> {
        let room = Room::refereed(self.settings.clone(), None, last_match);
        Driver::refereed(self.lobby.context.clone(), room, self.changed.clone(), peer)
    }

    /// Returns what the visitors are doing, by name. It leaves out a visitor that has no stream to its
    /// waiting room, and a visitor that stays in the room of a finished match.
    pub fn activities(&self) -> HashMap<String, Activity> {
        let mut visitors = self.by_token.lock();
        visitors.retain(|_, visitor| visitor.member.token().is_some());
        let activity = |visitor: &Visitor| {
            let is_in_match =
                visitor.is_reserved || visitor.member.driver.inspect(Room::is_running);
            let activity = if is_in_match { Activity::InMatch } else { Activity::Free };
            (is_in_match || visitor.is_free()).then(|| (visitor.name.clone(), activity))
        };
        visitors.values().filter_map(activity).collect()
    }

    /// Returns whether a visitor that played in `room` has asked for its next game since.
    pub fn has_moved_on(&self, token: Hashed, room: &Arc<Driver>) -> bool {
        let visitors = self.by_token.lock();
        visitors.get(&token).is_some_and(|visitor| !Arc::ptr_eq(&visitor.member.driver, room))
    }

    /// Ends the streams of the visitors with these names, and makes their tokens invalid.
    pub fn expel(&self, is_meant: impl Fn(&str) -> bool, reason: &Error) {
        let mut visitors = self.by_token.lock();
        let expelled = visitors.extract_if(|_, visitor| is_meant(&visitor.name));
        expelled.for_each(|(_, visitor)| visitor.member.expel(reason.clone()));
    }

    /// Waits until there is a free visitor of each of these names, and returns their tokens. It
    /// reserves all at once, so that no two games each hold a visitor that the other waits for.
    ///
    /// Fails with an entrant's name if none of its visitors has been free or playing for as long as
    /// `patience`.
    pub async fn reserve<'a>(
        &self,
        names: &[&'a str],
        patience: Duration,
    ) -> std::result::Result<Vec<Hashed>, &'a str> {
        let mut last_seen = vec![Instant::now(); names.len()];
        loop {
            let change = self.changed.notified();
            {
                let mut visitors = self.by_token.lock();
                visitors.retain(|_, visitor| visitor.member.token().is_some());
                let named = |name| visitors.iter().filter(move |(_, visitor)| visitor.name == name);
                let free =
                    |&name| named(name).find(|(_, own)| own.is_free()).map(|(&token, _)| token);
                if let Some(tokens) = names.iter().map(free).collect::<Option<Vec<_>>>() {
                    for token in &tokens {
                        visitors.entry(*token).and_modify(|visitor| visitor.is_reserved = true);
                    }
                    return Ok(tokens);
                }
                for (&name, last_seen) in names.iter().zip(&mut last_seen) {
                    if named(name).any(|(_, visitor)| visitor.is_free() || visitor.is_playing()) {
                        *last_seen = Instant::now();
                    } else if last_seen.elapsed() >= patience {
                        return Err(name);
                    }
                }
            }
            let _ = timeout(CHECK_INTERVAL, change).await;
        }
    }

    /// Moves reserved visitors onto their seats in a game's room.
    pub fn seat(&self, room: &Arc<Driver>, seats: impl IntoIterator<Item = (Seat, Hashed)>) {
        let mut visitors = self.by_token.lock();
        for (seat, token) in seats {
            // The seat of a visitor that has just left stays empty, which the referee counts as a fault.
            if let Some(visitor) = visitors.get_mut(&token) {
                let _ = self.move_visitor(visitor, room, Some(seat));
            }
        }
        self.lobby.start_clock(room);
    }

    fn move_visitor(
        &self,
        visitor: &mut Visitor,
        room: &Arc<Driver>,
        seat: Option<Seat>,
    ) -> Result<()> {
        let token = visitor.member.token().ok_or(Error::UnknownRoomToken)?;
        visitor.is_reserved = false;
        let member = visitor.member.copy_to(room, seat)?;
        self.lobby.register(token, &member)?;
        std::mem::replace(&mut visitor.member, member).leave_for(&visitor.member)
    }

    /// Ends every visitor's stream, telling it that the tournament is over.
    pub fn dismiss(&self) {
        // The visitors are removed first, so that none can move to a new room while the existing
        // rooms are being closed.
        self.by_token.lock().clear();
        self.lobby.suspend_all(&Error::TournamentOver);
    }
}
