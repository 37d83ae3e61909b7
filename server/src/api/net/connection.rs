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

use hyper::{rt::Executor, service::service_fn};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    server::conn::auto,
};
use parking_lot::Mutex;
use socket2::{SockRef, TcpKeepalive};
use tokio::{
    net::TcpStream,
    sync::Semaphore,
    time::{sleep, timeout},
};
use tokio_util::sync::CancellationToken;

use super::{tls::Tls, workers::Connection};
use crate::{
    api::{
        router::Router,
        web::{Transport, Upgrade},
    },
    config::LimitConfig,
    error::Error,
    limits::{Limits, Peer},
    resource::Resource,
};

/// What a stream may buffer for a client that doesn't read.
const SEND_BUFFER_BYTES: usize = 16 << 10;
/// What a client may send ahead of the server's reading.
const WINDOW_BYTES: u32 = 256 << 10;
/// A connection that is refused stays this long, to be told why.
const REFUSAL_TIME: Duration = Duration::from_secs(2);
const REFUSALS_AT_ONCE: usize = 64;
/// The first byte of every TLS connection.
const TLS_HANDSHAKE: u8 = 22;

/// All that connections share.
pub struct Connections {
    router: Router,
    limits: Arc<Limits>,
    tls: Option<Arc<Tls>>,
    config: LimitConfig,
    refusals: Arc<Semaphore>,
    closing: CancellationToken,
}

impl Connections {
    pub fn new(
        router: Router,
        limits: Arc<Limits>,
        tls: Option<Arc<Tls>>,
        config: LimitConfig,
    ) -> Arc<Self> {
        let (refusals, closing) =
            (Semaphore::new(REFUSALS_AT_ONCE).into(), CancellationToken::new());
        Arc::new(Self { router, limits, tls, config, refusals, closing })
    }

    /// Sends every client GOAWAY. Calls in progress go on.
    pub fn close(&self) {
        self.closing.cancel();
    }

    /// The task that serves a new connection, or `None` if it is dropped without a word.
    pub(super) fn accept(
        self: &Arc<Self>,
        socket: TcpStream,
        address: SocketAddr,
    ) -> Option<Connection> {
        socket
            .set_nodelay(true)
            .and_then(|()| keep_alive(&socket, self.config.ping_seconds.0))
            .ok()?;
        // The worker registers it with its own runtime.
        let socket = socket.into_std().ok()?;
        let (shared, peer) = (self.clone(), self.limits.peer(address.ip()));
        let payer = peer.clone();
        let task: std::pin::Pin<Box<dyn Future<Output = ()> + Send>> = match peer
            .take(Resource::Connection)
        {
            Ok(permit) => Box::pin(async move {
                shared.serve(socket, peer, None).await;
                drop(permit);
            }),
            Err(refusal) => {
                let permit = self.refusals.clone().try_acquire_owned().ok()?;
                Box::pin(async move {
                    let _ = timeout(REFUSAL_TIME, shared.serve(socket, peer, Some(refusal))).await;
                    drop(permit);
                })
            }
        };
        Some((task, payer))
    }

    /// With a refusal, every call gets that for an answer.
    async fn serve(
        self: Arc<Self>,
        socket: std::net::TcpStream,
        peer: Peer,
        refusal: Option<Error>,
    ) {
        let Ok(socket) = TcpStream::from_std(socket) else { return };
        let Some(tls) = self.tls.clone() else {
            return self.speak(socket, peer, refusal).await;
        };
        // Boxed, so that a plain connection doesn't carry the room for TLS.
        Box::pin(async move {
            let (silence_limit, mut first) = (self.config.silence_seconds.0, [0]);
            let Ok(Ok(1)) = timeout(silence_limit, socket.peek(&mut first)).await else { return };
            if first != [TLS_HANDSHAKE] {
                // A TLS alert would tell a plain client nothing.
                let _ =
                    timeout(REFUSAL_TIME, self.speak(socket, peer, Some(Error::TlsRequired))).await;
                return;
            }
            match timeout(silence_limit, tls.acceptor().accept(socket)).await {
                Ok(Ok(socket)) => self.speak(socket, peer, refusal).await,
                Ok(Err(error)) => tracing::debug!(%error, "A TLS handshake failed"),
                Err(_) => {}
            }
        })
        .await;
    }

