//! What one address holds, and its rate limits and queues.

use std::net::IpAddr;

use super::{permit::Usage, queue::Queues, rate_limiter::RateLimiter};
use crate::config::LimitConfig;

const SECONDS_PER_HOUR: f64 = 3600.0;
/// Seconds of CPU time that an address can save up.
const CPU_BURST: f64 = 4.0;
/// Seconds on a connection thread that an address can save up. This is short, because other
/// players' turns wait for that thread.
const CONNECTION_BURST: f64 = 0.02;
/// Seconds of database time that an address can save up.
const DATABASE_BURST: f64 = 1.0;
/// The fraction of its hourly limit on written bytes that an address can save up.
const WRITE_BURST: f64 = 1.0 / 8.0;

/// One address's share of the server.
pub struct Share {
    pub address: IpAddr,
    pub usage: Usage,
    pub queues: Queues,
    pub requests: RateLimiter,
    /// The requests that wait when they are over the limit: those of lockstep rooms and unrecorded
    /// games. They have a limiter of their own, or they would leave nothing for the other requests.
    pub waiting_requests: RateLimiter,
    pub new_saves: RateLimiter,
    pub written_bytes: RateLimiter,
    /// Time spent on matches, bots and jobs.
    pub cpu_seconds: RateLimiter,
    /// Time spent on connection threads.
    pub connection_seconds: RateLimiter,
    pub database_seconds: RateLimiter,
}

impl Share {
    pub fn new(address: IpAddr, config: &LimitConfig, queues: Queues) -> Self {
        let cpu = f64::from(config.cpu_percent_per_address.get()) / 100.0;
        let database = f64::from(config.database_percent_per_address.get()) / 100.0;
        let saves = f64::from(config.new_saves_per_hour.get());
        let bytes = f64::from(config.written_mib_per_hour_per_address.get()) * f64::from(1 << 20);
        Self {
            address,
            usage: Usage::default(),
            queues,
            requests: RateLimiter::per_second(config.requests_per_second),
            waiting_requests: RateLimiter::per_second(config.requests_per_second),
            new_saves: RateLimiter::new(saves / SECONDS_PER_HOUR, saves),
            written_bytes: RateLimiter::new(bytes / SECONDS_PER_HOUR, bytes * WRITE_BURST),
            cpu_seconds: RateLimiter::new(cpu, CPU_BURST),
            connection_seconds: RateLimiter::new(cpu, CONNECTION_BURST),
            database_seconds: RateLimiter::new(database, DATABASE_BURST),
        }
    }

    /// Returns whether every rate limiter is full. The server can then forget the address, because
    /// a new share would start with the same full limiters.
    pub fn is_idle(&self) -> bool {
        let limiters = [
            &self.requests,
            &self.waiting_requests,
            &self.new_saves,
            &self.written_bytes,
            &self.cpu_seconds,
            &self.connection_seconds,
            &self.database_seconds,
        ];
        limiters.into_iter().all(RateLimiter::is_full)
    }
}
