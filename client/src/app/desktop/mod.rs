//! Starts the desktop's window and the terminal commands.

pub mod cli;
pub mod launch;
pub mod logging;
pub mod start_error;
mod terminal;
pub mod window;
