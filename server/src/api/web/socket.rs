//! Carries `Play` and `Attend` over a WebSocket, with one protobuf message in each binary message.

use std::{future::ready, sync::Arc, time::Duration};

use futures_util::{
    SinkExt, StreamExt, TryStreamExt,
    stream::{SplitSink, SplitStream, repeat_with},
};
use http::{
    HeaderValue, Request, Response, StatusCode,
    header::{AUTHORIZATION, SEC_WEBSOCKET_PROTOCOL},
};
use hyper::{body::Incoming, upgrade::OnUpgrade};
use hyper_util::{rt::TokioIo, server::conn::auto::upgrade::downcast};
use snakepit_proto::v1::Refusal;
use tokio::{
    io::{AsyncRead, AsyncWrite},
    time::timeout,
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        self, Message,
        handshake::server::create_response_with_body,
        protocol::{CloseFrame, Role, WebSocketConfig, frame::coding::CloseCode},
    },
};
use tonic::body::Body;

use super::plain::text;
use crate::{
    api::{
        admission::Password,
        dispatch,
        services::Services,
        streams::{CALL_TIME, Messages, PREPAID_BYTES, Rpc},
    },
    error::{Error, Result},
    limits::Peer,
};

const PROTOCOL: &str = "snakepit";
/// The prefix of the subprotocol that carries the password, in hex. Browsers can't set an
/// `Authorization` header on a WebSocket.
const PASSWORD_PROTOCOL: &str = "bearer.";
/// The initial size of the read buffer. It holds a few requests, and grows for a larger message.
const READ_BUFFER_BYTES: usize = 256;
/// The limit of the write buffer, which is larger than any message that the server sends. It stops
/// pongs from piling up for a client that sends pings and doesn't read.
const MAX_UNSENT_BYTES: usize = 256 << 10;
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);
/// The close code of an error is this number plus the error's gRPC status code.
const FIRST_ERROR_CODE: u16 = 4000;

/// A socket, with or without TLS, on which HTTP and WebSockets can be served.
pub trait Transport: AsyncRead + AsyncWrite + Unpin + Send + 'static {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send + 'static> Transport for T {}

type SocketReader<T> = SplitStream<WebSocketStream<T>>;
type SocketWriter<T> = SplitSink<WebSocketStream<T>, Message>;

/// An accepted WebSocket handshake. The socket is served after the HTTP response has been sent.
pub struct Upgrade {
    connection: OnUpgrade,
    rpc: Rpc,
    services: Arc<Services>,
    /// The caller, or the reason to refuse the caller. A refusal is sent over the open WebSocket,
    /// because browsers don't tell a page why a handshake failed.
    caller: Result<Peer>,
}

impl Upgrade {
    /// Returns the response to a handshake, and the upgrade if the handshake is valid.
    pub fn accept(
        mut request: Request<Incoming>,
        rpc: Rpc,
        services: &Arc<Services>,
        password: Password,
        caller: Result<Peer>,
    ) -> (Response<Body>, Option<Self>) {
        let Ok(mut response) = create_response_with_body(&request, Body::empty) else {
            return (
                text(StatusCode::BAD_REQUEST, "This is for gRPC, or for a WebSocket.".into()),
                None,
            );
        };
        let lists = request.headers().get_all(SEC_WEBSOCKET_PROTOCOL).into_iter();
        let protocols: Vec<_> = lists
            .filter_map(|list| list.to_str().ok())
            .flat_map(|list| list.split(','))
            .map(str::trim)
            .collect();
        if protocols.contains(&PROTOCOL) {
            response
                .headers_mut()
                .insert(SEC_WEBSOCKET_PROTOCOL, HeaderValue::from_static(PROTOCOL));
        }
        let in_hex = protocols.iter().find_map(|protocol| protocol.strip_prefix(PASSWORD_PROTOCOL));
        let given = in_hex
            .map(|in_hex| [b"Bearer ".to_vec(), hex::decode(in_hex).unwrap_or_default()].concat());
        let given =
            given.as_deref().or(request.headers().get(AUTHORIZATION).map(HeaderValue::as_bytes));
        let caller = caller.and_then(|peer| password.admit(&peer, given).map(|()| peer));
        let connection = hyper::upgrade::on(&mut request);
        (response, Some(Self { connection, rpc, services: services.clone(), caller }))
    }

