//! One stream over a WebSocket. A binary message is protobuf, and a text message is the error that
//! ends the stream.

use std::{
    collections::BTreeMap,
    pin::Pin,
    task::{Context, Poll, ready},
};

use futures_util::{
    Stream, StreamExt,
    stream::{BoxStream, Fuse},
};
use gloo_events::EventListener;
use js_sys::{Array, Uint8Array};
use serde::Deserialize;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use wasm_bindgen::JsCast;
use web_sys::{BinaryType, Event, MessageEvent, WebSocket};

use crate::{connection::Failure, text::Message};

#[derive(Deserialize)]
struct SocketError {
    code: i32,
    message: String,
    #[serde(default)]
    id: String,
    #[serde(default)]
    values: BTreeMap<String, String>,
}

/// Gives the answers, and sends the requests while it is polled. Dropping it closes the socket.
pub struct Socket {
    socket: WebSocket,
    requests: Fuse<BoxStream<'static, Vec<u8>>>,
    events: UnboundedReceiver<Event>,
    _listeners: [EventListener; 3],
}

impl Socket {
    pub fn open(url: &str, password: &str, requests: BoxStream<'static, Vec<u8>>) -> Option<Self> {
        let protocols = Array::of1(&"snakepit".into());
        if !password.is_empty() {
            // A page can set no other header, and this one takes few characters.
            let hex: String = password.bytes().map(|byte| format!("{byte:02x}")).collect();
            protocols.push(&format!("bearer.{hex}").into());
        }
        let socket = WebSocket::new_with_str_sequence(url, &protocols).ok()?;
        socket.set_binary_type(BinaryType::Arraybuffer);
        let (sender, events) = unbounded_channel();
        let _listeners = ["open", "message", "close"].map(|kind| {
            let sender = sender.clone();
            EventListener::new(&socket, kind, move |event| _ = sender.send(event.clone()))
        });
        Some(Self { socket, requests: requests.fuse(), events, _listeners })
    }

    fn send_requests(&mut self, context: &mut Context<'_>) {
        while self.socket.ready_state() == WebSocket::OPEN
            && let Poll::Ready(Some(request)) = self.requests.poll_next_unpin(context)
        {
            // If this fails, the socket closes, and that is reported.
            _ = self.socket.send_with_u8_array(&request);
        }
    }
}

impl Stream for Socket {
    type Item = Result<Vec<u8>, Failure>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        loop {
            self.send_requests(context);
            let Some(event) = ready!(self.events.poll_recv(context)) else {
                return Poll::Ready(None);
            };
            match event.dyn_ref::<MessageEvent>() {
                Some(message) => return Poll::Ready(Some(read(message))),
                None if event.type_() == "close" => self.events.close(),
                None => {}
            }
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        _ = self.socket.close();
    }
}

fn read(message: &MessageEvent) -> Result<Vec<u8>, Failure> {
    let content = message.data();
    let Some(text) = content.as_string() else { return Ok(Uint8Array::new(&content).to_vec()) };
    let SocketError { code, message, id, values } =
        serde_json::from_str(&text).map_err(|_| Failure::INCOMPLETE)?;
    Err(Failure::from_code(code.into(), Message::from_server(&message, &id, values)))
}
