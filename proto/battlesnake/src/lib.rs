//! Battlesnake's HTTP API, version 1, from the side of the game.
//!
//! A [`Game`] follows a match and writes its requests, and a [`Bot`] sends them to a [`Url`].
//!
//! This crate is a part of Snakepit's programs, not an interface for others.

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
