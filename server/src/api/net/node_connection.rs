//! Accepts the connections over which other nodes forward their clients' calls.

use std::sync::Arc;

use http::HeaderMap;
use tokio::{net::TcpStream, time::timeout};

use super::{
    connection::Connections,
    forwarding::{Sender, SenderKind},
};
use crate::{
    api::nodes::{self, Nodes},
    limits::{Limits, Peer},
    resource::Resource,
};

impl Connections {
    /// Returns the nodes if this server is a node and `first_byte` opens a connection from a node.
    pub(super) fn nodes_if_preface(&self, first_byte: u8) -> Option<Arc<Nodes>> {
        self.router.nodes().filter(|nodes| nodes.is_preface(first_byte)).cloned()
    }

    /// Serves a connection that claims to be from a node. Once the node has proved its identity,
    /// the connection moves to a new task and no longer counts against the node's address.
    pub(super) async fn serve_node(
        self: Arc<Self>,
        nodes: Arc<Nodes>,
        socket: TcpStream,
        unproven: Sender,
    ) {
        let handshake = timeout(self.config.silence_seconds.0, nodes.accept(socket)).await;
        let Ok(Some((socket, identified))) = handshake else { return };
        let peer = self.limits.exempt();
        match identified.and_then(|()| peer.take(Resource::Connection)) {
            Ok(permit) => {
                tokio::spawn(async move {
                    self.serve_http(socket, Sender::new(peer, SenderKind::Node), None).await;
                    drop(permit);
                });
            }
            Err(refusal) => self.refuse(socket, unproven, refusal).await,
        }
    }
}

/// Returns the client for whom a node has forwarded the request with these headers.
pub(super) fn client_of_node(headers: &HeaderMap, limits: &Arc<Limits>) -> Peer {
    nodes::client_of(headers, limits)
}
