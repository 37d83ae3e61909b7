//! Runs one attack from the attacker's address, again and again on many connections.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    net::{Ipv4Addr, SocketAddr},
    rc::Rc,
    time::{Duration, Instant},
};

use anyhow::Result;
use futures_util::future::{LocalBoxFuture, join_all};
use prost::{Message, bytes::Bytes};
use serde_json::{Value, json};
use snakepit_proto::v1::{OpenReplayRequest, open_replay_request::Source};
use snakepit_rules::Match;
use tokio::{
    sync::Mutex,
    task::JoinSet,
    time::{sleep, sleep_until},
};
use tonic::Status;

use crate::{
    grpc::{Connection, Reads, encode},
    recordings,
};

pub const KEY: &str = "the-key-of-the-attacker";
pub const LONG_RESULT_TOKEN: &str = "ATTACKERSLONGESTCLASSIC222";
/// How many long unfinished Bomber games the attacker has in the database.
pub const LONG_ROOMS: u32 = 64;

const SOURCE: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 2);
/// The default limit for one address, less one connection for setting things up.
const CONNECTIONS: usize = 127;
/// How long an attack keeps what it has got before it asks afresh.
pub const HOLD: Duration = Duration::from_secs(30);
/// A pause after a refusal leaves the address's requests a second for calls that cost something.
const BACK_OFF: Duration = Duration::from_millis(100);

pub struct Attack {
    pub name: &'static str,
    pub reads: Reads,
    /// How many connections it would like, and how many rounds run at once on each.
    pub connections: usize,
    pub callers: usize,
    pub round: for<'a> fn(&'a Attacker, &'a Connection) -> LocalBoxFuture<'a, Result<()>>,
}

/// Makes a row of a table of attacks from an `async fn(&Attacker, &Connection) -> Result<()>`.
macro_rules! attack {
    ($name:literal, $round:ident, $reads:ident, $connections:literal x $callers:literal) => {
        Attack {
            name: $name,
            reads: $crate::grpc::Reads::$reads,
            connections: $connections,
            callers: $callers,
            round: |attacker, connection| Box::pin($round(attacker, connection)),
        }
    };
}
pub(super) use attack;

/// What the attacker has made ready. The files are encoded `OpenReplay` requests.
pub struct Arsenal {
    pub long_result: u64,
    pub small_file: Bytes,
    pub large_file: Bytes,
    pub slow_file: Bytes,
}

impl Arsenal {
    pub fn new(long_result: u64) -> Result<Self> {
        let upload = |game: Match| {
            encode(&OpenReplayRequest {
                source: Some(Source::File(recordings::finished(game))),
                ..Default::default()
            })
        };
        Ok(Self {
            long_result,
            small_file: upload(recordings::classic(100)?),
            large_file: upload(recordings::large_stages()?),
            slow_file: upload(recordings::slow_bomber()?),
        })
    }
}

pub struct Attacker {
    attack: &'static Attack,
    pub address: SocketAddr,
    pub arsenal: Rc<Arsenal>,
    /// A connection that reads its answers, and the id, token or code that all rounds share.
    setup: Mutex<(Option<Rc<Connection>>, Option<String>)>,
    /// How many rounds were served, and how many ended with each status.
    outcomes: RefCell<BTreeMap<String, u32>>,
}

impl Attacker {
    pub fn new(attack: &'static Attack, address: SocketAddr, arsenal: Rc<Arsenal>) -> Rc<Self> {
        let (setup, outcomes) = Default::default();
        Rc::new(Self { attack, address, arsenal, setup, outcomes })
    }

    /// The attack takes its part of the address's connections, which `sharers` attacks divide.
    pub fn spawn(self: &Rc<Self>, tasks: &mut JoinSet<()>, begins: Instant, sharers: usize) {
        for _ in 0..self.attack.connections.min(CONNECTIONS / sharers) {
            let attacker = self.clone();
            tasks.spawn_local(async move {
                sleep_until(begins.into()).await;
                loop {
                    if let Ok(connection) = attacker.connect(attacker.attack.reads).await {
                        let callers = 0..attacker.attack.callers;
                        join_all(callers.map(|_| attacker.repeat(&connection))).await;
                    }
                    sleep(BACK_OFF).await;
                }
            });
        }
    }

    pub async fn connect(&self, reads: Reads) -> Result<Connection> {
        Connection::open_from(SOURCE, self.address, reads).await
    }

    async fn repeat(&self, connection: &Connection) {
        while !connection.is_closed() {
            let Err(error) = (self.attack.round)(self, connection).await else {
                self.count("served".into());
                tokio::task::yield_now().await;
                continue;
            };
            let code = error.downcast_ref().map(Status::code);
            // On a slow machine a sound file runs out of time, which is not the request's fault.
            let is_slow = format!("{error:#}").contains("takes too long");
            let outcome = code.map_or("broken".into(), |code| format!("{code:?}"));
            self.count(if is_slow { "too slow".into() } else { outcome });
            if code == Some(tonic::Code::NotFound) {
                self.setup.lock().await.1 = None;
            }
            // The more callers there are, the longer each waits.
            let crowd = (self.attack.connections * self.attack.callers).div_ceil(100);
            sleep(BACK_OFF.mul_f32(fastrand::f32() * 2.0 * crowd as f32)).await;
        }
    }

    fn count(&self, outcome: String) {
        *self.outcomes.borrow_mut().entry(outcome).or_default() += 1;
    }

    /// Counts something that the server has granted, and keeps it for a while.
    pub async fn hold<T>(&self, granted: T) {
        self.count("held".into());
        sleep(HOLD).await;
        drop(granted);
    }

    /// Makes a call on a connection that reads nothing, and leaves its answer in the server.
    pub async fn leave_unread(
        &self,
        connection: &Connection,
        method: &str,
        request: impl Message,
    ) -> Result<()> {
        self.hold(connection.begin(method, encode(&request), true).await?).await;
        Ok(())
    }

    /// A connection on which answers can be read, whatever the attack's own do.
    pub async fn reader(&self) -> Result<Rc<Connection>> {
        let (connection, _) = &mut *self.setup.lock().await;
        if let Some(open) = connection.as_ref().filter(|open| !open.is_closed()) {
            return Ok(open.clone());
        }
        Ok(connection.insert(Rc::new(self.connect(Reads::Everything).await?)).clone())
    }

    /// The id, token or code that all rounds use. It is made again once the server has lost it.
    pub async fn shared(
        &self,
        make: impl AsyncFnOnce(&Connection) -> Result<String>,
    ) -> Result<String> {
        let connection = self.reader().await?;
        let (_, shared) = &mut *self.setup.lock().await;
        match shared {
            Some(made) => Ok(made.clone()),
            None => Ok(shared.insert(make(&connection).await?).clone()),
        }
    }

    pub fn outcomes(&self) -> (&'static str, Value) {
        (self.attack.name, json!(*self.outcomes.borrow()))
    }

    /// An attack whose requests are simply wrong would prove nothing.
    pub fn is_legal(&self) -> bool {
        let outcomes = self.outcomes.borrow();
        !outcomes.contains_key("InvalidArgument") && !outcomes.contains_key("Unimplemented")
    }
}
