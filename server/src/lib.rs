//! The Snakepit server, which enforces the rules of every game and stores the results.
//!
//! [`main`] is the `snakepit-server` program. [`Server`] runs a server inside another program.
#![cfg_attr(
    not(feature = "postgres"),
    allow(dead_code, unused_imports, reason = "only nodes use some items")
)]

mod api;
mod ban;
mod cli;
mod cluster;
mod config;
mod entrant;
mod error;
mod identity;
mod ladder;
#[cfg(test)]
mod layers;
mod limits;
mod lobby;
mod lookalikes;
mod map_files;
mod matches;
mod metrics;
mod notes;
mod records;
mod referee;
mod resource;
mod results;
mod rulebook;
mod secret;
mod server;
mod store;
mod thread;

pub use cli::{main, stop_signal};
pub use server::{Guests, Inviter, ServeArgs, Server};
