//! Counts the unary calls of solo games against the rate limit.
//!
//! Other calls are counted before their message is read. Here the message decides what happens over
//! the limit: a call for an unrecorded game waits, and any other call is refused.

use bytes::{Bytes, BytesMut};
use futures_util::{StreamExt, stream};
use http_body::Frame;
use http_body_util::{BodyExt, StreamBody};
use prost::Message;
use snakepit_proto::v1::{ResumeRequest, StartRequest};
use tonic::body::Body;

use crate::{error::Result, limits::Peer, secret};

/// A gRPC message follows a prefix of one flag byte and four bytes of length.
const PREFIX_BYTES: usize = 5;

/// A unary call that starts or plays a game on the client's clock.
#[derive(Clone, Copy)]
pub enum SoloCall {
    Start,
    /// A call whose request has the game's token in field 1, as `ResumeRequest` does.
    WithToken,
}

impl SoloCall {
    /// Returns the call that has this URL path.
    pub fn at(path: &str) -> Option<Self> {
        match path.strip_prefix("/snakepit.v1.GameService/")? {
            "Start" => Some(Self::Start),
            "Step" | "Resume" | "Finish" => Some(Self::WithToken),
            _ => None,
        }
    }

    /// Counts the call whose request is in `body`. `limit` is the size limit of its message.
    pub async fn count(self, body: &mut Body, limit: usize, peer: &Peer) -> Result<()> {
        let start = peek(body, limit).await;
        if message_in(&start).is_some_and(|message| self.is_unrecorded(message)) {
            peer.count_waiting_request().await
        } else {
            peer.count_request()
        }
    }

    fn is_unrecorded(self, message: &[u8]) -> bool {
        match self {
            Self::Start => StartRequest::decode(message).is_ok_and(|request| request.unrecorded),
            Self::WithToken => ResumeRequest::decode(message)
                .is_ok_and(|request| secret::is_unrecorded(&request.token)),
        }
    }
}

/// Returns the start of `body`, up to the end of its first message unless that is over `limit`.
/// The handler still reads the whole body, and reports whatever is wrong with it.
async fn peek(body: &mut Body, limit: usize) -> Bytes {
    let mut chunks = Box::pin(std::mem::take(body).into_data_stream().peekable());
    let mut start = BytesMut::new();
    while message_in(&start).is_none()
        && message_length(&start).is_none_or(|length| length <= limit)
        && let Some(Ok(chunk)) = chunks.as_mut().next_if(Result::is_ok).await
    {
        start.extend_from_slice(&chunk);
    }
    let start = start.freeze();
    let whole = stream::iter([Ok(start.clone())]).chain(chunks);
    *body = Body::new(StreamBody::new(whole.map(|chunk| chunk.map(Frame::data))));
    start
}

fn message_length(body: &[u8]) -> Option<usize> {
    let [_, length @ ..] = *body.first_chunk::<PREFIX_BYTES>()?;
    usize::try_from(u32::from_be_bytes(length)).ok()
}

/// Returns the first message of a body, if all of that message is there.
fn message_in(body: &[u8]) -> Option<&[u8]> {
    body.get(PREFIX_BYTES..)?.get(..message_length(body)?)
}
