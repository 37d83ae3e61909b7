//! From a listening socket to gRPC calls. tonic's own server can't cap connections, close silent
//! ones or stop in bounded time, so this serves its routes through hyper.

mod connection;
mod gate;
mod metrics_page;
mod tls;
mod workers;

use std::{net::SocketAddr, sync::Arc, time::Duration};

use anyhow::anyhow;
use tokio::net::{TcpListener, TcpSocket, TcpStream};

pub use self::{
    connection::Door, gate::Gate, metrics_page::serve_metrics, tls::tls_acceptor, workers::Workers,
};

const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// Binds with a backlog that takes a crowd reconnecting at once.
pub fn listen(address: SocketAddr) -> anyhow::Result<TcpListener> {
    let bind = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(4096)
    };
    bind().map_err(|error| match error.kind() {
        std::io::ErrorKind::AddrInUse => anyhow!("The address {address} is already in use."),
        _ => anyhow!("The server can't listen on {address}: {error}."),
    })
}

/// Hands each new connection to a worker, for as long as it is polled.
pub async fn accept_all(listener: TcpListener, door: Arc<Door>, workers: &Workers) {
    let mut acceptor = Acceptor::new(listener);
    loop {
        let (socket, address) = acceptor.next().await;
        if let Some(connection) = door.welcome(socket, address) {
            workers.spawn(connection);
        }
    }
}

/// Waits out a failing `accept`, as when file descriptors run out, and logs that once.
struct Acceptor {
    listener: TcpListener,
    last_failure: Option<tokio::time::Instant>,
}

impl Acceptor {
    fn new(listener: TcpListener) -> Self {
        Self { listener, last_failure: None }
    }

    async fn next(&mut self) -> (TcpStream, SocketAddr) {
        loop {
            match self.listener.accept().await {
                Ok(accepted) => {
                    // One freed descriptor is not yet the end of the trouble.
                    if self.last_failure.take_if(|at| at.elapsed() > 50 * ACCEPT_RETRY).is_some() {
                        tracing::info!("Connections are accepted again");
                    }
                    return accepted;
                }
                Err(error) if error.kind() == std::io::ErrorKind::ConnectionAborted => {}
                Err(error) => {
                    if self.last_failure.replace(tokio::time::Instant::now()).is_none() {
                        tracing::error!(%error, "Connections can't be accepted; games go on, and it is tried again");
                    }
                    tokio::time::sleep(ACCEPT_RETRY).await;
                }
            }
        }
    }
}
