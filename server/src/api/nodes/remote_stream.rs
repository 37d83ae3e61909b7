//! Opens a `Play` or `Attend` stream to another node on a client's behalf.

use bytes::Bytes;
use futures_util::{FutureExt, StreamExt, future::BoxFuture, stream};
use http::uri::PathAndQuery;
use prost::Message;
use snakepit_proto::BytesCodec;
use tokio::{sync::mpsc, time::Instant};
use tonic::Streaming;

use super::{
    connection::client,
    error::from_node,
    headers::{on_behalf_of, with_delay},
    routing::CallerRouter,
};
use crate::{
    api::streams::Rpc,
    error::{Error, Result},
    store::Node,
};

/// We stop reading from a client while this many of its requests are on their way to the owner.
pub const MAX_PENDING_REQUESTS: usize = 64;
/// The HTTP/2 window of a forwarded stream. It is small so that a slow client gets the newest
/// frame, and not a backlog of old ones.
const STREAM_WINDOW: u32 = 16 << 10;

/// A stream to another node.
pub struct RemoteStream {
    pub requests: mpsc::Sender<Bytes>,
    pub responses: RemoteResponses,
}

pub struct RemoteResponses {
    messages: Streaming<Bytes>,
    /// Resolves when the other node is gone or this node shuts down.
    interruption: BoxFuture<'static, Error>,
}

impl RemoteStream {
    /// Opens a stream to `node` and sends `first`, which the client sent at `requested_at`.
    pub async fn open(
        router: &CallerRouter,
        node: &Node,
        rpc: Rpc,
        first: &impl Message,
        requested_at: Instant,
    ) -> Result<Self> {
        let (requests, mut later) = mpsc::channel(MAX_PENDING_REQUESTS);
        let later = stream::poll_fn(move |context| later.poll_recv(context));
        let outgoing = stream::iter([Bytes::from(first.encode_to_vec())]).chain(later);
        // Each stream has its own connection, so that a client that doesn't read blocks nobody else.
        let mut client = client(router.nodes.connect(node, Some(STREAM_WINDOW)).await?);
        let outgoing = with_delay(requested_at, on_behalf_of(&router.peer, outgoing));

        let departure = router.nodes.membership.directory.departure(node.id);
        let stopping = router.nodes.stopping.child_token();
        let mut interruption = async move {
            tokio::select! {
                () = departure => Error::NodeLost,
                () = stopping.cancelled() => Error::ShuttingDown,
            }
        }
        .boxed();
        let path = PathAndQuery::from_static(rpc.path());
        let opening = client.streaming(outgoing, path, BytesCodec::default()).boxed();
        let messages = tokio::select! {
            response = opening => response.map_err(from_node)?.into_inner(),
            reason = &mut interruption => return Err(reason),
        };
        Ok(Self { requests, responses: RemoteResponses { messages, interruption } })
    }
}

impl RemoteResponses {
    /// Returns the next encoded response.
    pub async fn next(&mut self) -> Result<Bytes> {
        tokio::select! {
            biased;
            reason = &mut self.interruption => Err(reason),
            // A node that ends a stream always sends an error status. An end without an error
            // therefore means that the node is gone.
            message = self.messages.message() => message.map_err(from_node)?.ok_or(Error::NodeLost),
        }
    }
}
