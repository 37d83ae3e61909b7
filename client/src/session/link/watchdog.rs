//! Detects that a match's stream is silent or broken, and decides how long to keep reconnecting.

use std::time::Duration;

use web_time::Instant;

use super::{LinkStatus, Updates};
use crate::{
    connection::{Failure, Server, Stream},
    platform::Reporter,
};

/// The player is told of an outage after this long without a message, which is just under a second.
const SILENCE_TIMEOUT: Duration = Duration::from_millis(960);
/// A silent stream is kept this much longer, because a server may hold a result back for a second.
const GRACE_PERIOD: Duration = Duration::from_millis(400);
/// The timeout for the first message of a new stream.
const OPEN_TIMEOUT: Duration = Duration::from_secs(2);
/// The least time from one try to the next. A try that has timed out is repeated at once.
const RETRY_DELAY: Duration = Duration::from_millis(250);
const LATE_RETRY_DELAY: Duration = Duration::from_secs(2);

/// The reconnect timeout of a match for one player. It ends within 3 s of the last message.
pub const SOLO_TIMEOUT: Duration = Duration::from_millis(2700);
/// The reconnect timeout of a shared room, which is how long a server holds a seat.
pub const SHARED_TIMEOUT: Duration = Duration::from_secs(15);

pub struct Watchdog {
    server: Server,
    reporter: Reporter<Updates>,
    timeout: Duration,
    last_heard: Instant,
    last_opened: Instant,
    /// When the present stream is dropped, unless a message comes first.
    drop_at: Option<Instant>,
    /// When reconnecting times out, or `None` while the link is connected.
    give_up_at: Option<Instant>,
}

impl Watchdog {
    pub fn new(server: Server, reporter: Reporter<Updates>, timeout: Duration) -> Self {
        let last_heard = server.now();
        Self {
            server,
            reporter,
            timeout,
            last_heard,
            last_opened: last_heard,
            drop_at: None,
            give_up_at: None,
        }
    }

    pub fn is_reconnecting(&self) -> bool {
        self.give_up_at.is_some()
    }

    /// Starts the timeout for the first message of a new stream.
    pub fn opened(&mut self) {
        self.last_opened = self.server.now();
        self.drop_at = Some(self.last_opened + OPEN_TIMEOUT);
    }

    /// Waits for the next message. It may be cancelled and called again without losing time.
    pub async fn next<T>(&mut self, stream: &mut Stream<T>) -> Result<T, Failure> {
        loop {
            let deadline = match self.give_up_at {
                None => self.last_heard + SILENCE_TIMEOUT,
                Some(end) => self.drop_at.map_or(end, |drop_at| drop_at.min(end)),
            };
            tokio::select! {
                biased;
                message = stream.next() => return message.inspect(|_| self.heard()),
                () = self.server.platform().sleep_until(deadline) => {}
            }
            if self.is_reconnecting() {
                // A connection that went silent may stay so, while a new one would get through.
                self.server.transport().reset();
                return Err(Failure::SILENT);
            }
            self.drop_at.get_or_insert(self.server.now() + GRACE_PERIOD);
            self.start_reconnecting();
        }
    }

    /// Waits until another stream should be tried. Returns the failure if no retry should follow.
    pub async fn recover(&mut self, failure: Failure) -> Result<(), Failure> {
        tracing::info!(%failure, "The stream of the match failed");
        if !failure.is_outage() {
            return Err(failure);
        }
        let first_try = !self.is_reconnecting();
        let give_up_at = self.start_reconnecting();
        let due_in = (self.last_opened + RETRY_DELAY).saturating_duration_since(self.server.now());
        let delay = if first_try { Duration::ZERO } else { due_in };
        if self.server.now() + delay >= give_up_at {
            return Err(failure);
        }
        self.server.sleep(delay).await;
        Ok(())
    }

    /// After `recover` has given up, waits a while, and then allows one more stream.
    pub async fn wait_for_another_try(&mut self) {
        self.server.sleep(LATE_RETRY_DELAY).await;
        self.give_up_at = Some(self.server.now() + OPEN_TIMEOUT);
    }

    fn heard(&mut self) {
        (self.last_heard, self.drop_at) = (self.server.now(), None);
        if self.give_up_at.take().is_some() {
            tracing::info!("The link is back");
            self.reporter.report(|updates| updates.status = Some(LinkStatus::Connected));
        }
    }

    fn start_reconnecting(&mut self) -> Instant {
        *self.give_up_at.get_or_insert_with(|| {
            // A stall of this program, such as a laptop's sleep, does not count against the
            // timeout.
            let now = self.server.now();
            let until = now + self.timeout - (now - self.last_heard).min(SILENCE_TIMEOUT);
            self.reporter.report(|updates| {
                updates.status = Some(LinkStatus::Reconnecting { until });
                updates.interrupted = true;
            });
            until
        })
    }
}
