//! Serves HTTP/1 or HTTP/2 on an open connection, and then the WebSocket if a request asks for one.

use std::{
    pin::pin,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use hyper::{rt::Executor, service::service_fn};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    server::conn::auto,
};
use parking_lot::Mutex;
use tokio::time::{sleep, timeout};

use super::{
    connection::{Connections, REFUSAL_TIMEOUT},
    forwarding::{Sender, SenderKind},
};
use crate::{
    api::{
        relayed,
        web::{Transport, Upgrade},
    },
    error::Error,
    limits::Peer,
};

/// How much a stream may buffer for a client that doesn't read.
const SEND_BUFFER_BYTES: usize = 16 << 10;
/// The HTTP/2 flow-control window of a stream: how much a client may send before the server reads.
const WINDOW_BYTES: u32 = 256 << 10;
/// How many stream windows fit in a connection's window, which HTTP/2 limits to under 2 GiB.
const MAX_WINDOWS: u32 = i32::MAX as u32 / WINDOW_BYTES;

/// A WebSocket that takes over the connection when HTTP is done with it.
struct PendingWebSocket {
    upgrade: Upgrade,
    /// The client who pays for the WebSocket, if a proxy has forwarded the request.
    forwarded_client: Option<Peer>,
}

impl Connections {
    /// Serves the connection until it ends. A WebSocket runs in this task too, so the connection's
    /// permit still covers it.
    pub(super) async fn serve_http<T: Transport>(&self, socket: T, sender: Sender) {
        // Both futures are boxed, so that a WebSocket doesn't hold the memory that HTTP needed.
        let Some(pending) = Box::pin(self.serve_requests(socket, sender)).await else {
            return;
        };
        let web_socket = Box::pin(pending.upgrade.run::<T>());
        match pending.forwarded_client {
            Some(client) => client.metered(web_socket).await,
            None => web_socket.await,
        }
    }

    /// Answers every request with `refusal` for a short time, and then closes the connection.
    pub(super) async fn refuse(&self, socket: impl Transport, sender: Sender, refusal: Error) {
        let sender = Sender { refusal: Some(refusal), ..sender };
        let _ = timeout(REFUSAL_TIMEOUT, self.serve_http(socket, sender)).await;
    }

    async fn serve_requests(
        &self,
        socket: impl Transport,
        sender: Sender,
    ) -> Option<PendingWebSocket> {
        let has_request = AtomicBool::new(false);
        let web_socket = Mutex::new(None);
        let service = service_fn(|request| {
            has_request.store(true, Relaxed);
            let client = self.forwarding.client_of(&sender, &request);
            let caller = match &sender.refusal {
                Some(refusal) => Err(refusal.clone()),
                None => Ok(client.as_ref().unwrap_or(&sender.peer).clone()),
            };
            let (response, upgrade) = self.router.route(request, caller);
            *web_socket.lock() = upgrade
                .map(|upgrade| PendingWebSocket { upgrade, forwarded_client: client.clone() });
            match client {
                Some(client) => relayed::metered(response, &client),
                None => response,
            }
        });
        let mut connection = pin!({
            // The block drops the builder, which would otherwise live as long as the connection.
            let builder = self.http_builder(&sender);
            builder.serve_connection_with_upgrades(TokioIo::new(socket), service).into_owned()
        });
        let first_request_timeout = async {
            sleep(self.config.silence_seconds.0).await;
            if has_request.load(Relaxed) {
                std::future::pending::<()>().await;
            }
        };
        // Each connection polls a child token, so that connections don't contend for one lock.
        let closing = self.closing.child_token();
        tokio::select! {
            biased;
            _ = &mut connection => return web_socket.lock().take(),
            () = first_request_timeout => return None,
            () = closing.cancelled() => connection.as_mut().graceful_shutdown(),
        }
        let _ = connection.await;
        None
    }

    fn http_builder(&self, sender: &Sender) -> auto::Builder<MeteredExecutor> {
        let mut builder = auto::Builder::new(MeteredExecutor(sender.peer.clone()));
        let mut max_calls = self.config.calls_per_connection.get();
        if matches!(sender.kind, SenderKind::Node) {
            max_calls = self.config.streams.get();
            // Hyper closes a connection that has too many cancelled calls. All of a node's clients
            // share this connection, so the limit is raised to keep one client from closing it.
            builder.http2().max_pending_accept_reset_streams(max_calls as usize);
        }
        // On a connection that clients share, each call gets a full window. Otherwise one
        // rate-limited client could use up the connection's window and stall the others.
        let windows = match sender.kind {
            SenderKind::Untrusted(_) | SenderKind::Named => 2,
            _ => max_calls.min(MAX_WINDOWS),
        };
        // The header timeout also closes the idle connections that browsers keep open.
        builder
            .http1()
            .timer(TokioTimer::new())
            .header_read_timeout(self.config.silence_seconds.0)
            .max_buf_size(SEND_BUFFER_BYTES);
        builder
            .http2()
            .max_concurrent_streams(max_calls)
            .max_local_error_reset_streams(1024)
            .max_send_buf_size(SEND_BUFFER_BYTES)
            .initial_stream_window_size(WINDOW_BYTES)
            .initial_connection_window_size(windows * WINDOW_BYTES)
            .max_header_list_size(8 << 10)
            .auto_date_header(false);
        builder
    }
}

/// Spawns the task of each HTTP/2 call, and charges the task's CPU time to the connection's peer.
#[derive(Clone)]
struct MeteredExecutor(Peer);

impl<Task: Future<Output: Send + 'static> + Send + 'static> Executor<Task> for MeteredExecutor {
    fn execute(&self, task: Task) {
        self.0.spawn(task);
    }
}
