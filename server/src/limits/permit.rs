//! Quotas on what clients hold, such as connections, rooms and memory.

use std::{
    net::IpAddr,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::peer::Peer;
use crate::{
    config::LimitConfig,
    error::{Error, Result},
    resource::Resource,
};

/// How much of each resource is held, in the order of `Resource::ALL`.
pub type Usage = [AtomicU64; Resource::ALL.len()];

/// A resource's limits, in the unit that the configuration uses.
struct Quota {
    total: u64,
    per_address: u64,
    /// The size of that unit: a mebibyte for memory, and otherwise 1.
    unit: u64,
}

impl Quota {
    fn of(resource: Resource, config: &LimitConfig) -> Self {
        let (total, per_address) = match resource {
            Resource::Connection => (config.connections, config.connections_per_address),
            Resource::Stream => (config.streams, config.streams_per_address),
            Resource::Game => (config.games, config.games_per_address),
            Resource::Room => (config.rooms, config.rooms_per_address),
            Resource::Ticket => (config.tickets, config.tickets_per_address),
            Resource::ReplayCall => (config.replay_calls, config.replay_calls_per_address),
            Resource::Memory => (config.memory_mib, config.memory_mib_per_address),
        };
        let unit = if resource == Resource::Memory { 1 << 20 } else { 1 };
        Self { total: total.get().into(), per_address: per_address.get().into(), unit }
    }
}

impl Peer {
    /// Reserves one of a resource, or fails if the address or the server is at its limit.
    pub fn take(&self, resource: Resource) -> Result<Permit> {
        let mut permit = Permit { peer: self.clone(), resource, amount: 0 };
        permit.grow(1).map(|()| permit)
    }

    /// Returns how much of a resource the address holds. An exempt peer holds nothing.
    pub fn held(&self, resource: Resource) -> u64 {
        self.share.as_ref().map_or(0, |share| share.usage[resource as usize].load(Relaxed))
    }

    /// Returns whether the address or the whole server holds more than half of its limit.
    pub fn is_over_half_of(&self, resource: Resource) -> bool {
        let quota = Quota::of(resource, &self.limits.config);
        self.held(resource) > quota.per_address * quota.unit / 2
            || self.limits.held(resource) > quota.total * quota.unit / 2
    }

    pub fn reserve_memory(&self, bytes: usize) -> Result<Permit> {
        let mut permit = Permit { peer: self.clone(), resource: Resource::Memory, amount: 0 };
        permit.grow(bytes).map(|()| permit)
    }
}

/// A reserved amount of a resource, which is released when the permit is dropped.
pub struct Permit {
    peer: Peer,
    resource: Resource,
    amount: u64,
}

impl Permit {
    /// Returns the address that the permit counts against, or `None` if its peer is exempt.
    pub fn address(&self) -> Option<IpAddr> {
        self.peer.address()
    }

    pub fn amount(&self) -> u64 {
        self.amount
    }

    /// Reserves `more`. If that fails, the permit keeps the amount that it had.
    pub fn grow(&mut self, more: usize) -> Result<()> {
        let Peer { limits, share, .. } = &self.peer;
        let resource = self.resource;
        let more = more as u64;
        let add = |usage: &Usage| usage[resource as usize].fetch_add(more, Relaxed) + more;
        let held_in_total = add(&limits.usage);
        let held_by_address = share.as_ref().map_or(0, |share| add(&share.usage));
        limits.metrics.in_use[resource as usize].inc_by(more as i64);

        let quota = Quota::of(resource, &limits.config);
        let refusal = if held_by_address > quota.per_address * quota.unit {
            Error::AddressLimit { resource, limit: quota.per_address }
        } else if held_in_total > quota.total * quota.unit {
            Error::ServerLimit { resource, limit: quota.total }
        } else {
            self.amount += more;
            return Ok(());
        };
        self.release(more);
        Err(self.peer.refuse(refusal))
    }

    fn release(&self, amount: u64) {
        let Peer { limits, share, .. } = &self.peer;
        let index = self.resource as usize;
        limits.usage[index].fetch_sub(amount, Relaxed);
        limits.metrics.in_use[index].dec_by(amount as i64);
        if let Some(share) = share {
            share.usage[index].fetch_sub(amount, Relaxed);
        }
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.release(self.amount);
    }
}
