//! gRPC straight on h2. A tonic client would take as much CPU as the server that it measures.

use std::{cell::Cell, net::SocketAddr};

use anyhow::{Context, Result, bail};
use h2::{RecvStream, SendStream, client::SendRequest};
use http::{HeaderMap, Request};
use prost::Message;
use prost::bytes::{Buf, BufMut, Bytes, BytesMut};
use tokio::{net::TcpStream, task::JoinHandle};
use tokio_util::io::{InspectReader, InspectWriter};

/// The windows of a tonic client.
const STREAM_WINDOW: u32 = 2 << 20;
const CONNECTION_WINDOW: u32 = 5 << 20;
/// A flag for compression and a length go before each message.
const PREFIX_BYTES: usize = 5;

thread_local! {
    pub static BYTES_SENT: Cell<usize> = const { Cell::new(0) };
    pub static BYTES_RECEIVED: Cell<usize> = const { Cell::new(0) };
}

/// Dropping it closes the socket without a word, as a vanished player's would.
pub struct Connection {
    calls: SendRequest<Bytes>,
    driver: JoinHandle<Result<(), h2::Error>>,
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.driver.abort();
    }
}

impl Connection {
    pub async fn open(address: SocketAddr) -> Result<Self> {
        let socket = TcpStream::connect(address).await?;
        socket.set_nodelay(true)?;
        let socket = InspectWriter::new(socket, |it| BYTES_SENT.set(BYTES_SENT.get() + it.len()));
        let socket =
            InspectReader::new(socket, |it| BYTES_RECEIVED.set(BYTES_RECEIVED.get() + it.len()));
        let (calls, driver) = h2::client::Builder::new()
            .initial_window_size(STREAM_WINDOW)
            .initial_connection_window_size(CONNECTION_WINDOW)
            .handshake(socket)
            .await?;
        Ok(Self { calls, driver: tokio::task::spawn_local(driver) })
    }

    /// Makes a single call of a method such as `GameService/Start`.
    pub async fn call<T: Message + Default>(
        &self,
        method: &str,
        request: impl Message,
    ) -> Result<T> {
        let (_, mut answers) = self.begin(method, request, true).await?;
        let answer = answers.next().await?;
        while answers.body.data().await.transpose()?.is_some() {}
        Ok(answer)
    }

    pub async fn stream(&self, method: &str, first: impl Message) -> Result<(Sender, Receiver)> {
        self.begin(method, first, false).await
    }

    async fn begin(
        &self,
        method: &str,
        first: impl Message,
        is_last: bool,
    ) -> Result<(Sender, Receiver)> {
        let request = Request::post(format!("http://localhost/snakepit.v1.{method}"))
            .header("content-type", "application/grpc")
            .header("te", "trailers")
            .body(())?;
        let (response, mut sender) =
            self.calls.clone().ready().await?.send_request(request, false)?;
        sender.send_data(encode(&first)?, is_last)?;
        let (head, body) = response.await?.into_parts();
        if head.headers.contains_key("grpc-status") {
            bail!("{method} was refused: {}", reason(&head.headers));
        }
        Ok((Sender(sender), Receiver { body, unread: BytesMut::new() }))
    }
}

pub struct Sender(SendStream<Bytes>);

impl Sender {
    pub fn send(&mut self, message: &impl Message) -> Result<()> {
        Ok(self.0.send_data(encode(message)?, false)?)
    }
}

pub struct Receiver {
    body: RecvStream,
    unread: BytesMut,
}

impl Receiver {
    pub async fn next<T: Message + Default>(&mut self) -> Result<T> {
        loop {
            if let Some(mut length) = self.unread.get(1..PREFIX_BYTES) {
                let end = PREFIX_BYTES + length.get_u32() as usize;
                if let Some(encoded) = self.unread.get(PREFIX_BYTES..end) {
                    let message = T::decode(encoded)?;
                    self.unread.advance(end);
                    return Ok(message);
                }
            }
            let Some(chunk) = self.body.data().await.transpose()? else {
                let trailers = self.body.trailers().await?.context("A stream broke off")?;
                bail!("A stream ended: {}", reason(&trailers));
            };
            self.body.flow_control().release_capacity(chunk.len())?;
            self.unread.extend_from_slice(&chunk);
        }
    }
}

fn encode(message: &impl Message) -> Result<Bytes> {
    let length = message.encoded_len();
    let mut bytes = Vec::with_capacity(PREFIX_BYTES + length);
    bytes.put_u8(0);
    bytes.put_u32(length.try_into()?);
    message.encode(&mut bytes)?;
    Ok(bytes.into())
}

fn reason(headers: &HeaderMap) -> String {
    tonic::Status::from_header_map(headers).map(|status| status.to_string()).unwrap_or_default()
}
