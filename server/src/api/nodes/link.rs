//! A gRPC connection to another node, which carries messages as the bytes that they are.

use std::{
    io,
    sync::Arc,
    task::{Context, Poll},
    time::Duration,
};

use bytes::Bytes;
use futures_util::{FutureExt, Stream, future::BoxFuture};
use http::{HeaderMap, Response, Uri, uri::PathAndQuery};
use hyper::{
    body::Incoming,
    client::conn::http2::{Builder, SendRequest},
};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use snakepit_proto::BytesCodec;
use tokio::time::Instant;
use tonic::{Request, Streaming, body::Body, client::Grpc, metadata::MetadataValue};
use tower_service::Service;

use super::keys::NodeKey;
use crate::{
    api::status,
    error::{Error, Result},
    limits::{Limits, Peer},
    store::Node,
};

/// The address that pays for a forwarded call. Only a node is believed.
const CLIENT_HEADER: &str = "snakepit-client";
/// Present if that client is behind a proxy.
const RELAYED_HEADER: &str = "snakepit-relayed";
/// Present if that client is exempt from the per-address limits, which its address alone can't tell.
const EXEMPT_HEADER: &str = "snakepit-exempt";
/// For how many milliseconds the first node has held a stream's request.
const HELD_HEADER: &str = "snakepit-held";
/// Few frames wait on the way to a slow reader, who should get the newest.
const STREAM_WINDOW: u32 = 16 << 10;

#[derive(Clone)]
pub struct Link(SendRequest<Body>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// All single calls share one connection.
    Calls,
    /// A stream has its own, so that a client who doesn't read holds nobody else up.
    Stream,
}

impl Link {
    /// The connection ends with its last call, or when the node is silent for twice `lease`.
    pub async fn open(
        key: &NodeKey,
        node: &Node,
        purpose: Purpose,
        lease: Duration,
    ) -> io::Result<Self> {
        let socket = TokioIo::new(key.connect(node).await?);
        let mut http = Builder::new(TokioExecutor::new());
        http.timer(TokioTimer::new()).keep_alive_interval(lease).keep_alive_timeout(lease);
        if purpose == Purpose::Stream {
            http.initial_stream_window_size(STREAM_WINDOW);
        }
        let (calls, connection) = http.handshake(socket).await.map_err(io::Error::other)?;
        tokio::spawn(connection);
        Ok(Self(calls))
    }

    pub fn is_closed(&self) -> bool {
        self.0.is_closed()
    }

    pub async fn call(self, path: PathAndQuery, request: Request<Bytes>) -> Result<Bytes> {
        let answer = self.grpc().unary(request, path, BytesCodec::default()).await;
        answer.map(tonic::Response::into_inner).map_err(|status| status::relayed(&status))
    }

    pub async fn stream(
        self,
        path: PathAndQuery,
        request: Request<impl Stream<Item = Bytes> + Send + 'static>,
    ) -> Result<Streaming<Bytes>> {
        let answers = self.grpc().streaming(request, path, BytesCodec::default()).await;
        answers.map(tonic::Response::into_inner).map_err(|status| status::relayed(&status))
    }

    fn grpc(self) -> Grpc<Self> {
        Grpc::with_origin(self, Uri::from_static("http://node"))
            .max_decoding_message_size(usize::MAX)
    }
}

/// A request that `peer` pays for.
pub fn on_behalf_of<T>(peer: &Peer, message: T) -> Result<Request<T>> {
    let mut request = Request::new(message);
    if let Some(address) = peer.ip() {
        let address = address.to_string().parse().map_err(|_| Error::Panicked)?;
        request.metadata_mut().insert(CLIENT_HEADER, address);
    }
    if peer.address().is_none() {
        request.metadata_mut().insert(EXEMPT_HEADER, MetadataValue::from_static("1"));
    }
    if peer.is_relayed() {
        request.metadata_mut().insert(RELAYED_HEADER, MetadataValue::from_static("1"));
    }
    Ok(request)
}

/// Lets the match's node tell this stream from a newer one that has overtaken it.
pub fn asked_at<T>(moment: Instant, mut request: Request<T>) -> Request<T> {
    let held = u16::try_from(moment.elapsed().as_millis()).unwrap_or(u16::MAX);
    request.metadata_mut().insert(HELD_HEADER, held.into());
    request
}

/// Who pays for a request that another node has sent.
pub fn client_of(headers: &HeaderMap, limits: &Arc<Limits>) -> Peer {
    let address = headers.get(CLIENT_HEADER).and_then(|value| value.to_str().ok()?.parse().ok());
    let held = headers.get(HELD_HEADER).and_then(|value| value.to_str().ok()?.parse().ok());
    let peer = match address {
        None => limits.exempt(),
        Some(address) if headers.contains_key(EXEMPT_HEADER) => limits.peer(address),
        Some(address) => limits.limited_peer(address),
    };
    let peer = peer.forwarded(held.unwrap_or(0));
    if headers.contains_key(RELAYED_HEADER) { peer.relayed() } else { peer }
}

impl Service<http::Request<Body>> for Link {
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
