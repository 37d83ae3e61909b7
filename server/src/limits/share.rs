//! One address's share of everything that is scarce.

use std::{
    net::IpAddr,
    sync::{Arc, atomic::AtomicU64},
    time::Duration,
};

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use parking_lot::Mutex;
use tokio::{sync::Semaphore, time::Instant};

use super::budget::Budget;
use crate::{config::LimitConfig, resource::Resource};

const HOUR: Duration = Duration::from_secs(3600);
/// Seconds of computing that an address may use at once.
const CPU_BURST: f64 = 4.0;
/// Replays and restores leave this much of it to the address's running matches.
pub const CPU_KEPT_FOR_MATCHES: f64 = 2.0;
/// Others' turns wait while an address uses a connection thread, so this is short.
const CONNECTION_BURST: f64 = 0.02;
const DATABASE_BURST: f64 = 1.0;
/// The part of an hour's bytes that may be written at once.
const WRITTEN_BURST: f64 = 1.0 / 8.0;
/// Long jobs and short ones have this many threads each.
const JOBS_AT_ONCE: usize = 2;

/// How much of each resource is held, in the order of `Resource::ALL`.
pub type Held = [AtomicU64; Resource::ALL.len()];

pub struct Share {
    pub address: IpAddr,
    pub held: Held,
    pub requests: DefaultDirectRateLimiter,
    pub lockstep_messages: Budget,
    pub new_saves: DefaultDirectRateLimiter,
    pub last_new_save: Mutex<Option<Instant>>,
    /// In bytes.
    pub written: Budget,
    /// In seconds, like the next two.
    pub cpu: Budget,
    pub connection_time: Budget,
    pub database_time: Budget,
    pub queues: Queues,
}

/// An address waits here first, so that it takes only one place in a queue that all share.
pub struct Queues {
    pub connections: Semaphore,
    pub database: Arc<Semaphore>,
    pub bots: Semaphore,
    pub slices: Arc<Semaphore>,
    pub long_jobs: Arc<Semaphore>,
    pub short_jobs: Arc<Semaphore>,
}

impl Share {
    pub fn new(address: IpAddr, config: &LimitConfig) -> Self {
        let cpu = f64::from(config.cpu_percent_per_address.get()) / 100.0;
        let requests = f64::from(config.requests_per_second.get());
        let database = f64::from(config.database_percent_per_address.get()) / 100.0;
        let written = f64::from(config.written_mib_per_hour_per_address.get()) * f64::from(1 << 20);
        Self {
            address,
            held: Held::default(),
            requests: RateLimiter::direct(Quota::per_second(config.requests_per_second)),
            lockstep_messages: Budget::new(requests, requests),
            new_saves: RateLimiter::direct(Quota::per_hour(config.new_saves_per_hour)),
            last_new_save: Mutex::default(),
            written: Budget::new(written / HOUR.as_secs_f64(), written * WRITTEN_BURST),
            cpu: Budget::new(cpu, CPU_BURST),
            connection_time: Budget::new(cpu, CONNECTION_BURST),
            database_time: Budget::new(database, DATABASE_BURST),
            queues: Queues {
                connections: Semaphore::new(1),
                database: Semaphore::new(1).into(),
                bots: Semaphore::new(1),
                slices: Semaphore::new(1).into(),
                long_jobs: Semaphore::new(JOBS_AT_ONCE).into(),
                short_jobs: Semaphore::new(JOBS_AT_ONCE).into(),
            },
        }
    }

    /// Whether forgetting the address would give it nothing that it hasn't got anyway.
    pub fn is_rested(&self) -> bool {
        let budgets = [&self.written, &self.cpu, &self.connection_time, &self.database_time];
        budgets.iter().all(|budget| budget.is_full())
            && self.lockstep_messages.is_full()
            && self.last_new_save.lock().is_none_or(|saved| saved.elapsed() >= HOUR)
    }
}
