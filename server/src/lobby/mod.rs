//! Leads from a token, a code or a key to its room, and opens or restores the room if need be.

mod keeping;
mod open;
mod quick_join;
mod registry;
mod restore;
mod stored_rooms;

pub use self::{
    keeping::Keep,
    open::{NewGame, NewRoom, Ticket},
    quick_join::Seating,
    registry::{Lobby, MAX_LISTED},
};
