//! One player's way to the server: gRPC, or a browser's WebSocket and gRPC-Web.

use std::{net::SocketAddr, pin::Pin};

use anyhow::{Context, Result, bail, ensure};
use futures_util::{
    FutureExt, SinkExt, StreamExt,
    stream::{SplitSink, SplitStream},
};
use prost::Message as _;
use snakepit_proto::v1::{Frame, PlayRequest, PlayResponse, StartRequest, StartResponse};
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt},
    net::TcpStream,
};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Message, protocol::WebSocketConfig},
};

use crate::grpc::{self, Connection, counted};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Transport {
    Grpc,
    Websocket,
}

pub trait Io: AsyncRead + AsyncWrite {}
impl<T: AsyncRead + AsyncWrite> Io for T {}
type Socket = WebSocketStream<Pin<Box<dyn Io>>>;

pub enum Link {
    Grpc(Connection),
    Web(SocketAddr),
}

pub enum Turns {
    Grpc(grpc::Sender),
    Web(SplitSink<Socket, Message>),
}

pub enum Answers {
    Grpc(grpc::Receiver),
    Web(SplitStream<Socket>),
}

impl Link {
    pub async fn open(transport: Transport, address: SocketAddr) -> Result<Self> {
        Ok(match transport {
            Transport::Grpc => Self::Grpc(Connection::open(address).await?),
            Transport::Websocket => Self::Web(address),
        })
    }

    pub async fn start(&self, request: StartRequest) -> Result<(String, Frame)> {
        match self {
            Self::Grpc(connection) => connection.start(request).await,
            Self::Web(address) => start_over_grpc_web(*address, request).await,
        }
    }

    pub async fn play(&self, first: PlayRequest) -> Result<(Turns, Answers)> {
        match self {
            Self::Grpc(connection) => {
                let (turns, answers) = connection.stream("GameService/Play", first).await?;
                Ok((Turns::Grpc(turns), Answers::Grpc(answers)))
            }
            Self::Web(address) => {
                let socket: Pin<Box<dyn Io>> =
                    Box::pin(counted(TcpStream::connect(address).await?)?);
                let url = format!("ws://{address}/snakepit.v1.GameService/Play");
                let config = WebSocketConfig::default().read_buffer_size(2048).write_buffer_size(0);
                let (turns, answers) =
                    client_async_with_config(url, socket, Some(config)).await?.0.split();
                let mut turns = Turns::Web(turns);
                turns.send(&first)?;
                Ok((turns, Answers::Web(answers)))
            }
        }
    }
}

impl Turns {
    pub fn send(&mut self, request: &PlayRequest) -> Result<()> {
        match self {
            Self::Grpc(sender) => sender.send(request),
            // One turn is in flight at a time, so the socket has room. Unconstrained, since tokio
            // would otherwise make a long batch of turns wait.
            Self::Web(sink) => {
                let sent =
                    tokio::task::unconstrained(sink.send(Message::binary(request.encode_to_vec())));
                Ok(sent.now_or_never().context("A socket is full")??)
            }
        }
    }
}

impl Answers {
    pub async fn next(&mut self) -> Result<PlayResponse> {
        match self {
            Self::Grpc(receiver) => receiver.next().await,
            Self::Web(stream) => match stream.next().await.context("A socket closed")?? {
                Message::Binary(bytes) => Ok(PlayResponse::decode(bytes)?),
                other => bail!("A socket ended with {other:?}"),
            },
        }
    }
}

/// The server sends the message as the first chunk of its answer.
async fn start_over_grpc_web(
    address: SocketAddr,
    request: StartRequest,
) -> Result<(String, Frame)> {
    let body = grpc::encode(&request);
    let head = format!(
        "POST /snakepit.v1.GameService/Start HTTP/1.1\r\nhost: {address}\r\nconnection: close\r\n\
         content-type: application/grpc-web+proto\r\ncontent-length: {}\r\n\r\n",
        body.len()
    );
    let (mut socket, mut answer) = (counted(TcpStream::connect(address).await?)?, Vec::new());
    socket.write_all(&[head.as_bytes(), &body].concat()).await?;
    socket.read_to_end(&mut answer).await?;
    let end =
        answer.windows(4).position(|bytes| bytes == b"\r\n\r\n").context("No headers came")?;
    let (head, chunks) = answer.split_at(end + 4);
    let body = chunks.splitn(2, |&byte| byte == b'\n').nth(1).unwrap_or_default();
    ensure!(body.len() > 5, "Start was refused: {}", String::from_utf8_lossy(head));
    let length = u32::from_be_bytes(body[1..5].try_into()?) as usize;
    let started =
        StartResponse::decode(body.get(5..5 + length).context("An answer is cut short")?)?;
    Ok((started.token, started.frame.context("A new game has no frame")?))
}
