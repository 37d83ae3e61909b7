//! Sends passwords, player keys and tokens only to the server that they belong to.
//!
//! An address does not identify a server: `192.168.1.5` is another machine on each network. So the
//! server must prove its identity on every connection, before that connection carries a secret.

use std::sync::{Arc, OnceLock};

use futures_util::{
    FutureExt, StreamExt, TryFutureExt,
    future::{BoxFuture, try_join},
    stream::{self, BoxStream},
};
use parking_lot::Mutex;
use snakepit_proto::rpc;

use super::{
    Connection, Connector, Failure, ServerId, Transport,
    identity::{Introduction, identify},
};

/// How many connections a call tries, if each has closed before the call could be sent.
const MAX_CONNECTIONS: u32 = 8;

/// Which server may be sent secrets. Once one has been accepted, no other is.
#[derive(Clone, Default, PartialEq)]
pub enum Trust {
    /// The first server that answers. This is for secrets that no server has seen yet.
    #[default]
    FirstToAnswer,
    Only(ServerId),
    /// A server that proves that it already knows this player key.
    KnowerOf(String),
    /// The server in this process, which holds its port for as long as the client runs.
    OwnServer,
}

/// A server that has proved its identity.
#[derive(Clone, PartialEq)]
pub struct Encounter {
    pub server: ServerId,
    pub needs_password: bool,
    /// Whether it is the trusted one.
    pub accepted: bool,
}

#[derive(Clone)]
pub struct Guard(Arc<GuardState>);

struct GuardState {
    connector: Box<dyn Connector>,
    password: String,
    trust: Trust,
    accepted: OnceLock<Encounter>,
    latest: Mutex<Option<Encounter>>,
    on_encounter: Box<dyn Fn() + Send + Sync>,
}

impl Guard {
    /// `on_encounter` is called when a server answers that is not the one that answered last.
    pub fn new(
        connector: Box<dyn Connector>,
        password: &str,
        trust: Trust,
        on_encounter: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(GuardState {
            connector,
            // No server's password has white space at either end, but pasted text often has.
            password: password.trim().into(),
            trust,
            accepted: OnceLock::new(),
            latest: Mutex::default(),
            on_encounter: Box::new(on_encounter),
        }))
    }

    /// The server that has been trusted with the secrets, once it has answered.
    pub fn accepted(&self) -> Option<&Encounter> {
        self.0.accepted.get()
    }

    /// The server that answered last, if that is not the trusted one.
    pub fn stranger(&self) -> Option<ServerId> {
        let latest = self.0.latest.lock();
        latest.as_ref().filter(|latest| !latest.accepted).map(|latest| latest.server.clone())
    }
}

impl GuardState {
    /// Fails unless the trusted server is on this connection. Gives the password to send, if any.
    async fn check(&self, connection: &dyn Connection) -> Result<&str, Failure> {
        let player_key = match &self.trust {
            Trust::OwnServer => return Ok(""),
            Trust::KnowerOf(key) if self.accepted.get().is_none() => Some(key.as_str()),
            _ => None,
        };
        let asking = || identify(connection, player_key);
        let encounter = self.judge(connection.introduction().get_or_try_init(asking).await?);
        if self.latest.lock().replace(encounter.clone()).as_ref() != Some(&encounter) {
            (self.on_encounter)();
        }
        match encounter {
            Encounter { accepted: false, .. } => {
                // The next call must ask again, since the trusted server may be back by then.
                self.connector.reset();
                Err(Failure::OTHER_SERVER)
            }
            Encounter { needs_password: true, .. } => Ok(&self.password),
            Encounter { needs_password: false, .. } => Ok(""),
        }
    }

    fn judge(&self, introduction: &Introduction) -> Encounter {
        let Introduction { ref server, needs_password, knows_key } = *introduction;
        let encounter = |accepted| Encounter { server: server.clone(), needs_password, accepted };
        let qualifies = match &self.trust {
            Trust::Only(trusted) => trusted == server,
            Trust::KnowerOf(_) => knows_key,
            Trust::FirstToAnswer | Trust::OwnServer => true,
        };
        if qualifies {
            self.accepted.get_or_init(|| encounter(true));
        }
        encounter(self.accepted.get().is_some_and(|first| first.server == *server))
    }

    /// Repeats `attempt` on a new connection if the one in use turns out to have closed.
    async fn on_a_connection<T, Attempt: Future<Output = Result<T, Failure>>>(
        &self,
        attempt: impl Fn(Arc<dyn Connection>) -> Attempt,
    ) -> Result<T, Failure> {
        for _ in 0..MAX_CONNECTIONS {
            match attempt(self.connector.connection().await?).await {
                Err(failure) if failure == Failure::CLOSED => {}
                outcome => return outcome,
            }
        }
        Err(Failure::LOST)
    }

    async fn call(
        &self,
        connection: Arc<dyn Connection>,
        method: &'static str,
        request: Vec<u8>,
    ) -> Result<Vec<u8>, Failure> {
        // Whatever the player asks for begins with this call. It holds no secret, so it need not
        // wait for the check, and the check then costs no extra round trip.
        if method == rpc::LIST_MODES.path && self.password.is_empty() {
            let answer = connection.call(method, "", request).map(Ok);
            return try_join(self.check(&*connection), answer).await?.1;
        }
        let password = self.check(&*connection).await?;
        connection.call(method, password, request).await
    }

    /// Waits for the first answer, which shows whether the connection was still open.
    async fn open(
        &self,
        connection: Arc<dyn Connection>,
        method: &'static str,
        requests: SharedRequests,
    ) -> Result<BoxStream<'static, Result<Vec<u8>, Failure>>, Failure> {
        let password = self.check(&*connection).await?;
        let mut answers = connection.open(method, password, requests.reader());
        let first = answers.next().await.ok_or(Failure::LOST)??;
        Ok(stream::iter([Ok(first)]).chain(answers).boxed())
    }
}

/// The requests of a stream. A closed connection reads none of them, so the next one gets them all.
#[derive(Clone)]
struct SharedRequests(Arc<Mutex<BoxStream<'static, Vec<u8>>>>);

impl SharedRequests {
    fn reader(self) -> BoxStream<'static, Vec<u8>> {
        stream::poll_fn(move |context| self.0.lock().poll_next_unpin(context)).boxed()
    }
}

impl Transport for Guard {
    fn prepare(&self) -> BoxFuture<'static, Result<(), Failure>> {
        self.0.connector.connection().map_ok(drop).boxed()
    }

    fn call(
        &self,
        method: &'static str,
        request: Vec<u8>,
    ) -> BoxFuture<'static, Result<Vec<u8>, Failure>> {
        let state = self.0.clone();
        Box::pin(async move {
            state
                .on_a_connection(|connection| state.call(connection, method, request.clone()))
                .await
        })
    }

    fn open(
        &self,
        method: &'static str,
        requests: BoxStream<'static, Vec<u8>>,
    ) -> BoxStream<'static, Result<Vec<u8>, Failure>> {
        let state = self.0.clone();
        let requests = SharedRequests(Arc::new(Mutex::new(requests)));
        let opening = async move {
            state
                .on_a_connection(|connection| state.open(connection, method, requests.clone()))
                .await
        };
        opening.try_flatten_stream().boxed()
    }

    fn reset(&self) {
        self.0.connector.reset();
    }
}
