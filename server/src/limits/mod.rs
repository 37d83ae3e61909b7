//! Limits on what clients may use: quotas, rate limits, job queues and bans.
//!
//! Every request comes with a `Peer`, which stands for its address and is charged for the work.

mod bans;
mod jobs;
mod metered;
mod peer;
mod permit;
mod queue;
mod rate_limiter;
mod rates;
mod registry;
mod share;
#[cfg(test)]
mod tests;
mod timer;

pub use self::{
    jobs::{JobHandle, JobLength},
    peer::Peer,
    permit::Permit,
    rate_limiter::RateLimiter,
    registry::Limits,
    timer::Timer,
};
