//! The one place where a request is routed, before any handler runs.
//!
//! A process that is not a node passes every request straight to its handler. A node passes the
//! request to the `nodes` module, which finds the node that must answer.

use std::sync::Arc;

use futures_util::{FutureExt, future::Either};
use http::{Request, Response};
use snakepit_proto::v1::{AttendRequest, PlayRequest, PlayResponse, services::Encoded};
use snakepit_rules::Clock;
use tonic::{body::Body, service::Routes};
use tower::Service;

use super::{
    services::Services,
    streams::{AttendSession, Messages, PlaySession},
};
use crate::{error::Result, limits::Peer};

/// Answers a gRPC call. `handlers` are this process's own gRPC services.
pub fn call(
    services: &Arc<Services>,
    mut handlers: Routes,
    peer: &Peer,
    request: Request<Body>,
) -> impl Future<Output = Response<Body>> + use<> {
    let Some(nodes) = services.nodes.clone() else {
        return Either::Left(handlers.call(request).map(|Ok(response)| response));
    };
    Either::Right(nodes.call(services.clone(), handlers, peer.clone(), request).boxed())
}

/// Answers a `Play` stream, over any transport.
pub fn play(
    services: &Services,
    peer: Peer,
    requests: Messages<PlayRequest>,
) -> Result<Messages<PlayResponse>> {
    let session = PlaySession::open(services, peer, requests)?;
    Ok(match services.nodes.clone() {
        None => session.responses(),
        Some(nodes) => nodes.play(services, session),
    })
}

/// Answers an `Attend` stream, over any transport.
pub async fn attend(
    services: &Services,
    peer: Peer,
    requests: Messages<AttendRequest>,
) -> Result<Messages<Encoded>> {
    let session = AttendSession::open(peer, requests).await?;
    if let Some(nodes) = services.nodes.clone() {
        // Boxing keeps this future small in a process that is not a node.
        return Box::pin(nodes.attend(services, session)).await;
    }
    let member = services.lobby.find(&session.first.token, Clock::Server, &session.peer).await?;
    session.updates(services, &member)
}
