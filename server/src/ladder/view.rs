//! What the ladder shows. It holds only the newest state, so a slow reader costs nothing.

use std::{sync::Arc, time::Duration};

use snakepit_rules::{Participant, Scene, Setup};
use tokio::{
    sync::watch,
    time::{Instant, timeout},
};

use super::Table;
use crate::{cluster::Cluster, error::Result};

/// A reader hears at least this often, so that it can tell a frozen server.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

pub struct Ladder {
    /// Each match has a seed of its own.
    pub setup: Setup,
    /// The least that a turn lasts.
    pub turn_time: Duration,
    pub(super) cluster: Arc<Cluster>,
    pub(super) shown: watch::Sender<Shown>,
}

#[derive(Clone, Default)]
pub struct Shown {
    pub table: Option<Arc<Table>>,
    pub live: Option<Arc<Live>>,
}

#[derive(Clone)]
pub struct Live {
    pub number: u64,
    pub roster: Arc<[Participant]>,
    pub scene: Scene,
    /// Once it is over.
    pub next_at: Option<Instant>,
}

/// What a reader has.
pub struct Known {
    pub matches: Option<u64>,
    pub match_number: u64,
    pub turn: u32,
}

impl Ladder {
    /// The parts that the reader lacks, as soon as there are any. Fails on a node that does not run
    /// the ladder.
    pub async fn news(&self, known: Known) -> Result<Shown> {
        self.cluster.check_first()?;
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
