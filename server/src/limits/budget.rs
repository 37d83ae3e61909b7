//! An allowance that refills steadily, for costs that are known only afterwards.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

/// Unlike a rate limiter, it can go into debt.
pub struct Budget {
    per_second: f64,
    burst: f64,
    /// The balance, and when it was that.
    state: Mutex<(f64, Instant)>,
}

impl Budget {
    pub fn new(per_second: f64, burst: f64) -> Self {
        Self { per_second, burst, state: Mutex::new((burst, Instant::now())) }
    }

    /// Gives the balance afterwards.
    pub fn spend(&self, cost: f64) -> f64 {
        let mut state = self.state.lock();
        let now = Instant::now();
        let refilled = state.0 + (now - state.1).as_secs_f64() * self.per_second;
        *state = (refilled.min(self.burst) - cost, now);
        state.0
    }

    pub fn is_in_debt(&self) -> bool {
        self.spend(0.0) < 0.0
    }

    pub fn is_full(&self) -> bool {
        self.spend(0.0) >= self.burst
    }

    /// How long it takes until the balance is at least `reserve`.
    pub fn time_until(&self, reserve: f64) -> Duration {
        Duration::from_secs_f64(((reserve - self.spend(0.0)) / self.per_second).max(0.0))
    }

    /// Waits until there is no debt.
    pub async fn repaid(&self) {
        let wait = self.time_until(0.0);
        if !wait.is_zero() {
            tokio::time::sleep(wait).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_debt_is_repaid_at_the_rate_and_savings_stop_at_the_burst() {
        let budget = Budget::new(2.0, 10.0);
        assert_eq!(budget.spend(14.0), -4.0);
        assert_eq!(budget.time_until(0.0), Duration::from_secs(2));
        budget.repaid().await;
        assert!(!budget.is_in_debt() && !budget.is_full());
        tokio::time::advance(Duration::from_secs(3600)).await;
        assert_eq!(budget.spend(1.0), 9.0);
    }
}