    /// A WebSocket stays in this task, and so under this connection's permit.
    async fn speak<T: Transport>(self: Arc<Self>, socket: T, peer: Peer, refusal: Option<Error>) {
        // Each is boxed, so that a connection holds the state of only what it speaks now.
        if let Some(upgrade) = Box::pin(self.speak_http(socket, peer, refusal)).await {
            Box::pin(upgrade.run::<T>()).await;
        }
    }

    async fn speak_http(
        self: Arc<Self>,
        socket: impl Transport,
        peer: Peer,
        refusal: Option<Error>,
    ) -> Option<Upgrade> {
        let (has_spoken, upgrade) = (AtomicBool::new(false), Mutex::new(None));
        let caller = refusal.map_or(Ok(peer.clone()), Err);
        let requests = service_fn(|request| {
            has_spoken.store(true, Relaxed);
            let (answer, agreed) = self.router.route(request, caller.clone());
            *upgrade.lock() = agreed;
            answer
        });
        let mut connection = pin!({
            // In a block, so that the builder takes no room while the connection lasts.
            let http = self.http(peer);
            http.serve_connection_with_upgrades(TokioIo::new(socket), requests).into_owned()
        });
        let silence = async {
            sleep(self.config.silence_seconds.0).await;
            if has_spoken.load(Relaxed) {
                std::future::pending::<()>().await;
            }
        };
        // A token of its own, so that connections share no lock.
        let closing = self.closing.child_token();
        tokio::select! {
            biased;
            _ = &mut connection => return upgrade.lock().take(),
            () = silence => return None,
            () = closing.cancelled() => connection.as_mut().graceful_shutdown(),
        }
        let _ = connection.await;
        None
    }

    fn http(&self, peer: Peer) -> auto::Builder<PaidTasks> {
        let mut http = auto::Builder::new(PaidTasks(peer));
        // This also closes the idle connections that browsers keep.
        http.http1()
            .timer(TokioTimer::new())
            .header_read_timeout(self.config.silence_seconds.0)
            .max_buf_size(SEND_BUFFER_BYTES);
        http.http2()
            .max_concurrent_streams(self.config.calls_per_connection.get())
            .max_local_error_reset_streams(1024)
            .max_send_buf_size(SEND_BUFFER_BYTES)
            .initial_stream_window_size(WINDOW_BYTES)
            .initial_connection_window_size(2 * WINDOW_BYTES)
            .max_header_list_size(8 << 10)
            .auto_date_header(false);
        http
    }
}

/// Drops a connection whose other end has vanished, within twice `period`. The client's system
/// answers these probes, so a program that blocks while it thinks is not dropped, as it would be by
/// HTTP/2's pings.
fn keep_alive(socket: &TcpStream, period: Duration) -> std::io::Result<()> {
    // The system takes whole seconds, up to about nine hours.
    let period = period.clamp(Duration::from_secs(1), Duration::from_secs(32_767));
    let (socket, probes) = (SockRef::from(socket), TcpKeepalive::new().with_time(period));
    #[cfg(any(target_os = "linux", target_os = "macos", target_os = "windows"))]
    let probes = probes.with_interval((period / 5).max(Duration::from_secs(1))).with_retries(5);
    // No probe is sent while data waits to be acknowledged, as a room's frames do.
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(2 * period))?;
    socket.set_tcp_keepalive(&probes)
}

/// Runs each call of a connection at its address's cost.
#[derive(Clone)]
struct PaidTasks(Peer);

impl<Task: Future<Output: Send + 'static> + Send + 'static> Executor<Task> for PaidTasks {
    fn execute(&self, task: Task) {
        self.0.spawn(task);
    }
}
