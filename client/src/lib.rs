//! The Snakepit client, for the desktop and the browser. It draws what a server sends and sends
//! what is pressed, and holds no rule of any game.

#![cfg_attr(
    target_arch = "wasm32",
    allow(dead_code, unused_imports, reason = "shared modules have parts for the desktop alone")
)]

#[macro_use]
mod text;

mod app;
mod connection;
mod input;
#[cfg(test)]
mod layers;
mod platform;
mod profile;
mod screens;
mod session;
mod ui;

#[cfg(target_arch = "wasm32")]
pub use app::page::main;

#[cfg(not(target_arch = "wasm32"))]
pub use self::{
    app::{
        App,
        desktop::{
            cli::{WindowArgs, main},
            launch::Launch,
            logging::start as start_logging,
            start_error::report_start_error,
            window::{map_folder, run as run_window},
        },
    },
    connection::{Failure, Transport},
    platform::{PadButton, PadReading, PadState},
    profile::OwnServer,
    text::{Language, Value, filled as message},
    ui::Drawn,
};
