//! What every call passes first: the limits and the password.

use std::{convert::Infallible, sync::Arc, time::Duration};

use futures_util::future::BoxFuture;
use http::{Request, Response, header::AUTHORIZATION};
use hyper::body::Incoming;
use snakepit_proto::MAX_REPLAY_FILE;
use tokio::time::timeout;
use tonic::{Status, body::Body, service::Routes};
use tower_service::Service;

use super::paid_body::{PaidRequest, PaidResponse};
use crate::{
    api::status::unreadable_request,
    config::LimitConfig,
    error::{Error, Result},
    limits::{Peer, Permit},
    resource::Resource,
    secret::Hashed,
};

/// A call must arrive whole, and begin to be answered, within this time.
const CALL_TIME: Duration = Duration::from_secs(60);
/// What a call in progress holds beside its messages, with room for a short answer.
const CALL_BYTES: usize = 16 << 10;
/// These count as streams, and hold one message at a time.
const STREAMS: [&str; 2] = ["/snakepit.v1.GameService/Play", "/snakepit.v1.RoomService/Attend"];
const REPLAY_CALLS: &str = "/snakepit.v1.ReplayService/";

pub struct Admission {
    routes: Routes,
    /// Comparing hashes gives away nothing through its timing.
    authorization: Option<Hashed>,
    message_bytes: usize,
}

/// A call that has been let in.
struct Admitted {
    peer: Peer,
    /// `None` for a stream.
    memory: Option<Arc<Permit>>,
    _replay_call: Option<Permit>,
    message_bytes: usize,
}

impl Admission {
    pub fn new(routes: Routes, password: Option<&str>, limits: &LimitConfig) -> Self {
        let authorization = password.map(|password| Hashed::of(format!("Bearer {password}")));
        Self { routes, authorization, message_bytes: limits.message_bytes.get() as usize }
    }

    /// `peer` is an error on a connection that is refused.
    pub(super) fn call(
        &self,
        request: Request<Incoming>,
        peer: Result<Peer>,
    ) -> BoxFuture<'static, std::result::Result<Response<PaidResponse>, Infallible>> {
        let call = peer.and_then(|peer| self.admit(&request, peer)).and_then(|admitted| {
            let memory =
                admitted.memory.as_ref().map(|_| admitted.peer.take_memory(0)).transpose()?;
            let mut request = request.map(|body| PaidRequest::new(body, memory));
            request.extensions_mut().insert(admitted.peer.clone());
            Ok((self.routes.clone().call(request), admitted))
        });
        Box::pin(async move {
            let answer = async {
                let (call, admitted) = call?;
                let Ok(response) =
                    timeout(CALL_TIME, call).await.map_err(|_| Error::CallTooSlow)?;
                let status = response.extensions().get::<Status>();
                match status.and_then(|status| unreadable_request(status, admitted.message_bytes)) {
                    Some(fault) => Err(fault),
                    None => Ok(response
                        .map(|body| PaidResponse::new(body, admitted.peer, admitted.memory))),
                }
            };
            let refused =
                |error| Status::from(error).into_http::<Body>().map(|_| PaidResponse::empty());
            Ok(answer.await.unwrap_or_else(refused))
        })
    }

    fn admit(&self, request: &Request<Incoming>, peer: Peer) -> Result<Admitted> {
        peer.count_request()?;
        let path = request.uri().path();
        if let Some(expected) = self.authorization.filter(|_| !path.starts_with("/grpc.health.")) {
            match request.headers().get(AUTHORIZATION) {
                None => return Err(Error::PasswordNeeded),
                Some(given) if Hashed::of(given) == expected => {}
                Some(_) => return Err(Error::WrongPassword),
            }
        }
        let is_replay = path.starts_with(REPLAY_CALLS);
        Ok(Admitted {
            _replay_call: is_replay.then(|| peer.take(Resource::ReplayCall)).transpose()?,
            memory: (!STREAMS.contains(&path))
                .then(|| peer.take_memory(CALL_BYTES))
                .transpose()?
                .map(Arc::new),
            message_bytes: self.message_bytes + if is_replay { MAX_REPLAY_FILE } else { 0 },
            peer,
        })
    }
}
