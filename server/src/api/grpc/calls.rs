//! Admits a gRPC or gRPC-Web call, charges it to the caller's address, and dispatches it.

use std::{
    convert::Infallible,
    sync::Arc,
    task::{Context, Poll},
};

use axum::BoxError;
use bytes::Bytes;
use futures_util::future::BoxFuture;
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
        dispatch,
        services::Services,
        status::unreadable_request,
        streams::{CALL_TIME, Rpc},
    },
    error::{Error, Result},
    limits::{Peer, Permit},
    resource::Resource,
};

/// The memory that each unary call is charged on top of its messages. It covers a short response.
const CALL_BYTES: usize = 16 << 10;
/// This call needs no password, because a client uses it to decide whether to send the password.
const IDENTIFY: &str = "/snakepit.v1.IdentityService/Identify";
/// The only calls that the port of a tournament answers.
const TOURNAMENT_CALLS: [&str; 5] = ["QuickJoin", "JoinRoom", "Attend", "PlayAgain", "LeaveRoom"];
const REPLAY_CALLS: &str = "/snakepit.v1.ReplayService/";

/// The HTTP service that answers one caller's gRPC calls.
pub struct Calls {
    pub routes: Routes,
    pub services: Arc<Services>,
    pub password: Password,
    /// Who pays for the calls. If the connection was refused, this is the error that each call gets.
    pub caller: Result<Peer>,
}

/// A call that has passed the checks, with the permits that it holds.
struct Admitted {
    peer: Peer,
    /// The call's memory permit. A stream has none, because it counts against the limit on streams
    /// and holds only one message at a time.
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
            let call = dispatch::call(&self.services, self.routes.clone(), &admitted.peer, request);
            Ok((call, admitted))
        });
        Box::pin(async move {
            let answer = async {
                let (call, admitted) = call?;
                let response = timeout(CALL_TIME, call).await.map_err(|_| Error::CallTooSlow)?;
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
        let peer = self.caller.clone()?;
        let path = request.uri().path();
        let is_open = path.starts_with("/grpc.health.") || path == IDENTIFY;
        let password = if is_open { Password::NONE } else { self.password };
        password.admit(&peer, request.headers().get(AUTHORIZATION).map(HeaderValue::as_bytes))?;
        let room_call = path.strip_prefix("/snakepit.v1.RoomService/");
        if self.services.visitors.is_some()
            && !room_call.is_some_and(|call| TOURNAMENT_CALLS.contains(&call))
        {
            return Err(Error::NotInTournament);
        }
        let is_replay = path.starts_with(REPLAY_CALLS);
        let is_unary = Rpc::at(path).is_none();
        Ok(Admitted {
            _replay_call: is_replay.then(|| peer.take(Resource::ReplayCall)).transpose()?,
            memory: is_unary.then(|| peer.take_memory(CALL_BYTES)).transpose()?.map(Arc::new),
            message_bytes: self.services.message_bytes()
                + if is_replay { MAX_REPLAY_FILE } else { 0 },
            peer,
        })
    }
}
