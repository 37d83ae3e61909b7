//! Takes a new connection through its stages: the connection limit, the PROXY header, and TLS.
//!
//! The future of each stage is boxed, so that a connection holds the memory of its current stage
//! only.

use std::{net::IpAddr, sync::Arc, time::Duration};

use futures_util::{FutureExt, future::BoxFuture};
use tokio::{net::TcpStream, sync::Semaphore, time::timeout};
use tokio_util::sync::CancellationToken;

use super::{
    forwarding::{Forwarding, Sender, SenderKind},
    keep_alive::keep_alive,
    proxies::{ProxyHeader, take_header},
    tls::Tls,
    workers::ConnectionTask,
};
use crate::{
    api::router::Router,
    config::{Config, LimitConfig},
    error::Error,
    limits::Limits,
    resource::Resource,
};

/// How long a refused connection stays open, so that the client can be told the reason.
pub(super) const REFUSAL_TIMEOUT: Duration = Duration::from_secs(2);
/// How many refused connections may be open at once. Any more are closed without a reason.
const MAX_OPEN_REFUSALS: usize = 64;
/// The first byte of every TLS connection.
const TLS_HANDSHAKE: u8 = 22;

/// A socket that is not yet registered with the runtime of the worker that will serve it.
type UnregisteredSocket = std::net::TcpStream;

/// The state that all of a server's connections share.
pub struct Connections {
    pub(super) router: Router,
    pub(super) limits: Arc<Limits>,
    pub(super) config: LimitConfig,
    pub(super) forwarding: Forwarding,
    pub(super) closing: CancellationToken,
    tls: Option<Arc<Tls>>,
    open_refusals: Arc<Semaphore>,
}

impl Connections {
    pub fn new(
        router: Router,
        limits: Arc<Limits>,
        tls: Option<Arc<Tls>>,
        config: &Config,
    ) -> Arc<Self> {
        Arc::new(Self {
            router,
            forwarding: Forwarding::new(limits.clone(), config.proxy.clone()),
            limits,
            config: config.limits.clone(),
            closing: CancellationToken::new(),
            tls,
            open_refusals: Arc::new(Semaphore::new(MAX_OPEN_REFUSALS)),
        })
    }

    /// Sends GOAWAY to every client. Calls in progress continue.
    pub fn close(&self) {
        self.closing.cancel();
    }

    /// Returns the task that serves a new connection, or `None` if the connection is dropped.
    pub(super) fn accept(
        self: &Arc<Self>,
        socket: TcpStream,
        address: IpAddr,
    ) -> Option<ConnectionTask> {
        socket.set_nodelay(true).ok()?;
        keep_alive(&socket, self.config.ping_seconds.0).ok()?;
        let socket = socket.into_std().ok()?;
        if self.forwarding.proxies.trusts(address) {
            return self.accept_from_proxy(socket, address);
        }
        self.admit(socket, Sender::new(self.limits.peer(address), SenderKind::Untrusted(address)))
    }

    /// Admits a trusted proxy's connection once its PROXY header, if any, has named the client.
    /// Until then the connection counts against the server's limit only, not against an address.
    fn accept_from_proxy(
        self: &Arc<Self>,
        socket: UnregisteredSocket,
        proxy: IpAddr,
    ) -> Option<ConnectionTask> {
        let payer = self.limits.exempt();
        let Ok(permit) = payer.take(Resource::Connection) else {
            return self.admit(socket, Sender::new(payer, SenderKind::Proxy(proxy)));
        };
        let connections = self.clone();
        let future = async move {
            let (socket, header) = connections.read_proxy_header(socket).await?;
            drop(permit);
            let sender = connections.forwarding.sender_behind(proxy, header);
            let task = connections.admit(socket.into_std().ok()?, sender)?;
            task.payer.metered(task.future).await;
            Some(())
        };
        Some(ConnectionTask { future: future.map(drop).boxed(), payer })
    }

    /// Applies the connection limit. Returns a task that either serves or refuses the connection.
    fn admit(
        self: &Arc<Self>,
        socket: UnregisteredSocket,
        sender: Sender,
    ) -> Option<ConnectionTask> {
        let connections = self.clone();
        let payer = sender.peer.clone();
        let future: BoxFuture<()> = match payer.take(Resource::Connection) {
            Ok(permit) => Box::pin(async move {
                connections.serve(socket, sender).await;
                drop(permit);
            }),
            Err(refusal) => {
                let permit = self.open_refusals.clone().try_acquire_owned().ok()?;
                Box::pin(async move {
                    let refusing =
                        connections.serve(socket, Sender { refusal: Some(refusal), ..sender });
                    let _ = timeout(REFUSAL_TIMEOUT, refusing).await;
                    drop(permit);
                })
            }
        };
        Some(ConnectionTask { future, payer })
    }

    /// Picks the protocol by the connection's first byte.
    async fn serve(self: Arc<Self>, socket: UnregisteredSocket, mut sender: Sender) {
        // A trusted proxy's PROXY header was consumed earlier. A header found here is therefore
        // untrusted, and the address in it is ignored.
        let Some((socket, header)) = Box::pin(self.read_proxy_header(socket)).await else { return };
        sender.sent_proxy_header |= header.is_some();
        let Some(first_byte) = Box::pin(self.peek_first_byte(&socket)).await else { return };
        if let Some(nodes) = self.router.services.nodes.clone()
            && nodes.is_preface(first_byte)
        {
            return Box::pin(self.serve_node(nodes, socket, sender)).await;
        }
        match &self.tls {
            None => self.serve_http(socket, sender).await,
            Some(tls) if first_byte == TLS_HANDSHAKE => {
                Box::pin(self.serve_tls(tls, socket, sender)).await;
            }
            // The refusal is sent in plain text, because this client would not understand a TLS alert.
            Some(_) => Box::pin(self.refuse(socket, sender, Error::TlsRequired)).await,
        }
    }

    async fn serve_tls(&self, tls: &Tls, socket: TcpStream, sender: Sender) {
        match timeout(self.config.silence_seconds.0, tls.acceptor().accept(socket)).await {
            Ok(Ok(socket)) => self.serve_http(socket, sender).await,
            Ok(Err(error)) => tracing::debug!(%error, "A TLS handshake failed"),
            Err(_timed_out) => {}
        }
    }

    /// Waits for the first bytes, and consumes them if they are a PROXY header.
    async fn read_proxy_header(
        &self,
        socket: UnregisteredSocket,
    ) -> Option<(TcpStream, Option<ProxyHeader>)> {
        let mut socket = TcpStream::from_std(socket).ok()?;
        let header = self.wait_for_client(take_header(&mut socket)).await?.ok()?;
        Some((socket, header))
    }

    async fn peek_first_byte(&self, socket: &TcpStream) -> Option<u8> {
        let mut first = [0];
        let length = self.wait_for_client(socket.peek(&mut first)).await?.ok()?;
        (length == 1).then_some(first[0])
    }

    /// Returns `None` if the client stays silent for too long, or if the server is closing.
    async fn wait_for_client<T>(&self, reading: impl Future<Output = T>) -> Option<T> {
        let reading = timeout(self.config.silence_seconds.0, reading);
        self.closing.child_token().run_until_cancelled(reading).await?.ok()
    }
}
