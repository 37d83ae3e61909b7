//! Sorts the requests of one port into gRPC, gRPC-Web, WebSocket and the page.

use std::{convert::Infallible, future::ready, sync::Arc};

use futures_util::{FutureExt, future::BoxFuture};
use http::{
    Request, Response, StatusCode,
    header::{ACCEPT, CONTENT_TYPE},
};
use hyper::body::Incoming;
use tonic::{body::Body, service::Routes};
use tonic_web::GrpcWebLayer;
use tower_layer::Layer;
use tower_service::Service;

use super::{
    admission::Password,
    grpc::{Calls, Health},
    nodes::Nodes,
    services::Services,
    streams::Rpc,
    web::{self, Site, Upgrade},
    wording::sentence,
};
use crate::{error::Result, limits::Peer};

pub type Answer = BoxFuture<'static, std::result::Result<Response<Body>, Infallible>>;

/// Who may use the server.
#[derive(Default)]
pub struct Access {
    pub password: Option<String>,
    /// Browsers may reach it by its IP address, but by no name but `localhost`.
    pub by_address_only: bool,
}

pub struct Router {
    services: Arc<Services>,
    routes: Routes,
    site: Site,
    health: Health,
    password: Password,
    by_address_only: bool,
}

impl Router {
    pub async fn new(
        services: Services,
        site: Site,
        access: &Access,
    ) -> anyhow::Result<(Self, Health)> {
        let services = Arc::new(services);
        let (password, by_address_only) =
            (Password::new(access.password.as_deref()), access.by_address_only);
        let (routes, health) = services.routes(password).await?;
        let router =
            Self { services, routes, site, health: health.clone(), password, by_address_only };
        Ok((router, health))
    }

    /// `caller` is an error on a connection that is refused. An upgrade is to be run once the
    /// answer has been sent.
    pub(super) fn route(
        &self,
        mut request: Request<Incoming>,
        caller: Result<Peer>,
    ) -> (Answer, Option<Upgrade>) {
        let at_once = |response| ready(Ok(response)).boxed();
        if let Err(refusal) = web::check_site(&request, self.by_address_only) {
            return (at_once(web::text(StatusCode::FORBIDDEN, sentence(&refusal))), None);
        }
        let content_type =
            request.headers().get(CONTENT_TYPE).map_or(&[][..], |value| value.as_bytes());
        let answer = match content_type.strip_prefix(b"application/grpc") {
            Some(b"-web" | b"-web+proto") => {
                // An answer in base64 would be a copy that nobody has paid for.
                request.headers_mut().remove(ACCEPT);
                GrpcWebLayer::new().layer(self.calls(caller)).call(request).boxed()
            }
            Some([b'-', ..]) => at_once(web::text(
                StatusCode::UNSUPPORTED_MEDIA_TYPE,
                "Use application/grpc-web+proto.".into(),
            )),
            Some(_) => self.calls(caller).call(request),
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

    pub(super) fn nodes(&self) -> Option<&Arc<Nodes>> {
        self.services.nodes.as_ref()
    }

    /// For balancers that can't ask by gRPC.
    fn health_page(&self) -> Response<Body> {
        match self.health.is_serving() {
            true => web::text(StatusCode::OK, "SERVING".into()),
            false => web::text(StatusCode::SERVICE_UNAVAILABLE, "NOT_SERVING".into()),
        }
    }

    fn calls(&self, caller: Result<Peer>) -> Calls {
        let (routes, message_bytes) = (self.routes.clone(), self.services.message_bytes());
        Calls {
            routes,
            nodes: self.nodes().cloned(),
            password: self.password,
            message_bytes,
            caller,
        }
    }
}
