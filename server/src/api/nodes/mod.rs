//! Calls and streams on their way to the node that has their match.

mod calls;
mod keys;
mod link;
mod lists;
mod quick_join;
mod routing;
mod streams;

pub use self::{
    calls::{PROBE, answer_anywhere, answer_probe},
    keys::{NodeKey, PREFACE},
    link::client_of,
    quick_join::seating_of,
    routing::Nodes,
    streams::{RemoteGame, attend_anywhere},
};
