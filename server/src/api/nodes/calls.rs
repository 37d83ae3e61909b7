//! Routes a unary gRPC call by its rule in `table`.

use std::{convert::Infallible, sync::Arc};

use bytes::{BufMut, Bytes};
use futures_util::stream;
use http::{HeaderMap, HeaderValue, Request, Response, header::CONTENT_TYPE};
use http_body::Frame;
use http_body_util::{BodyExt, Full, StreamBody};
use tonic::{Status, body::Body, service::Routes};
use tower_service::Service;

use super::{
    Nodes,
    error::{Result, RoutingError},
    fan_out::FanOutCall,
    headers::on_behalf_of,
    lease::PROBE,
    routing::CallerRouter,
    table::{FanOut, Rule, Target},
};
use crate::{
    api::{services::Services, status},
    error::Error,
    limits::Peer,
    store::Node,
};

/// The size of what precedes each gRPC message: a compression flag and a 32-bit length.
const PREFIX_BYTES: usize = 5;

impl Nodes {
    /// Answers a gRPC call, here or through other nodes. `handlers` are the local gRPC services.
    pub(in crate::api) async fn call(
        self: Arc<Self>,
        services: Arc<Services>,
        mut handlers: Routes,
        peer: Peer,
        request: Request<Body>,
    ) -> Response<Body> {
        let path = request.uri().path();
        let outcome = match Rule::at(path) {
            Some(Rule::ToOwner(target_of)) => {
                let router = CallerRouter::new(self, &services, peer);
                call_owner(&router, &services, handlers, request, target_of).await
            }
            Some(Rule::FanOut(rpc)) => {
                call_all(&self, &services, handlers, peer, request, rpc).await
            }
            None if path == PROBE && peer.is_forwarded() => {
                self.answer_probe().map(|()| response(&[]))
            }
            // Health checks and reflection have no rule.
            Some(Rule::Local | Rule::Stream) | None => {
                let Ok(response) = handlers.call(request).await;
                Ok(response)
            }
        };
        outcome.unwrap_or_else(|error| status::from_refusal(error.into()).into_http())
    }
}

/// Answers a call on the node that holds its target.
async fn call_owner(
    router: &CallerRouter,
    services: &Services,
    handlers: Routes,
    request: Request<Body>,
    target_of: fn(&[u8]) -> Option<Target>,
) -> Result<Response<Body>> {
    let request = &read(request, services.message_bytes()).await?;
    let here = || call_handler(handlers.clone(), request.clone());
    let Some(message) = &message_in(request.body()) else { return here().await };
    let there = |node: Arc<Node>| async move {
        let forwarded = on_behalf_of(&router.peer, message.clone())?;
        Ok(response(&router.nodes.call_node(&node, request.uri().path(), forwarded).await?))
    };
    match target_of(message) {
        Some(target) => router.route(&target, here, there).await,
        None => here().await,
    }
}

/// Answers a call that is put to every node.
async fn call_all(
    nodes: &Nodes,
    services: &Services,
    handlers: Routes,
    peer: Peer,
    request: Request<Body>,
    rpc: FanOut,
) -> Result<Response<Body>> {
    let request = read(request, services.message_bytes()).await?;
    let Some(message) = message_in(request.body()) else {
        return call_handler(handlers, request).await;
    };
    let (head, _) = request.into_parts();
    Ok(response(&FanOutCall { nodes, services, peer, head, message }.answer(rpc).await?))
}

/// Runs the local handler, and returns its refusal as an error.
async fn call_handler(mut handlers: Routes, request: Request<Bytes>) -> Result<Response<Body>> {
    let Ok(response) = handlers.call(request.map(Full::new)).await;
    match response.extensions().get::<Status>().and_then(status::to_refusal) {
        Some(refusal) => Err(RoutingError::Refused(refusal)),
        None => Ok(response),
    }
}

/// Reads a request's whole body into memory, because it may have to be sent more than once.
async fn read(request: Request<Body>, limit: usize) -> Result<Request<Bytes>> {
    let (head, mut body) = request.into_parts();
    let mut bytes = Vec::new();
    while let Some(frame) = body.frame().await {
        let frame = frame.map_err(|status| {
            RoutingError::Refused(status::to_refusal(&status).unwrap_or(Error::ClientGone.into()))
        })?;
        bytes.extend(frame.data_ref().map_or(&[][..], |data| data));
        if bytes.len() > PREFIX_BYTES + limit || stated_length(&bytes) > Some(limit) {
            return Err(Error::MessageTooLarge { limit }.into());
        }
    }
    Ok(Request::from_parts(head, bytes.into()))
}

/// Returns the length that a body's prefix states for its message.
fn stated_length(body: &[u8]) -> Option<usize> {
    Some(u32::from_be_bytes(*body.get(1..)?.first_chunk()?) as usize)
}

/// Returns the message in a body, or `None` if the message is cut short or compressed. The local
/// handler refuses both.
fn message_in(body: &Bytes) -> Option<Bytes> {
    let message = body.get(PREFIX_BYTES..)?.get(..stated_length(body)?)?;
    body.starts_with(&[0]).then(|| body.slice_ref(message))
}

/// Wraps an encoded message in a successful gRPC response.
fn response(message: &[u8]) -> Response<Body> {
    let mut data = Vec::with_capacity(PREFIX_BYTES + message.len());
    data.put_u8(0);
    data.put_u32(message.len() as u32);
    data.put_slice(message);
    let mut trailers = HeaderMap::new();
    trailers.insert(Status::GRPC_STATUS, HeaderValue::from_static("0"));
    let frames = [Frame::data(Bytes::from(data)), Frame::trailers(trailers)];
    let body = StreamBody::new(stream::iter(frames.map(Ok::<_, Infallible>)));
    let mut response = Response::new(Body::new(body));
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/grpc"));
    response
}
