//! The way back into a match after a reload.

use super::{Entry, PlayScreen};
use crate::{place::Place, shared::Party};

impl PlayScreen {
    /// A game for one that has ended is no place to come back to.
    pub fn place(&self, party: &Party) -> Option<Place> {
        let token = self.own.link.token();
        match self.entry {
            _ if self.room.alone && self.own.result.is_some() => None,
            Entry::Solo { .. } => Some(Place::Solo { token }),
            entry => {
                let code = (!self.room.alone).then(|| self.room.code.clone());
                let friends = self.players().skip(1).map(|friend| friend.link.token()).collect();
                let (spectate, party) = (entry == Entry::Spectator, party.people.clone());
                Some(Place::Room { token, code, spectate, party, friends })
            }
        }
    }
}