    /// Serves the WebSocket until it closes. `T` must be the type of the socket that HTTP was
    /// served on.
    pub async fn run<T: Transport>(self) {
        let Self { connection, rpc, services, caller } = self;
        // The futures are boxed, so that a socket holds the memory of its current stage only.
        let opening = Box::pin(open::<T>(connection, services.message_bytes()));
        let Some((mut writer, reader)) = opening.await else { return };
        let outcome = match caller {
            Ok(peer) => Box::pin(serve(rpc, &services, peer, reader, &mut writer)).await,
            Err(refusal) => Err(refusal),
        };
        let _ = Box::pin(timeout(CLOSE_TIMEOUT, close(&mut writer, outcome))).await;
    }
}

/// Waits until hyper hands over the connection, and starts the WebSocket protocol on it.
async fn open<T: Transport>(
    connection: OnUpgrade,
    message_limit: usize,
) -> Option<(SocketWriter<T>, SocketReader<T>)> {
    // Unwrapping the socket frees hyper's read buffer.
    let parts = downcast::<TokioIo<T>>(connection.await.ok()?).ok()?;
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(MAX_UNSENT_BYTES)
        .max_message_size(Some(message_limit))
        .max_frame_size(Some(message_limit));
    let socket = parts.io.into_inner();
    let already_read = parts.read_buf.to_vec();
    let opening =
        WebSocketStream::from_partially_read(socket, already_read, Role::Server, Some(config));
    Some(opening.await.split())
}

/// Runs the stream's handler, and sends its responses.
async fn serve<T: Transport>(
    rpc: Rpc,
    services: &Services,
    peer: Peer,
    reader: SocketReader<T>,
    writer: &mut SocketWriter<T>,
) -> Result<()> {
    let limit = services.message_bytes();
    let mut responses = match rpc {
        Rpc::Play => {
            let responses = dispatch::play(services, peer.clone(), requests(reader, limit))?;
            responses.map_ok(|response| prost::Message::encode_to_vec(&response)).boxed()
        }
        Rpc::Attend => {
            let opening =
                Box::pin(dispatch::attend(services, peer.clone(), requests(reader, limit)));
            let updates = timeout(CALL_TIME, opening).await.map_err(|_| Error::CallTooSlow)??;
            updates.map_ok(|encoded| encoded.0).boxed()
        }
    };
    while let Some(bytes) = responses.try_next().await? {
        let _until_sent =
            (bytes.len() > PREPAID_BYTES).then(|| peer.reserve_memory(bytes.len())).transpose()?;
        writer.send(Message::binary(bytes)).await.map_err(|_| Error::ClientGone)?;
    }
    Ok(())
}

/// Decodes the client's messages. Unlike a gRPC stream, a WebSocket can't be half-closed, so the
/// end of the messages is reported as `ClientGone`.
fn requests<R: prost::Message + Default + 'static>(
    reader: SocketReader<impl Transport>,
    limit: usize,
) -> Messages<R> {
    let decoded = reader.filter_map(move |message| {
        ready(match message {
            Ok(Message::Binary(bytes)) => {
                Some(R::decode(bytes).map_err(|_| Error::MalformedMessage))
            }
            Ok(Message::Text(_)) => Some(Err(Error::MalformedMessage)),
            Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_)) => None,
            Err(tungstenite::Error::Capacity(_)) => Some(Err(Error::MessageTooLarge { limit })),
            Ok(Message::Close(_)) | Err(_) => Some(Err(Error::ClientGone)),
        })
    });
    decoded.chain(repeat_with(|| Err(Error::ClientGone))).boxed()
}

/// Closes the WebSocket. An error is first sent as a JSON message, because a close frame holds only
/// 123 bytes of text.
async fn close(
    writer: &mut SocketWriter<impl Transport>,
    outcome: Result<()>,
) -> tungstenite::Result<()> {
    let frame = match outcome {
        // A stream that the client itself has closed has ended cleanly.
        Ok(()) | Err(Error::ClientGone) => {
            CloseFrame { code: CloseCode::Normal, reason: "".into() }
        }
        Err(error) => {
            let refusal = Refusal::from(error);
            let json = serde_json::json!({
                "code": refusal.code,
                "id": refusal.id,
                "message": refusal.message,
                "values": refusal.values,
            });
            writer.send(Message::text(json.to_string())).await?;
            let code = FIRST_ERROR_CODE + refusal.code as u16;
            CloseFrame { code: code.into(), reason: refusal.id.into() }
        }
    };
    // Sending fails if the client closed first. In that case the flush below sends our reply to the
    // client's close frame.
    let _ = writer.send(Message::Close(Some(frame))).await;
    writer.flush().await
}
