//! The way back into a match after a reload.

use super::{Entry, PlayScreen};
use crate::place::Place;

impl PlayScreen {
    /// A game for one that has ended is no place to come back to.
    pub fn place(&self) -> Option<Place> {
        let token = self.link.token();
        match self.entry {
            _ if self.room.alone && self.result.is_some() => None,
            Entry::Solo { race } => Some(Place::Solo { token, race }),
            entry => {
                let code = (!self.room.alone).then(|| self.room.code.clone());
                Some(Place::Room { token, code, spectate: entry == Entry::Spectator })
            }
        }
    }
}
