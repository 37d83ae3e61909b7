//! Admits a gRPC or gRPC-Web call, charges it to the caller's address, and dispatches it.

use std::{future::ready, sync::Arc};

use futures_util::FutureExt;
use http::{HeaderValue, Request, Response, header::AUTHORIZATION};
use tokio::time::timeout;
use tonic::{Status, body::Body};

use super::{
    lingering::lingering,
    paid_body::{PaidResponse, paid_request},
    solo_call::SoloCall,
};
use crate::{
    api::{
        admission::Password,
        dispatch,
        router::{ResponseFuture, Router},
        services::REPLAY_CALLS,
        status::unreadable_request,
        streams::{CALL_TIME, Rpc},
    },
    error::{Error, Result},
    limits::Peer,
    resource::Resource,
};

/// The memory that each unary call is charged in addition to its messages. A short response is
/// included in this amount.
const CALL_BYTES: usize = 16 << 10;
/// This call needs no password, because a client uses it to decide whether to send the password.
const IDENTIFY: &str = "/snakepit.v1.IdentityService/Identify";
/// The calls of `RoomService` that the port of a tournament answers.
const TOURNAMENT_CALLS: [&str; 5] = ["QuickJoin", "JoinRoom", "Attend", "PlayAgain", "LeaveRoom"];
/// The calls that a viewer makes. The port of a tournament answers them if it shows its games.
const VIEWER_CALLS: [&str; 3] = [
    "/snakepit.v1.GameService/ListModes",
    "/snakepit.v1.LadderService/WatchLadder",
    // A page that has no stored player opens no screen until this call has been answered.
    "/snakepit.v1.PlayerService/RecallPlayer",
];

impl Router {
    /// Answers a gRPC call. If the connection was refused, `caller` holds the error to answer with.
    pub(in crate::api) fn call(
        &self,
        request: Request<Body>,
        caller: Result<Peer>,
    ) -> ResponseFuture {
        let request = request.map(|body| lingering(body, caller.as_ref().ok()));
        let refuse = |error| Ok(Status::from(error).into_http());
        match caller.and_then(|peer| self.start_call(request, peer)) {
            Ok(call) => call.map(move |outcome| outcome.or_else(refuse)).boxed(),
            Err(error) => ready(refuse(error)).boxed(),
        }
    }

    /// Takes the permits for a call, and returns the future that answers the call.
    fn start_call(
        &self,
        mut request: Request<Body>,
        peer: Peer,
    ) -> Result<impl Future<Output = Result<Response<Body>>> + use<>> {
        let path = request.uri().path();
        // A tournament's port offers no solo games, and refuses their calls like any other.
        let solo_call = SoloCall::at(path).filter(|_| self.services.visitors.is_none());
        match solo_call {
            Some(_) => peer.check_ban()?,
            None => self.check_access(&request, &peer)?,
        }
        let limit = self.services.message_bytes_at(path);
        let is_replay = path.starts_with(REPLAY_CALLS);
        let replay_permit = is_replay.then(|| peer.take(Resource::ReplayCall)).transpose()?;
        // A stream is not charged for memory, because it counts against the limit on streams and
        // holds only one message at a time.
        let mut memory = None;
        if Rpc::at(path).is_none() {
            memory = Some(Arc::new(peer.reserve_memory(CALL_BYTES)?));
            let request_memory = peer.reserve_memory(0)?;
            request = request.map(|body| paid_request(body, request_memory));
        }
        request.extensions_mut().insert(peer.clone());
        let services = self.services.clone();
        let routes = self.routes.clone();
        let password = self.password;
        Ok(async move {
            let call = async {
                if let Some(solo_call) = solo_call {
                    solo_call.count(request.body_mut(), limit, &peer).await?;
                    password.check(&peer, authorization(&request))?;
                }
                Ok::<_, Error>(dispatch::call(&services, routes, &peer, request).await)
            };
            let response = timeout(CALL_TIME, call).await.map_err(|_| Error::CallTooSlow)??;
            drop(replay_permit);
            let status = response.extensions().get::<Status>();
            match status.and_then(|status| unreadable_request(status, limit)) {
                Some(fault) => Err(fault),
                None => Ok(response.map(|body| Body::new(PaidResponse { body, peer, memory }))),
            }
        })
    }

    /// Checks the rate limit and the password, and whether this port offers the call.
    fn check_access(&self, request: &Request<Body>, peer: &Peer) -> Result<()> {
        let path = request.uri().path();
        let is_open = path.starts_with("/grpc.health.") || path == IDENTIFY;
        let password = if is_open { Password::NONE } else { self.password };
        password.admit(peer, authorization(request))?;
        let room_call = path.strip_prefix("/snakepit.v1.RoomService/");
        let is_for_tournament = path == IDENTIFY
            || room_call.is_some_and(|call| TOURNAMENT_CALLS.contains(&call))
            || self.services.ladder.is_some() && VIEWER_CALLS.contains(&path);
        if self.services.visitors.is_some() && !is_for_tournament {
            return Err(Error::NotInTournament);
        }
        Ok(())
    }
}

fn authorization(request: &Request<Body>) -> Option<&[u8]> {
    request.headers().get(AUTHORIZATION).map(HeaderValue::as_bytes)
}
