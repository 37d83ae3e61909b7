//! Picks the bots for each match of the ladder. A bot that gives no move is absent: it is left out
//! for a while, and then tried again.

use std::time::Duration;

use snakepit_battlesnake::{Bot, Fault, FaultKind, Url};
use tokio::{
    task::JoinSet,
    time::{sleep, timeout},
};

use crate::{
    entrant::{Entrant, Program},
    referee::Draw,
    secret,
};

/// How often an unreachable bot is checked, and how long it has to answer the check.
const CHECK_INTERVAL: Duration = Duration::from_secs(2);
/// The longest that an absent bot waits for its next match.
const LONGEST_PAUSE: Duration = Duration::from_secs(300);

/// Decides which bots play next. A bot is identified by its index into `entrants`.
pub struct Rotation {
    entrants: Vec<Entrant>,
    players: usize,
    present: Vec<usize>,
    /// The schedule for the bots in `present`. It is reset to `None` whenever that list changes.
    draw: Option<Draw>,
    /// For each entrant, the number of matches in a row in which it gave no move.
    misses: Vec<u32>,
    /// One task for each absent bot, which returns the bot's index when it should be tried again.
    returning: JoinSet<usize>,
}

impl Rotation {
    pub fn new(entrants: Vec<Entrant>, players: u8) -> Self {
        Self {
            players: players.into(),
            present: (0..entrants.len()).collect(),
            draw: None,
            misses: vec![0; entrants.len()],
            returning: JoinSet::new(),
            entrants,
        }
    }

    /// Returns the next match's entrants by seat, or `None` while too few are present. With fewer
    /// bots than seats, the match has fewer seats.
    pub fn draw(&mut self) -> Option<Vec<usize>> {
        while let Some(returned) = self.returning.try_join_next() {
            self.admit(returned.ok());
        }
        let seats = self.players.min(self.present.len());
        if seats < self.players.min(2) {
            return None;
        }
        let new_draw = || Draw::new(secret::random_seed(), self.present.len(), seats);
        let drawn = self.draw.get_or_insert_with(new_draw).next()?;
        Some(drawn.into_iter().map(|position| self.present[position]).collect())
    }

    /// Waits until an absent bot should be tried again.
    pub async fn wait_for_a_bot(&mut self) {
        let returned = self.returning.join_next().await;
        self.admit(returned.and_then(Result::ok));
    }

    fn admit(&mut self, entrant: Option<usize>) {
        self.present.extend(entrant);
        self.draw = None;
    }

    /// Marks a bot that gave no move as absent, so that the next matches are played without it.
    pub fn mark_absent(&mut self, entrant: usize, fault: &Fault) {
        let Entrant { name, program } = self.entrants[entrant].clone();
        if self.misses[entrant] == 0 {
            let cause = fault.to_string();
            tracing::warn!(bot = name, cause, "The ladder skips a bot that gives no move");
        }
        self.misses[entrant] = self.misses[entrant].saturating_add(1);
        self.present.retain(|&other| other != entrant);
        self.draw = None;
        let pause = Duration::from_secs(2_u64.saturating_pow(self.misses[entrant] - 1));
        self.returning.spawn(async move {
            if let Program::Http(url) = program {
                wait_for_next_try(&url, pause.min(LONGEST_PAUSE)).await;
            }
            entrant
        });
    }

    /// Records that each of these entrants has given a move in a match.
    pub fn mark_present(&mut self, entrants: &[usize]) {
        for &entrant in entrants {
            if std::mem::take(&mut self.misses[entrant]) > 0 {
                tracing::info!(bot = self.entrants[entrant].name, "A bot is back on the ladder");
            }
        }
    }
}

/// Waits until an absent bot should get another match. If the bot is unreachable, the wait ends as
/// soon as it can be reached. If it is reachable but gave no move, the wait lasts for `pause`,
/// because only a match can show whether the bot works again.
async fn wait_for_next_try(url: &Url, pause: Duration) {
    if is_reachable(url).await {
        return sleep(pause).await;
    }
    let reached = async {
        loop {
            sleep(CHECK_INTERVAL).await;
            if is_reachable(url).await {
                break;
            }
        }
    };
    // The wait has a timeout, because a working bot is not required to answer `GET /`.
    let _ = timeout(LONGEST_PAUSE, reached).await;
}

async fn is_reachable(url: &Url) -> bool {
    let answer = Bot::new(url.clone(), CHECK_INTERVAL).info().await;
    !answer.is_err_and(|fault| matches!(fault.kind, FaultKind::Connection | FaultKind::Timeout))
}
