//! A room as a plain value: `apply` takes a command and the time, and returns effects. A room
//! contains no lock, channel, clock or database.

mod command;
mod controls;
mod entry;
mod host;
mod machine;
mod member;
mod purse;
mod quitting;
mod refereed;
mod restart;
mod resuming;
mod room_match;
mod roster;
mod running;
mod settings;
mod state;
mod stopwatch;
mod stored;
mod stored_format;
mod summary;
#[cfg(test)]
mod tests;
mod waiting;

pub use self::{
    command::{
        Action, Command, Effect, Ended, Lineup, MemberId, OptionChoice, Press, Time, Timing, Turn,
    },
    controls::max_lead,
    entry::Newcomer,
    host::Change,
    member::Member,
    purse::{BetOutcome, Betting, Purse},
    refereed::BotReply,
    room_match::RoomMatch,
    settings::RoomSettings,
    state::Room,
    stopwatch::Stopwatch,
    summary::{RoomPhase, Summary, Watcher},
};
