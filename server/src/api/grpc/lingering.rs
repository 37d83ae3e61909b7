//! Keeps reading a request's body for a moment after the call has been answered.
//!
//! HTTP/2 resets a request whose body is dropped unread. HAProxy then reports "cancelled" to its
//! client, instead of the status that we sent just before the reset.

use std::{pin::Pin, time::Duration};

use futures_util::stream::poll_fn;
use http_body::Body as _;
use http_body_util::{BodyExt, StreamBody};
use tokio::{runtime::Handle, time::timeout};
use tonic::body::Body;

use crate::limits::Peer;

const LINGER: Duration = Duration::from_secs(2);

/// If a proxy sent the request, wraps `body` so that it is drained in the background when dropped.
/// Any other body is returned unchanged.
pub fn lingering(body: Body, caller: Option<&Peer>) -> Body {
    let Some(payer) = caller.filter(|peer| peer.is_sent_by_proxy()) else { return body };
    let mut guard = DrainOnDrop { body: Body::new(body.fuse()), payer: payer.clone() };
    let frames = poll_fn(move |context| Pin::new(&mut guard.body).poll_frame(context));
    Body::new(StreamBody::new(frames))
}

struct DrainOnDrop {
    body: Body,
    payer: Peer,
}

impl Drop for DrainOnDrop {
    fn drop(&mut self) {
        let mut body = std::mem::take(&mut self.body);
        if !body.is_end_stream() && Handle::try_current().is_ok() {
            self.payer.spawn(timeout(LINGER, async move {
                while body.frame().await.is_some_and(|frame| frame.is_ok()) {}
            }));
        }
    }
}
