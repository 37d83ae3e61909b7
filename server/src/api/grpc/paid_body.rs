//! Charges the bytes of requests and responses to the caller's memory limit while we hold them.

use std::{
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
};

use bytes::Bytes;
use futures_util::StreamExt;
use http::HeaderMap;
use http_body::Frame;
use http_body_util::{BodyExt, StreamBody};
use tonic::{Status, body::Body};

use crate::{
    api::streams::PREPAID_BYTES,
    limits::{Peer, Permit},
};

type Polled = Poll<Option<Result<Frame<Bytes>, Status>>>;

/// Returns a request body that adds its bytes to the permit `memory` as they are read.
pub fn paid_request(body: Body, mut memory: Permit) -> Body {
    let frames = body.into_data_stream().map(move |chunk| {
        let chunk = chunk?;
        memory.grow(chunk.len())?;
        Ok::<_, Status>(Frame::data(chunk))
    });
    Body::new(StreamBody::new(frames))
}

/// A response body that charges `peer` for each large chunk until the chunk has been sent.
pub struct PaidResponse {
    pub body: Body,
    pub peer: Peer,
    /// The memory permit of a unary call. It is `None` for a stream.
    pub memory: Option<Arc<Permit>>,
}

/// A chunk that carries its permits with it. If the client doesn't read, HTTP/2 keeps the chunk long
/// after the handler has finished.
struct PaidBytes {
    bytes: Bytes,
    _call: Option<Arc<Permit>>,
    _extra: Option<Permit>,
}

impl AsRef<[u8]> for PaidBytes {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl PaidResponse {
    /// Attaches the permits to a chunk. If the caller is over its memory limit, this ends the call
    /// instead, with the error in the trailers.
    fn pay_for(&mut self, bytes: Bytes) -> Result<Frame<Bytes>, Status> {
        let is_large = bytes.len() > PREPAID_BYTES;
        match is_large.then(|| self.peer.reserve_memory(bytes.len())).transpose() {
            Ok(None) if self.memory.is_none() => Ok(Frame::data(bytes)),
            Ok(extra) => {
                let paid = PaidBytes { bytes, _call: self.memory.clone(), _extra: extra };
                Ok(Frame::data(Bytes::from_owner(paid)))
            }
            Err(refusal) => {
                self.body = Body::empty();
                let mut trailers = HeaderMap::new();
                Status::from(refusal).add_header(&mut trailers)?;
                Ok(Frame::trailers(trailers))
            }
        }
    }
}

impl http_body::Body for PaidResponse {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Polled {
        let frame = ready!(Pin::new(&mut self.body).poll_frame(context));
        Poll::Ready(
            frame.map(|frame| frame?.into_data().map_or_else(Ok, |bytes| self.pay_for(bytes))),
        )
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }
}
