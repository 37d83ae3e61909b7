//! The Snakepit client, for the desktop and the browser. It draws what a server sends and sends
//! what is pressed, and holds no rule of any game.

#![cfg_attr(
    target_arch = "wasm32",
    allow(dead_code, unused_imports, reason = "shared modules have parts for the desktop alone")
)]

#[macro_use]
mod words;

mod app;
#[cfg(not(target_arch = "wasm32"))]
mod bridge;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod format;
mod gamepad;
mod input;
mod intent;
mod latency;
#[cfg(not(target_arch = "wasm32"))]
mod launch;
mod link;
#[cfg(not(target_arch = "wasm32"))]
mod logging;
mod net;
#[cfg(target_arch = "wasm32")]
mod page;
mod place;
mod platform;
mod prediction;
mod protocol;
mod screens;
mod settings;
mod shared;
mod sound;
#[cfg(not(target_arch = "wasm32"))]
mod start_error;
mod steering;
mod touch;
mod view;
#[cfg(not(target_arch = "wasm32"))]
mod watch;
mod widgets;
#[cfg(not(target_arch = "wasm32"))]
mod window;

#[cfg(target_arch = "wasm32")]
pub use page::main;

#[cfg(not(target_arch = "wasm32"))]
pub use self::{
    app::App,
    cli::{WindowArgs, main},
    launch::Launch,
    logging::start as start_logging,
    platform::{PadButton, PadReading, PadState},
    protocol::{Failure, Transport},
    shared::OwnServer,
    start_error::report_start_error,
    view::Drawn,
    window::{map_folder, run as run_window},
    words::{Language, Value, filled as message},
};
