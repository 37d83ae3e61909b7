//! Opens connections to other nodes, and reuses them for unary calls.

use std::{collections::HashMap, sync::Arc, time::Duration};

use bytes::Bytes;
use parking_lot::Mutex;
use tokio::time::{Instant, timeout};
use tonic::Request;

use super::{
    Nodes,
    connection::{NodeConnection, Traffic},
    error::{Result, RoutingError},
};
use crate::store::Node;

/// The least time between two warnings about an unreachable node.
const WARNING_INTERVAL: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct ConnectionPool {
    /// The shared connection to each node, by the node's id. Each has its own lock, so that only
    /// one caller connects at a time.
    by_node: Mutex<HashMap<i64, Arc<tokio::sync::Mutex<Option<NodeConnection>>>>>,
    warned_at: Mutex<Option<Instant>>,
}

impl Nodes {
    /// Makes a unary call to another node, and returns the encoded response.
    pub(super) async fn call_node(
        &self,
        node: &Node,
        path: &str,
        request: Request<Bytes>,
    ) -> Result<Bytes> {
        let connection = self.shared_connection(node).await?;
        let response = tokio::select! {
            biased;
            response = connection.call(path, request) => response,
            () = self.membership.directory.departure(node.id) => Err(RoutingError::NodeLost),
        };
        if response.as_ref().is_err_and(RoutingError::is_unknown_node) {
            // A node checks our key only when we connect, so the next call needs a new connection.
            self.pool.by_node.lock().remove(&node.id);
        }
        response
    }

    async fn shared_connection(&self, node: &Node) -> Result<NodeConnection> {
        let slot = {
            let mut by_node = self.pool.by_node.lock();
            if !by_node.contains_key(&node.id) {
                by_node.retain(|&id, _| self.membership.directory.cached(id).is_some());
            }
            by_node.entry(node.id).or_default().clone()
        };
        let connection = async {
            let mut slot = slot.lock().await;
            match slot.as_ref().filter(|connection| !connection.is_closed()) {
                Some(connection) => Ok(connection.clone()),
                None => Ok(slot.insert(self.connect(node, Traffic::Calls).await?).clone()),
            }
        };
        let limit = self.membership.lease.length;
        timeout(limit, connection).await.unwrap_or(Err(RoutingError::NodeUnreachable))
    }

    /// Opens a new connection to another node.
    pub(super) async fn connect(&self, node: &Node, traffic: Traffic) -> Result<NodeConnection> {
        let lease = &self.membership.lease;
        let opening = NodeConnection::open(&self.key, node, traffic, lease.length);
        let opened = Box::pin(timeout(lease.request_timeout(), opening)).await;
        opened.unwrap_or_else(|elapsed| Err(elapsed.into())).map_err(|error| {
            let mut warned_at = self.pool.warned_at.lock();
            if warned_at.is_none_or(|at| at.elapsed() > WARNING_INTERVAL) {
                *warned_at = Some(Instant::now());
                tracing::warn!(%error, address = node.address, "Another node can't be reached");
            }
            RoutingError::NodeUnreachable
        })
    }
}
