//! Notices when a match's stream falls silent or breaks, and says how long to keep trying.

use std::time::Duration;

use web_time::Instant;

use super::{LinkStatus, Updates};
use crate::{
    connection::{Failure, Server, Stream},
    platform::Reporter,
};

/// After this long without a message the player is told, which is just within a second.
const SILENCE: Duration = Duration::from_millis(960);
/// A silent stream gets this much longer, since a server may hold a result back for a second.
const GRACE: Duration = Duration::from_millis(400);
/// How long a new stream has for its first message.
const OPENING_TIME: Duration = Duration::from_secs(2);
const RETRY_PAUSE: Duration = Duration::from_millis(250);

/// A match for one is given up within 3 s of the last message.
pub const PATIENCE_ALONE: Duration = Duration::from_millis(2700);
/// This is how long a server holds a seat.
pub const PATIENCE_WITH_OTHERS: Duration = Duration::from_secs(15);

pub struct Watchdog {
    server: Server,
    reporter: Reporter<Updates>,
    patience: Duration,
    last_heard: Instant,
    /// When the present stream is dropped, unless a message comes first.
    drop_at: Option<Instant>,
    /// When reconnecting ends. It is `None` while all is well.
    give_up_at: Option<Instant>,
}

impl Watchdog {
    pub fn new(server: Server, reporter: Reporter<Updates>, patience: Duration) -> Self {
        let last_heard = server.now();
        Self { server, reporter, patience, last_heard, drop_at: None, give_up_at: None }
    }

    pub fn is_reconnecting(&self) -> bool {
        self.give_up_at.is_some()
    }

    /// A new stream has been opened.
    pub fn opened(&mut self) {
        self.drop_at = Some(self.server.now() + OPENING_TIME);
    }

    /// Waits for the next message. It may be cancelled and called again without losing time.
    pub async fn next<T>(&mut self, stream: &mut Stream<T>) -> Result<T, Failure> {
        loop {
            let deadline = match self.give_up_at {
                None => self.last_heard + SILENCE,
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
            self.drop_at.get_or_insert(self.server.now() + GRACE);
            self.start_reconnecting();
        }
    }

    /// Returns when another stream should be tried, or gives the failure back if none should.
    pub async fn recover(&mut self, failure: Failure) -> Result<(), Failure> {
        tracing::info!(%failure, "The stream of the match failed");
        if !failure.is_outage() {
            return Err(failure);
        }
        let first_try = !self.is_reconnecting();
        let give_up_at = self.start_reconnecting();
        let pause =
            if first_try || failure == Failure::SILENT { Duration::ZERO } else { RETRY_PAUSE };
        if self.server.now() + pause >= give_up_at {
            return Err(failure);
        }
        self.server.sleep(pause).await;
        Ok(())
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
            // A stall of this program, such as a laptop's sleep, does not use up the patience.
            let now = self.server.now();
            let until = now + self.patience - (now - self.last_heard).min(SILENCE);
            self.reporter.report(|updates| {
                updates.status = Some(LinkStatus::Reconnecting { until });
                updates.interrupted = true;
            });
            until
        })
    }
}
