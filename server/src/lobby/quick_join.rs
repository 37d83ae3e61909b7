//! Finds a seat for one who names only a mode and its options.

use super::{open::Ticket, registry::Lobby};
use crate::{
    error::Result, identity::Identity, limits::Peer, matches::RoomSettings, rulebook::Options,
};

/// The worst seat that a quick join settles for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seating {
    /// The player's own, whose window is gone.
    Held,
    /// One in a room that waits.
    Free,
    /// One in a new room.
    New,
}

impl Lobby {
    /// The room that a quick join asks for.
    pub fn quick_room(&self, mode: &str, options: Options) -> Result<RoomSettings> {
        let wanted = self.room_settings(mode, options.clone())?;
        let left_out = wanted.options.keys().filter(|&id| !options.contains_key(id));
        let undecided = left_out.cloned().collect();
        Ok(RoomSettings { wanted_players: wanted.wanted_players.max(2), undecided, ..wanted })
    }

    /// Gives `None` if there is no such seat here.
    pub async fn quick_join(
        &self,
        wanted: RoomSettings,
        identity: Identity,
        seating: Seating,
        peer: &Peer,
    ) -> Result<Option<Ticket>> {
        self.await_orphans().await;
        peer.check_write_limit()?;
        match self.take_any_seat(wanted, identity, seating, peer)? {
            Some(ticket) => self.hand_out(ticket, peer).await.map(Some),
            None => Ok(None),
        }
    }

    fn take_any_seat(
        &self,
        wanted: RoomSettings,
        identity: Identity,
        seating: Seating,
        peer: &Peer,
    ) -> Result<Option<Ticket>> {
        let _one_at_a_time = self.matchmaking.lock();
        let (mut held, mut open) = (Vec::new(), Vec::new());
        for driver in self.rooms() {
            let now = driver.now();
            driver.inspect(|room| {
                if room.settings().private || !room.settings().suits(&wanted) {
                    return;
                }
                // One whose window died may never have seen the room's code.
                if room.held_for(&identity, false, now).is_some() {
                    held.push(driver.clone());
                } else if seating != Seating::Held && room.takes_quick_joins() {
                    open.push(driver.clone());
                }
            });
        }
        // A room may fill or close between the look and the entry.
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
