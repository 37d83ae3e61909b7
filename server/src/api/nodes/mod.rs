//! The routing layer of a node. It sits in front of the handlers, finds the node that can answer
//! each request, and either calls the local handler or forwards the request.
//!
//! `table` says how each RPC is routed, and `routing` finds the node.

mod attend;
mod calls;
mod connection;
mod error;
mod fan_out;
mod headers;
mod keys;
mod lease;
mod play;
mod remote_stream;
mod routing;
mod table;

use std::{num::NonZeroUsize, sync::Arc, time::Duration};

use anyhow::Context;
use lru::LruCache;
use parking_lot::Mutex;
use tokio::net::TcpStream;
use tokio_rustls::server::TlsStream;
use tokio_util::sync::CancellationToken;

pub use self::headers::client_of;
use self::{
    connection::NodePool,
    keys::{NodeKey, PREFACE},
};
use crate::{
    cluster::membership::Membership,
    error::{Error, Result},
    secret::Hashed,
    store::{Node, Store},
};

const CACHED_TOKENS: NonZeroUsize = NonZeroUsize::new(1 << 16).unwrap();

/// The state of the routing layer.
pub struct Nodes {
    membership: Arc<Membership>,
    key: NodeKey,
    pool: NodePool,
    /// The id of the node on which each token's room was last found. Without this cache, every
    /// forwarded turn would need a database query.
    token_owners: Mutex<LruCache<Hashed, i64>>,
    /// Cancelled when this node begins to shut down.
    stopping: CancellationToken,
}

impl Nodes {
    /// Makes this process a node, which the other nodes will reach at `address`.
    pub async fn join(
        store: &Store,
        id: i64,
        address: String,
        lease_length: Duration,
    ) -> anyhow::Result<Self> {
        let key = NodeKey::generate()?;
        let own = Node { id, address: address.clone(), public_key: key.public.clone() };
        let membership = Membership::join(store, own, lease_length).await;
        let membership = membership.context("This node can't be entered in the database")?;
        tracing::info!(id, address, "Joined as a node");
        Ok(Self {
            membership: membership.into(),
            key,
            pool: NodePool::default(),
            token_owners: Mutex::new(LruCache::sparse(CACHED_TOKENS)),
            stopping: CancellationToken::new(),
        })
    }

    pub fn membership(&self) -> Arc<Membership> {
        self.membership.clone()
    }

    /// Ends the streams that this node forwards. Call it when the shutdown begins.
    pub fn stop_forwarding(&self) {
        self.stopping.cancel();
    }

    /// Returns whether `first_byte` is the preface with which nodes start their connections.
    pub(in crate::api) fn is_preface(&self, first_byte: u8) -> bool {
        first_byte == PREFACE
    }

    /// Completes the handshake of a connection that starts with the node preface. Returns the
    /// encrypted socket, together with an error if the caller's key doesn't belong to a live node.
    pub(in crate::api) async fn accept(
        &self,
        socket: TcpStream,
    ) -> Option<(TlsStream<TcpStream>, Result<()>)> {
        let (socket, key) = self.key.accept(socket).await.ok()?;
        let node = self.membership.directory.find(|node| node.public_key == key).await;
        Some((socket, node.ok().flatten().map(drop).ok_or(Error::UnknownNode)))
    }
}
