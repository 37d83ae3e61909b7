//! One HTTP/1 connection to a bot.

use std::{net::SocketAddr, time::Duration};

use bytes::Bytes;
use http::{Request, StatusCode};
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::client::conn::http1::{Builder, SendRequest};
use hyper_rustls::MaybeHttpsStream;
use hyper_util::rt::TokioIo;
use socket2::{SockRef, Socket};
use tokio::{
    net::TcpStream,
    task::AbortHandle,
    time::{sleep, timeout},
};
use tower_service::Service;

use crate::{Fault, FaultKind, Url, url::tcp};

/// The size limit for a reply's headers, and separately for its body.
const MAX_BYTES: usize = 64 << 10;
const REDIAL: Duration = Duration::from_millis(20);

type BoxError = Box<dyn std::error::Error + Send + Sync>;

pub(crate) struct Connection {
    sender: SendRequest<Full<Bytes>>,
    socket: Socket,
    task: AbortHandle,
}

pub(crate) enum Failure {
    /// The connection ended before a reply began.
    Closed(Fault),
    Other(Fault),
}

impl Connection {
    /// Connects to a bot. `known` is an address at which the URL's host has answered before.
    pub async fn open(url: &Url, known: Option<SocketAddr>) -> Result<Self, Fault> {
        Self::connect(url, known).await.map_err(|error| broken(&*error))
    }

    async fn connect(url: &Url, known: Option<SocketAddr>) -> Result<Self, BoxError> {
        let stream = match url.tls.clone() {
            Some(mut tls) => tls.call(url.uri.clone()).await?,
            None if url.is_local() => MaybeHttpsStream::Http(insist(|| dial(url, known)).await?),
            None => MaybeHttpsStream::Http(dial(url, known).await?),
        };
        let plain = match &stream {
            MaybeHttpsStream::Http(plain) => plain.inner(),
            MaybeHttpsStream::Https(tls) => tls.inner().get_ref().0.inner().inner(),
        };
        let socket = SockRef::from(plain).try_clone()?;
        // Bots that parse HTTP by hand often recognise `Content-Length` only with its capitals.
        let handshake =
            Builder::new().title_case_headers(true).max_buf_size(MAX_BYTES).handshake(stream);
        let (sender, connection) = handshake.await?;
        Ok(Self { sender, socket, task: tokio::spawn(connection).abort_handle() })
    }

    pub fn address(&self) -> Option<SocketAddr> {
        self.socket.peer_addr().ok()?.as_socket()
    }

    pub fn is_open(&self) -> bool {
        !self.sender.is_closed()
    }

    pub async fn exchange(
        &mut self,
        request: Request<Full<Bytes>>,
    ) -> Result<(StatusCode, Bytes), Failure> {
        let failure = |error: hyper::Error| match broken(&error) {
            fault if error.is_parse() => Failure::Other(fault),
            fault => Failure::Closed(fault),
        };
        self.sender.ready().await.map_err(failure)?;
        let response = self.sender.send_request(request).await.map_err(failure)?;
        // Python's servers write the headers and the body separately, and hold the body back until
        // the headers are acknowledged. Linux would delay that acknowledgement by 40 ms.
        #[cfg(target_os = "linux")]
        let _ = self.socket.set_tcp_quickack(true);
        let status = response.status();
        match Limited::new(response.into_body(), MAX_BYTES).collect().await {
            Ok(body) => Ok((status, body.to_bytes())),
            Err(error) if error.is::<LengthLimitError>() => {
                Err(Failure::Other(FaultKind::TooLong.into()))
            }
            Err(error) => Err(Failure::Other(broken(&*error))),
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn dial(url: &Url, known: Option<SocketAddr>) -> Result<TokioIo<TcpStream>, BoxError> {
    let Some(address) = known else { return Ok(tcp().call(url.uri.clone()).await?) };
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    Ok(TokioIo::new(stream))
}

/// Starts a new connection attempt every [`REDIAL`] while the first attempt hangs. A local
/// connection hangs when the server's listen backlog is full, and Python's backlog is only five.
/// The operating system would retry after a second, which is too late for a move.
async fn insist<F: Future>(attempt: impl Fn() -> F) -> F::Output {
    let later_attempts = async {
        sleep(REDIAL).await;
        loop {
            if let Ok(outcome) = timeout(REDIAL, attempt()).await {
                return outcome;
            }
        }
    };
    tokio::select! {
        biased;
        outcome = attempt() => outcome,
        outcome = later_attempts => outcome,
    }
}

/// Converts an error to a connection fault. It reports the innermost cause, which is the most
/// specific.
fn broken(error: &(dyn std::error::Error + 'static)) -> Fault {
    let cause = std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error);
    Fault::new(FaultKind::Connection, &cause.to_string())
}

#[cfg(test)]
mod tests {
    use std::{cell::Cell, future::pending};

    use super::*;

    #[tokio::test]
    async fn an_attempt_that_hangs_is_followed_by_others() {
        let attempts = Cell::new(0);
        let attempt = || async {
            attempts.set(attempts.get() + 1);
            if attempts.get() < 4 { pending().await } else { attempts.get() }
        };
        assert_eq!(insist(attempt).await, 4);
    }
}
