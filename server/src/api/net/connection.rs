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

use futures_util::{FutureExt, future::BoxFuture};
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

use super::{
    forwarding::{Forwarding, Sender, SenderKind},
    proxies::{ProxyHeader, take_header},
    tls::Tls,
    workers::Connection,
};
use crate::{
    api::{
        nodes::{self, Nodes},
        relayed,
        router::Router,
        web::{Transport, Upgrade},
    },
    config::{Config, LimitConfig, ProxyConfig},
    error::Error,
    limits::{Limits, Peer},
    resource::Resource,
};

/// What a stream may buffer for a client that doesn't read.
const SEND_BUFFER_BYTES: usize = 16 << 10;
/// What a client may send ahead of the server's reading.
const WINDOW_BYTES: u32 = 256 << 10;
/// HTTP/2 allows a connection's window less than 2 GiB.
const MAX_WINDOWS: u32 = i32::MAX as u32 / WINDOW_BYTES;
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
    proxies: ProxyConfig,
    forwarding: Forwarding,
    refusals: Arc<Semaphore>,
    closing: CancellationToken,
}

impl Connections {
    pub fn new(
        router: Router,
        limits: Arc<Limits>,
        tls: Option<Arc<Tls>>,
        config: &Config,
    ) -> Arc<Self> {
        let (proxies, config) = (config.proxy.clone(), config.limits.clone());
        let (refusals, closing) =
            (Semaphore::new(REFUSALS_AT_ONCE).into(), CancellationToken::new());
        let forwarding = Forwarding::new(limits.clone(), proxies.clone());
        Arc::new(Self { router, limits, tls, config, proxies, forwarding, refusals, closing })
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
        let (socket, address) = (socket.into_std().ok()?, address.ip());
        if !self.proxies.trusts(address) {
            return self.admit(
                socket,
                Sender::new(self.limits.peer(address), SenderKind::Untrusted(address)),
            );
        }
        // The proxy's own share is not charged for what its clients do.
        let (shared, payer) = (self.clone(), self.limits.exempt());
        let Ok(permit) = payer.take(Resource::Connection) else {
            return self.admit(socket, Sender::new(payer, SenderKind::Proxy(address)));
        };
        let task = async move {
            let (socket, header) = shared.open(socket).await?;
            drop(permit);
            let sender = shared.forwarding.sender_behind(address, header);
            let (task, payer) = shared.admit(socket.into_std().ok()?, sender)?;
            payer.metered(task).await;
            Some(())
        };
        Some((Box::pin(task.map(drop)), payer))
    }

    fn admit(self: &Arc<Self>, socket: std::net::TcpStream, sender: Sender) -> Option<Connection> {
        let (shared, payer) = (self.clone(), sender.peer.clone());
        let task: BoxFuture<()> = match payer.take(Resource::Connection) {
            Ok(permit) => Box::pin(async move {
                shared.serve(socket, sender, None).await;
                drop(permit);
            }),
            Err(refusal) => {
                let permit = self.refusals.clone().try_acquire_owned().ok()?;
                Box::pin(async move {
                    let refusing = shared.serve(socket, sender, Some(refusal));
                    let _ = timeout(REFUSAL_TIME, refusing).await;
                    drop(permit);
                })
            }
        };
        Some((task, payer))
    }

    /// Waits for the first bytes, and takes them off if they are a PROXY header.
    async fn open(&self, socket: std::net::TcpStream) -> Option<(TcpStream, Option<ProxyHeader>)> {
        let (mut socket, closing) = (TcpStream::from_std(socket).ok()?, self.closing.child_token());
        let header = timeout(self.config.silence_seconds.0, take_header(&mut socket));
        let header = closing.run_until_cancelled(header).await?.ok()??;
        Some((socket, header))
    }

