//! The headers that a node adds to a request that it forwards. They are trusted only on a
//! connection from a node.

use std::sync::Arc;

use http::HeaderMap;
use tokio::time::Instant;
use tonic::{Request, metadata::MetadataValue};

use crate::{
    limits::{Limits, Peer},
    lobby::Seating,
};

/// Holds the address of the client, which pays for the request.
const CLIENT_HEADER: &str = "snakepit-client";
/// Is present if the client is behind a proxy.
const RELAYED_HEADER: &str = "snakepit-relayed";
/// Is present if the client is exempt from the per-address limits.
const EXEMPT_HEADER: &str = "snakepit-exempt";
/// Holds how many milliseconds a stream's first request has waited on the forwarding node.
const DELAY_HEADER: &str = "snakepit-held";
/// Holds the `Seating` of a forwarded quick join, which says what kinds of seat it may take.
const SEATING_HEADER: &str = "snakepit-seating";

/// Creates a request that the receiving node will charge to `peer`.
pub fn on_behalf_of<T>(peer: &Peer, message: T) -> Request<T> {
    let mut request = Request::new(message);
    if let Some(address) = peer.ip().and_then(|ip| ip.to_string().parse().ok()) {
        request.metadata_mut().insert(CLIENT_HEADER, address);
    }
    if peer.address().is_none() {
        request.metadata_mut().insert(EXEMPT_HEADER, MetadataValue::from_static("1"));
    }
    if peer.is_relayed() {
        request.metadata_mut().insert(RELAYED_HEADER, MetadataValue::from_static("1"));
    }
    request
}

/// Adds a header that says how long ago the client opened the stream. The room's node needs this so
/// that a delayed stream does not replace a newer stream of the same client.
pub fn with_delay<T>(requested_at: Instant, mut request: Request<T>) -> Request<T> {
    let delay = u16::try_from(requested_at.elapsed().as_millis()).unwrap_or(u16::MAX);
    request.metadata_mut().insert(DELAY_HEADER, delay.into());
    request
}

/// Returns the client that pays for a request that another node has forwarded.
pub fn client_of(headers: &HeaderMap, limits: &Arc<Limits>) -> Peer {
    let text = |name| headers.get(name)?.to_str().ok();
    let peer = match text(CLIENT_HEADER).and_then(|address| address.parse().ok()) {
        None => limits.exempt(),
        Some(address) if headers.contains_key(EXEMPT_HEADER) => limits.peer(address),
        Some(address) => limits.limited_peer(address),
    };
    let delay = text(DELAY_HEADER).and_then(|delay| delay.parse().ok());
    let peer = peer.forwarded(delay.unwrap_or(0));
    if headers.contains_key(RELAYED_HEADER) { peer.relayed() } else { peer }
}

pub fn with_seating<T>(seating: Seating, mut request: Request<T>) -> Request<T> {
    let name = match seating {
        Seating::Held => "held",
        Seating::Free => "free",
        Seating::New => "new",
    };
    request.metadata_mut().insert(SEATING_HEADER, MetadataValue::from_static(name));
    request
}

/// Reads the header that `with_seating` has set.
pub fn seating_in<T>(request: &Request<T>) -> Seating {
    match request.metadata().get(SEATING_HEADER).map(|name| name.as_bytes()) {
        Some(b"held") => Seating::Held,
        Some(b"new") => Seating::New,
        _ => Seating::Free,
    }
}
