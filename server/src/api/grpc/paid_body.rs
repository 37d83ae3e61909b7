//! Charges the bytes of requests and responses to the caller's memory limit while we hold them.

use std::{
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
};

use axum::BoxError;
use bytes::Bytes;
use http::HeaderMap;
use http_body::{Body, Frame};
use tonic::Status;

use crate::{
    api::streams::PREPAID_BYTES,
    limits::{Peer, Permit},
};

type Polled = Poll<Option<Result<Frame<Bytes>, Status>>>;

/// A request body that charges for its bytes as they are read.
pub struct PaidRequest<B> {
    body: B,
    /// The permit that grows with each chunk. It is `None` for a stream, which is not charged by size.
    memory: Option<Permit>,
}

impl<B> PaidRequest<B> {
    pub fn new(body: B, memory: Option<Permit>) -> Self {
        Self { body, memory }
    }
}

impl<B: Body<Data = Bytes, Error: Into<BoxError>> + Unpin> Body for PaidRequest<B> {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Polled {
        let frame = ready!(Pin::new(&mut self.body).poll_frame(context));
        Poll::Ready(frame.map(|frame| {
            let frame = frame.map_err(|error| Status::from_error(error.into()))?;
            if let (Some(memory), Some(data)) = (&mut self.memory, frame.data_ref()) {
                memory.grow(data.len())?;
            }
            Ok(frame)
        }))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }
}

/// A response body that charges for each large chunk until the chunk has been sent.
pub struct PaidResponse {
    body: tonic::body::Body,
    payer: Peer,
    call: Option<Arc<Permit>>,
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
    pub fn new(body: tonic::body::Body, payer: Peer, call: Option<Arc<Permit>>) -> Self {
        Self { body, payer, call }
    }

    /// Attaches the permits to a chunk. If the caller is over its memory limit, this ends the call
    /// instead, with the error in the trailers.
    fn pay_for(&mut self, bytes: Bytes) -> Result<Frame<Bytes>, Status> {
        let payer = Some(&self.payer).filter(|_| bytes.len() > PREPAID_BYTES);
        match payer.map(|payer| payer.take_memory(bytes.len())).transpose() {
            Ok(None) if self.call.is_none() => Ok(Frame::data(bytes)),
            Ok(_extra) => Ok(Frame::data(Bytes::from_owner(PaidBytes {
                bytes,
                _call: self.call.clone(),
                _extra,
            }))),
            Err(refusal) => {
                self.body = tonic::body::Body::empty();
                let mut trailers = HeaderMap::new();
                Status::from(refusal).add_header(&mut trailers)?;
                Ok(Frame::trailers(trailers))
            }
        }
    }
}

impl Body for PaidResponse {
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
