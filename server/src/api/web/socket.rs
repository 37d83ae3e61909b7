//! Carries `Play` and `Attend` over a WebSocket, with one protobuf message in each binary message.

use std::{future::ready, pin::pin, sync::Arc, time::Duration};

use futures_util::{Stream, StreamExt, TryStreamExt};
use http::{
    HeaderValue, Request, Response, StatusCode,
    header::{AUTHORIZATION, SEC_WEBSOCKET_PROTOCOL},
};
use hyper::{
    body::Incoming,
    upgrade::{OnUpgrade, Upgraded},
};
use hyper_util::{rt::TokioIo, server::conn::auto::upgrade::downcast};
use tokio::time::timeout;
use tonic::body::Body;
use tungstenite::{
    Message,
    handshake::server::create_response_with_body,
    protocol::{CloseFrame, Role, WebSocketConfig, WebSocketContext},
};

use super::{
    frames::{Frames, Transport},
    plain::text,
};
use crate::{
    api::{
        admission::Password,
        services::Services,
        status,
        streams::{self, CALL_TIME, PREPAID_BYTES, Requests, Rpc},
    },
    error::{Error, Result},
    limits::Peer,
};

const PROTOCOL: &str = "snakepit";
/// A browser can't set a header on a WebSocket, so the password comes as a protocol, in hex.
const PASSWORD_PROTOCOL: &str = "bearer.";
/// Holds a few requests, and grows for a larger one.
const READ_BYTES: usize = 256;
/// More than the largest frame. It bounds the pongs of a client that doesn't read.
const MAX_UNSENT_BYTES: usize = 256 << 10;
const CLOSING_TIME: Duration = Duration::from_secs(2);
const CLEAN_END: u16 = 1000;
/// An error closes the socket with this plus its gRPC status code.
const FIRST_ERROR_CODE: u16 = 4000;

/// A WebSocket that has been agreed to.
pub struct Upgrade {
    connection: OnUpgrade,
    rpc: Rpc,
    services: Arc<Services>,
    /// A refusal is told on the socket, since a browser shows a page nothing of a failed handshake.
    caller: Result<Peer>,
}

impl Upgrade {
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

    /// `T` is what the connection was served on.
    pub async fn run<T: Transport>(self) {
        let Self { connection, rpc, services, caller } = self;
        let limit = services.message_bytes();
        let Some(frames) = connection.await.ok().and_then(|upgraded| frames::<T>(upgraded, limit))
        else {
            return;
        };
        // Boxed, so that a socket carries the state of only the stream that it is.
        let outcome = match (caller, rpc) {
            (Err(refusal), _) => Err(refusal),
            (Ok(peer), Rpc::Play) => Box::pin(play(&services, peer, &frames)).await,
            (Ok(peer), Rpc::Attend) => Box::pin(attend(&services, peer, &frames)).await,
        };
        let _ = Box::pin(timeout(CLOSING_TIME, close(&frames, outcome))).await;
    }
}

/// Takes the transport back from HTTP, and lets go of that protocol's buffer.
fn frames<T: Transport>(upgraded: Upgraded, limit: usize) -> Option<Frames<T>> {
    let parts = downcast::<TokioIo<T>>(upgraded).ok()?;
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(MAX_UNSENT_BYTES)
        .max_message_size(Some(limit))
        .max_frame_size(Some(limit));
    let early = parts.read_buf.to_vec();
    let protocol = WebSocketContext::from_partially_read(early, Role::Server, Some(config));
    Some(Frames::new(protocol, parts.io.into_inner()))
}

async fn play(services: &Services, peer: Peer, frames: &Frames<impl Transport>) -> Result<()> {
    let answers =
        streams::play(services, peer.clone(), requests(frames, services.message_bytes()))?;
    send_all(answers, frames, &peer).await
}

async fn attend(services: &Services, peer: Peer, frames: &Frames<impl Transport>) -> Result<()> {
    let opening =
        streams::attend(services, peer.clone(), requests(frames, services.message_bytes()));
    let updates = timeout(CALL_TIME, opening).await.map_err(|_| Error::CallTooSlow)??;
    send_all(updates, frames, &peer).await
}

/// A WebSocket has no half that closes alone, so the end of the requests ends the stream.
fn requests<R: prost::Message + Default + 'static, T: Transport>(
    frames: &Frames<T>,
    limit: usize,
) -> impl Requests<R> + use<R, T> {
    frames.incoming().filter_map(move |message| {
        ready(match message {
            Ok(Message::Binary(bytes)) => {
                Some(R::decode(bytes).map_err(|_| Error::MalformedMessage))
            }
            Ok(Message::Text(_)) => Some(Err(Error::MalformedMessage)),
            Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_)) => None,
            Err(tungstenite::Error::Capacity(_)) => Some(Err(Error::MessageTooLarge { limit })),
            Ok(Message::Close(_)) | Err(_) => Some(Err(Error::ClientGone)),
        })
    })
}

async fn send_all(
    answers: impl Stream<Item = Result<impl prost::Message>>,
    frames: &Frames<impl Transport>,
    peer: &Peer,
) -> Result<()> {
    let mut answers = pin!(answers.map_ok(|answer| answer.encode_to_vec()));
    while let Some(bytes) = answers.try_next().await? {
        let _until_sent =
            (bytes.len() > PREPAID_BYTES).then(|| peer.take_memory(bytes.len())).transpose()?;
        frames.send(Message::binary(bytes)).await.map_err(|_| Error::ClientGone)?;
    }
    Ok(())
}

/// A close frame has room for only 123 bytes, so an error's sentence goes before it, as JSON.
async fn close(frames: &Frames<impl Transport>, outcome: Result<()>) -> tungstenite::Result<()> {
    let (code, reason) = match outcome {
        Ok(()) | Err(Error::ClientGone) => (CLEAN_END, String::new()),
        Err(error) => {
            let refusal = status::refusal(&error);
            let (code, id) = (refusal.code, refusal.id);
            let told = serde_json::json!({ "code": code, "id": id, "message": refusal.message, "values": refusal.values });
            frames.send(Message::text(told.to_string())).await?;
            (FIRST_ERROR_CODE + code as u16, id)
        }
    };
    // If the client has closed first, this is refused, and the flush answers that instead.
    let _ = frames
        .send(Message::Close(Some(CloseFrame { code: code.into(), reason: reason.into() })))
        .await;
    frames.flush().await
}
