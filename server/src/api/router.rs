//! Sorts the HTTP requests on the server's port into gRPC, gRPC-Web, WebSocket and the web page.

use std::{convert::Infallible, future::ready, sync::Arc};

use futures_util::{FutureExt, future::BoxFuture};
use http::{
    Request, Response, StatusCode,
    header::{ACCEPT, CONTENT_TYPE},
};
use hyper::body::Incoming;
use tonic::{body::Body, service::Routes};
use tonic_web::GrpcWebLayer;
use tower::{Layer, Service, service_fn};

use super::{
    admission::Password,
    grpc::Health,
    services::Services,
    streams::Rpc,
    web::{self, Site, Upgrade},
};
use crate::{error::Result, limits::Peer};

pub type ResponseFuture = BoxFuture<'static, Result<Response<Body>, Infallible>>;

/// Who may use the server.
#[derive(Default)]
pub struct Access {
    pub password: Option<String>,
    /// Whether browsers must address the server by its IP address or as `localhost`.
    pub by_address_only: bool,
}

pub struct Router {
    pub(super) services: Arc<Services>,
    pub(super) routes: Routes,
    site: Site,
    health: Health,
    pub(super) password: Password,
    by_address_only: bool,
}

impl Router {
    pub async fn new(
        services: Services,
        site: Site,
        access: &Access,
    ) -> anyhow::Result<(Self, Health)> {
        let services = Arc::new(services);
        let password = Password::new(access.password.as_deref());
        let by_address_only = access.by_address_only;
        let (routes, health) = services.routes(password).await?;
        let router =
            Self { services, routes, site, health: health.clone(), password, by_address_only };
        Ok((router, health))
    }

    /// Answers an HTTP request. If the connection was refused, `caller` holds the error to answer
    /// with. If this returns a WebSocket upgrade, run it after the response has been sent.
    pub(super) fn route(
        &self,
        mut request: Request<Incoming>,
        caller: Result<Peer>,
    ) -> (ResponseFuture, Option<Upgrade>) {
        let at_once = |response| ready(Ok(response)).boxed();
        if let Err(refusal) = web::check_site(&request, self.by_address_only) {
            return (at_once(web::text(StatusCode::FORBIDDEN, refusal.to_string())), None);
        }
        let content_type =
            request.headers().get(CONTENT_TYPE).map_or(&[][..], |value| value.as_bytes());
        let answer = match content_type.strip_prefix(b"application/grpc") {
            Some(b"-web" | b"-web+proto") => {
                // `Accept` is removed because it could ask for a response in base64. The base64
                // copy of the response would not be charged to the caller's memory limit.
                request.headers_mut().remove(ACCEPT);
                let calls = service_fn(|request| self.call(request, caller.clone()));
                GrpcWebLayer::new().layer(calls).call(request).boxed()
            }
            Some([b'-', ..]) => at_once(web::text(
                StatusCode::UNSUPPORTED_MEDIA_TYPE,
                "Use application/grpc-web+proto.".into(),
            )),
            Some(_) => self.call(request.map(Body::new), caller),
            None => match Rpc::at(request.uri().path()) {
                Some(rpc) => {
                    let (response, upgrade) =
                        Upgrade::accept(request, rpc, &self.services, self.password, caller);
                    return (at_once(response), upgrade);
                }
                None => at_once(match caller.and_then(|peer| peer.count_request()) {
                    Ok(()) if request.uri().path() == "/health" => self.health_page(),
                    Ok(()) => self.site.answer(&request),
                    Err(refusal) => web::refusal(&refusal),
                }),
            },
        };
        (answer, None)
    }

    /// Answers `/health`, for load balancers that can't make a gRPC health check.
    fn health_page(&self) -> Response<Body> {
        match self.health.is_serving() {
            true => web::text(StatusCode::OK, "SERVING".into()),
            false => web::text(StatusCode::SERVICE_UNAVAILABLE, "NOT_SERVING".into()),
        }
    }
}
