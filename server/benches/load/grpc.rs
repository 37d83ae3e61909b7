//! gRPC straight on h2. A tonic client would take as much CPU as the server that it measures.

use std::{
    cell::Cell,
    future::poll_fn,
    net::{Ipv4Addr, SocketAddr},
};

use anyhow::{Context, Result};
use h2::{RecvStream, SendStream, client::SendRequest};
use http::Request;
use prost::Message;
use prost::bytes::{Buf, BufMut, Bytes, BytesMut};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpSocket, TcpStream},
    task::JoinHandle,
};
use tokio_util::io::{InspectReader, InspectWriter};
use tonic::Status;

/// The windows of a tonic client.
const STREAM_WINDOW: u32 = 2 << 20;
const CONNECTION_WINDOW: u32 = 5 << 20;
/// A flag for compression and a length go before each message.
const PREFIX_BYTES: usize = 5;

thread_local! {
    pub static BYTES_SENT: Cell<usize> = const { Cell::new(0) };
    pub static BYTES_RECEIVED: Cell<usize> = const { Cell::new(0) };
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reads {
    Everything,
    /// The connection grants no window, so every answer stays in the server.
    OnlyHeaders,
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
        Self::handshake(TcpStream::connect(address).await?, STREAM_WINDOW).await
    }

    /// Connects from another loopback address, which the server counts as another visitor.
    pub async fn open_from(source: Ipv4Addr, address: SocketAddr, reads: Reads) -> Result<Self> {
        let socket = TcpSocket::new_v4()?;
        socket.bind((source, 0).into())?;
        let window = if reads == Reads::Everything { STREAM_WINDOW } else { 0 };
        Self::handshake(socket.connect(address).await?, window).await
    }

    async fn handshake(socket: TcpStream, stream_window: u32) -> Result<Self> {
        let (calls, driver) = h2::client::Builder::new()
            .initial_window_size(stream_window)
            .initial_connection_window_size(CONNECTION_WINDOW)
            .handshake(counted(socket)?)
            .await?;
        Ok(Self { calls, driver: tokio::task::spawn_local(driver) })
    }

    pub fn is_closed(&self) -> bool {
        self.driver.is_finished()
    }

    /// Makes a single call of a method such as `GameService/Start`. A refusal is a [`Status`].
    pub async fn call<T: Message + Default>(
        &self,
        method: &str,
        request: impl Message,
    ) -> Result<T> {
        self.begin(method, encode(&request), true).await?.1.only().await
    }

    pub async fn stream(&self, method: &str, first: impl Message) -> Result<(Sender, Receiver)> {
        self.begin(method, encode(&first), false).await
    }

    /// Sends bytes, and waits for the headers of the answer. A method of another package than
    /// Snakepit's begins with `/`.
    pub async fn begin(
        &self,
        method: &str,
        first: Bytes,
        is_last: bool,
    ) -> Result<(Sender, Receiver)> {
        let package = if method.starts_with('/') { "" } else { "/snakepit.v1." };
        let request = Request::post(format!("http://localhost{package}{method}"))
            .header("content-type", "application/grpc")
            .header("te", "trailers")
            .body(())?;
        let (response, mut sender) =
            self.calls.clone().ready().await?.send_request(request, false)?;
        sender.send_data(first, is_last)?;
        let (head, body) = response.await?.into_parts();
        if let Some(status) = Status::from_header_map(&head.headers) {
            return Err(status).with_context(|| format!("{method} was refused"));
        }
        Ok((Sender(sender), Receiver { body, unread: BytesMut::new() }))
    }
}

pub struct Sender(SendStream<Bytes>);

impl Sender {
    pub fn send(&mut self, message: &impl Message) -> Result<()> {
        Ok(self.0.send_data(encode(message), false)?)
    }

    /// Waits until the server has room for more, so that a flood piles up nothing on this side.
    pub async fn send_when_ready(&mut self, message: &impl Message) -> Result<()> {
        let bytes = encode(message);
        self.0.reserve_capacity(bytes.len());
        while self.0.capacity() < bytes.len() {
            poll_fn(|context| self.0.poll_capacity(context)).await.context("A stream closed")??;
        }
        Ok(self.0.send_data(bytes, false)?)
    }
}

pub struct Receiver {
    body: RecvStream,
    unread: BytesMut,
}

impl Receiver {
    /// The answer to a single call.
    pub async fn only<T: Message + Default>(mut self) -> Result<T> {
        let answer = self.next().await?;
        while self.body.data().await.transpose()?.is_some() {}
        Ok(answer)
    }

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
                let status = Status::from_header_map(&trailers).context("A status is missing")?;
                return Err(status).context("A stream ended");
            };
            self.body.flow_control().release_capacity(chunk.len())?;
            self.unread.extend_from_slice(&chunk);
        }
    }
}

pub fn encode(message: &impl Message) -> Bytes {
    let length = message.encoded_len();
    let mut bytes = Vec::with_capacity(PREFIX_BYTES + length);
    bytes.put_u8(0);
    bytes.put_u32(length as u32);
    message.encode(&mut bytes).expect("a Vec grows");
    bytes.into()
}

/// A socket whose bytes add to the totals.
pub fn counted(socket: TcpStream) -> Result<impl AsyncRead + AsyncWrite + Unpin> {
    socket.set_nodelay(true)?;
    let socket = InspectWriter::new(socket, |bytes| BYTES_SENT.set(BYTES_SENT.get() + bytes.len()));
    Ok(InspectReader::new(socket, |bytes| BYTES_RECEIVED.set(BYTES_RECEIVED.get() + bytes.len())))
}
