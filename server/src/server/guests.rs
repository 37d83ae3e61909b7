//! Opens the launcher's private server to the local network, for as long as its player wants.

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

use crate::api::{self, Announcement, Connections, DEFAULT_PORT, Site, Workers};

type Request = Option<(String, oneshot::Sender<anyhow::Result<SocketAddr>>)>;
pub type Invitations = mpsc::UnboundedReceiver<Request>;

/// What the launcher's server needs for guests.
pub struct Guests {
    pub(super) site: Site,
    pub(super) invitations: Invitations,
}

/// The window's end of it.
#[derive(Clone)]
pub struct Inviter {
    requests: mpsc::UnboundedSender<Request>,
    /// Whether guests can play in a browser.
    pub has_page: bool,
}

impl Guests {
    /// # Errors
    /// If the folder of the page can't be read.
    pub fn new(web: Option<&Path>) -> anyhow::Result<(Self, Inviter)> {
        let (site, (requests, invitations)) = (Site::read(web)?, mpsc::unbounded_channel());
        let inviter = Inviter { requests, has_page: site.has_page() };
        Ok((Self { site, invitations }, inviter))
    }
}

impl Inviter {
    /// Opens a port, announces it under `name`, and gives the address at which guests reach it.
    ///
    /// # Errors
    /// A sentence for the player.
    pub fn open(&self, name: String) -> impl Future<Output = anyhow::Result<SocketAddr>> + use<> {
        let (answer, opened) = oneshot::channel();
        let _ = self.requests.send(Some((name, answer)));
        async { opened.await.map_err(|_| anyhow!("The server has stopped."))? }
    }

    /// Lets nobody else in. Those who are connected play on.
    pub fn close(&self) {
        let _ = self.requests.send(None);
    }
}

/// Follows the invitations for as long as it is polled.
pub async fn welcome(
    invitations: Option<Invitations>,
    connections: &Arc<Connections>,
    workers: &Workers,
) {
    let Some(mut invitations) = invitations else { return pending().await };
    let mut port = None;
    loop {
        let accepting = async {
            let Some((listener, _announcement)) = port.take() else { return pending().await };
            api::accept_all(listener, connections.clone(), workers).await;
        };
        let request = tokio::select! {
            Some(request) = invitations.recv() => request,
            () = accepting => None,
        };
        if let Some((name, answer)) = request {
            let opened = open(&name).map(|(address, listener, announcement)| {
                port = Some((listener, announcement));
                address
            });
            let _ = answer.send(opened);
        }
    }
}

fn open(name: &str) -> anyhow::Result<(SocketAddr, TcpListener, Option<Announcement>)> {
    let own = lan_address().context("This computer is on no network.")?;
    // The usual port keeps the link the same from one evening to the next.
    let listen = |port| api::listen((Ipv4Addr::UNSPECIFIED, port).into());
    let listener = listen(DEFAULT_PORT).or_else(|_| listen(0))?;
    let address = listener.local_addr()?;
    // The link works without it.
    let announcement = Announcement::start(name, address, false).ok();
    Ok(((own, address.port()).into(), listener, announcement))
}

/// The address that friends in the same house most likely reach. Bridges for containers and virtual
/// machines come after the real networks.
pub(super) fn lan_address() -> Option<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().ok()?.into_iter();
    let usable = interfaces.filter(|interface| !interface.is_loopback() && interface.is_oper_up());
    let addresses = usable.filter_map(|interface| match interface.addr {
        if_addrs::IfAddr::V4(own) => Some((own.ip, interface.is_p2p, interface.index)),
        if_addrs::IfAddr::V6(_) => None,
    });
    let unlikeliness = |&(ip, is_tunnel, index): &(Ipv4Addr, bool, _)| {
        (is_tunnel, ip.is_link_local(), !ip.is_private(), index)
    };
    addresses.min_by_key(unlikeliness).map(|(ip, ..)| ip)
}
