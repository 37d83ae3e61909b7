//! Decides who pays for a request that a proxy or another node has forwarded.

use std::{
    net::IpAddr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use http::{HeaderMap, Request, Version, header::HOST, uri::Authority};

use super::proxies::ProxyHeader;
use crate::{
    api::nodes,
    config::ProxyConfig,
    error::Error,
    limits::{Limits, Peer},
};

/// Headers that only proxies add. Any header that starts with `x-forwarded-` counts too.
const FORWARDING_HEADERS: [&str; 7] = [
    "forwarded",
    "via",
    "x-real-ip",
    "x-client-ip",
    "true-client-ip",
    "cf-connecting-ip",
    "x-envoy-external-address",
];

/// The other end of a connection.
pub(super) struct Sender {
    /// The peer who pays for the connection, and for each request that names no other client.
    pub peer: Peer,
    pub kind: SenderKind,
    pub sent_proxy_header: bool,
    /// The error with which every request is answered, if the connection has been refused.
    pub refusal: Option<Error>,
}

pub(super) enum SenderKind {
    /// A client, or a proxy that is not trusted.
    Untrusted(IpAddr),
    /// A client that a trusted proxy has named in a PROXY header.
    Named,
    /// A trusted proxy, which names the client in each request.
    Proxy(IpAddr),
    /// Another node, which names the client in each request.
    Node,
}

impl Sender {
    pub fn new(peer: Peer, kind: SenderKind) -> Self {
        Self { peer, kind, sent_proxy_header: false, refusal: None }
    }
}

pub(super) struct Forwarding {
    limits: Arc<Limits>,
    pub proxies: ProxyConfig,
    has_warned: AtomicBool,
}

impl Forwarding {
    pub fn new(limits: Arc<Limits>, proxies: ProxyConfig) -> Self {
        Self { limits, proxies, has_warned: AtomicBool::new(false) }
    }

    /// Returns the sender of a connection from a trusted proxy: the client that the PROXY header
    /// names, or else the proxy itself.
    pub fn sender_behind(&self, proxy: IpAddr, header: Option<ProxyHeader>) -> Sender {
        let sent_proxy_header = header.is_some();
        let source = header.and_then(|header| header.source).unwrap_or(proxy);
        let sender = if self.proxies.trusts(source) {
            Sender::new(self.limits.exempt(), SenderKind::Proxy(source))
        } else {
            Sender::new(self.limits.limited_peer(source).relayed(), SenderKind::Named)
        };
        Sender { sent_proxy_header, ..sender }
    }

    /// Returns the client who pays for a request, or `None` if the sender pays. A forwarded request
    /// is never exempt from the per-address limits, even if its proxy or its client is on this
    /// machine.
    pub fn client_of<B>(&self, sender: &Sender, request: &Request<B>) -> Option<Peer> {
        match sender.kind {
            SenderKind::Node => Some(nodes::client_of(request.headers(), &self.limits)),
            SenderKind::Named => None,
            SenderKind::Proxy(proxy) => {
                Some(self.client_of_proxy(proxy, sender, request).relayed())
            }
            SenderKind::Untrusted(address) => {
                if !sender.sent_proxy_header && !is_forwarded(request, address) {
                    return None;
                }
                self.warn_once(address);
                let is_exempt = sender.peer.address().is_none();
                is_exempt.then(|| self.limits.limited_peer(address).relayed())
            }
        }
    }

    fn client_of_proxy<B>(&self, proxy: IpAddr, sender: &Sender, request: &Request<B>) -> Peer {
        if let Some(client) = self.proxies.forwarded_for(request.headers()) {
            return self.limits.limited_peer(client);
        }
        if sender.sent_proxy_header {
            return self.limits.limited_peer(proxy);
        }
        if !is_forwarded(request, proxy) {
            return self.limits.peer(proxy);
        }
        // A proxy's own health check has no client to name, so it deserves no warning.
        if request.uri().path() != "/health" {
            self.warn_once(proxy);
        }
        self.limits.limited_peer(proxy)
    }

    /// Logs, once, that requests seem to come from a proxy that doesn't name its clients or isn't
    /// trusted. Anybody can send a forwarding header, so the log never suggests trusting a public
    /// address.
    fn warn_once(&self, proxy: IpAddr) {
        let proxy = proxy.to_canonical();
        let is_private = match proxy {
            IpAddr::V4(proxy) => proxy.is_private(),
            IpAddr::V6(proxy) => proxy.is_unique_local(),
        };
        if (is_private || proxy.is_loopback()) && !self.has_warned.swap(true, Relaxed) {
            tracing::warn!(
                "Requests are being forwarded from {proxy}, and all of them share the limits of \
                 that one address. If it is your proxy, have it set X-Forwarded-For, and put \
                 trusted = [\"{proxy}\"] under [proxy] in the server's config"
            );
        }
    }
}

/// Returns whether a request shows signs of having passed through a proxy.
fn is_forwarded<B>(request: &Request<B>, sender: IpAddr) -> bool {
    // By default nginx adds no forwarding header. An nginx on this machine can still be recognised:
    // it uses HTTP/1.0, which no game client does, or it passes on a host name that a local client
    // would not use.
    has_forwarding_header(request.headers())
        || sender.to_canonical().is_loopback()
            && (request.version() == Version::HTTP_10 || names_another_host(request))
}

fn has_forwarding_header(headers: &HeaderMap) -> bool {
    let mut names = headers.keys().map(|name| name.as_str());
    names.any(|name| name.starts_with("x-forwarded-") || FORWARDING_HEADERS.contains(&name))
}

fn names_another_host<B>(request: &Request<B>) -> bool {
    let in_uri = request.uri().host().is_some_and(|host| !is_this_machine(host));
    let in_header = request.headers().get(HOST).is_some_and(|header| {
        !Authority::try_from(header.as_bytes()).is_ok_and(|named| is_this_machine(named.host()))
    });
    in_uri || in_header
}

fn is_this_machine(host: &str) -> bool {
    match host.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => address.to_canonical().is_loopback() || address.is_unspecified(),
        Err(_) => {
            host.rsplit('.').next().is_some_and(|last| last.eq_ignore_ascii_case("localhost"))
        }
    }
}
