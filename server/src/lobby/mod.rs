//! Finds the room for a token, a code or a player key, and opens or restores that room if need be.

mod keeping;
mod open;
mod orphans;
mod quick_join;
mod registry;
mod restore;
mod solo;
mod visitors;

pub use self::{
    keeping::Keep,
    open::{NewRoom, Ticket},
    orphans::Orphans,
    quick_join::Seating,
    registry::{Lobby, MAX_LISTED},
    solo::NewGame,
    visitors::Visitors,
};
pub use crate::store::RoomKey;
