//! A room as a plain value: `apply` takes a command and the time, and returns effects. A room
//! contains no lock, channel, clock or database.

mod absence;
mod colours;
mod command;
mod controls;
mod entry;
mod evening;
mod fast_forward;
mod host;
mod machine;
mod member;
mod purse;
mod quitting;
mod reactions;
mod ready;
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
    evening::{Evening, Standing},
    fast_forward::FAST_FORWARD,
    host::Change,
    member::Member,
    purse::{BetOutcome, Betting, Purse},
    reactions::{MemberReaction, Reaction},
    refereed::BotReply,
    room_match::RoomMatch,
    settings::RoomSettings,
    state::Room,
    stopwatch::Stopwatch,
    summary::{RoomPhase, Summary, Watcher},
};
