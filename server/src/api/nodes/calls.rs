//! Forwards any single call whose handler says that its match is on another node.

use std::{convert::Infallible, sync::Arc};

use bytes::{BufMut, Bytes};
use futures_util::stream;
use http::{HeaderMap, HeaderValue, Request, Response, header::CONTENT_TYPE, request::Parts};
use http_body::Frame;
use http_body_util::{BodyExt, Full, StreamBody};
use tonic::{Status, body::Body, service::Routes};
use tower_service::Service;

use super::{link::on_behalf_of, routing::Nodes};
use crate::{
    api::status,
    error::{Error, Result},
    limits::Peer,
};

/// Asks a node whether it reaches the database. Only nodes can call it.
pub const PROBE: &str = "/snakepit.Node/Probe";
/// A message's flag and length.
const PREFIX_BYTES: usize = 5;

/// The request is read whole, since it may have to be made more than once.
pub async fn answer_anywhere(
    nodes: Arc<Nodes>,
    routes: Routes,
    request: Request<Body>,
    peer: Peer,
    limit: usize,
) -> Result<Response<Body>> {
    let (parts, body) = request.into_parts();
    let body = read(body, limit).await?;
    let path = parts.uri.path_and_query().ok_or(Error::MalformedMessage)?;
    let (nodes, peer, body) = (&*nodes, &peer, &body);
    let here = || answer_here(routes.clone(), parts.clone(), body.clone(), limit);
    let there = |node: Arc<_>| async move {
        let message = body.slice(PREFIX_BYTES.min(body.len())..);
        Ok(reply(&nodes.call(&node, path.clone(), on_behalf_of(peer, message)?).await?))
    };
    nodes.route(peer, here, there).await
}

pub fn answer_probe(nodes: &Nodes) -> Result<Response<Body>> {
    if nodes.own.lease.is_cut_off() { Err(Error::OwnerUnknown) } else { Ok(reply(&[])) }
}

async fn read(mut body: Body, limit: usize) -> Result<Bytes> {
    let mut bytes = Vec::new();
    while let Some(frame) = body.frame().await {
        let frame = frame.map_err(|status| status::ours(&status).unwrap_or(Error::ClientGone))?;
        bytes.extend(frame.data_ref().map_or(&[][..], |data| data));
        let stated = bytes.get(1..).and_then(<[u8]>::first_chunk).copied().map(u32::from_be_bytes);
        if bytes.len() > PREFIX_BYTES + limit || stated.is_some_and(|size| size as usize > limit) {
            return Err(Error::MessageTooLarge { limit });
        }
    }
    Ok(bytes.into())
}

async fn answer_here(
    mut routes: Routes,
    parts: Parts,
    body: Bytes,
    limit: usize,
) -> Result<Response<Body>> {
    let Ok(response) = routes.call(Request::from_parts(parts, Full::new(body))).await;
    let refusal = response.extensions().get::<Status>().and_then(|status| {
        status::unreadable_request(status, limit).or_else(|| status::ours(status))
    });
    refusal.map_or(Ok(response), Err)
}

fn reply(message: &[u8]) -> Response<Body> {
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
