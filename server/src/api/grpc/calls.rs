//! Lets a gRPC or gRPC-Web call in, and makes its address pay for it.

use std::{
    convert::Infallible,
    sync::Arc,
    task::{Context, Poll},
};

use axum::BoxError;
use bytes::Bytes;
use futures_util::{
    FutureExt,
    future::{BoxFuture, Either, ready},
};
use http::{HeaderValue, Request, Response, header::AUTHORIZATION};
use snakepit_proto::MAX_REPLAY_FILE;
use tokio::time::timeout;
use tonic::{Status, body::Body, service::Routes};
use tower_service::Service;

use super::{
    lingering::Lingering,
    paid_body::{PaidRequest, PaidResponse},
};
use crate::{
    api::{
        admission::Password,
        nodes::{Nodes, PROBE, answer_anywhere, answer_probe},
        status::unreadable_request,
        streams::{CALL_TIME, Rpc},
    },
    error::{Error, Result},
    limits::{Peer, Permit},
    resource::Resource,
};

/// What a call in progress holds beside its messages, with room for a short answer.
const CALL_BYTES: usize = 16 << 10;
const OWN_CALLS: &str = "/snakepit.v1.";
/// A client makes this call to decide whether it may send the password.
const IDENTIFY: &str = "/snakepit.v1.IdentityService/Identify";
const REPLAY_CALLS: &str = "/snakepit.v1.ReplayService/";

/// The calls of one caller.
pub struct Calls {
    pub routes: Routes,
    pub nodes: Option<Arc<Nodes>>,
    pub password: Password,
    pub message_bytes: usize,
    /// An error on a connection that is refused.
    pub caller: Result<Peer>,
}

/// A call that has been let in.
struct Admitted {
    peer: Peer,
    /// `None` for a stream, which counts as that and holds one message at a time.
    memory: Option<Arc<Permit>>,
    _replay_call: Option<Permit>,
    message_bytes: usize,
}

impl<B> Service<Request<B>> for Calls
where
    B: http_body::Body<Data = Bytes, Error: Into<BoxError>> + Send + Unpin + 'static,
{
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = BoxFuture<'static, std::result::Result<Response<Body>, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<std::result::Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<B>) -> Self::Future {
        let request = request.map(|body| Lingering::new(body, self.caller.as_ref().ok()));
        let call = self.admit(&request).and_then(|admitted| {
            let memory =
                admitted.memory.as_ref().map(|_| admitted.peer.take_memory(0)).transpose()?;
            let mut request = request.map(|body| PaidRequest::new(body, memory));
            request.extensions_mut().insert(admitted.peer.clone());
            let (peer, path) = (&admitted.peer, request.uri().path());
            let call = match &self.nodes {
                Some(nodes) if peer.is_forwarded() && path == PROBE => {
                    Either::Right(ready(answer_probe(nodes)).boxed())
                }
                Some(nodes)
                    if !peer.is_forwarded()
                        && admitted.memory.is_some()
                        && path.starts_with(OWN_CALLS) =>
                {
                    let (nodes, routes, limit) =
                        (nodes.clone(), self.routes.clone(), admitted.message_bytes);
                    let request = request.map(Body::new);
                    Either::Right(
                        answer_anywhere(nodes, routes, request, peer.clone(), limit).boxed(),
                    )
                }
                _ => Either::Left(self.routes.call(request).map(|Ok(response)| Ok(response))),
            };
            Ok((call, admitted))
        });
        Box::pin(async move {
            let answer = async {
                let (call, admitted) = call?;
                let response = timeout(CALL_TIME, call).await.map_err(|_| Error::CallTooSlow)??;
                let Admitted { peer, memory, message_bytes, .. } = admitted;
                let status = response.extensions().get::<Status>();
                match status.and_then(|status| unreadable_request(status, message_bytes)) {
                    Some(fault) => Err(fault),
                    None => {
                        Ok(response.map(|body| Body::new(PaidResponse::new(body, peer, memory))))
                    }
                }
            };
            Ok(answer.await.unwrap_or_else(|error| Status::from(error).into_http()))
        })
    }
}

impl Calls {
    fn admit<B>(&self, request: &Request<B>) -> Result<Admitted> {
        let (peer, path) = (self.caller.clone()?, request.uri().path());
        // The node that forwards a call has asked for the password.
        let is_open = path.starts_with("/grpc.health.") || path == IDENTIFY || peer.is_forwarded();
        let password = if is_open { Password::NONE } else { self.password };
        password.admit(&peer, request.headers().get(AUTHORIZATION).map(HeaderValue::as_bytes))?;
        let (is_replay, is_single) = (path.starts_with(REPLAY_CALLS), Rpc::at(path).is_none());
        Ok(Admitted {
            _replay_call: is_replay.then(|| peer.take(Resource::ReplayCall)).transpose()?,
            memory: is_single.then(|| peer.take_memory(CALL_BYTES)).transpose()?.map(Arc::new),
            message_bytes: self.message_bytes + if is_replay { MAX_REPLAY_FILE } else { 0 },
            peer,
        })
    }
}
