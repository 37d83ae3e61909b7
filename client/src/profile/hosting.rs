//! Inviting friends to the server that runs in this process.

use std::{net::SocketAddr, sync::Arc};

use futures_util::future::BoxFuture;

use crate::connection::Address;

/// What the launcher lets the window do with its server.
pub trait OwnServer: Send + Sync {
    /// Opens the server to the local network under this name. Gives the address at which friends
    /// reach it, or a sentence for the player.
    fn invite(&self, name: String) -> BoxFuture<'static, Result<SocketAddr, String>>;

    fn stop_inviting(&self);

    /// Whether friends can play in a browser.
    fn has_page(&self) -> bool;
}

pub struct Hosting {
    pub server: Arc<dyn OwnServer>,
    /// Where friends reach the server, while they are invited.
    pub address: Option<Address>,
}
