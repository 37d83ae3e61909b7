//! Tells the local network of the server, by mDNS.

use std::net::SocketAddr;

use anyhow::{Context, ensure};
use mdns_sd::{ServiceDaemon, ServiceInfo};
use snakepit_proto::MDNS_SERVICE;

use crate::secret;

/// An entry of the text has at most 255 bytes.
const MAX_NAME_BYTES: usize = 200;

/// Dropping it takes the announcement back.
pub struct Announcement {
    daemon: ServiceDaemon,
    full_name: String,
}

impl Announcement {
    /// `name` is what players see in their list.
    pub fn start(name: &str, address: SocketAddr, tls: bool) -> anyhow::Result<Self> {
        ensure!(
            !address.ip().is_loopback(),
            "A server on {address} can't be announced, since no other machine reaches it; use --listen 0.0.0.0:{}.",
            address.port()
        );
        // The name goes in the text, since two servers may have the same.
        let (id, name) = (
            secret::random_text::<8>().to_lowercase(),
            &name[..name.floor_char_boundary(MAX_NAME_BYTES)],
        );
        let text = [("name", name), ("tls", if tls { "yes" } else { "no" })];
        let (instance, host) = (format!("snakepit-{id}"), format!("snakepit-{id}.local."));
        let announce = || {
            let service = match address.ip() {
                any if any.is_unspecified() => {
                    ServiceInfo::new(MDNS_SERVICE, &instance, &host, (), address.port(), &text[..])?
                        .enable_addr_auto()
                }
                own => ServiceInfo::new(
                    MDNS_SERVICE,
                    &instance,
                    &host,
                    own,
                    address.port(),
                    &text[..],
                )?,
            };
            let announcement =
                Self { daemon: ServiceDaemon::new()?, full_name: service.get_fullname().into() };
            announcement.daemon.register(service).map(|()| announcement)
        };
        announce().context("The server can't be announced")
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        // The daemon does these in order, on its own thread.
        let _ = self.daemon.unregister(&self.full_name);
        let _ = self.daemon.shutdown();
    }
}
