//! Counts what clients hold, in all and for each address, and refuses what is over a limit.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    sync::Arc,
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{sync::OwnedMutexGuard, time::Instant};
use tonic::{Request, Status};

use crate::{config::Limits, metrics::Metrics};

#[derive(Clone, Copy)]
pub enum Resource {
    Connection,
    Stream,
    Game,
    Room,
    Ticket,
    ReplayCall,
}

impl Resource {
    pub const ALL: [Self; 6] =
        [Self::Connection, Self::Stream, Self::Game, Self::Room, Self::Ticket, Self::ReplayCall];

    /// Its name in the config and the metrics.
    pub fn id(self) -> &'static str {
        ["connections", "streams", "games", "rooms", "tickets", "replay_calls"][self as usize]
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Ticket => "places in rooms",
            Self::ReplayCall => "replay requests",
            plain => plain.id(),
        }
    }

    /// The limit in all, and for one address.
    fn limits(self, limits: &Limits) -> (u32, u32) {
        let (total, each) = match self {
            Self::Connection => (limits.connections, limits.connections_per_address),
            Self::Stream => (limits.streams, limits.streams_per_address),
            Self::Game => (limits.games, limits.games_per_address),
            Self::Room => (limits.rooms, limits.rooms_per_address),
            Self::Ticket => (limits.tickets, limits.tickets_per_address),
            Self::ReplayCall => (limits.replay_calls, limits.replay_calls_per_address),
        };
        (total.get(), each.get())
    }
}

/// Allows so many things in each period.
pub struct RateLimit {
    allowed: u32,
    period: Duration,
    began: Instant,
    used: u32,
}

impl RateLimit {
    pub fn per_second(allowed: u32) -> Self {
        Self { allowed, period: Duration::from_secs(1), began: Instant::now(), used: 0 }
    }

    fn per_hour(allowed: u32) -> Self {
        Self { period: Duration::from_secs(3600), ..Self::per_second(allowed) }
    }

    pub fn allows_one_more(&mut self) -> bool {
        if self.is_fresh() {
            (self.began, self.used) = (Instant::now(), 0);
        }
        self.used = self.used.saturating_add(1);
        self.used <= self.allowed
    }

    fn is_fresh(&self) -> bool {
        self.used == 0 || self.began.elapsed() >= self.period
    }
}

struct Usage {
    held: [u32; Resource::ALL.len()],
    requests: RateLimit,
    new_saves: RateLimit,
    long_work: Arc<tokio::sync::Mutex<()>>,
}

impl Usage {
    fn new(limits: &Limits) -> Self {
        Self {
            held: Default::default(),
            requests: RateLimit::per_second(limits.requests_per_second.get()),
            new_saves: RateLimit::per_hour(limits.new_saves_per_hour.get()),
            long_work: Arc::default(),
        }
    }

    fn is_fresh(&self) -> bool {
        self.requests.is_fresh() && self.new_saves.is_fresh()
    }
}

pub struct Quotas {
    limits: Limits,
    metrics: Arc<Metrics>,
    addresses: Mutex<HashMap<IpAddr, Arc<Mutex<Usage>>>>,
}

impl Quotas {
    pub fn new(limits: Limits, metrics: Arc<Metrics>) -> Arc<Self> {
        Arc::new(Self { limits, metrics, addresses: Mutex::default() })
    }

    pub fn peer(self: &Arc<Self>, address: IpAddr) -> Peer {
        let address = match address.to_canonical() {
            address if address.is_loopback() && self.limits.exempt_loopback => {
                return Peer { quotas: self.clone(), usage: None };
            }
            // One household has a whole /64.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        let usage = (self.addresses.lock().entry(address))
            .or_insert_with(|| Arc::new(Mutex::new(Usage::new(&self.limits))))
            .clone();
        Peer { quotas: self.clone(), usage: Some(usage) }
    }

    /// Forgets the addresses that hold nothing.
    pub fn sweep(&self) {
        (self.addresses.lock())
            .retain(|_, usage| Arc::strong_count(usage) > 1 || !usage.lock().is_fresh());
    }

    fn refuse(&self, message: String) -> Status {
        self.metrics.refusals.inc();
        Status::resource_exhausted(message)
    }
}

/// The address that a request came from.
#[derive(Clone)]
pub struct Peer {
    quotas: Arc<Quotas>,
    /// `None` if the limits for each address don't apply.
    usage: Option<Arc<Mutex<Usage>>>,
}

impl Peer {
    pub fn of<T>(request: &Request<T>) -> Result<Self, Status> {
        let peer = request.extensions().get::<Self>().cloned();
        peer.ok_or_else(|| Status::internal("The request has no address."))
    }

