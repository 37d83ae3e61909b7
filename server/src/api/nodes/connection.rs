//! A gRPC connection to another node. It carries encoded messages without decoding them.

use std::{
    io,
    task::{Context, Poll},
    time::Duration,
};

use bytes::Bytes;
use futures_util::{FutureExt, Stream, future::BoxFuture};
use http::{Response, Uri, uri::PathAndQuery};
use hyper::{
    body::Incoming,
    client::conn::http2::{Builder, SendRequest},
};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use snakepit_proto::BytesCodec;
use tonic::{Request, Streaming, body::Body, client::Grpc};
use tower_service::Service;

use super::{error::Result, keys::NodeKey};
use crate::{api::streams::Rpc, error::Error, store::Node};

/// The HTTP/2 window of a forwarded stream. It is small so that a slow client gets the newest
/// frame, and not a backlog of old ones.
const STREAM_WINDOW: u32 = 16 << 10;

#[derive(Clone)]
pub struct NodeConnection(SendRequest<Body>);

/// What a connection carries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Traffic {
    /// All unary calls to a node share one connection.
    Calls,
    /// Each stream has its own connection, so that a client that doesn't read blocks nobody else.
    Stream,
}

impl NodeConnection {
    /// Connects to `node`. The connection closes when it is no longer used, or when the node has
    /// been silent for twice `keep_alive`.
    pub async fn open(
        key: &NodeKey,
        node: &Node,
        traffic: Traffic,
        keep_alive: Duration,
    ) -> io::Result<Self> {
        let socket = TokioIo::new(key.connect(node).await?);
        let mut http = Builder::new(TokioExecutor::new());
        http.timer(TokioTimer::new())
            .keep_alive_interval(keep_alive)
            .keep_alive_timeout(keep_alive);
        if traffic == Traffic::Stream {
            http.initial_stream_window_size(STREAM_WINDOW);
        }
        let (calls, connection) = http.handshake(socket).await.map_err(io::Error::other)?;
        tokio::spawn(connection);
        Ok(Self(calls))
    }

    pub fn is_closed(&self) -> bool {
        self.0.is_closed()
    }

    pub async fn call(self, path: &str, request: Request<Bytes>) -> Result<Bytes> {
        let path = path.parse().map_err(|_| Error::MalformedMessage)?;
        Ok(self.grpc().unary(request, path, BytesCodec::default()).await?.into_inner())
    }

    pub async fn stream(
        self,
        rpc: Rpc,
        request: Request<impl Stream<Item = Bytes> + Send + 'static>,
    ) -> Result<Streaming<Bytes>> {
        let path = PathAndQuery::from_static(rpc.path());
        Ok(self.grpc().streaming(request, path, BytesCodec::default()).await?.into_inner())
    }

    fn grpc(self) -> Grpc<Self> {
        Grpc::with_origin(self, Uri::from_static("http://node"))
            .max_decoding_message_size(usize::MAX)
    }
}

impl Service<http::Request<Body>> for NodeConnection {
    type Response = Response<Incoming>;
    type Error = hyper::Error;
    type Future = BoxFuture<'static, hyper::Result<Response<Incoming>>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<hyper::Result<()>> {
        self.0.poll_ready(context)
    }

    fn call(&mut self, request: http::Request<Body>) -> Self::Future {
        self.0.send_request(request).boxed()
    }
}
