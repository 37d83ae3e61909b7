//! Checks and charges an address's rate limits on requests, writes and CPU time.

use std::time::{Duration, Instant};

use super::{peer::Peer, share::Share};
use crate::error::{Error, Result};

impl Peer {
    /// Counts a call, or a message on a stream. Fails if the address is banned or sends too many.
    pub fn count_request(&self) -> Result<()> {
        self.check_ban()?;
        let limit = self.limits.config.requests_per_second.get();
        self.check(|share| share.requests.try_take(), Error::RequestRate { limit })
    }

    /// Counts a request of a lockstep room or an unrecorded game. Programs send these as fast as
    /// they can, so a request over the limit is delayed and not refused. Fails if the address is
    /// banned.
    pub async fn count_waiting_request(&self) -> Result<()> {
        self.check_ban()?;
        if let Some(share) = &self.share {
            share.waiting_requests.take().await;
        }
        Ok(())
    }

    /// Counts the first save of a player key, which adds a row to the database.
    pub fn count_new_save(&self) -> Result<()> {
        let limit = self.limits.config.new_saves_per_hour.get();
        self.check(|share| share.new_saves.try_take(), Error::SaveRate { limit })
    }

    /// Returns whether the address is within its limit on bytes written.
    pub fn is_within_write_limit(&self) -> bool {
        self.share.as_ref().is_none_or(|share| !share.written_bytes.is_in_debt())
    }

    /// Fails while the address is over its limit on bytes written.
    pub fn check_write_limit(&self) -> Result<()> {
        let limit = self.limits.config.written_mib_per_hour_per_address.get();
        self.check(|share| !share.written_bytes.is_in_debt(), Error::WriteRate { limit })
    }

    /// Charges for a write, or refuses it if the address is already over its limit.
    pub fn try_charge_write(&self, bytes: usize) -> Result<()> {
        self.check_write_limit()?;
        self.charge_write(bytes);
        Ok(())
    }

    /// Charges for a change that is only written with the next periodic checkpoint. An address over
    /// its limit is charged no further, because repeating such a change causes no more writes.
    pub fn charge_batched_write(&self, bytes: usize) {
        if self.is_within_write_limit() {
            self.charge_write(bytes);
        }
    }

    /// Charges for a write that is never refused, such as a result.
    pub fn charge_write(&self, bytes: usize) {
        if let Some(share) = &self.share {
            share.written_bytes.charge(bytes as f64);
        }
    }

    /// Returns how long the address must wait to be within its limit on CPU time again.
    pub fn cpu_debt(&self) -> Duration {
        self.share.as_ref().map_or(Duration::ZERO, |share| share.cpu_seconds.time_until(0.0))
    }

    /// Fails while the address is over its limit on CPU time.
    pub fn check_cpu(&self) -> Result<()> {
        let percent = self.limits.config.cpu_percent_per_address.get();
        self.check(|share| !share.cpu_seconds.is_in_debt(), Error::CpuShare { percent })
    }

    /// Runs `work` on the calling thread, and charges its time to the address.
    pub fn timed<T>(&self, work: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let output = work();
        if let Some(share) = &self.share {
            share.cpu_seconds.charge(began.elapsed().as_secs_f64());
        }
        output
    }

    fn check(&self, allows: impl FnOnce(&Share) -> bool, refusal: Error) -> Result<()> {
        if self.share.as_deref().is_none_or(allows) { Ok(()) } else { Err(self.refuse(refusal)) }
    }
}