    pub fn take(&self, resource: Resource) -> Result<Permit, Status> {
        let (total, each) = resource.limits(&self.quotas.limits);
        // Counting first lets the permit's drop undo a refusal.
        let permit = Permit { peer: self.clone(), resource };
        let held_by_all = self.quotas.metrics.in_use[resource as usize].inc() + 1;
        let held_here = self.usage.as_ref().map_or(0, |usage| {
            let held = &mut usage.lock().held[resource as usize];
            *held += 1;
            *held
        });
        let noun = resource.noun();
        if held_here > each {
            Err(self.quotas.refuse(format!("One address may have at most {each} {noun} at once.")))
        } else if held_by_all > i64::from(total) {
            let message = format!("The server is full: it has its limit of {total} {noun}.");
            Err(self.quotas.refuse(message))
        } else {
            Ok(permit)
        }
    }

    /// Saves are never dropped, so one address must not use them all up.
    pub fn count_new_save(&self) -> Result<(), Status> {
        if self.usage.as_ref().is_none_or(|usage| usage.lock().new_saves.allows_one_more()) {
            return Ok(());
        }
        let limit = self.quotas.limits.new_saves_per_hour;
        Err(self
            .quotas
            .refuse(format!("One address may save for at most {limit} new players an hour.")))
    }

    /// Waits for this address's other long work, so that it has one place in a shared queue.
    pub async fn take_turn(&self) -> Option<OwnedMutexGuard<()>> {
        let queue = self.usage.as_ref()?.lock().long_work.clone();
        Some(queue.lock_owned().await)
    }

    /// Counts a call, or a message on a stream.
    pub fn count_request(&self) -> Result<(), Status> {
        if self.usage.as_ref().is_none_or(|usage| usage.lock().requests.allows_one_more()) {
            return Ok(());
        }
        let limit = self.quotas.limits.requests_per_second;
        Err(self.quotas.refuse(format!("One address may send at most {limit} requests a second.")))
    }
}

/// One of a resource, until it is dropped.
pub struct Permit {
    peer: Peer,
    resource: Resource,
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.peer.quotas.metrics.in_use[self.resource as usize].dec();
        if let Some(usage) = &self.peer.usage {
            usage.lock().held[self.resource as usize] -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;

    fn peers<const N: usize>(limits: &str, addresses: [&str; N]) -> [Peer; N] {
        let config = Config::parse(&format!("[limits]\n{limits}")).unwrap();
        let quotas = Quotas::new(config.limits, Arc::default());
        addresses.map(|address| quotas.peer(address.parse().unwrap()))
    }

    #[test]
    fn a_greedy_address_leaves_room_for_the_rest() {
        let [greedy, same_house, other, local] = peers(
            "games = 3\ngames_per_address = 1",
            ["2001:db8::1", "2001:db8::2", "192.0.2.1", "::ffff:127.0.0.1"],
        );
        let first = greedy.take(Resource::Game).unwrap();
        assert!(same_house.take(Resource::Game).err().unwrap().message().contains("One address"));
        let _exempt = [local.take(Resource::Game).unwrap(), local.take(Resource::Game).unwrap()];
        assert!(other.take(Resource::Game).err().unwrap().message().contains("server is full"));
        drop(first);
        assert!(same_house.take(Resource::Game).is_ok());
    }

    #[tokio::test(start_paused = true)]
    async fn new_saves_are_counted_for_an_hour_also_between_connections() {
        let [Peer { quotas, .. }] = peers("new_saves_per_hour = 1", ["127.0.0.1"]);
        let mut allowed = Vec::new();
        for _ in 0..3 {
            allowed.push(quotas.peer([192, 0, 2, 1].into()).count_new_save().is_ok());
            tokio::time::advance(Duration::from_secs(1800)).await;
            quotas.sweep();
        }
        assert_eq!(allowed, [true, false, true]);
    }

    #[tokio::test(start_paused = true)]
    async fn requests_are_counted_by_the_second() {
        let [peer] = peers("requests_per_second = 2", ["192.0.2.1"]);
        assert_eq!([(); 3].map(|()| peer.count_request().is_ok()), [true, true, false]);
        tokio::time::advance(Duration::from_secs(1)).await;
        assert!(peer.count_request().is_ok());
    }
}
