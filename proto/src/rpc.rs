//! One constant for each method of the protocol, for clients that bring their own transport.

use std::marker::PhantomData;

/// A method, with the types of its messages.
pub struct Rpc<Request, Response> {
    /// The gRPC path, such as `/snakepit.v1.GameService/Start`.
    pub path: &'static str,
    messages: PhantomData<fn(Request) -> Response>,
}

impl<Request, Response> Rpc<Request, Response> {
    const fn new(path: &'static str) -> Self {
        Self { path, messages: PhantomData }
    }
}

include!(concat!(env!("OUT_DIR"), "/rpc.rs"));
