//! Makes a caller pay for the time of a call that came over a connection that isn't its own.

use futures_util::{FutureExt, stream::unfold};
use http_body::Body as _;
use http_body_util::{BodyExt, StreamBody};
use tonic::body::Body;

use super::router::Answer;
use crate::limits::Peer;

pub fn metered(answer: Answer, peer: &Peer) -> Answer {
    let peer = peer.clone();
    async move {
        let response = peer.metered(answer).await?;
        Ok(response.map(|body| metered_body(body, peer)))
    }
    .boxed()
}

/// A stream does its work while its body is polled.
fn metered_body(body: Body, peer: Peer) -> Body {
    // Such a body is ready, and HTTP needs to know its length.
    if body.is_end_stream() || body.size_hint().exact().is_some() {
        return body;
    }
    let frames = unfold((body, peer), |(mut body, peer)| async move {
        let frame = peer.metered(body.frame()).await?;
        Some((frame, (body, peer)))
    });
    Body::new(StreamBody::new(frames))
}
