//! Fits a real server, which lives in real time, to the clients' clock.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use futures_util::{StreamExt, future::BoxFuture, stream::BoxStream};
use prost::Message;
use snakepit_client::{Failure, Transport};
use snakepit_proto::v1::{AttendResponse, Room};
use tokio::sync::watch;

use crate::clock::{FollowRealTime, Hold};

thread_local! {
    static IS_FROZEN: watch::Sender<bool> = watch::Sender::new(false);
}

/// The clock does not wait for a frozen server.
pub fn set_frozen(frozen: bool) {
    IS_FROZEN.with(|sender| sender.send_replace(frozen));
}

async fn until_frozen() {
    _ = IS_FROZEN.with(watch::Sender::subscribe).wait_for(|&frozen| frozen).await;
}

/// Keeps `guard` while `work` runs, unless the server freezes.
async fn guarded<T>(guard: impl Send, work: impl Future<Output = T>) -> T {
    let release = async {
        until_frozen().await;
        drop(guard);
        std::future::pending().await
    };
    tokio::select! { done = work => done, never = release => never }
}

/// The room as the server last described it.
pub type LastRoom = Arc<Mutex<Room>>;

pub struct RealServer {
    pub transport: Arc<dyn Transport>,
    pub last_room: LastRoom,
}

impl Transport for RealServer {
    fn prepare(&self) -> BoxFuture<'static, Result<(), Failure>> {
        self.transport.prepare()
    }

    fn call(
        &self,
        method: &'static str,
        request: Vec<u8>,
    ) -> BoxFuture<'static, Result<Vec<u8>, Failure>> {
        let answer = self.transport.call(method, request);
        // It waits for the ladder's next turn, and another such call follows at once.
        if method.ends_with("/WatchLadder") {
            return Box::pin(guarded(FollowRealTime::new(), answer));
        }
        Box::pin(guarded(Hold::new(), answer))
    }

    fn open(
        &self,
        method: &'static str,
        requests: BoxStream<'static, Vec<u8>>,
    ) -> BoxStream<'static, Result<Vec<u8>, Failure>> {
        if method.ends_with("/Attend") {
            let last_room = self.last_room.clone();
            let answers = self.transport.open(method, requests).inspect(move |answer| {
                let answer = answer.as_deref().map(AttendResponse::decode);
                if let Ok(Ok(AttendResponse { room: Some(room), .. })) = answer {
                    *last_room.lock().unwrap() = room;
                }
            });
            return Box::pin(futures_util::stream::unfold(answers, |mut answers| async {
                guarded(FollowRealTime::new(), answers.next()).await.map(|next| (next, answers))
            }));
        }
        // `Play` answers each request once, and the clock is held until it has.
        let holds = Arc::new(Mutex::new(VecDeque::new()));
        let (weak_holds, is_frozen) =
            (Arc::downgrade(&holds), IS_FROZEN.with(watch::Sender::subscribe));
        // tonic would read the requests only once it has connected, so a task takes them at once.
        let (sent, outbox) = tokio::sync::mpsc::unbounded_channel();
        tokio::spawn(requests.for_each(move |request| {
            if let Some(holds) = weak_holds.upgrade().filter(|_| !*is_frozen.borrow()) {
                holds.lock().unwrap().push_back(Hold::new());
            }
            _ = sent.send(request);
            async {}
        }));
        let outbox = tokio_stream::wrappers::UnboundedReceiverStream::new(outbox);
        let answers = self.transport.open(method, outbox.boxed());
        Box::pin(futures_util::stream::unfold((answers, holds), |(mut answers, holds)| async {
            let next = tokio::select! {
                biased;
                next = answers.next() => next,
                () = until_frozen() => {
                    holds.lock().unwrap().clear();
                    answers.next().await
                }
            };
            holds.lock().unwrap().pop_front();
            next.map(|next| (next, (answers, holds)))
        }))
    }

    fn reset(&self) {
        self.transport.reset();
    }
}
