//! What a way of reaching a server, such as gRPC or gRPC-Web, must provide.

use std::sync::Arc;

use futures_util::{future::BoxFuture, stream::BoxStream};
use tokio::sync::OnceCell;

use super::{Failure, identity::Introduction};

/// Makes connections to one address.
pub trait Connector: Send + Sync {
    /// Gives the connection in use, or a new one. This resolves the name, but waits for no server.
    fn connection(&self) -> BoxFuture<'static, Result<Arc<dyn Connection>, Failure>>;

    /// Makes the next call use a new connection.
    fn reset(&self);
}

/// A connection on which the same server answers throughout. It never reconnects: once it has
/// closed, a call fails with `Failure::CLOSED` and sends nothing.
pub trait Connection: Send + Sync {
    /// Who has answered here, once that is known.
    fn introduction(&self) -> &OnceCell<Introduction>;

    /// An empty `password` is not sent.
    fn call(
        &self,
        method: &'static str,
        password: &str,
        request: Vec<u8>,
    ) -> BoxFuture<'static, Result<Vec<u8>, Failure>>;

    fn open(
        &self,
        method: &'static str,
        password: &str,
        requests: BoxStream<'static, Vec<u8>>,
    ) -> BoxStream<'static, Result<Vec<u8>, Failure>>;
}
