//! The Snakepit desktop client. It draws what a server sends and sends what is pressed, and holds
//! no rule of any game.

mod app;
mod cli;
mod format;
mod input;
mod intent;
mod latency;
mod logging;
mod net;
mod platform;
mod prediction;
mod protocol;
mod screens;
mod settings;
mod shared;
mod sound;
mod start_error;
mod steering;
mod view;
mod watch;
mod widgets;
mod window;

pub use cli::{WindowArgs, main};

// Public only for the launcher, and for the tests of the whole project.
#[doc(hidden)]
pub use self::{
    app::{App, Launch},
    protocol::{Failure, Transport},
    start_error::report_start_error,
    view::Drawn,
    window::run as run_window,
};

/// Opens the window on a server that runs in this process, and returns when it is closed.
///
/// The player's key there is the same whatever the port, and the address is not remembered.
pub fn run_on_own_server(address: std::net::SocketAddr, args: WindowArgs) -> anyhow::Result<()> {
    window::run(Some(address), args, || {})
}
