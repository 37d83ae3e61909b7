//! The four HTTP calls to a bot. Each call has a timeout and a memory limit, whatever the bot does.

use std::{net::SocketAddr, sync::atomic::Ordering::Relaxed, time::Duration};

use bytes::Bytes;
use http::{
    HeaderValue, Method, Request, StatusCode, Uri,
    header::{CONTENT_TYPE, HOST, USER_AGENT},
};
use http_body_util::Full;
use tokio::time::{Instant, sleep, timeout};

use crate::{
    Customizations, Fault, FaultKind, Reply, Url,
    connection::{Connection, Failure},
    reply,
};

const AGENT: &str = concat!("snakepit/", env!("CARGO_PKG_VERSION"));
/// How long a newly started bot has to begin listening. The same time is the timeout for its
/// answer.
const START_UP: Duration = Duration::from_secs(2);
const RETRY_PAUSE: Duration = Duration::from_millis(100);

/// An HTTP client for one bot, used for one game at a time. It reuses its connection for as long as
/// the bot keeps it open.
pub struct Bot {
    url: Url,
    timeout: Duration,
    connection: Option<Connection>,
    /// The cached address of the bot's host. Many bots close the connection after each reply, and
    /// the cache saves a DNS lookup for every move.
    address: Option<SocketAddr>,
}

impl Bot {
    /// Creates a client. `timeout` applies to each call, from connecting until the last byte of the
    /// reply.
    pub fn new(url: Url, timeout: Duration) -> Self {
        Self { url, timeout, connection: None, address: None }
    }

    /// Checks before any game that a bot answers at `url`. Retries while the bot may still be
    /// starting.
    pub async fn greet(url: &Url) -> Result<(), Fault> {
        let mut bot = Self::new(url.clone(), START_UP);
        let began = Instant::now();
        loop {
            match bot.call(url.info.clone(), None).await {
                Err(fault) if fault.kind == FaultKind::Connection && began.elapsed() < START_UP => {
                    sleep(RETRY_PAUSE).await;
                }
                body => return reply::customizations(&body?).map(drop),
            }
        }
    }

    pub fn set_timeout(&mut self, timeout: Duration) {
        self.timeout = timeout;
    }

    /// Calls `GET /`, the first call of a game.
    pub async fn info(&mut self) -> Result<Customizations, Fault> {
        let body = self.call(self.url.info.clone(), None).await;
        if body.as_ref().is_err_and(|fault| fault.kind == FaultKind::Timeout) {
            self.url.is_crowded.iter().for_each(|is_crowded| is_crowded.store(true, Relaxed));
        }
        reply::customizations(&body?)
    }

    /// Calls `POST /start`, and ignores the reply.
    pub async fn start(&mut self, request: Vec<u8>) {
        let _ = self.call(self.url.start.clone(), Some(request.into())).await;
    }

    /// Calls `POST /move`.
    pub async fn step(&mut self, request: Vec<u8>) -> Result<Reply, Fault> {
        Reply::read(&self.call(self.url.step.clone(), Some(request.into())).await?)
    }

    /// Calls `POST /end`, and closes the connection.
    pub async fn end(&mut self, request: Vec<u8>) {
        let _ = self.call(self.url.end.clone(), Some(request.into())).await;
        self.hang_up();
    }

    /// Closes the connection. Call this after the last move, because a single-threaded bot can't
    /// serve other games while the connection is open.
    pub fn hang_up(&mut self) {
        self.connection = None;
    }

    /// Makes one call within the timeout, and returns the reply's body. Any status but 200 is a
    /// fault.
    async fn call(&mut self, target: Uri, body: Option<Bytes>) -> Result<Bytes, Fault> {
        let exchange = timeout(self.timeout, self.exchange(target, body));
        match exchange.await.map_err(|_| FaultKind::Timeout)?? {
            (StatusCode::OK, body) => Ok(body),
            (status, _) if status.is_redirection() => {
                Err(Fault::new(FaultKind::Redirect, &status.to_string()))
            }
            (status, _) => Err(Fault::new(FaultKind::Status, &status.to_string())),
        }
    }

    /// Sends a request and reads the reply. The connection is kept only after a complete reply, so
    /// a late reply can never be mistaken for the answer to the next turn.
    async fn exchange(
        &mut self,
        target: Uri,
        body: Option<Bytes>,
    ) -> Result<(StatusCode, Bytes), Fault> {
        loop {
            let is_reused = self.connection.is_some();
            let mut connection = match self.connection.take() {
                Some(connection) => connection,
                None => {
                    let connection = Connection::open(&self.url, self.address.take()).await?;
                    self.address = connection.address();
                    connection
                }
            };
            match connection.exchange(self.request(target.clone(), body.clone())).await {
                Ok(reply) => {
                    let is_crowded = self.url.is_crowded.iter().any(|flag| flag.load(Relaxed));
                    self.connection = (connection.is_open() && !is_crowded).then_some(connection);
                    return Ok(reply);
                }
                // A server may close an idle connection at any moment, so retry on a new
                // connection.
                Err(Failure::Closed(_)) if is_reused => {}
                Err(Failure::Closed(fault) | Failure::Other(fault)) => return Err(fault),
            }
        }
    }

    fn request(&self, target: Uri, body: Option<Bytes>) -> Request<Full<Bytes>> {
        let is_post = body.is_some();
        let mut request = Request::new(Full::new(body.unwrap_or_default()));
        *request.uri_mut() = target;
        request.headers_mut().insert(HOST, self.url.host.clone());
        request.headers_mut().insert(USER_AGENT, HeaderValue::from_static(AGENT));
        if is_post {
            *request.method_mut() = Method::POST;
            request
                .headers_mut()
                .insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        }
        request
    }
}
