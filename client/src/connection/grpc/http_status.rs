//! Catches what a proxy answers in place of the server, which tonic would try to read as gRPC.

use std::task::{Context, Poll};

use futures_util::{FutureExt, future::BoxFuture};
use tonic::{
    body::Body,
    codegen::{
        StdError,
        http::{Request, Response, StatusCode},
    },
    transport::Channel,
};
use tower_service::Service;

use crate::connection::Failure;

/// Fails with a `Failure` on any HTTP status but 200, which is all that a gRPC server sends.
pub struct CheckStatus(pub Channel);

impl Service<Request<Body>> for CheckStatus {
    type Response = Response<Body>;
    type Error = StdError;
    type Future = BoxFuture<'static, Result<Response<Body>, StdError>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), StdError>> {
        self.0.poll_ready(context).map_err(Into::into)
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        let response = self.0.call(request);
        async move {
            let response = response.await?;
            match response.status() {
                StatusCode::OK => Ok(response),
                status => Err(Failure::from_http(status.as_u16()).into()),
            }
        }
        .boxed()
    }
}
