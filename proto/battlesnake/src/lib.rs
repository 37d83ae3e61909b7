//! A client for version 1 of Battlesnake's HTTP API: it calls bots on behalf of a game.
//!
//! A [`Game`] tracks a match and builds its requests, and a [`Bot`] sends them to a [`Url`].
//!
//! This crate is internal to Snakepit, and is not meant for use by other programs.

mod bot;
mod connection;
mod game;
mod reply;
mod url;

pub use self::{
    bot::Bot,
    game::{Customizations, Game, Move, Position, Rules, SnakeOnBoard},
    reply::{Fault, FaultKind, Reply, printable},
    url::{Url, UrlError},
};
