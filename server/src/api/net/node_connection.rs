//! Accepts the connections over which other nodes forward their clients' calls.

use std::sync::Arc;

use tokio::{net::TcpStream, time::timeout};

use super::{
    connection::Connections,
    forwarding::{Sender, SenderKind},
};
use crate::{api::nodes::Nodes, resource::Resource};

impl Connections {
    /// Serves a connection that starts with the node preface. Once the caller has proved that it is a
    /// node, the connection moves to a new task and no longer counts against the caller's address.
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
                    self.serve_http(socket, Sender::new(peer, SenderKind::Node)).await;
                    drop(permit);
                });
            }
            Err(refusal) => self.refuse(socket, unproven, refusal).await,
        }
    }
}
