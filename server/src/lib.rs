//! The Snakepit server: it holds every rule, and keeps every result.
//!
//! [`main`] is the `snakepit-server` program. [`Server`] runs one inside another program.

mod autoplay;
mod cli;
mod config;
mod entrant;
mod keeper;
mod map_files;
mod metrics;
mod net;
mod quota;
mod replays;
mod rooms;
mod rulebook;
mod secret;
mod server;
mod services;
mod solo;
mod store;
mod wire;

pub use cli::{main, stop_signal};
pub use server::{ServeArgs, Server};
