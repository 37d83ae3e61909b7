//! The life of one connection.

use std::{
    net::SocketAddr,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use hyper::{server::conn::http2, service::service_fn};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
    sync::Semaphore,
    time::timeout,
};
use tokio_rustls::TlsAcceptor;
use tonic::Status;

use super::{Gate, workers::Connection};
use crate::{
    config::Limits,
    quota::{Peer, Quotas, Resource},
};

/// A quiet connection is pinged after this long, and dropped after as long again.
const KEEPALIVE: Duration = Duration::from_secs(10);
/// What a stream may buffer for a client that doesn't read.
const SEND_BUFFER_BYTES: usize = 16 << 10;
/// What a client may send ahead of the server's reading.
const WINDOW_BYTES: u32 = 256 << 10;
/// A connection over the limit stays this long, to be told so.
const REFUSAL_TIME: Duration = Duration::from_secs(2);
const REFUSALS_AT_ONCE: usize = 64;

/// All that connections share.
pub struct Door {
    gate: Gate,
    quotas: Arc<Quotas>,
    tls: Option<TlsAcceptor>,
    http: http2::Builder<TokioExecutor>,
    silence_limit: Duration,
    refusals: Arc<Semaphore>,
}

impl Door {
    pub fn new(
        gate: Gate,
        quotas: Arc<Quotas>,
        tls: Option<TlsAcceptor>,
        limits: &Limits,
    ) -> Arc<Self> {
        let mut http = http2::Builder::new(TokioExecutor::new());
        http.timer(TokioTimer::new())
            .keep_alive_interval(KEEPALIVE)
            .keep_alive_timeout(KEEPALIVE)
            .max_concurrent_streams(limits.calls_per_connection.get())
            .max_local_error_reset_streams(1024)
            .max_send_buf_size(SEND_BUFFER_BYTES)
            .initial_stream_window_size(WINDOW_BYTES)
            .initial_connection_window_size(2 * WINDOW_BYTES)
            .max_header_list_size(8 << 10)
            .auto_date_header(false);
        let refusals = Arc::new(Semaphore::new(REFUSALS_AT_ONCE));
        Arc::new(Self {
            gate,
            quotas,
            tls,
            http,
            silence_limit: limits.silence_seconds.0,
            refusals,
        })
    }

    /// The task that serves a new connection, or `None` if it is dropped without a word.
    pub(super) fn welcome(
        self: &Arc<Self>,
        socket: TcpStream,
        address: SocketAddr,
    ) -> Option<Connection> {
        socket.set_nodelay(true).ok()?;
        // The worker registers it with its own runtime.
        let socket = socket.into_std().ok()?;
        let (door, peer) = (self.clone(), self.quotas.peer(address.ip()));
        Some(match peer.take(Resource::Connection) {
            Ok(permit) => Box::pin(async move {
                door.serve(socket, Ok(peer)).await;
                drop(permit);
            }),
            Err(refusal) => {
                let permit = self.refusals.clone().try_acquire_owned().ok()?;
                Box::pin(async move {
                    let _ = timeout(REFUSAL_TIME, door.serve(socket, Err(refusal))).await;
                    drop(permit);
                })
            }
        })
    }

    async fn serve(self: Arc<Self>, socket: std::net::TcpStream, peer: Result<Peer, Status>) {
        let Ok(socket) = TcpStream::from_std(socket) else { return };
        let Some(tls) = self.tls.clone() else { return self.speak_http(socket, peer).await };
        // Boxed, so that a plain connection doesn't carry the room for TLS.
        Box::pin(async move {
            match timeout(self.silence_limit, tls.accept(socket)).await {
                Ok(Ok(socket)) => self.speak_http(socket, peer).await,
                Ok(Err(error)) => tracing::debug!(%error, "A TLS handshake failed"),
                Err(_) => {}
            }
        })
        .await;
    }

    async fn speak_http(
        self: Arc<Self>,
        socket: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        peer: Result<Peer, Status>,
    ) {
        let has_spoken = Arc::new(AtomicBool::new(false));
        let (door, spoke) = (self.clone(), has_spoken.clone());
        let calls = service_fn(move |request| {
            spoke.store(true, Relaxed);
            door.gate.call(request, peer.clone())
        });
        let mut connection = pin!(self.http.serve_connection(TokioIo::new(socket), calls));
        if timeout(self.silence_limit, &mut connection).await.is_err() && has_spoken.load(Relaxed) {
            let _ = connection.await;
        }
    }
}
