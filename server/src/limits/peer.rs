//! Counts what clients hold and send, in all and for each address, and refuses what is too much.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    num::NonZeroUsize,
    sync::{Arc, OnceLock, atomic::Ordering::Relaxed},
    thread,
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{sync::Semaphore, time::Instant};

use super::{
    bans::Bans,
    share::{Held, Share},
};
use crate::{
    config::LimitConfig,
    error::{Error, Result},
    identity::Tag,
    metrics::Metrics,
    resource::Resource,
    secret::Hashed,
};

const JOB_THREADS: usize = 32;

pub struct Limits {
    config: LimitConfig,
    metrics: Arc<Metrics>,
    held: Held,
    addresses: Mutex<HashMap<IpAddr, Arc<Share>>>,
    pub(super) bans: Bans,
    /// Behind the tags of addresses.
    secret: OnceLock<Hashed>,
    /// Replays and restores get half of the cores at most, so that turns always have some.
    pub(super) job_cores: Arc<Semaphore>,
    /// A job keeps its thread between slices, so jobs must never have all of a runtime's 512.
    pub(super) long_jobs: Arc<Semaphore>,
    pub(super) short_jobs: Arc<Semaphore>,
    pub(super) bot_cores: Semaphore,
}

impl Limits {
    pub fn new(config: LimitConfig, metrics: Arc<Metrics>) -> Arc<Self> {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Arc::new(Self {
            config,
            metrics,
            held: Held::default(),
            addresses: Mutex::default(),
            bans: Bans::default(),
            secret: OnceLock::new(),
            job_cores: Semaphore::new(cores.div_ceil(2)).into(),
            long_jobs: Semaphore::new(JOB_THREADS).into(),
            short_jobs: Semaphore::new(JOB_THREADS).into(),
            bot_cores: Semaphore::new(cores),
        })
    }

    /// The peer of a client that is connected directly. On this machine it may be exempt.
    pub fn peer(self: &Arc<Self>, address: IpAddr) -> Peer {
        if address.to_canonical().is_loopback() && self.config.exempt_loopback {
            return Peer { ip: Some(address.to_canonical()), ..self.exempt() };
        }
        self.limited_peer(address)
    }

    /// A peer to which the per-address limits apply, even if its address is on this machine.
    pub fn limited_peer(self: &Arc<Self>, address: IpAddr) -> Peer {
        let ip = Some(address.to_canonical());
        let address = household(address);
        let share = (self.addresses.lock().entry(address))
            .or_insert_with(|| Arc::new(Share::new(address, &self.config)))
            .clone();
        Peer {
            limits: self.clone(),
            ip,
            share: Some(share),
            is_relayed: false,
            forwarded_after_ms: None,
        }
    }

    /// A peer to which only the limits of the whole server apply.
    pub fn exempt(self: &Arc<Self>) -> Peer {
        Peer {
            limits: self.clone(),
            ip: None,
            share: None,
            is_relayed: false,
            forwarded_after_ms: None,
        }
    }

    /// Servers with the same secret give an address the same tag.
    pub fn set_secret(&self, secret: Hashed) {
        self.secret.get_or_init(|| secret);
    }

    pub fn held(&self, resource: Resource) -> u64 {
        self.held[resource as usize].load(Relaxed)
    }

    /// Forgets the addresses that hold and owe nothing.
    pub fn sweep(&self) {
        self.addresses.lock().retain(|_, share| Arc::strong_count(share) > 1 || !share.is_rested());
    }

    /// The limit in all and for one address, and how many bytes or things a unit of those is.
    fn of(&self, resource: Resource) -> (u64, u64, u64) {
        let config = &self.config;
        let (total, each, unit) = match resource {
            Resource::Connection => (config.connections, config.connections_per_address, 1),
            Resource::Stream => (config.streams, config.streams_per_address, 1),
            Resource::Game => (config.games, config.games_per_address, 1),
            Resource::Room => (config.rooms, config.rooms_per_address, 1),
            Resource::Ticket => (config.tickets, config.tickets_per_address, 1),
            Resource::ReplayCall => (config.replay_calls, config.replay_calls_per_address, 1),
            Resource::Memory => (config.memory_mib, config.memory_mib_per_address, 1 << 20),
        };
        (total.get().into(), each.get().into(), unit)
    }
}

/// One household has a whole /64.
fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// The address that a request came from, which pays for it.
#[derive(Clone)]
pub struct Peer {
    pub(super) limits: Arc<Limits>,
    /// `None` if it is the server itself.
    pub(super) ip: Option<IpAddr>,
    /// `None` if the limits for each address don't apply.
    pub(super) share: Option<Arc<Share>>,
    is_relayed: bool,
    forwarded_after_ms: Option<u16>,
}

impl Peer {
    /// The same peer, seen through a proxy, so that no socket here tells when it has vanished.
    pub fn relayed(self) -> Self {
        Self { is_relayed: true, ..self }
    }

    pub fn is_relayed(&self) -> bool {
        self.is_relayed
    }

    /// The same peer, whose call another node has let in, held for so long, and passed on.
    pub fn forwarded(self, after_ms: u16) -> Self {
        Self { forwarded_after_ms: Some(after_ms), ..self }
    }

    pub fn is_forwarded(&self) -> bool {
        self.forwarded_after_ms.is_some()
    }

    /// Returns whether a proxy sent us the request, and not the client itself or another node.
    pub fn is_sent_by_proxy(&self) -> bool {
        self.is_relayed && !self.is_forwarded()
    }

