//! Listens on a port and accepts its connections.

use std::{io::ErrorKind, net::SocketAddr, sync::Arc, time::Duration};

use anyhow::anyhow;
use tokio::{
    net::{TcpListener, TcpSocket, TcpStream},
    time::{Instant, sleep},
};

use super::{connection::Connections, workers::Workers};

const ACCEPT_RETRY: Duration = Duration::from_millis(100);
/// How long `accept` must go without an error before the log reports that it works again.
const RECOVERY_TIME: Duration = Duration::from_secs(5);

/// Listens on `address`, with a backlog large enough for many clients that reconnect at once.
pub fn listen(address: SocketAddr) -> anyhow::Result<TcpListener> {
    let bind = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(4096)
    };
    bind().map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!("The address {address} is already in use."),
        _ => anyhow!("The server can't listen on {address}: {error}."),
    })
}

/// Hands each new connection to a worker. Runs until the future is dropped.
pub async fn accept_all(listener: TcpListener, connections: Arc<Connections>, workers: &Workers) {
    let mut acceptor = Acceptor::new(listener);
    loop {
        let (socket, address) = acceptor.next().await;
        if let Some(task) = connections.accept(socket, address.ip()) {
            workers.spawn(task);
        }
        // Rooms tick on this thread, and must not wait for a flood of connections.
        tokio::task::yield_now().await;
    }
}

/// A listener that retries while `accept` fails, for example because file descriptors have run out.
/// It logs each outage once.
pub struct Acceptor {
    listener: TcpListener,
    last_failure: Option<Instant>,
}

impl Acceptor {
    pub fn new(listener: TcpListener) -> Self {
        Self { listener, last_failure: None }
    }

    pub async fn next(&mut self) -> (TcpStream, SocketAddr) {
        loop {
            match self.listener.accept().await {
                Ok(accepted) => {
                    if self.last_failure.take_if(|at| at.elapsed() > RECOVERY_TIME).is_some() {
                        tracing::info!("Connections are accepted again");
                    }
                    return accepted;
                }
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
                Err(error) => {
                    if self.last_failure.replace(Instant::now()).is_none() {
                        tracing::error!(%error, "Connections can't be accepted; games go on, and it is tried again");
                    }
                    sleep(ACCEPT_RETRY).await;
                }
            }
        }
    }
}