    /// With a refusal, every call gets that for an answer.
    async fn serve(
        self: Arc<Self>,
        socket: std::net::TcpStream,
        mut sender: Sender,
        refusal: Option<Error>,
    ) {
        // A PROXY header that is still there is not a trusted proxy's.
        let Some((socket, header)) = Box::pin(self.open(socket)).await else { return };
        sender.sent_proxy_header |= header.is_some();
        if let Some(nodes) = self.router.nodes().cloned() {
            let mut first = [0];
            if socket.peek(&mut first).await.is_ok() && first == [nodes::PREFACE] {
                return Box::pin(self.serve_node(&nodes, socket, sender)).await;
            }
        }
        let Some(tls) = self.tls.clone() else {
            return self.speak(socket, sender, refusal).await;
        };
        // Boxed, so that a plain connection doesn't carry the room for TLS.
        Box::pin(async move {
            let (silence_limit, mut first) = (self.config.silence_seconds.0, [0]);
            let Ok(Ok(1)) = timeout(silence_limit, socket.peek(&mut first)).await else { return };
            if first != [TLS_HANDSHAKE] {
                // A TLS alert would tell a plain client nothing.
                let _ = timeout(REFUSAL_TIME, self.speak(socket, sender, Some(Error::TlsRequired)))
                    .await;
                return;
            }
            match timeout(silence_limit, tls.acceptor().accept(socket)).await {
                Ok(Ok(socket)) => self.speak(socket, sender, refusal).await,
                Ok(Err(error)) => tracing::debug!(%error, "A TLS handshake failed"),
                Err(_) => {}
            }
        })
        .await;
    }

    /// Once the sender has proved itself, its connection no longer counts against its address.
    async fn serve_node(self: Arc<Self>, nodes: &Nodes, socket: TcpStream, stranger: Sender) {
        let proof = timeout(self.config.silence_seconds.0, nodes.accept(socket)).await;
        let Ok(Some((socket, is_node))) = proof else { return };
        let peer = self.limits.exempt();
        let permit =
            if is_node { peer.take(Resource::Connection) } else { Err(Error::UnknownNode) };
        match permit {
            Ok(permit) => {
                let sender = Sender::new(peer, SenderKind::Node);
                tokio::spawn(self.speak(socket, sender, None).map(|()| drop(permit)));
            }
            Err(refusal) => {
                _ = timeout(REFUSAL_TIME, self.speak(socket, stranger, Some(refusal))).await
            }
        }
    }

    /// A WebSocket stays in this task, and so under this connection's permit.
    async fn speak<T: Transport>(
        self: Arc<Self>,
        socket: T,
        sender: Sender,
        refusal: Option<Error>,
    ) {
        // Each is boxed, so that a connection holds the state of only what it speaks now.
        match Box::pin(self.speak_http(socket, sender, refusal)).await {
            Some((upgrade, Some(client))) => client.metered(Box::pin(upgrade.run::<T>())).await,
            Some((upgrade, None)) => Box::pin(upgrade.run::<T>()).await,
            None => {}
        }
    }

    /// An upgrade comes with who pays for it, if that isn't the sender.
    async fn speak_http(
        self: Arc<Self>,
        socket: impl Transport,
        sender: Sender,
        refusal: Option<Error>,
    ) -> Option<(Upgrade, Option<Peer>)> {
        let (has_spoken, upgrade) = (AtomicBool::new(false), Mutex::new(None));
        let requests = service_fn(|request| {
            has_spoken.store(true, Relaxed);
            let client = self.forwarding.client_of(&sender, &request);
            let peer = client.as_ref().unwrap_or(&sender.peer).clone();
            let (answer, agreed) =
                self.router.route(request, refusal.clone().map_or(Ok(peer), Err));
            *upgrade.lock() = agreed.map(|agreed| (agreed, client.clone()));
            match client {
                Some(client) => relayed::metered(answer, &client),
                None => answer,
            }
        });
        let mut connection = pin!({
            // In a block, so that the builder takes no room while the connection lasts.
            let http = self.http(&sender);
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

    fn http(&self, sender: &Sender) -> auto::Builder<PaidTasks> {
        let mut http = auto::Builder::new(PaidTasks(sender.peer.clone()));
        // A proxy's clients may share its connection, and one that is held back must stall no other.
        let is_node = matches!(sender.kind, SenderKind::Node);
        let is_shared = is_node || matches!(sender.kind, SenderKind::Proxy(_));
        let calls = if is_node { self.config.streams } else { self.config.calls_per_connection };
        let windows = if is_shared { calls.get() } else { 2 };
        if is_node {
            // One client's cancelled calls must not end the connection that all of them share.
            http.http2().max_pending_accept_reset_streams(calls.get() as usize);
        }
        // This also closes the idle connections that browsers keep.
        http.http1()
            .timer(TokioTimer::new())
            .header_read_timeout(self.config.silence_seconds.0)
            .max_buf_size(SEND_BUFFER_BYTES);
        http.http2()
            .max_concurrent_streams(calls.get())
            .max_local_error_reset_streams(1024)
            .max_send_buf_size(SEND_BUFFER_BYTES)
            .initial_stream_window_size(WINDOW_BYTES)
            .initial_connection_window_size(windows.min(MAX_WINDOWS) * WINDOW_BYTES)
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
