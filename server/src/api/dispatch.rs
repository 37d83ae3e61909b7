//! The one place where a request is routed, before any handler runs.
//!
//! A process that is not a node passes every request straight to its handler. A node passes it to
//! `nodes`, which finds out where it must be answered.

use std::sync::Arc;

use axum::BoxError;
use bytes::Bytes;
use futures_util::{FutureExt, Stream, TryStreamExt, future::Either};
use http::{Request, Response};
use snakepit_proto::v1::{AttendRequest, PlayRequest, PlayResponse, Refusal, services::Encoded};
use snakepit_rules::Clock;
use tonic::{body::Body, service::Routes};
use tower_service::Service;

use super::{
    nodes::Nodes,
    services::Services,
    streams::{AttendStream, PlayStream, Requests},
};
use crate::limits::Peer;

/// Holds the routing layer, if this process is a node.
pub struct Dispatcher {
    nodes: Option<Arc<Nodes>>,
}

impl Dispatcher {
    pub fn new(nodes: Option<Arc<Nodes>>) -> Self {
        Self { nodes }
    }

    /// Returns the routing layer, for the code that accepts connections from other nodes.
    pub(super) fn nodes(&self) -> Option<&Arc<Nodes>> {
        self.nodes.as_ref()
    }
}

/// Answers a gRPC call. `handlers` are this process's own gRPC services.
pub fn call<B>(
    services: &Arc<Services>,
    mut handlers: Routes,
    peer: &Peer,
    request: Request<B>,
) -> impl Future<Output = Response<Body>> + use<B>
where
    B: http_body::Body<Data = Bytes, Error: Into<BoxError>> + Send + 'static,
{
    let Some(nodes) = services.dispatcher.nodes.clone() else {
        return Either::Left(handlers.call(request).map(|Ok(response)| response));
    };
    let request = request.map(Body::new);
    Either::Right(nodes.call(services.clone(), handlers, peer.clone(), request).boxed())
}

/// Answers a `Play` stream, over any transport. The stream's error may come from another node,
/// which is why it is a `Refusal` and not an `Error`.
pub fn play<R: Requests<PlayRequest>>(
    services: &Services,
    peer: Peer,
    requests: R,
) -> Result<impl Stream<Item = Result<PlayResponse, Refusal>> + use<R>, Refusal> {
    let stream = PlayStream::open(services, peer, requests)?;
    Ok(match services.dispatcher.nodes.clone() {
        None => Either::Left(stream.responses().err_into()),
        Some(nodes) => Either::Right(nodes.play(services, stream)),
    })
}

/// Answers an `Attend` stream, over any transport.
pub async fn attend<R: Requests<AttendRequest>>(
    services: &Services,
    peer: Peer,
    requests: R,
) -> Result<impl Stream<Item = Result<Encoded, Refusal>> + use<R>, Refusal> {
    let stream = AttendStream::open(peer, requests).await?;
    Ok(match &services.dispatcher.nodes {
        None => {
            let member =
                services.lobby.find(&stream.first.token, Clock::Server, &stream.peer).await?;
            Either::Left(stream.updates(services, &member)?.err_into())
        }
        // Boxing keeps the streams of a process that is not a node small.
        Some(nodes) => Either::Right(Box::pin(nodes.attend(services, stream)).await?),
    })
}
