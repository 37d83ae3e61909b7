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

/// A browser hides its connections from a page, so a server's proof of identity counts until a call
/// or a socket fails, or until this many milliseconds after the last answer. Joining another network
/// takes longer.
const PROOF_LIFETIME: f64 = 1000.0;
/// An answer that takes more milliseconds than this does not keep the proof alive.
const LONGEST_ROUND_TRIP: f64 = 2000.0;

pub struct GrpcWeb {
    origin: String,
    current: Mutex<Option<Arc<WebConnection>>>,
}

/// The calls that follow each other within `PROOF_LIFETIME`.
struct WebConnection {
    origin: String,
    /// By the wall clock, because the page's monotonic clock may stand still while a phone sleeps.
    last_heard_at: Arc<Mutex<f64>>,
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
            let silence = (now - *connection.last_heard_at.lock()).abs();
            connection.is_broken.load(Relaxed) || silence > PROOF_LIFETIME
        });
        let connection = current.get_or_insert_with(|| {
            Arc::new(WebConnection {
                origin: self.origin.clone(),
                last_heard_at: Arc::new(Mutex::new(now)),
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
        let (is_broken, last_heard_at) = (self.is_broken.clone(), self.last_heard_at.clone());
        let asked_at = Date::now();
        SendWrapper::new(call::make(url, password.into(), request))
            .inspect_ok(move |_| {
                // A late answer may have waited in a phone that slept on its way to another network.
                let now = Date::now();
                if (now - asked_at).abs() < LONGEST_ROUND_TRIP {
                    *last_heard_at.lock() = now;
                }
            })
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
