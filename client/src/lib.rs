//! The Snakepit desktop client. It draws what a server sends and sends what is pressed, and holds
//! no rule of any game.

mod app;
mod cli;
mod format;
mod input;
mod intent;
mod net;
mod screens;
mod session;
mod settings;
mod sound;
mod view;
mod watch;
mod widgets;
mod window;

// Public only for the tests of the whole project.
#[doc(hidden)]
pub use app::{App, Launch};
pub use cli::{WindowArgs, main};

/// Opens the window on a server that runs in this process, and returns when it is closed.
///
/// The player's key there is the same whatever the port, and the address is not remembered.
pub fn run_on_own_server(address: std::net::SocketAddr, args: WindowArgs) -> anyhow::Result<()> {
    window::run(Some(address), args)
}
