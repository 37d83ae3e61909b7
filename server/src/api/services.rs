//! What the handlers share, whichever transport a request came by.

use std::{sync::Arc, time::Duration};

use snakepit_proto::v1::GameOver;
use tokio_util::task::TaskTracker;

use super::{announcements::Announcements, nodes::Nodes, wire};
use crate::{
    config::LimitConfig,
    error::Result,
    ladder::Ladder,
    lobby::Lobby,
    matches::Ending,
    records::{Records, Replays},
    rulebook::Rulebook,
    store::Store,
};

pub struct Services {
    pub announcements: Arc<Announcements>,
    pub ladder: Option<Arc<Ladder>>,
    pub lobby: Arc<Lobby>,
    /// `None` unless this process is a node.
    pub nodes: Option<Arc<Nodes>>,
    pub records: Arc<Records>,
    pub replays: Arc<Replays>,
    pub rulebook: Arc<Rulebook>,
    pub store: Store,
    pub limits: LimitConfig,
    pub idle_time: Duration,
    /// The open `Attend` streams.
    pub attendance: TaskTracker,
}

impl Services {
    pub(super) fn message_bytes(&self) -> usize {
        self.limits.message_bytes.get() as usize
    }
}

/// The result once it is on disk, or as pending if the disk is slow.
pub(super) async fn tell(ending: &Ending) -> Result<GameOver> {
    Ok(wire::game_over(ending, ending.receipt.placing().await?))
}
