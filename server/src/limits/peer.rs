//! `Peer`: the address that a request came from, and that is charged for the request.

use std::{
    net::{IpAddr, Ipv6Addr},
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Duration,
};

use tokio::time::Instant;

use super::{queue::Queues, registry::Limits, share::Share};
use crate::{error::Error, identity::Tag, secret::Hashed};

impl Limits {
    /// Returns the peer for a directly connected client. A client on this machine is exempt if
    /// `exempt_loopback` is set.
    pub fn peer(self: &Arc<Self>, address: IpAddr) -> Peer {
        if address.to_canonical().is_loopback() && self.config.exempt_loopback {
            return Peer { ip: Some(address.to_canonical()), ..self.exempt() };
        }
        self.limited_peer(address)
    }

    /// Returns a peer to which the per-address limits apply, even if it is on this machine.
    pub fn limited_peer(self: &Arc<Self>, address: IpAddr) -> Peer {
        let ip = Some(address.to_canonical());
        let share = (!self.exempts_all.load(Relaxed)).then(|| self.share_of(household(address)));
        Peer { limits: self.clone(), ip, share, is_relayed: false, forwarded_after_ms: None }
    }

    /// Returns a peer to which only the limits of the whole server apply.
    pub fn exempt(self: &Arc<Self>) -> Peer {
        Peer {
            limits: self.clone(),
            ip: None,
            share: None,
            is_relayed: false,
            forwarded_after_ms: None,
        }
    }
}

/// Returns the address that the limits count. IPv6 addresses are grouped by their /64 prefix,
/// because one household usually has a whole /64.
fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// A client's address, or the server itself, as the payer for some work.
#[derive(Clone)]
pub struct Peer {
    pub(super) limits: Arc<Limits>,
    /// The exact address, or `None` for the server itself.
    pub(super) ip: Option<IpAddr>,
    /// The address's share, or `None` if the peer is exempt from the per-address limits.
    pub(super) share: Option<Arc<Share>>,
    is_relayed: bool,
    forwarded_after_ms: Option<u16>,
}

impl Peer {
    /// Marks the peer as being behind a proxy. Our socket then leads to the proxy, and doesn't show
    /// whether the client has disconnected.
    pub fn relayed(self) -> Self {
        Self { is_relayed: true, ..self }
    }

    pub fn is_relayed(&self) -> bool {
        self.is_relayed
    }

    /// Marks the peer's call as forwarded by another node, which had admitted it `after_ms` earlier.
    pub fn forwarded(self, after_ms: u16) -> Self {
        Self { forwarded_after_ms: Some(after_ms), ..self }
    }

    pub fn is_forwarded(&self) -> bool {
        self.forwarded_after_ms.is_some()
    }

    /// Returns whether a proxy sent us the request, and not the client itself or another node.
    pub fn is_sent_by_proxy(&self) -> bool {
        self.is_relayed && !self.is_forwarded()
    }

    /// Returns when the client's request arrived, which is before now if another node forwarded it.
    pub fn requested_at(&self) -> Instant {
        let now = Instant::now();
        let held = self.forwarded_after_ms.unwrap_or(0);
        now.checked_sub(Duration::from_millis(held.into())).unwrap_or(now)
    }

    /// Returns the exempt peer that pays for work that no client asked for.
    pub fn server(&self) -> Self {
        self.limits.exempt()
    }

    /// Returns the exact address of the client, or `None` for the server itself.
    pub fn ip(&self) -> Option<IpAddr> {
        self.ip
    }

    /// Returns the address that the limits count, or `None` for an exempt peer.
    pub fn address(&self) -> Option<IpAddr> {
        self.share.as_ref().map(|share| share.address)
    }

    /// Returns the pseudonym under which the address is stored, or `None` for the server itself.
    pub fn tag(&self) -> Option<Tag> {
        let secret = self.limits.secret.get().map_or(&[][..], Hashed::as_bytes);
        Some(Hashed::of([secret, household(self.ip?).to_string().as_bytes()].concat()).into())
    }

    pub(super) fn queues(&self) -> &Queues {
        self.share.as_ref().map_or(&self.limits.queues, |share| &share.queues)
    }

    /// Counts a refusal in the metrics, and returns it.
    pub(super) fn refuse(&self, refusal: Error) -> Error {
        self.limits.metrics.refusals.inc();
        refusal
    }
}
