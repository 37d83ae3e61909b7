//! Stops tonic from reconnecting by itself, since a different server might answer the second time.

use std::{
    future::ready,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    task::{Context, Poll},
};

use futures_util::{FutureExt, future::BoxFuture};
use hyper_util::{client::legacy::connect::HttpConnector, rt::TokioIo};
use tokio::net::TcpStream;
use tonic::codegen::{StdError, http::Uri};
use tower_service::Service;

use super::resolver::Resolved;
use crate::connection::Failure;

/// A connector that opens one socket, and after that fails with `Failure::CLOSED`.
pub struct SingleUse {
    connector: HttpConnector<Resolved>,
    has_connected: Arc<AtomicBool>,
}

impl SingleUse {
    pub fn new(connector: HttpConnector<Resolved>) -> Self {
        Self { connector, has_connected: Arc::default() }
    }
}

impl Service<Uri> for SingleUse {
    type Response = TokioIo<TcpStream>;
    type Error = StdError;
    type Future = BoxFuture<'static, Result<Self::Response, StdError>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), StdError>> {
        self.connector.poll_ready(context).map_err(Into::into)
    }

    fn call(&mut self, uri: Uri) -> Self::Future {
        if self.has_connected.load(Relaxed) {
            return ready(Err(Failure::CLOSED.into())).boxed();
        }
        let (connecting, has_connected) = (self.connector.call(uri), self.has_connected.clone());
        Box::pin(async move {
            let socket = connecting.await?;
            has_connected.store(true, Relaxed);
            Ok(socket)
        })
    }
}
