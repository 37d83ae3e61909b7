//! The servers on the local network.

#[cfg(not(target_arch = "wasm32"))]
mod mdns;

#[cfg(not(target_arch = "wasm32"))]
pub use mdns::nearby_servers;

use super::Address;

/// A server that announces itself on the local network. Anyone there can choose the name.
#[derive(Clone, Debug, PartialEq)]
pub struct NearbyServer {
    pub name: String,
    pub address: Address,
}

/// A browser can't search the network, so this stream is empty.
#[cfg(target_arch = "wasm32")]
pub fn nearby_servers() -> futures_util::stream::BoxStream<'static, Vec<NearbyServer>> {
    Box::pin(futures_util::stream::empty())
}
