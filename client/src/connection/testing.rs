//! A server whose rooms say what a test tells them to.

use std::{sync::Arc, time::Duration};

use futures_util::{
    FutureExt, StreamExt,
    future::{BoxFuture, ready},
    stream::BoxStream,
};
use parking_lot::Mutex;
use prost::Message;
pub use snakepit_proto::v1::AttendResponse;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_stream::wrappers::UnboundedReceiverStream;

use super::{Address, Credentials, Failure, Intercept, Server, Transport};
use crate::platform::{Desktop, Folders, Platform};

type Answers = UnboundedSender<Result<Vec<u8>, Failure>>;
type Requests = BoxStream<'static, Vec<u8>>;

#[derive(Clone, Default)]
pub struct ScriptedServer {
    streams: Arc<Mutex<Vec<Answers>>>,
    requests: Arc<Mutex<Vec<Requests>>>,
    calls: Arc<Mutex<Vec<&'static str>>>,
}

impl ScriptedServer {
    /// Call this in a tokio test whose clock is paused.
    pub fn connect(&self) -> Server {
        let script = self.clone();
        let desktop = Desktop::on(tokio::runtime::Handle::current(), Folders::default(), || ());
        let desktop = desktop.with_test_hook(Intercept::new(move |_| Arc::new(script.clone())));
        let platform: Arc<dyn Platform> = Arc::new(desktop);
        Server::new(&platform, Address::default(), Credentials::default())
    }

    /// Lets the client's tasks run, until all of them wait for the clock.
    pub async fn settle(&self) {
        tokio::time::sleep(Duration::from_millis(1)).await;
    }

    /// Sends a message or a failure on the stream that was opened as number `index`.
    pub async fn send(&self, index: usize, message: Result<AttendResponse, Failure>) {
        self.settle().await;
        self.streams.lock()[index].send(message.map(|message| message.encode_to_vec())).unwrap();
        self.settle().await;
    }

    /// Returns the oldest unread request of the stream that was opened as number `index`.
    pub fn take_request<T: Message + Default>(&self, index: usize) -> T {
        let bytes = self.requests.lock()[index].next().now_or_never().flatten().unwrap();
        T::decode(&bytes[..]).unwrap()
    }

    /// The names of the calls since the last time that this was asked.
    pub async fn take_calls(&self) -> Vec<&'static str> {
        self.settle().await;
        self.calls.lock().drain(..).filter_map(|path| path.rsplit('/').next()).collect()
    }
}

impl Transport for ScriptedServer {
    fn prepare(&self) -> BoxFuture<'static, Result<(), Failure>> {
        ready(Ok(())).boxed()
    }

    fn call(
        &self,
        method: &'static str,
        _: Vec<u8>,
    ) -> BoxFuture<'static, Result<Vec<u8>, Failure>> {
        self.calls.lock().push(method);
        ready(Ok(Vec::new())).boxed()
    }

    fn open(
        &self,
        _: &'static str,
        requests: Requests,
    ) -> BoxStream<'static, Result<Vec<u8>, Failure>> {
        let (answers, received) = unbounded_channel();
        self.streams.lock().push(answers);
        self.requests.lock().push(requests);
        UnboundedReceiverStream::new(received).boxed()
    }

    fn reset(&self) {}
}
