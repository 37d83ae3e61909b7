//! The rate limiter behind every limit on requests, bytes or time.

use std::{num::NonZeroU32, time::Duration};

use parking_lot::Mutex;
use scopeguard::ScopeGuard;
use tokio::time::{Instant, sleep};

/// A token bucket. Its balance may go negative, because some costs are only known afterwards.
pub struct RateLimiter {
    refill_per_second: f64,
    capacity: f64,
    balance: Mutex<Balance>,
}

struct Balance {
    tokens: f64,
    refilled_at: Instant,
}

impl RateLimiter {
    /// Returns a full bucket.
    pub(super) fn new(refill_per_second: f64, capacity: f64) -> Self {
        let balance = Balance { tokens: capacity, refilled_at: Instant::now() };
        Self { refill_per_second, capacity, balance: Mutex::new(balance) }
    }

    /// Returns a limiter that allows `count` events a second, which may all come at once.
    pub fn per_second(count: NonZeroU32) -> Self {
        Self::new(count.get().into(), count.get().into())
    }

    /// Takes one token if there is one, and returns whether there was.
    pub fn try_take(&self) -> bool {
        self.with_tokens(|tokens| {
            let is_allowed = *tokens >= 1.0;
            if is_allowed {
                *tokens -= 1.0;
            }
            is_allowed
        })
    }

    /// Takes one token, and waits until the bucket has paid for it. A cancelled wait gives the token
    /// back, so the debt never exceeds the number of waiting tasks.
    pub(super) async fn take(&self) {
        self.charge(1.0);
        let refund = scopeguard::guard((), |()| self.charge(-1.0));
        self.repaid().await;
        ScopeGuard::into_inner(refund);
    }

    /// Takes `cost` tokens, even if that puts the bucket in debt.
    pub(super) fn charge(&self, cost: f64) {
        self.with_tokens(|tokens| *tokens -= cost);
    }

    pub(super) fn is_in_debt(&self) -> bool {
        self.tokens() < 0.0
    }

    pub(super) fn is_full(&self) -> bool {
        self.tokens() >= self.capacity
    }

    /// Returns how long the bucket takes to refill to `tokens`.
    pub(super) fn time_until(&self, tokens: f64) -> Duration {
        Duration::from_secs_f64(((tokens - self.tokens()) / self.refill_per_second).max(0.0))
    }

    /// Sleeps until the bucket would have refilled to `tokens`. Charges made during the sleep don't
    /// extend it.
    pub(super) async fn wait_for(&self, tokens: f64) {
        let wait = self.time_until(tokens);
        if !wait.is_zero() {
            sleep(wait).await;
        }
    }

    /// Waits until the present debt is repaid.
    pub(super) async fn repaid(&self) {
        self.wait_for(0.0).await;
    }

    fn tokens(&self) -> f64 {
        self.with_tokens(|tokens| *tokens)
    }

    /// Refills the bucket for the time that has passed, and then calls `access`.
    fn with_tokens<T>(&self, access: impl FnOnce(&mut f64) -> T) -> T {
        let mut balance = self.balance.lock();
        let now = Instant::now();
        let refill = (now - balance.refilled_at).as_secs_f64() * self.refill_per_second;
        balance.tokens = (balance.tokens + refill).min(self.capacity);
        balance.refilled_at = now;
        access(&mut balance.tokens)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use tokio::time::advance;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_debt_is_repaid_at_the_rate_and_savings_stop_at_the_capacity() {
        let limiter = RateLimiter::new(2.0, 10.0);
        limiter.charge(14.0);
        assert_eq!(limiter.time_until(0.0), Duration::from_secs(2));
        limiter.repaid().await;
        assert!(!limiter.is_in_debt() && !limiter.is_full());
        advance(Duration::from_secs(3600)).await;
        assert_eq!(limiter.tokens(), 10.0);
    }

    #[tokio::test(start_paused = true)]
    async fn a_taker_waits_for_its_token_and_a_cancelled_wait_costs_nothing() {
        let limiter = RateLimiter::per_second(NonZeroU32::MIN);
        let began = Instant::now();
        assert_eq!((0..100).filter_map(|_| limiter.take().now_or_never()).count(), 1);
        tokio::join!(limiter.take(), limiter.take());
        assert_eq!(began.elapsed(), Duration::from_secs(2));
    }

    #[tokio::test(start_paused = true)]
    async fn a_refused_event_costs_nothing() {
        let limiter = RateLimiter::per_second(NonZeroU32::new(4).unwrap());
        let allowed = || (0..100).filter(|_| limiter.try_take()).count();
        assert_eq!(allowed(), 4);
        advance(Duration::from_millis(500)).await;
        assert_eq!(allowed(), 2);
    }
}
