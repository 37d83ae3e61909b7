//! Listens on the port that players connect to.

use std::{net::SocketAddr, sync::Arc};

use anyhow::anyhow;
use tokio::net::{TcpListener, TcpSocket};

use super::{acceptor::Acceptor, connection::Connections, workers::Workers};

/// Listens on `address`, with a backlog large enough for many clients that reconnect at once.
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
