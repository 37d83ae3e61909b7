//! Calls to one server, each with a timeout.

use std::{pin::pin, sync::Arc, time::Duration};

use futures_util::future::BoxFuture;
use web_time::Instant;

use crate::{
    connection::{
        Address, Connector, Credentials, Failure, Guard, RoomStream, Transport,
        calls::{self, Call},
        model::Room,
    },
    platform::{Pending, Platform},
};

/// The timeout of a call is this many slices. Counting slices means that a stall of this
/// program, such as a laptop's sleep, is not blamed on the server.
const TIMEOUT_SLICES: u32 = 10;
const TIMEOUT_SLICE: Duration = Duration::from_millis(200);
/// How often the server is probed during a slow call. A frozen server is detected within 3 s.
const SLOW_CALL_CHECK: Duration = Duration::from_millis(500);
const SLOW_CALL_CHECKS: u32 = 120;
const POLL_INTERVAL: Duration = Duration::from_secs(3);

type WrapTransport = dyn Fn(Arc<dyn Transport>) -> Arc<dyn Transport> + Send + Sync;

/// A platform's test hook that wraps the transport of every [`Server`], for example to delay it.
pub struct Intercept(Box<WrapTransport>);

impl Intercept {
    pub fn new(
        wrap: impl Fn(Arc<dyn Transport>) -> Arc<dyn Transport> + Send + Sync + 'static,
    ) -> Self {
        Self(Box::new(wrap))
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn connector(address: &Address, authority: Option<Vec<u8>>) -> Box<dyn Connector> {
    Box::new(super::Grpc::new(address.clone(), authority))
}

/// A browser checks certificates itself, and can't be given a private authority.
#[cfg(target_arch = "wasm32")]
fn connector(address: &Address, _authority: Option<Vec<u8>>) -> Box<dyn Connector> {
    Box::new(super::GrpcWeb::new(address))
}

/// A handle to a server, cheap to clone. It connects when it is first used.
#[derive(Clone)]
pub struct Server {
    address: Address,
    guard: Guard,
    transport: Arc<dyn Transport>,
    platform: Arc<dyn Platform>,
}

impl Server {
    pub fn new(platform: &Arc<dyn Platform>, address: Address, credentials: Credentials) -> Self {
        let Credentials { password, authority, trust } = credentials;
        let connector = connector(&address, authority);
        let window = platform.clone();
        let guard = Guard::new(connector, &password, trust, move || window.wake());
        let mut transport: Arc<dyn Transport> = Arc::new(guard.clone());
        if let Some(Intercept(wrap)) = platform.test_hook().and_then(|hook| hook.downcast_ref()) {
            transport = wrap(transport);
        }
        Self { address, guard, transport, platform: platform.clone() }
    }

    /// The guard, which knows which servers have answered at the address.
    pub fn guard(&self) -> &Guard {
        &self.guard
    }

    pub fn address(&self) -> &Address {
        &self.address
    }

    pub fn platform(&self) -> &Arc<dyn Platform> {
        &self.platform
    }

    pub fn transport(&self) -> &dyn Transport {
        &*self.transport
    }

    pub fn now(&self) -> Instant {
        self.platform.now()
    }

    pub fn sleep(&self, time: Duration) -> BoxFuture<'static, ()> {
        self.platform.sleep_until(self.now() + time)
    }

    pub async fn call<T>(&self, call: &Call<T>) -> Result<T, Failure> {
        self.transport.prepare().await?;
        if !call.is_slow() {
            return self.call_with_timeout(call).await;
        }
        tokio::select! {
            biased;
            answer = call.send(self.transport()) => answer,
            failure = self.until_dead() => Err(failure),
        }
    }

    async fn call_with_timeout<T>(&self, call: &Call<T>) -> Result<T, Failure> {
        self.with_timeout(call.send(self.transport())).await
    }

    /// The room that a token belongs to. No unary call returns it, so this opens a stream.
    pub async fn room_of(&self, token: &str) -> Result<Room, Failure> {
        self.transport.prepare().await?;
        let mut stream = RoomStream::open(self.transport(), token);
        self.with_timeout(stream.next()).await?.room.ok_or(Failure::INCOMPLETE)
    }

    async fn with_timeout<T>(
        &self,
        answer: impl Future<Output = Result<T, Failure>>,
    ) -> Result<T, Failure> {
        let mut answer = pin!(answer);
        for _ in 0..TIMEOUT_SLICES {
            tokio::select! {
                biased;
                answer = &mut answer => return answer,
                () = self.sleep(TIMEOUT_SLICE) => {}
            }
        }
        // This connection may be dead even though a new connection would work.
        self.transport.reset();
        Err(Failure::SILENT)
    }

    /// Returns when the server stops answering quick calls, or after a minute.
    async fn until_dead(&self) -> Failure {
        for _ in 0..SLOW_CALL_CHECKS {
            self.sleep(SLOW_CALL_CHECK).await;
            match self.call_with_timeout(&calls::menu()).await {
                Err(failure) if failure.is_outage() => return failure,
                _ => {}
            }
        }
        Failure::SILENT
    }

    /// Leaves a room in the background. If the call fails, the member times out a little later.
    pub fn leave_room(&self, token: String, together: Vec<String>) {
        let (server, call) = (self.clone(), calls::leave_room(token, together));
        self.platform.spawn_lasting(Box::pin(async move { _ = server.call(&call).await }));
    }

    /// Makes a call in the background, once.
    pub fn ask<T: Send + 'static>(&self, call: Call<T>) -> Polled<T> {
        let server = self.clone();
        let task = Pending::of(&self.platform, async move { server.call(&call).await });
        Polled { task, newest: None }
    }

    /// Makes a call every few seconds, and wakes the window only for an answer that differs.
    pub fn poll<T: Clone + PartialEq + Send + 'static>(&self, call: Call<T>) -> Polled<T> {
        let server = self.clone();
        let task = Pending::spawn(&self.platform, |reporter| async move {
            let mut last = None;
            loop {
                let answer = Some(server.call(&call).await);
                if answer != last {
                    reporter.report(|report: &mut Option<_>| report.clone_from(&answer));
                    last = answer;
                }
                server.sleep(POLL_INTERVAL).await;
            }
        });
        Polled { task, newest: None }
    }
}

/// The newest answer to a call that is made in the background.
pub struct Polled<T> {
    task: Pending<Result<T, Failure>>,
    newest: Option<Result<T, Failure>>,
}

impl<T> Polled<T> {
    /// `None` until the first answer.
    pub fn get(&mut self) -> Option<&Result<T, Failure>> {
        if let Some(answer) = self.task.take() {
            self.newest = Some(answer);
        }
        self.newest.as_ref()
    }

    /// The newest answer, unless the call failed.
    pub fn value(&mut self) -> Option<&T> {
        self.get()?.as_ref().ok()
    }
}
