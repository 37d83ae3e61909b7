//! Implements "Invite friends", which opens the launcher's private server to the local network.

use std::{
    future::pending,
    net::{Ipv4Addr, SocketAddr},
    path::Path,
    sync::Arc,
};

use anyhow::{Context, anyhow};
use tokio::{
    net::TcpListener,
    sync::{mpsc, oneshot},
};

use super::lan_address;
use crate::api::{self, Announcement, Connections, DEFAULT_PORT, Site, Workers};

/// A request from the launcher's window to its server.
pub enum Request {
    Open { name: String, reply: oneshot::Sender<anyhow::Result<SocketAddr>> },
    Close,
}

pub type Invitations = mpsc::UnboundedReceiver<Request>;

/// The server's side of inviting friends: the web page for them, and the window's requests.
pub struct Guests {
    pub(super) site: Site,
    pub(super) invitations: Invitations,
}

/// The handle with which the launcher's window opens and closes the server's port for guests.
#[derive(Clone)]
pub struct Inviter {
    requests: mpsc::UnboundedSender<Request>,
    /// Whether guests can play in a browser.
    pub has_page: bool,
}

impl Guests {
    /// Reads the browser client from the folder `web`, or else takes the embedded or installed one.
    /// Returns the server's side, and the [`Inviter`] that sends it requests.
    ///
    /// # Errors
    /// Fails if the folder can't be read.
    pub fn new(web: Option<&Path>) -> anyhow::Result<(Self, Inviter)> {
        let site = Site::read(web)?;
        let (requests, invitations) = mpsc::unbounded_channel();
        let inviter = Inviter { requests, has_page: site.has_page() };
        Ok((Self { site, invitations }, inviter))
    }
}

impl Inviter {
    /// Opens a port, announces it under `name`, and returns the address that guests connect to.
    ///
    /// # Errors
    /// Fails if no port can be opened. The error's message is written for the player.
    pub fn open(&self, name: String) -> impl Future<Output = anyhow::Result<SocketAddr>> + use<> {
        let (reply, opened) = oneshot::channel();
        let _ = self.requests.send(Request::Open { name, reply });
        async { opened.await.map_err(|_| anyhow!("The server has stopped."))? }
    }

    /// Closes the port. Guests who are already connected can keep playing.
    pub fn close(&self) {
        let _ = self.requests.send(Request::Close);
    }
}

/// Opens and closes the port as the window requests, and accepts guests while the port is open. Never
/// returns.
pub async fn welcome(
    invitations: Option<Invitations>,
    connections: &Arc<Connections>,
    workers: &Workers,
) {
    let Some(mut invitations) = invitations else { return pending().await };
    let mut port = None;
    loop {
        let open_port = port.take();
        let accepting = async move {
            let Some(GuestPort { listener, _announcement, .. }) = open_port else {
                return pending().await;
            };
            api::accept_all(listener, connections.clone(), workers).await;
        };
        // Any request drops `accepting`, which closes the open port.
        let request = tokio::select! {
            Some(request) = invitations.recv() => request,
            () = accepting => Request::Close,
        };
        if let Request::Open { name, reply } = request {
            let _ = reply.send(open(&name).map(|opened| port.insert(opened).address));
        }
    }
}

struct GuestPort {
    /// The address that guests connect to.
    address: SocketAddr,
    listener: TcpListener,
    _announcement: Option<Announcement>,
}

fn open(name: &str) -> anyhow::Result<GuestPort> {
    let own = lan_address().context("This computer is on no network.")?;
    // The default port is tried first, so that a link that guests have saved keeps working.
    let listen = |port| api::listen((Ipv4Addr::UNSPECIFIED, port).into());
    let listener = listen(DEFAULT_PORT).or_else(|_| listen(0))?;
    let address = listener.local_addr()?;
    // A failed mDNS announcement is ignored, because guests can still join by the link.
    let _announcement = Announcement::start(name, address, false).ok();
    Ok(GuestPort { address: (own, address.port()).into(), listener, _announcement })
}
