//! A live match, apart from how it is shown: its connection, its input queue and its prediction.

pub mod grid;
pub mod latency;
pub mod link;
pub mod local_player;
pub mod prediction;
pub mod steering;
pub mod tempo;
#[cfg(test)]
pub mod testing;
