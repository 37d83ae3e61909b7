//! The state that all handlers share, whichever transport a request has arrived on.

use std::{sync::Arc, time::Duration};

use snakepit_proto::v1::GameOver;
use tokio_util::task::TaskTracker;

use super::{announcements::Announcements, dispatch::Dispatcher, wire};
use crate::{
    config::LimitConfig,
    error::Result,
    ladder::Ladder,
    lobby::{Lobby, Visitors},
    matches::Ending,
    records::Replays,
    rulebook::Rulebook,
    store::Database,
};

pub struct Services {
    pub announcements: Arc<Announcements>,
    pub database: Database,
    pub dispatcher: Dispatcher,
    pub ladder: Option<Arc<Ladder>>,
    pub lobby: Arc<Lobby>,
    /// Present on the port of a tournament, where only its gRPC entrants play.
    pub visitors: Option<Arc<Visitors>>,
    pub replays: Arc<Replays>,
    pub rulebook: Arc<Rulebook>,
    pub limits: LimitConfig,
    /// How long a `Play` stream behind a proxy may be silent.
    pub idle_time: Duration,
    /// Tracks the open `Attend` streams, so that a shutdown can wait for their last updates.
    pub attendance: TaskTracker,
}

impl Services {
    /// Returns the size limit of a request message.
    pub(super) fn message_bytes(&self) -> usize {
        self.limits.message_bytes.get() as usize
    }
}

/// Returns a game's result once it has been stored. If the database is slow, the result is returned
/// earlier and marked as pending.
pub(super) async fn game_over(ending: &Ending) -> Result<GameOver> {
    Ok(wire::game_over(ending, ending.receipt.placing().await?))
}
