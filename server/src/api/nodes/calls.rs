//! Routes a unary gRPC call by its `Rule`, which the `table` module defines.

use std::sync::Arc;

use bytes::Bytes;
use futures_util::{FutureExt, TryFutureExt};
use http::uri::PathAndQuery;
use snakepit_proto::BytesCodec;
use tonic::{Request, Response, Status, body::Body, client, server, service::Routes};
use tower::{Service, service_fn};

use super::{Nodes, error::refusal_in, headers::on_behalf_of, routing::CallerRouter, table::Rule};
use crate::{
    api::services::Services,
    error::{Error, Result},
    limits::Peer,
    store::Node,
};

impl Nodes {
    /// Answers a gRPC call, here or through other nodes. `handlers` are the local gRPC services.
    pub(in crate::api) async fn call(
        self: Arc<Self>,
        services: Arc<Services>,
        mut handlers: Routes,
        peer: Peer,
        request: http::Request<Body>,
    ) -> http::Response<Body> {
        let path = request.uri().path();
        let rule = Rule::at(path, peer.is_forwarded());
        let limit = services.message_bytes_at(path);
        let Some((rule, path)) = rule.zip(path.parse::<PathAndQuery>().ok()) else {
            let Ok(response) = handlers.call(request).await;
            return response;
        };
        let route = service_fn(move |request| {
            let router = CallerRouter::new(self.clone(), &services, peer.clone());
            let call = RoutedCall {
                router,
                services: services.clone(),
                handlers: handlers.clone(),
                path: path.clone(),
                request,
            };
            call.answer(rule).map_ok(Response::new).err_into::<Status>().boxed()
        });
        let mut grpc = server::Grpc::new(BytesCodec::default()).max_decoding_message_size(limit);
        grpc.unary(route, request).await
    }
}

/// A call whose request has been read. Its messages stay encoded.
pub struct RoutedCall {
    pub router: CallerRouter,
    pub services: Arc<Services>,
    handlers: Routes,
    path: PathAndQuery,
    pub request: Request<Bytes>,
}

impl RoutedCall {
    async fn answer(self, rule: Rule) -> Result<Bytes> {
        let call = &self;
        let there = |node: Arc<Node>| async move { call.send(&node, call.forwarded()).await };
        match rule {
            Rule::ToOwner(target_of) => match target_of(self.request.get_ref()) {
                Some(target) => self.router.route(&target, || self.answer_here(), there).await,
                None => self.answer_here().await,
            },
            Rule::ListRooms => self.list_rooms().await,
            Rule::GetProfile => self.get_profile().await,
            Rule::QuickJoin => self.quick_join().await,
            Rule::Probe => self.router.nodes.answer_probe(),
        }
    }

    /// Runs the local handler, and returns its response.
    pub async fn answer_here(&self) -> Result<Bytes> {
        let mut request = Request::new(self.request.get_ref().clone());
        request.extensions_mut().insert(self.router.peer.clone());
        let mut grpc =
            client::Grpc::new(self.handlers.clone()).max_decoding_message_size(usize::MAX);
        match grpc.unary(request, self.path.clone(), BytesCodec::default()).await {
            Ok(response) => Ok(response.into_inner()),
            // Tonic creates a status of its own only if it can't decode the request.
            Err(status) => Err(refusal_in(&status).unwrap_or(Error::MalformedMessage)),
        }
    }

    /// Returns a copy of the request that is ready to be sent to another node.
    pub fn forwarded(&self) -> Request<Bytes> {
        on_behalf_of(&self.router.peer, self.request.get_ref().clone())
    }

    /// Makes this call on another node, and returns that node's response.
    pub async fn send(&self, node: &Node, request: Request<Bytes>) -> Result<Bytes> {
        self.router.nodes.call_node(node, self.path.clone(), request).await
    }
}
