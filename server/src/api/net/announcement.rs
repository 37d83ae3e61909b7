//! Announces the server on the local network by mDNS.

use std::net::SocketAddr;

use anyhow::{Context, ensure};
use mdns_sd::{ServiceDaemon, ServiceInfo};
use snakepit_proto::MDNS_SERVICE;

use crate::secret;

/// The longest server name that is announced. An entry of a TXT record holds at most 255 bytes.
const MAX_NAME_BYTES: usize = 200;

/// A running mDNS announcement, which is withdrawn when this value is dropped.
pub struct Announcement {
    daemon: ServiceDaemon,
    full_name: String,
}

impl Announcement {
    /// Starts announcing the server. Players see `name` in their list of servers.
    pub fn start(name: &str, address: SocketAddr, tls: bool) -> anyhow::Result<Self> {
        ensure!(
            !address.ip().is_loopback(),
            "A server on {address} can't be announced, since no other machine reaches it; use --listen 0.0.0.0:{}.",
            address.port()
        );
        // An mDNS instance name must be unique, but two servers may have the same name. The
        // instance therefore gets a random id, and the server's name goes in the TXT record.
        let id = secret::random_text::<8>().to_lowercase();
        let name = &name[..name.floor_char_boundary(MAX_NAME_BYTES)];
        let text = [("name", name), ("tls", if tls { "yes" } else { "no" })];
        let instance = format!("snakepit-{id}");
        let host = format!("{instance}.local.");
        let announce = || {
            let own_ip = Some(address.ip()).filter(|ip| !ip.is_unspecified());
            let port = address.port();
            let mut service = ServiceInfo::new(
                MDNS_SERVICE,
                &instance,
                &host,
                own_ip.as_slice(),
                port,
                &text[..],
            )?;
            if own_ip.is_none() {
                service = service.enable_addr_auto();
            }
            let announcement =
                Self { daemon: ServiceDaemon::new()?, full_name: service.get_fullname().into() };
            announcement.daemon.register(service).map(|()| announcement)
        };
        announce().context("The server can't be announced")
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        // The daemon's thread runs commands in order, so it unregisters before it shuts down.
        let _ = self.daemon.unregister(&self.full_name);
        let _ = self.daemon.shutdown();
    }
}
