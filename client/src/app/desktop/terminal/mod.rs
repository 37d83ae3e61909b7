//! The commands that run in a terminal, without a window.

pub mod bridge;
pub mod watch;
