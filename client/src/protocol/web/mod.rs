//! The transport of a browser: gRPC-Web for single calls, and a WebSocket for each stream.

mod call;
mod socket;

use futures_util::{
    FutureExt, StreamExt,
    future::{BoxFuture, ready},
    stream::BoxStream,
};
use send_wrapper::SendWrapper;

use super::{Address, Failure, Transport};

/// The browser owns the connections, so there is nothing to prepare or to reset.
pub struct GrpcWeb {
    origin: String,
    /// Empty for none.
    password: String,
}

impl GrpcWeb {
    pub fn new(address: &Address, password: String) -> Self {
        Self { origin: address.url(), password }
    }
}

impl Transport for GrpcWeb {
    fn prepare(&self) -> BoxFuture<'static, Result<(), Failure>> {
        ready(Ok(())).boxed()
    }

    fn call(
        &self,
        method: &'static str,
        request: Vec<u8>,
    ) -> BoxFuture<'static, Result<Vec<u8>, Failure>> {
        let url = format!("{}{method}", self.origin);
        SendWrapper::new(call::make(url, self.password.clone(), request)).boxed()
    }

    fn open(
        &self,
        method: &'static str,
        requests: BoxStream<'static, Vec<u8>>,
    ) -> BoxStream<'static, Result<Vec<u8>, Failure>> {
        let url = format!("{}{method}", self.origin.replacen("http", "ws", 1));
        match socket::Socket::open(&url, &self.password, requests) {
            Some(socket) => SendWrapper::new(socket).boxed(),
            None => ready(Err(Failure::LOST)).into_stream().boxed(),
        }
    }

    fn reset(&self) {}
}
