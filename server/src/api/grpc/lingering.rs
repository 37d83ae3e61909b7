//! Keeps reading a request's body for a moment after the call has been answered.
//!
//! HTTP/2 resets a request whose body is dropped unread. HAProxy then reports "cancelled" to its
//! client, instead of the status that we sent just before the reset.

use std::{
    pin::Pin,
    task::{Context, Poll},
    time::Duration,
};

use http_body::{Body, Frame};
use http_body_util::BodyExt;
use tokio::{runtime::Handle, time::timeout};

use crate::limits::Peer;

const LINGER: Duration = Duration::from_secs(2);

/// A request body that is drained in the background when it is dropped.
pub struct Lingering<B: Body + Send + Unpin + 'static> {
    /// The wrapped body, or `None` once it has ended.
    body: Option<B>,
    /// Who pays for draining the body. It is `None` if there is no proxy, and so no need to drain.
    payer: Option<Peer>,
}

impl<B: Body + Send + Unpin> Lingering<B> {
    pub fn new(body: B, caller: Option<&Peer>) -> Self {
        let payer = caller.filter(|peer| peer.is_sent_by_proxy()).cloned();
        Self { body: Some(body), payer }
    }
}

impl<B: Body + Send + Unpin> Body for Lingering<B> {
    type Data = B::Data;
    type Error = B::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<B::Data>, B::Error>>> {
        let Some(body) = &mut self.body else { return Poll::Ready(None) };
        let polled = Pin::new(body).poll_frame(context);
        if matches!(polled, Poll::Ready(None | Some(Err(_)))) {
            self.body = None;
        }
        polled
    }

    fn is_end_stream(&self) -> bool {
        self.body.as_ref().is_none_or(B::is_end_stream)
    }
}

impl<B: Body + Send + Unpin> Drop for Lingering<B> {
    fn drop(&mut self) {
        if let (Some(mut body), Some(payer)) = (self.body.take(), &self.payer)
            && !body.is_end_stream()
            && Handle::try_current().is_ok()
        {
            payer.spawn(timeout(LINGER, async move {
                while body.frame().await.is_some_and(|frame| frame.is_ok()) {}
            }));
        }
    }
}
