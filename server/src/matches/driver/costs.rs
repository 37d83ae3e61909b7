//! What a match costs, and who pays for it.

use std::{net::IpAddr, time::Duration};

use snakepit_rules::maps_span;

use super::{Driver, State};
use crate::{
    error::{Error, Result},
    limits::{Peer, Permit},
    matches::{
        handle::MemberHandle,
        room::{MemberId, RoomMatch},
    },
    records::Records,
    resource::Resource,
};

/// The memory that the rules keep for each cell of the field, measured on the largest field.
const BYTES_PER_CELL: usize = 16;
/// The memory that each built-in bot keeps for each cell.
const BOT_BYTES_PER_CELL: usize = 13;
const BYTES_PER_MATCH: usize = 4096;

/// Estimates a match's memory in bytes, including its bots and the copy of its recording that waits
/// to be written with its result.
pub(super) fn memory_of(room_match: &RoomMatch) -> usize {
    let per_cell = BYTES_PER_CELL + BOT_BYTES_PER_CELL * usize::from(room_match.opponents.bots);
    BYTES_PER_MATCH
        + 2 * room_match.game.journal().len()
        + room_match.scene().board.tiles.len() * per_cell
}

/// Returns the bytes that a recording adds to the database. Its maps don't count, because the
/// database stores each map only once.
pub(super) fn stored_size(recording: &[u8]) -> usize {
    recording.len() - maps_span(recording).map_or(0, |maps| maps.len())
}

/// Charges `peer` for the rows that a new match will write, unless `peer` is over a limit.
pub fn pay_for_new_match(room_match: &RoomMatch, peer: &Peer) -> Result<()> {
    let rows = room_match.roster.len() - usize::from(room_match.opponents.bots);
    peer.check_cpu()?;
    peer.try_charge_write(rows * Records::ROW_BYTES + stored_size(room_match.game.journal()))
}

impl State {
    /// Makes somebody pay for a new match, and returns the payer and the permit for its memory.
    ///
    /// The `caller` who asked for the match pays. A match that starts by the clock is paid for by the
    /// first member who can, so that a member who is over a limit doesn't keep the others from playing.
    pub(super) fn find_payer(
        &self,
        room_match: &RoomMatch,
        caller: Option<MemberId>,
    ) -> Result<(Peer, Permit)> {
        let memory = memory_of(room_match);
        let pay = |peer: &Peer| {
            let permit = peer.reserve_memory(memory)?;
            pay_for_new_match(room_match, peer).map(|()| (peer.clone(), permit))
        };
        let mut paid = Err(Error::UnknownRoomToken);
        let members = self.room.members().iter();
        let liable = members.filter(|member| caller.is_none_or(|caller| caller == member.id));
        for session in liable.filter_map(|member| self.sessions.get(&member.id)) {
            paid = paid.or_else(|_| pay(&session.peer));
        }
        paid
    }

    /// If the match's payer would have to wait before running the bots, returns another player who
    /// can pay for their next move at once. This keeps the payer's other rooms from slowing this
    /// room down.
    pub fn idle_player(&self) -> Option<Peer> {
        let resources = self.resources.as_ref()?;
        if resources.bots.is_none() || resources.payer.can_run_bots_now() {
            return None;
        }
        let seated = self.room.members().iter().filter(|member| member.seat.is_some());
        let mut peers = seated.filter_map(|member| Some(&self.sessions.get(&member.id)?.peer));
        peers.find(|peer| peer.can_run_bots_now()).cloned()
    }
}

/// What a room with nobody connected still holds.
pub struct Deserted {
    /// How long nobody has been connected.
    pub time: Duration,
    /// The address whose limit on rooms this room counts against.
    pub opener: Option<IpAddr>,
    /// The address that pays for the memory of the room's match.
    pub payer: Option<IpAddr>,
    pub memory_bytes: u64,
}

impl Driver {
    /// Returns what the room holds, if it is only waiting for absent members.
    pub fn deserted(&self) -> Option<Deserted> {
        let state = self.state.lock();
        let memory = state.resources.as_ref().map(|resources| &*resources.memory);
        Some(Deserted {
            time: state.room.deserted_for(self.now())?,
            opener: state.permit.as_ref().and_then(Permit::address),
            payer: memory.and_then(Permit::address),
            memory_bytes: memory.map_or(0, Permit::amount),
        })
    }
}

impl MemberHandle {
    /// Moves a member's costs to `peer`, once the member has reconnected to a restored room or has
    /// come back after being away.
    pub fn charge_to(&self, peer: &Peer) {
        let mut state = self.driver.state.lock();
        let State { room, sessions, resources, .. } = &mut *state;
        let was_away = room.member(self.id).is_ok_and(|member| member.is_away);
        let Some(session) =
            sessions.get_mut(&self.id).filter(|session| was_away || session.peer.ip().is_none())
        else {
            return;
        };
        session.peer = peer.clone();
        session.ticket = peer.take(Resource::Ticket).ok().or(session.ticket.take());
        if let Some(resources) = resources.as_mut().filter(|own| own.payer.ip().is_none()) {
            resources.payer = peer.clone();
        }
    }
}
