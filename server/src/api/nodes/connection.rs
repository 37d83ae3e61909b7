//! Opens gRPC connections to other nodes. They carry encoded messages without decoding them.
//!
//! This doesn't use tonic's `Channel`, which queues a call while it reconnects. When such a call
//! times out, nobody can tell whether it was sent, so it could not safely go to another node.

use std::{collections::HashMap, sync::Arc, time::Duration};

use bytes::Bytes;
use http::{Uri, uri::PathAndQuery};
use hyper::{
    body::Incoming,
    client::conn::http2::{Builder, SendRequest},
};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use parking_lot::Mutex;
use snakepit_proto::BytesCodec;
use tokio::time::{Instant, timeout};
use tonic::{Request, body::Body, client::Grpc};
use tower::{service_fn, util::BoxService};

use super::{Nodes, error::from_node};
use crate::{
    error::{Error, Result},
    store::Node,
};

/// The least time between two warnings about an unreachable node.
const WARNING_INTERVAL: Duration = Duration::from_secs(60);

type Connection = SendRequest<Body>;
type Client = Grpc<BoxService<http::Request<Body>, http::Response<Incoming>, hyper::Error>>;

/// The connections that unary calls share.
#[derive(Default)]
pub struct NodePool {
    /// The connection to each node, by the node's id. Each has its own lock, so that only one caller
    /// connects at a time.
    by_node: Mutex<HashMap<i64, Arc<tokio::sync::Mutex<Option<Connection>>>>>,
    warned_at: Mutex<Option<Instant>>,
}

/// Returns a gRPC client that sends its calls over `connection`.
pub fn client(mut connection: Connection) -> Client {
    let service = BoxService::new(service_fn(move |request| connection.send_request(request)));
    Grpc::with_origin(service, Uri::from_static("http://node"))
        .max_decoding_message_size(usize::MAX)
}

impl Nodes {
    /// Makes a unary call to another node, and returns the encoded response.
    pub(super) async fn call_node(
        &self,
        node: &Node,
        path: PathAndQuery,
        request: Request<Bytes>,
    ) -> Result<Bytes> {
        let connecting = timeout(self.membership.lease.length, self.shared_connection(node));
        let mut client = client(connecting.await.map_err(|_| Error::NodeUnreachable)??);
        let response = tokio::select! {
            biased;
            response = client.unary(request, path, BytesCodec::default()) => response.map_err(from_node),
            () = self.membership.directory.departure(node.id) => Err(Error::NodeLost),
        };
        if matches!(response, Err(Error::UnknownNode)) {
            // The other node did not recognise our key. It checks the key only on a new connection,
            // so we drop this connection and let the next call reconnect.
            self.pool.by_node.lock().remove(&node.id);
        }
        Ok(response?.into_inner())
    }

    async fn shared_connection(&self, node: &Node) -> Result<Connection> {
        let slot = {
            let mut by_node = self.pool.by_node.lock();
            if !by_node.contains_key(&node.id) {
                by_node.retain(|&id, _| self.membership.directory.cached(id).is_some());
            }
            by_node.entry(node.id).or_default().clone()
        };
        let mut slot = slot.lock().await;
        match slot.as_ref().filter(|connection| !connection.is_closed()) {
            Some(connection) => Ok(connection.clone()),
            None => Ok(slot.insert(self.connect(node, None).await?).clone()),
        }
    }

    /// Opens a new connection, whose streams have an HTTP/2 window of `window` bytes if that is set.
    /// It closes when it is no longer used, or when the node has been silent for two lease lengths.
    pub(super) async fn connect(&self, node: &Node, window: Option<u32>) -> Result<Connection> {
        let lease = &self.membership.lease;
        let opening = async {
            let socket = TokioIo::new(self.key.connect(node).await?);
            let mut http = Builder::new(TokioExecutor::new());
            http.timer(TokioTimer::new())
                .keep_alive_interval(lease.length)
                .keep_alive_timeout(lease.length)
                .initial_stream_window_size(window);
            let (connection, driver) = http.handshake(socket).await?;
            tokio::spawn(driver);
            anyhow::Ok(connection)
        };
        let opened = Box::pin(timeout(lease.request_timeout(), opening)).await;
        opened.unwrap_or_else(|elapsed| Err(elapsed.into())).map_err(|error| {
            let mut warned_at = self.pool.warned_at.lock();
            if warned_at.is_none_or(|at| at.elapsed() > WARNING_INTERVAL) {
                *warned_at = Some(Instant::now());
                tracing::warn!(%error, address = node.address, "Another node can't be reached");
            }
            Error::NodeUnreachable
        })
    }
}