    /// When the client made the request that has just arrived here.
    pub fn asked_at(&self) -> Instant {
        let (now, held) = (Instant::now(), self.forwarded_after_ms.unwrap_or(0));
        now.checked_sub(Duration::from_millis(held.into())).unwrap_or(now)
    }

    /// Who pays for what no client has asked for.
    pub fn server(&self) -> Self {
        self.limits.exempt()
    }

    /// Where the call came from, or `None` if this is the server itself.
    pub fn ip(&self) -> Option<IpAddr> {
        self.ip
    }

    /// `None` for an exempt peer.
    pub fn address(&self) -> Option<IpAddr> {
        self.share.as_ref().map(|share| share.address)
    }

    /// An exempt address has one too.
    pub fn tag(&self) -> Option<Tag> {
        let secret = self.limits.secret.get().map_or(&[][..], Hashed::as_bytes);
        Some(Hashed::of([secret, household(self.ip?).to_string().as_bytes()].concat()).into())
    }

    pub fn take(&self, resource: Resource) -> Result<Permit> {
        let mut permit = Permit { peer: self.clone(), resource, amount: 0 };
        permit.grow(1).map(|()| permit)
    }

    pub fn take_memory(&self, bytes: usize) -> Result<Permit> {
        let mut permit = Permit { peer: self.clone(), resource: Resource::Memory, amount: 0 };
        permit.grow(bytes).map(|()| permit)
    }

    /// Counts a call, or a message on a stream. A banned address has none.
    pub fn count_request(&self) -> Result<()> {
        self.check_ban()?;
        let limit = self.limits.config.requests_per_second.get();
        self.check(|share| share.requests.check().is_ok(), Error::RequestRate { limit })
    }

    /// Counts a message in a lockstep room. One too many waits, since a refusal would cost a move.
    pub async fn count_lockstep_message(&self) {
        if let Some(share) = &self.share {
            share.lockstep_messages.spend(1.0);
            share.lockstep_messages.repaid().await;
        }
    }

    /// Counts a key's first save, which takes up room until it is evicted.
    pub fn count_new_save(&self) -> Result<()> {
        let allows = |share: &Share| {
            *share.last_new_save.lock() = Some(Instant::now());
            share.new_saves.check().is_ok()
        };
        self.check(allows, Error::SaveRate { limit: self.limits.config.new_saves_per_hour.get() })
    }

    pub fn has_write_share(&self) -> bool {
        self.share.as_ref().is_none_or(|share| !share.written.is_in_debt())
    }

    /// Fails while the address has written more than its share.
    pub fn check_write_share(&self) -> Result<()> {
        let limit = self.limits.config.written_mib_per_hour_per_address.get();
        self.check(|share| !share.written.is_in_debt(), Error::WriteRate { limit })
    }

    /// Pays for a write that may be refused.
    pub fn try_write(&self, bytes: usize) -> Result<()> {
        self.check_write_share()?;
        self.wrote(bytes);
        Ok(())
    }

    /// Pays for a change that is never refused, and is only written with a periodic checkpoint. An
    /// address in debt pays no more, because repeating such a change causes no further writes.
    pub fn wrote_in_batch(&self, bytes: usize) {
        if self.has_write_share() {
            self.wrote(bytes);
        }
    }

    /// Pays for a write that is never refused, such as a result.
    pub fn wrote(&self, bytes: usize) {
        if let Some(share) = &self.share {
            share.written.spend(bytes as f64);
        }
    }

    /// How long it takes until the address's matches are within their share of CPU time.
    pub fn cpu_debt(&self) -> Duration {
        self.share.as_ref().map_or(Duration::ZERO, |share| share.cpu.time_until(0.0))
    }

    /// Fails while the address's matches use more CPU time than is its share.
    pub fn check_cpu(&self) -> Result<()> {
        let percent = self.limits.config.cpu_percent_per_address.get();
        self.check(|share| !share.cpu.is_in_debt(), Error::CpuShare { percent })
    }

    fn check(&self, allows: impl FnOnce(&Share) -> bool, refusal: Error) -> Result<()> {
        if self.share.as_deref().is_none_or(allows) { Ok(()) } else { Err(self.refuse(refusal)) }
    }

    fn refuse(&self, refusal: Error) -> Error {
        self.limits.metrics.refusals.inc();
        refusal
    }
}

/// An amount of a resource, until it is dropped.
pub struct Permit {
    peer: Peer,
    resource: Resource,
    amount: u64,
}

impl Permit {
    pub fn grow(&mut self, more: usize) -> Result<()> {
        let (Peer { limits, share, .. }, resource, more) = (&self.peer, self.resource, more as u64);
        let (total, each, unit) = limits.of(resource);
        let add = |held: &Held| held[resource as usize].fetch_add(more, Relaxed) + more;
        let (in_all, here) = (add(&limits.held), share.as_ref().map_or(0, |own| add(&own.held)));
        limits.metrics.in_use[resource as usize].inc_by(more as i64);
        let refusal = if here > each * unit {
            Error::AddressLimit { resource, limit: each }
        } else if in_all > total * unit {
            Error::ServerLimit { resource, limit: total }
        } else {
            self.amount += more;
            return Ok(());
        };
        self.give_back(more);
        Err(self.peer.refuse(refusal))
    }

    fn give_back(&self, amount: u64) {
        let (Peer { limits, share, .. }, index) = (&self.peer, self.resource as usize);
        limits.held[index].fetch_sub(amount, Relaxed);
        limits.metrics.in_use[index].dec_by(amount as i64);
        if let Some(share) = share {
            share.held[index].fetch_sub(amount, Relaxed);
        }
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.give_back(self.amount);
    }
}
