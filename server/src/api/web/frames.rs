//! WebSocket messages on a connection, for one reader and one writer.
//!
//! This drives tungstenite directly. The locks and wakers of tokio-tungstenite's two halves cost a
//! twentieth of a turn.

use std::{
    future::poll_fn,
    io::{self, ErrorKind::WouldBlock},
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, Waker},
};

use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tungstenite::{Error, Message, Result, protocol::WebSocketContext};

pub trait Transport: AsyncRead + AsyncWrite + Unpin + Send + 'static {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send + 'static> Transport for T {}

pub struct Frames<T>(Arc<Mutex<State<T>>>);

struct State<T> {
    protocol: WebSocketContext,
    transport: T,
    /// A read may write a pong, and must then leave the wait for room to a writer that is in it.
    waiting_writer: Option<Waker>,
}

impl<T: Transport> Frames<T> {
    pub fn new(protocol: WebSocketContext, transport: T) -> Self {
        Self(Arc::new(Mutex::new(State { protocol, transport, waiting_writer: None })))
    }

    /// It never ends, but gives an error once the connection has.
    pub fn incoming(&self) -> impl futures_util::Stream<Item = Result<Message>> + use<T> {
        let state = self.0.clone();
        futures_util::stream::poll_fn(move |context| {
            let State { protocol, transport, waiting_writer } = &mut *state.lock();
            let reader = context.waker();
            let writer = waiting_writer.as_ref().unwrap_or(reader);
            pending_if_blocked(protocol.read(&mut Polled { transport, reader, writer })).map(Some)
        })
    }

    /// Returns once the transport has taken the message.
    pub async fn send(&self, message: Message) -> Result<()> {
        let mut message = Some(message);
        self.write(|protocol, polled| {
            // A write that is blocked has kept its message.
            message.take().map_or(Ok(()), |message| protocol.write(polled, message))?;
            protocol.flush(polled)
        })
        .await
    }

    pub async fn flush(&self) -> Result<()> {
        self.write(|protocol, polled| protocol.flush(polled)).await
    }

    async fn write(
        &self,
        mut attempt: impl FnMut(&mut WebSocketContext, &mut Polled<T>) -> Result<()>,
    ) -> Result<()> {
        poll_fn(|context| {
            let State { protocol, transport, waiting_writer } = &mut *self.0.lock();
            let writer = context.waker();
            let mut polled = Polled { transport, reader: writer, writer };
            let outcome = pending_if_blocked(attempt(protocol, &mut polled));
            *waiting_writer = outcome.is_pending().then(|| writer.clone());
            outcome
        })
        .await
    }
}

fn pending_if_blocked<T>(outcome: Result<T>) -> Poll<Result<T>> {
    match outcome {
        Err(Error::Io(error)) if error.kind() == WouldBlock => Poll::Pending,
        outcome => Poll::Ready(outcome),
    }
}

/// The transport as tungstenite needs it: it fails where it would wait, and wakes a task later.
struct Polled<'a, T> {
    transport: &'a mut T,
    reader: &'a Waker,
    writer: &'a Waker,
}

fn blocked_if_pending<T>(polled: Poll<io::Result<T>>) -> io::Result<T> {
    match polled {
        Poll::Ready(outcome) => outcome,
        Poll::Pending => Err(WouldBlock.into()),
    }
}

impl<T: Transport> io::Read for Polled<'_, T> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let (mut context, mut buffer) = (Context::from_waker(self.reader), ReadBuf::new(bytes));
        blocked_if_pending(Pin::new(&mut *self.transport).poll_read(&mut context, &mut buffer))?;
        Ok(buffer.filled().len())
    }
}

impl<T: Transport> io::Write for Polled<'_, T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut context = Context::from_waker(self.writer);
        blocked_if_pending(Pin::new(&mut *self.transport).poll_write(&mut context, bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut context = Context::from_waker(self.writer);
        blocked_if_pending(Pin::new(&mut *self.transport).poll_flush(&mut context))
    }
}

#[cfg(test)]
mod tests {
    use futures_util::{SinkExt, StreamExt};
    use tokio_tungstenite::WebSocketStream;
    use tungstenite::protocol::Role;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_writer_that_waits_for_room_goes_on_after_a_ping_was_read() {
        let (near, far) = tokio::io::duplex(64);
        let frames = Frames::new(WebSocketContext::new(Role::Server, None), near);
        let mut client = WebSocketStream::from_raw_socket(far, Role::Client, None).await;
        let (mut incoming, long) = (frames.incoming(), Message::binary(vec![7; 1000]));
        let sent = long.clone();
        let writer = tokio::spawn(async move { frames.send(sent).await });
        tokio::spawn(async move { while let Some(Ok(_)) = incoming.next().await {} });
        // The paused clock moves only when every task waits.
        let patience = std::time::Duration::from_secs(1);
        tokio::time::sleep(patience).await;
        client.send(Message::Ping("?".into())).await.unwrap();
        tokio::time::sleep(patience).await;

        assert_eq!(client.next().await.unwrap().unwrap(), long);
        assert_eq!(client.next().await.unwrap().unwrap(), Message::Pong("?".into()));
        tokio::time::timeout(patience, writer).await.unwrap().unwrap().unwrap();
    }
}
