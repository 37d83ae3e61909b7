//! Finds the room for a token, a code or a player key, and opens or restores that room if need be.

mod durability;
mod eviction;
mod open;
mod orphans;
mod quick_join;
mod registry;
mod restore;
mod solo;
#[cfg(test)]
mod tests;
mod visitors;

pub use self::{
    durability::Durability,
    open::{NewRoom, Ticket},
    orphans::Orphans,
    quick_join::Seating,
    registry::{Lobby, MAX_LISTED},
    solo::NewGame,
    visitors::{Activity, Visitors},
};
