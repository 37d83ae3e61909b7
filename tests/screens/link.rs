//! What lies between a client and its server: a delay, and faults that a test asks for.

use std::{
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use futures_util::{FutureExt, StreamExt, future::BoxFuture, stream::BoxStream};
use snakepit_client::{Failure, Transport};
use tokio::{
    sync::mpsc::unbounded_channel,
    time::{Instant, sleep_until},
};
use tokio_stream::wrappers::UnboundedReceiverStream;

const STALL: Duration = Duration::from_millis(500);

/// All in the clients' time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Distance {
    pub round_trip_ms: u64,
    /// The round trip varies by this much either way.
    pub jitter_ms: u64,
    /// One write in this many is held up for half a second, with all behind it. With 0 none is.
    pub stall_one_in: u64,
    pub seed: u64,
}

#[derive(Clone, Copy)]
enum LinkDirection {
    Up,
    Down,
}

#[derive(Default)]
struct State {
    distance: Distance,
    random: fastrand::Rng,
    /// When the last message of each way arrives. As on TCP, none overtakes another.
    last_due: [Option<Instant>; 2],
    methods: Vec<&'static str>,
    faults: Vec<(&'static str, Failure)>,
}

#[derive(Clone, Default)]
pub struct Link(Arc<Mutex<State>>);

impl Link {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    pub fn set_distance(&self, distance: Distance) {
        let mut state = self.state();
        (state.distance, state.random) = (distance, fastrand::Rng::with_seed(distance.seed));
    }

    /// Makes the next call or stream of this name fail on its way.
    pub fn fail_next(&self, method: &'static str, failure: Failure) {
        self.state().faults.push((method, failure));
    }

    /// How many calls or streams of this name the client has begun.
    pub fn count(&self, name: &str) -> usize {
        self.state().methods.iter().filter(|method| is_named(method, name)).count()
    }

    pub fn to(&self, server: Arc<dyn Transport>) -> Arc<dyn Transport> {
        Arc::new(Delayed { link: self.clone(), server })
    }

    fn begin(&self, method: &'static str) -> Result<(), Failure> {
        let mut state = self.state();
        state.methods.push(method);
        let fault = state.faults.iter().position(|(name, _)| is_named(method, name));
        fault.map_or(Ok(()), |index| Err(state.faults.remove(index).1))
    }

    fn arrival(&self, way: LinkDirection) -> Instant {
        let mut state = self.state();
        let Distance { round_trip_ms, jitter_ms, stall_one_in, .. } = state.distance;
        let round_trip =
            (round_trip_ms + state.random.u64(0..=2 * jitter_ms)).saturating_sub(jitter_ms);
        let mut due = Instant::now() + Duration::from_millis(round_trip / 2);
        if stall_one_in > 0 && state.random.u64(..stall_one_in) == 0 {
            due += STALL;
        }
        let last_due = &mut state.last_due[way as usize];
        *last_due.insert(last_due.map_or(due, |last| last.max(due)))
    }

    fn carry<T: Send + 'static>(
        &self,
        way: LinkDirection,
        mut messages: BoxStream<'static, T>,
    ) -> BoxStream<'static, T> {
        let (link, (stamped, underway)) = (self.clone(), unbounded_channel());
        tokio::spawn(async move {
            while let Some(message) = tokio::select! { message = messages.next() => message, () = stamped.closed() => None }
            {
                _ = stamped.send((link.arrival(way), message));
            }
        });
        let arrive = |(due, message)| wait_until(due).map(|()| message);
        UnboundedReceiverStream::new(underway).then(arrive).boxed()
    }
}

/// A timer would round a moment that has come already up to the next millisecond.
async fn wait_until(due: Instant) {
    if due > Instant::now() {
        sleep_until(due).await;
    }
}

fn is_named(method: &str, name: &str) -> bool {
    method.rsplit('/').next() == Some(name)
}

struct Delayed {
    link: Link,
    server: Arc<dyn Transport>,
}

impl Transport for Delayed {
    fn prepare(&self) -> BoxFuture<'static, Result<(), Failure>> {
        self.server.prepare()
    }

    fn call(
        &self,
        method: &'static str,
        request: Vec<u8>,
    ) -> BoxFuture<'static, Result<Vec<u8>, Failure>> {
        let (link, server) = (self.link.clone(), self.server.clone());
        Box::pin(async move {
            link.begin(method)?;
            wait_until(link.arrival(LinkDirection::Up)).await;
            let answer = server.call(method, request).await;
            wait_until(link.arrival(LinkDirection::Down)).await;
            answer
        })
    }

    fn open(
        &self,
        method: &'static str,
        requests: BoxStream<'static, Vec<u8>>,
    ) -> BoxStream<'static, Result<Vec<u8>, Failure>> {
        if let Err(failure) = self.link.begin(method) {
            return tokio_stream::once(Err(failure)).boxed();
        }
        self.link.carry(
            LinkDirection::Down,
            self.server.open(method, self.link.carry(LinkDirection::Up, requests)),
        )
    }

    fn reset(&self) {
        self.server.reset();
    }
}
