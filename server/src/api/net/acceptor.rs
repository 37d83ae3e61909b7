//! Accepts connections, and retries after errors.

use std::{net::SocketAddr, time::Duration};

use tokio::net::{TcpListener, TcpStream};

const ACCEPT_RETRY: Duration = Duration::from_millis(100);
/// How long `accept` must go without an error before the log reports that it works again.
const RECOVERY_TIME: Duration = Duration::from_secs(5);

/// A listener that retries while `accept` fails, for example because file descriptors have run out.
/// It logs each outage once.
pub struct Acceptor {
    listener: TcpListener,
    last_failure: Option<tokio::time::Instant>,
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
