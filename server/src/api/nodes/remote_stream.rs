//! Opens a `Play` or `Attend` stream to another node on a client's behalf.

use bytes::Bytes;
use futures_util::{FutureExt, StreamExt, future::BoxFuture, stream};
use prost::Message;
use tokio::{sync::mpsc, time::Instant};
use tonic::Streaming;

use super::{
    connection::Traffic,
    error::{Result, RoutingError},
    headers::{on_behalf_of, with_delay},
    routing::CallerRouter,
};
use crate::{api::streams::Rpc, error::Error, store::Node};

/// We stop reading from a client while this many of its requests are on their way to the owner.
pub const MAX_PENDING_REQUESTS: usize = 64;

/// A stream to another node.
pub struct RemoteStream {
    pub requests: mpsc::Sender<Bytes>,
    pub responses: RemoteResponses,
}

pub struct RemoteResponses {
    messages: Streaming<Bytes>,
    /// Resolves when the other node is gone or this node shuts down.
    interruption: BoxFuture<'static, RoutingError>,
}

impl RemoteStream {
    /// Opens a stream to `node` and sends `first`, which the client sent at `asked_at`.
    pub async fn open(
        router: &CallerRouter,
        node: &Node,
        rpc: Rpc,
        first: &impl Message,
        asked_at: Instant,
    ) -> Result<Self> {
        let (requests, mut later) = mpsc::channel(MAX_PENDING_REQUESTS);
        let later = stream::poll_fn(move |context| later.poll_recv(context));
        let outgoing = stream::iter([Bytes::from(first.encode_to_vec())]).chain(later);
        let connection = router.nodes.connect(node, Traffic::Stream).await?;
        let outgoing = with_delay(asked_at, on_behalf_of(&router.peer, outgoing)?);

        let departure = router.nodes.membership.directory.departure(node.id);
        let stopping = router.nodes.stopping.child_token();
        let mut interruption = async move {
            tokio::select! {
                () = departure => RoutingError::NodeLost,
                () = stopping.cancelled() => Error::ShuttingDown.into(),
            }
        }
        .boxed();
        let messages = tokio::select! {
            messages = connection.stream(rpc, outgoing).boxed() => messages?,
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
            // A node always ends a stream with an error, so a clean end means that it is gone.
            message = self.messages.message() => message?.ok_or(RoutingError::NodeLost),
        }
    }
}
