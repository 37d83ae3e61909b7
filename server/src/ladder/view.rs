//! A table of bots and a live match, as `WatchLadder` serves them. The ladder publishes to this view,
//! and so can a tournament. Only the newest state is kept, so a slow reader costs no memory.

use std::{sync::Arc, time::Duration};

use snakepit_rules::{Participant, Scene, Setup};
use tokio::{
    sync::watch,
    time::{Instant, timeout},
};

use crate::{
    referee::{Totals, elo::Elo},
    secret,
};

/// A reader gets a response at least this often, so that it can detect a frozen server.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

pub struct Ladder {
    /// The setup that all matches share. Each match replaces the seed.
    pub setup: Setup,
    /// The minimum length of a turn.
    pub turn_time: Duration,
    shown: watch::Sender<Shown>,
}

/// The ladder's standings and its current match.
#[derive(Clone, Default)]
pub struct Shown {
    pub table: Option<Arc<LadderTable>>,
    /// Identifies `table`. It is random, so that it also differs between nodes and restarts.
    pub revision: u64,
    pub live: Option<Arc<Live>>,
}

#[derive(Clone, Default)]
pub struct LadderTable {
    /// How many matches have been rated.
    pub matches: u64,
    /// The id of a stored result of the last rated match, or 0.
    pub last_result_id: i64,
    pub rows: Vec<Standing>,
}

/// One bot's row of the table.
#[derive(Clone)]
pub struct Standing {
    pub name: String,
    pub elo: Elo,
    pub totals: Totals,
    pub is_online: bool,
}

/// The newest scene of the match that is being shown.
#[derive(Clone)]
pub struct Live {
    /// Counts up from 1. Viewers tell matches apart by it.
    pub number: u64,
    pub roster: Arc<[Participant]>,
    pub scene: Scene,
    /// When the next match begins. This is set once this match is over.
    pub next_at: Option<Instant>,
    /// True with the last scene of a match that does not count.
    pub is_void: bool,
}

/// The state of the ladder that a reader has already received.
pub struct Known {
    pub revision: Option<u64>,
    /// The `matches` of the reader's table. It is used only if the reader gives no revision.
    pub matches: Option<u64>,
    pub match_number: u64,
    pub turn: u32,
}

impl LadderTable {
    /// Puts the best bot first, and the bots that have played no match last.
    pub fn sort(&mut self) {
        self.rows.sort_by(|one, other| {
            let by_activity = (other.totals.games > 0).cmp(&(one.totals.games > 0));
            by_activity.then(other.elo.value.total_cmp(&one.elo.value))
        });
    }
}

impl Ladder {
    /// Creates a view that has no table and no match yet.
    pub fn new(setup: Setup, turn_time: Duration) -> Self {
        Self { setup, turn_time, shown: Default::default() }
    }

    /// Publishes a table, whose rows may be in any order. Every viewer is sent the whole table.
    pub fn show_table(&self, mut table: LadderTable) {
        table.sort();
        self.shown.send_modify(|shown| {
            shown.table = Some(table.into());
            shown.revision = secret::random_id() as u64;
        });
    }

    /// Publishes a scene. A viewer is sent at most one scene for each turn of a match.
    pub fn show_live(&self, live: Live) {
        self.shown.send_modify(|shown| shown.live = Some(live.into()));
    }

    /// Withdraws the table and the match.
    pub(super) fn clear(&self) {
        self.shown.send_replace(Shown::default());
    }

    /// Waits for changes, and returns the parts that the reader does not have yet.
    pub async fn news(&self, known: Known) -> Shown {
        let news = |&Shown { ref table, revision, ref live }: &Shown| Shown {
            table: table.clone().filter(|table| match known.revision {
                Some(known) => known != revision,
                None => known.matches != Some(table.matches),
            }),
            revision,
            live: live
                .clone()
                .filter(|live| (live.number, live.scene.turn) != (known.match_number, known.turn)),
        };
        let has_news =
            |shown: &Shown| !matches!(news(shown), Shown { table: None, live: None, .. });
        drop(timeout(LONGEST_WAIT, self.shown.subscribe().wait_for(has_news)).await);
        news(&self.shown.borrow())
    }
}
