//! Calls and streams on their way to the node that has their match.

mod calls;
mod keys;
mod link;
mod lists;
mod routing;
mod streams;

pub use self::{
    calls::{PROBE, answer_anywhere, answer_probe},
    keys::{NodeKey, PREFACE},
    link::client_of,
    lists::may_open_a_room,
    routing::Nodes,
    streams::{RemoteGame, attend_anywhere},
};
