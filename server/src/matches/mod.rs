//! Rooms as plain state machines, and the drivers that run them. A solo game, on either clock, is a
//! room with a single member.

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
    driver::{Context, Deserted, Driver, Opening, pay_for_new_match},
    feed::{Feed, Steering, Update},
    ghost::Ghost,
    handle::{GameChoice, MemberHandle, Stream, TurnOutcome, newcomer},
    refereed::NoReply,
    replaying::replay,
    room::{
        Action, BetOutcome, Betting, Change, Command, Evening, FAST_FORWARD, Member,
        MemberReaction, Newcomer, Press, Purse, Reaction, Room, RoomMatch, RoomPhase, RoomSettings,
        Standing, Stopwatch, Summary, Time, Timing, Turn, Watcher, max_lead,
    },
    view::{Ending, GhostView, SharedFrame, View},
};
