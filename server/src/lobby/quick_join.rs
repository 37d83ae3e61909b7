//! Quick join: finds a seat for a player who asks only for a mode and its options.

use super::{open::Ticket, registry::Lobby};
use crate::{
    error::{Error, Result},
    identity::Identity,
    limits::Peer,
    matches::RoomSettings,
    rulebook::Options,
};

/// Which kinds of seat a quick join may take. Each variant also allows the variants before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seating {
    /// A seat that is being held for this player after a disconnect.
    Held,
    /// A free seat in a room that is waiting for players.
    Free,
    /// A seat in a newly opened room.
    New,
}

impl Lobby {
    /// Returns the settings that a quick join asks for. The options that it leaves out stay
    /// undecided.
    pub fn quick_room(&self, mode: &str, options: Options) -> Result<RoomSettings> {
        let wanted = self.context.room_settings(mode, options.clone())?;
        let left_out = wanted.options.keys().filter(|&id| !options.contains_key(id));
        let undecided = left_out.cloned().collect();
        Ok(RoomSettings { wanted_players: wanted.wanted_players.max(2), undecided, ..wanted })
    }

    /// Seats the player in a suitable room that has `seats` free seats, the player's included.
    /// Returns `None` if this process has no seat that `seating` allows.
    pub async fn quick_join(
        &self,
        wanted: RoomSettings,
        identity: Identity,
        seats: u32,
        seating: Seating,
        peer: &Peer,
    ) -> Result<Option<Ticket>> {
        if seats > wanted.max_players.into() {
            let title = wanted.mode.title_phrase();
            let (min, max) = (wanted.mode.seats.min, wanted.max_players);
            return Err(Error::BadPlayerCount { title, min, max, wanted: seats });
        }
        self.await_orphans().await;
        peer.check_write_limit()?;
        match self.take_any_seat(wanted, identity, seats.max(1) as usize, seating, peer)? {
            Some(ticket) => self.persist_ticket(ticket, peer).await.map(Some),
            None => Ok(None),
        }
    }

    fn take_any_seat(
        &self,
        wanted: RoomSettings,
        identity: Identity,
        seats: usize,
        seating: Seating,
        peer: &Peer,
    ) -> Result<Option<Ticket>> {
        let address = peer.address().and_then(|_| peer.tag());
        let _one_at_a_time = self.matchmaking.lock();
        let mut held = Vec::new();
        let mut open = Vec::new();
        for driver in self.rooms() {
            let now = driver.now();
            driver.inspect(|room| {
                if room.settings().private || !room.settings().suits(&wanted) {
                    return;
                }
                // A player whose client crashed may not know the room's code, so a quick join must
                // find the held seat.
                if room.held_for(&identity, false, now).is_some() {
                    held.push(driver.clone());
                } else if seating != Seating::Held
                    && room.takes_quick_joins()
                    && room.has_seats_for(seats, address)
                {
                    open.push(driver.clone());
                }
            });
        }
        // Entering can fail, because a room may have filled up or closed since it was inspected.
        let entered = |driver| self.enter(driver, identity.clone(), false, peer).ok();
        match held.iter().chain(&open).find_map(entered) {
            Some(ticket) => ticket.member.driver.choose_options(&wanted).map(|()| Some(ticket)),
            None if seating == Seating::New => {
                self.open_room(wanted, identity, false, peer).map(Some)
            }
            None => Ok(None),
        }
    }
}
