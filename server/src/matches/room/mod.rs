//! A room as a value: `apply` takes a command and the time, and gives effects. It has no lock,
//! channel, clock or database inside.

mod command;
mod controls;
mod entry;
mod host;
mod lockstep;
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
    entry::Entrant,
    host::Change,
    member::Member,
    purse::{BetOutcome, Purse},
    refereed::Reply,
    room_match::RoomMatch,
    settings::RoomSettings,
    state::Room,
    stopwatch::Stopwatch,
    summary::{RoomPhase, Summary, Watcher},
};
