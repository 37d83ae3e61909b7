//! Rooms as plain state machines, and the drivers that give them time. A game for one, on either
//! clock, is a room of one.

pub mod bots;
mod clock;
mod driver;
mod feed;
mod ghost;
mod handle;
mod new_match;
mod room;
#[cfg(test)]
mod tests;
mod view;

pub use self::{
    clock::{HEARTBEAT, run_clock},
    driver::{Context, Driver},
    feed::{Feed, Update},
    ghost::Ghost,
    handle::{Answer, MemberHandle, Stream},
    new_match::{NewMatch, Origin},
    room::{
        Action, BetOutcome, Change, Member, Press, Purse, RoomPhase, RoomSettings, Summary, Timing,
        Turn, Watcher, max_lead,
    },
    view::{Ending, GhostView, SharedFrame, View},
};
