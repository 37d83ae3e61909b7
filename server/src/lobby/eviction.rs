//! Closes deserted rooms when their space is needed. A private room waits a long time for its
//! absent members, and that wait must not keep anybody from opening a room.

use std::{cmp::Reverse, collections::HashMap, sync::Arc};

use super::registry::Lobby;
use crate::{
    error::{Error, Result},
    limits::{Peer, Permit},
    matches::{Deserted, Driver},
    resource::Resource,
};

/// Deserted rooms may hold one part in this many of an address's limit on memory.
const MEMORY_SHARE: u64 = 4;

impl Lobby {
    /// Takes the permit for a new room, and evicts a deserted room if a limit is in the way.
    pub(super) fn take_room_permit(&self, peer: &Peer) -> Result<Permit> {
        self.free_memory_of(peer);
        let refusal = match peer.take(Resource::Room) {
            Ok(permit) => return Ok(permit),
            Err(refusal) => refusal,
        };
        let mut rooms = self.deserted_rooms();
        if matches!(refusal, Error::AddressLimit { .. }) {
            rooms.retain(|(_, room)| room.opener == peer.address());
        }
        // The address with the most deserted rooms loses the room that has waited longest.
        let mut counts = HashMap::<_, usize>::new();
        rooms.iter().for_each(|(_, room)| *counts.entry(room.opener).or_default() += 1);
        let evicted = rooms.iter().max_by_key(|(_, room)| (counts.get(&room.opener), room.time));
        evicted.ok_or(refusal)?.0.close(Error::UnknownRoomToken);
        peer.take(Resource::Room)
    }

    /// Evicts the oldest of an address's deserted rooms whose matches hold too much of its memory.
    fn free_memory_of(&self, peer: &Peer) {
        let limit = u64::from(self.context.config.limits.memory_mib_per_address.get()) << 20;
        let allowance = limit / MEMORY_SHARE;
        if peer.held(Resource::Memory) <= allowance {
            return;
        }
        let mut rooms = self.deserted_rooms();
        rooms.retain(|(_, room)| room.payer == peer.address());
        rooms.sort_by_key(|(_, room)| Reverse(room.time));
        let mut held: u64 = rooms.iter().map(|(_, room)| room.memory_bytes).sum();
        for (driver, room) in rooms {
            if held > allowance {
                held -= room.memory_bytes;
                driver.close(Error::UnknownRoomToken);
            }
        }
    }

    fn deserted_rooms(&self) -> Vec<(Arc<Driver>, Deserted)> {
        let rooms = self.rooms().into_iter();
        rooms.filter_map(|driver| driver.deserted().map(|room| (driver, room))).collect()
    }
}
