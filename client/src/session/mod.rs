//! A live match: its connection, the input on its way, and what is drawn ahead of the server.

pub mod grid;
pub mod latency;
pub mod link;
pub mod prediction;
pub mod steering;
pub mod tempo;
