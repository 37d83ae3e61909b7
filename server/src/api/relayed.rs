//! Charges a client for the CPU time of a request that arrived over a shared connection, such as a
//! proxy's or another node's.

use futures_util::{FutureExt, stream::unfold};
use http_body::Body as _;
use http_body_util::{BodyExt, StreamBody};
use tonic::body::Body;

use super::router::ResponseFuture;
use crate::limits::Peer;

/// Charges `peer` for the time that it takes to produce the response and its body.
pub fn metered(response: ResponseFuture, peer: &Peer) -> ResponseFuture {
    let peer = peer.clone();
    async move {
        let response = peer.metered(response).await?;
        Ok(response.map(|body| metered_body(body, peer)))
    }
    .boxed()
}

/// Charges `peer` for polling a body, which is where a stream does its work.
fn metered_body(body: Body, peer: Peer) -> Body {
    // A body of known length is already complete, and wrapping it would hide its length from HTTP.
    if body.is_end_stream() || body.size_hint().exact().is_some() {
        return body;
    }
    let frames = unfold((body, peer), |(mut body, peer)| async move {
        let frame = peer.metered(body.frame()).await?;
        Some((frame, (body, peer)))
    });
    Body::new(StreamBody::new(frames))
}
