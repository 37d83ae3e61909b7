//! Rooms as plain state machines, and the drivers that give them time. A game for one, on either
//! clock, is a room of one.

pub mod bots;
mod clock;
mod driver;
mod feed;
mod ghost;
mod handle;
mod refereed;
mod replaying;
mod room;
#[cfg(test)]
mod tests;
mod view;

pub use self::{
    clock::run_clock,
    driver::{Context, Driver, Opening, pay_for_new_match},
    feed::{Feed, Steering, Update},
    ghost::Ghost,
    handle::{Answer, MemberHandle, Stream, entrant},
    refereed::Waited,
    replaying::replay,
    room::{
        Action, BetOutcome, Change, Command, Entrant, Member, Press, Purse, Room, RoomMatch,
        RoomPhase, RoomSettings, Stopwatch, Summary, Time, Timing, Turn, Watcher, max_lead,
    },
    view::{Ending, GhostView, SharedFrame, View},
};
