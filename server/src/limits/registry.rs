//! The state of the limits for the whole server.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use parking_lot::Mutex;

use super::{bans::ActiveBans, permit::Usage, queue::Queues, share::Share};
use crate::{config::LimitConfig, metrics::Metrics, resource::Resource, secret::Hashed};

/// Tracks what all clients use together, and keeps the share of each address.
pub struct Limits {
    pub(super) config: LimitConfig,
    pub(super) metrics: Arc<Metrics>,
    pub(super) usage: Usage,
    pub(super) queues: Queues,
    pub(super) bans: ActiveBans,
    /// The secret that is hashed into each address's tag.
    pub(super) secret: OnceLock<Hashed>,
    /// True if the per-address limits apply to nobody.
    pub(super) exempts_all: AtomicBool,
    shares: Mutex<HashMap<IpAddr, Arc<Share>>>,
}

impl Limits {
    pub fn new(config: LimitConfig, metrics: Arc<Metrics>) -> Arc<Self> {
        Arc::new(Self {
            config,
            metrics,
            usage: Usage::default(),
            queues: Queues::shared(),
            bans: ActiveBans::default(),
            secret: OnceLock::new(),
            exempts_all: AtomicBool::new(false),
            shares: Mutex::default(),
        })
    }

    /// Sets the secret for address tags. Servers with the same secret give an address the same tag.
    pub fn set_secret(&self, secret: Hashed) {
        self.secret.get_or_init(|| secret);
    }

    /// Exempts every client that connects from now on from the per-address limits.
    pub fn exempt_all(&self) {
        self.exempts_all.store(true, Relaxed);
    }

    /// Returns how much of a resource all clients hold together.
    pub fn held(&self, resource: Resource) -> u64 {
        self.usage[resource as usize].load(Relaxed)
    }

    /// Forgets the addresses that hold nothing and whose rate limits have fully recovered.
    pub fn sweep(&self) {
        self.shares.lock().retain(|_, share| Arc::strong_count(share) > 1 || !share.is_idle());
    }

    pub(super) fn share_of(&self, address: IpAddr) -> Arc<Share> {
        let new_share = || Arc::new(Share::new(address, &self.config, self.queues.for_address()));
        self.shares.lock().entry(address).or_insert_with(new_share).clone()
    }
}
