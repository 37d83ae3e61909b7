//! The transport of a browser: gRPC-Web for single calls, and a WebSocket for each stream.

mod call;
mod socket;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    task::Poll,
};

use futures_util::{
    FutureExt, StreamExt, TryFutureExt,
    future::{BoxFuture, ready},
    stream::{self, BoxStream},
};
use js_sys::Date;
use parking_lot::Mutex;
use send_wrapper::SendWrapper;
use tokio::sync::OnceCell;

use super::{Address, Connection, Connector, Failure, identity::Introduction};

/// A browser hides its connections from a page, so a server's proof of identity counts for this many
/// milliseconds instead, or until a call or a socket fails. Joining another network takes longer.
const PROOF_LIFETIME: f64 = 1000.0;

pub struct GrpcWeb {
    origin: String,
    current: Mutex<Option<Arc<WebConnection>>>,
}

/// The calls that are made within one `PROOF_LIFETIME`.
struct WebConnection {
    origin: String,
    /// By the wall clock, because the page's monotonic clock may stand still while a phone sleeps.
    began_at: f64,
    introduction: OnceCell<Introduction>,
    /// A call has failed or a socket has closed, so the server may be gone.
    is_broken: Arc<AtomicBool>,
}

impl GrpcWeb {
    pub fn new(address: &Address) -> Self {
        Self { origin: address.url(), current: Mutex::default() }
    }
}

impl Connector for GrpcWeb {
    fn connection(&self) -> BoxFuture<'static, Result<Arc<dyn Connection>, Failure>> {
        let (mut current, now) = (self.current.lock(), Date::now());
        current.take_if(|connection| {
            connection.is_broken.load(Relaxed) || (now - connection.began_at).abs() > PROOF_LIFETIME
        });
        let connection = current.get_or_insert_with(|| {
            Arc::new(WebConnection {
                origin: self.origin.clone(),
                began_at: now,
                introduction: OnceCell::new(),
                is_broken: Arc::default(),
            })
        });
        ready(Ok(connection.clone() as Arc<dyn Connection>)).boxed()
    }

    fn reset(&self) {
        *self.current.lock() = None;
    }
}

impl Connection for WebConnection {
    fn introduction(&self) -> &OnceCell<Introduction> {
        &self.introduction
    }

    fn call(
        &self,
        method: &'static str,
        password: &str,
        request: Vec<u8>,
    ) -> BoxFuture<'static, Result<Vec<u8>, Failure>> {
        let url = format!("{}{method}", self.origin);
        let is_broken = self.is_broken.clone();
        SendWrapper::new(call::make(url, password.into(), request))
            .inspect_err(move |failure| _ = is_broken.fetch_or(failure.is_outage(), Relaxed))
            .boxed()
    }

    fn open(
        &self,
        method: &'static str,
        password: &str,
        requests: BoxStream<'static, Vec<u8>>,
    ) -> BoxStream<'static, Result<Vec<u8>, Failure>> {
        let url = format!("{}{method}", self.origin.replacen("http", "ws", 1));
        let Some(socket) = socket::Socket::open(&url, password, requests) else {
            return ready(Err(Failure::LOST)).into_stream().boxed();
        };
        let (mut socket, is_broken) = (SendWrapper::new(socket), self.is_broken.clone());
        let answers = stream::poll_fn(move |context| {
            let next = socket.poll_next_unpin(context);
            is_broken.fetch_or(matches!(next, Poll::Ready(None | Some(Err(_)))), Relaxed);
            next
        });
        answers.boxed()
    }
}
