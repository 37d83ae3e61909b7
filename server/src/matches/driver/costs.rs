//! What a match costs, and who pays for it.

use snakepit_rules::maps_span;

use super::State;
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

/// Estimates the bytes that a match holds, with its bots and with its result on the way to the disk.
pub(super) fn memory_of(play: &RoomMatch) -> usize {
    let per_cell = BYTES_PER_CELL + BOT_BYTES_PER_CELL * usize::from(play.opponents.bots);
    BYTES_PER_MATCH + 2 * play.game.journal().len() + play.scene().board.tiles.len() * per_cell
}

/// Returns the bytes that a recording adds to the database, where maps are stored only once.
pub(super) fn stored_size(recording: &[u8]) -> usize {
    recording.len() - maps_span(recording).map_or(0, |maps| maps.len())
}

/// Charges `peer` for the rows that a new match will write, unless `peer` is over a limit.
pub fn pay_for_new_match(play: &RoomMatch, peer: &Peer) -> Result<()> {
    let rows = play.roster.len() - usize::from(play.opponents.bots);
    peer.check_cpu()?;
    peer.try_write(rows * Records::ROW_BYTES + stored_size(play.game.journal()))
}

impl State {
    /// Makes somebody pay for a new match, and returns the payer and the permit for its memory.
    ///
    /// The `caller` who asked for the match pays. A match that starts by the clock is paid for by the
    /// first member who can, so that a member who is over a limit doesn't keep the others from playing.
    pub(super) fn find_payer(
        &self,
        play: &RoomMatch,
        caller: Option<MemberId>,
    ) -> Result<(Peer, Permit)> {
        let memory = memory_of(play);
        let pay = |peer: &Peer| {
            let permit = peer.take_memory(memory)?;
            pay_for_new_match(play, peer).map(|()| (peer.clone(), permit))
        };
        let mut paid = Err(Error::UnknownRoomToken);
        let members = self.room.members().iter();
        let liable = members.filter(|member| caller.is_none_or(|caller| caller == member.id));
        for link in liable.filter_map(|member| self.links.get(&member.id)) {
            paid = paid.or_else(|_| pay(&link.peer));
        }
        paid
    }

    /// Returns a player who can pay for the bots' next move at once, if the match's payer can't. That
    /// keeps the payer's other rooms from slowing this one down.
    pub fn idle_player(&self) -> Option<Peer> {
        let resources = self.resources.as_ref()?;
        if resources.bots.is_none() || resources.payer.can_think_now() {
            return None;
        }
        let seated = self.room.members().iter().filter(|member| member.seat.is_some());
        let mut peers = seated.filter_map(|member| Some(&self.links.get(&member.id)?.peer));
        peers.find(|peer| peer.can_think_now()).cloned()
    }
}

impl MemberHandle {
    /// The server pays for the members of a restored room. This makes a member who is back pay again.
    pub fn charge_to(&self, peer: &Peer) {
        let mut state = self.driver.state.lock();
        let State { links, resources, .. } = &mut *state;
        let Some(link) = links.get_mut(&self.id).filter(|link| link.peer.ip().is_none()) else {
            return;
        };
        link.peer = peer.clone();
        link.ticket = peer.take(Resource::Ticket).ok().or(link.ticket.take());
        if let Some(resources) = resources.as_mut().filter(|own| own.payer.ip().is_none()) {
            resources.payer = peer.clone();
        }
    }
}
