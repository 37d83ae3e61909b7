//! What every call passes first: the limits and the password.

use std::{convert::Infallible, time::Duration};

use futures_util::future::BoxFuture;
use http::{Request, Response, header::AUTHORIZATION};
use hyper::body::Incoming;
use tonic::{Status, body::Body, service::Routes};
use tower_service::Service;

use crate::{
    quota::{Peer, Permit, Resource},
    secret::Hashed,
    wire,
};

/// A call must arrive whole, and begin to be answered, within this time.
const CALL_TIME: Duration = Duration::from_secs(60);

pub struct Gate {
    routes: Routes,
    /// Comparing hashes gives away nothing through its timing.
    authorization: Option<Hashed>,
}

impl Gate {
    pub fn new(routes: Routes, password: Option<&str>) -> Self {
        Self { routes, authorization: password.map(|it| Hashed::of(format!("Bearer {it}"))) }
    }

    /// `peer` is an error on a connection that is over a limit.
    pub(super) fn call(
        &self,
        mut request: Request<Incoming>,
        peer: Result<Peer, Status>,
    ) -> BoxFuture<'static, Result<Response<Body>, Infallible>> {
        let admitted = peer.and_then(|peer| self.admit(&mut request, peer));
        let call = admitted.map(|permit| (self.routes.clone().call(request), permit));
        Box::pin(async move {
            let status = match call {
                Ok((call, _permit)) => match tokio::time::timeout(CALL_TIME, call).await {
                    Ok(Ok(response)) => match Status::from_header_map(response.headers()) {
                        Some(status) => wire::name_size_limit(status),
                        None => return Ok(response),
                    },
                    Err(_) => Status::deadline_exceeded("The call took longer than a minute."),
                },
                Err(status) => status,
            };
            Ok(status.into_http())
        })
    }

    fn admit(&self, request: &mut Request<Incoming>, peer: Peer) -> Result<Option<Permit>, Status> {
        peer.count_request()?;
        let path = request.uri().path();
        if let Some(expected) = self.authorization.filter(|_| !path.starts_with("/grpc.health.")) {
            match request.headers().get(AUTHORIZATION) {
                None => return Err(Status::unauthenticated("This server needs a password.")),
                Some(given) if Hashed::of(given) == expected => {}
                Some(_) => return Err(Status::unauthenticated("The password is wrong.")),
            }
        }
        // Taken before the body is read, since a replay file is far larger than any other message.
        let is_replay = path.starts_with("/snakepit.v1.ReplayService/");
        let permit = is_replay.then(|| peer.take(Resource::ReplayCall)).transpose()?;
        request.extensions_mut().insert(peer);
        Ok(permit)
    }
}
