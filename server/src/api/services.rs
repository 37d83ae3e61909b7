//! The state that all handlers share, whichever transport a request has arrived on.

use std::sync::Arc;

use snakepit_proto::{MAX_REPLAY_FILE, v1::GameOver};
use tokio_util::task::TaskTracker;

use super::{announcements::Announcements, nodes::Nodes, wire};
use crate::{
    config::Config,
    error::Result,
    ladder::{Entrance, Ladder},
    lobby::{Lobby, Visitors},
    matches::Ending,
    records::Replays,
    rulebook::Rulebook,
};

/// The start of the URL path of every call to `ReplayService`.
pub const REPLAY_CALLS: &str = "/snakepit.v1.ReplayService/";

pub struct Services {
    pub announcements: Arc<Announcements>,
    pub ladder: Option<Arc<Ladder>>,
    /// Where clients enter their bots in the ladder, if the config has one.
    pub entrance: Option<Arc<Entrance>>,
    pub lobby: Arc<Lobby>,
    /// The routing layer, if this process is a node. Handlers never use it.
    pub nodes: Option<Arc<Nodes>>,
    /// The tournament's gRPC entrants. This is set only on a tournament's port, where nobody else
    /// may play.
    pub visitors: Option<Arc<Visitors>>,
    pub replays: Arc<Replays>,
    /// Tracks the open `Attend` streams, so that a shutdown can wait for their last updates.
    pub attendance: TaskTracker,
}

impl Services {
    pub(super) fn config(&self) -> &Config {
        &self.lobby.context.config
    }

    pub(super) fn rulebook(&self) -> &Rulebook {
        &self.lobby.context.rulebook
    }

    /// Returns the usual size limit of a request message.
    pub(super) fn message_bytes(&self) -> usize {
        self.config().limits.message_bytes.get() as usize
    }

    /// Returns the size limit of a request to this URL path. A replay call may carry a file.
    pub(super) fn message_bytes_at(&self, path: &str) -> usize {
        self.message_bytes() + if path.starts_with(REPLAY_CALLS) { MAX_REPLAY_FILE } else { 0 }
    }
}

/// Waits until a game's result has been stored, and returns it. If the database is too slow, this
/// stops waiting and marks the result as pending.
pub(super) async fn game_over(ending: &Ending) -> Result<GameOver> {
    Ok(wire::game_over(ending, ending.receipt.placing().await?))
}
