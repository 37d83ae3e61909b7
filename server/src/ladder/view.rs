//! The ladder as viewers see it. Only the newest state is kept, so a slow reader costs no memory.

use std::{sync::Arc, time::Duration};

use snakepit_rules::{Participant, Scene, Setup};
use tokio::{
    sync::watch,
    time::{Instant, timeout},
};

use super::LadderTable;
use crate::{cluster::Cluster, error::Result};

/// A reader gets a response at least this often, so that it can detect a frozen server.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

pub struct Ladder {
    /// The setup that all matches share. Each match replaces the seed.
    pub setup: Setup,
    /// The minimum length of a turn.
    pub turn_time: Duration,
    pub(super) cluster: Arc<Cluster>,
    pub(super) shown: watch::Sender<Shown>,
}

/// The ladder's standings and its current match.
#[derive(Clone, Default)]
pub struct Shown {
    pub table: Option<Arc<LadderTable>>,
    pub live: Option<Arc<Live>>,
}

/// The newest scene of the match that is being played.
#[derive(Clone)]
pub struct Live {
    pub number: u64,
    pub roster: Arc<[Participant]>,
    pub scene: Scene,
    /// When the next match begins. This is set once this match is over.
    pub next_at: Option<Instant>,
}

/// The state of the ladder that a reader has already received.
pub struct Known {
    pub matches: Option<u64>,
    pub match_number: u64,
    pub turn: u32,
}

impl Ladder {
    /// Waits for changes, and returns the parts that the reader does not have yet. Fails on a node
    /// that does not run the ladder.
    pub async fn news(&self, known: Known) -> Result<Shown> {
        self.cluster.check_leader()?;
        let news = |Shown { table, live }: &Shown| Shown {
            table: table.clone().filter(|table| Some(table.matches) != known.matches),
            live: live
                .clone()
                .filter(|live| (live.number, live.scene.turn) != (known.match_number, known.turn)),
        };
        let has_news = |shown: &Shown| !matches!(news(shown), Shown { table: None, live: None });
        drop(timeout(LONGEST_WAIT, self.shown.subscribe().wait_for(has_news)).await);
        Ok(news(&self.shown.borrow()))
    }
}
