//! Runs the ladder: starts its matches, stores their results, and keeps its table up to date.

use std::{io, panic::AssertUnwindSafe, sync::Arc, time::Duration};

use futures_util::FutureExt;
use snakepit_rules::Setup;
use tokio::{
    sync::mpsc,
    task::JoinSet,
    time::{Instant, sleep},
};

use super::{
    Entrance, Ladder, LadderTable, Standing,
    game::{Game, Outcome, Record},
    rotation::{Purpose, Rotation},
    show::{QUEUED_SCENES, Show, ShowEnd},
    standings,
};
use crate::{
    config::LadderConfig,
    entrant::{Entrant, Program, roster_of},
    error::{Error, Result},
    limits::Peer,
    lobby::Lobby,
    referee::{default_timeout, room_settings},
    secret,
    store::{Store, StoreError},
    thread::Thread,
};

/// How often the runner looks for visitors that have become free.
const TICK: Duration = Duration::from_millis(50);
/// The table is read and fitted at most this often.
const RELOAD_GAP: Duration = Duration::from_millis(250);
/// A large table is reloaded less often: the gap is at least this many times the last reload's time.
const RELOAD_GAP_FACTOR: u32 = 10;
const RETRY_PAUSE: Duration = Duration::from_secs(1);
/// No match starts for this long after one has failed.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(4);
/// No background match starts while this many matches are running.
const MAX_RUNNING: usize = 64;

pub struct LadderRunner {
    pub ladder: Arc<Ladder>,
    pub entrance: Arc<Entrance>,
    /// How long a bot may take for a move.
    timeout: Duration,
    store: Store,
    /// The server itself, which pays for the matches. Only the server-wide limits apply to it.
    payer: Peer,
}

impl LadderRunner {
    pub fn new(
        config: LadderConfig,
        lobby: &Arc<Lobby>,
        store: Store,
        payer: Peer,
    ) -> Result<Self> {
        let (_, setup) = lobby.context.rulebook.setup(&config.mode, config.options.clone())?;
        let setup = Setup { seats: config.players, ..setup };
        let timeout = config.timeout.unwrap_or(default_timeout(&setup));
        let settings = room_settings(&setup, timeout, &lobby.context.config)?;
        let ladder = Ladder::new(setup, config.turn_time).into();
        let entrance = Entrance::new(config, lobby.clone(), settings).into();
        Ok(Self { ladder, entrance, timeout, store, payer })
    }

    /// Starts the ladder on a thread of its own, because fitting the ratings would block other tasks.
    pub fn start(self) -> io::Result<Thread> {
        let thread = Thread::start("ladder".into())?;
        thread.runtime.spawn(self.run());
        Ok(thread)
    }

    async fn run(self) {
        loop {
            if AssertUnwindSafe(Leadership::new(&self).run()).catch_unwind().await.is_err() {
                tracing::error!("The ladder panicked, and starts again");
            }
            // The visitors join again, and are then routed to the node that leads.
            self.entrance.visitors.expel(|_| true, &Error::UnknownRoomToken);
            self.ladder.clear();
            sleep(RETRY_PAUSE).await;
        }
    }
}

/// The state of the ladder for as long as this process leads. Dropping it stops all matches.
struct Leadership<'a> {
    runner: &'a LadderRunner,
    rotation: Rotation,
    table: LadderTable,
    games: JoinSet<(Vec<Entrant>, anyhow::Result<Outcome>)>,
    /// Holds the task of the match that is being shown, if there is one.
    show: JoinSet<ShowEnd>,
    last_shown_number: u64,
    next_show_at: Instant,
    next_match_at: Instant,
    next_reload_at: Instant,
}

impl<'a> Leadership<'a> {
    fn new(runner: &'a LadderRunner) -> Self {
        let now = Instant::now();
        Self {
            runner,
            rotation: Rotation::new(runner.entrance.config.players),
            table: LadderTable::default(),
            games: JoinSet::new(),
            show: JoinSet::new(),
            last_shown_number: 0,
            next_show_at: now,
            next_match_at: now,
            next_reload_at: now,
        }
    }

    fn is_leader(&self) -> bool {
        self.runner.entrance.lobby.cluster().check_leader().is_ok()
    }

    /// Runs the ladder until another node leads, or this node's lease is in doubt.
    async fn run(mut self) {
        let entrance = &self.runner.entrance;
        entrance.report_change();
        while self.is_leader() {
            let must_reload = self.next_reload_at <= Instant::now() && entrance.take_change();
            if must_reload {
                self.reload().await;
            }
            self.rotation.observe(&entrance.visitors.activities());
            if self.update_online() || must_reload {
                self.runner.ladder.show_table(self.table.clone());
            }
            self.start_due_matches().await;
            tokio::select! {
                Some(Ok((entrants, outcome))) = self.games.join_next() => {
                    self.settle(&entrants, outcome).await;
                }
                Some(Ok(ShowEnd { next_at, record })) = self.show.join_next() => {
                    self.next_show_at = next_at;
                    self.store(record).await;
                }
                () = sleep(TICK) => {}
            }
        }
    }

    /// Reads the entries and the results from the database, and fits the ratings.
    async fn reload(&mut self) {
        let LadderRunner { ladder, entrance, store, .. } = self.runner;
        let key = ladder.setup.table();
        let entries = retry_query(|| store.ladder_entries()).await;
        let stored = retry_query(|| store.ladder(&key)).await;
        let began = Instant::now();

        let listed = &entrance.config.entrants;
        let entered = entries.into_iter().map(|entry| entry.name);
        let entered = entered.filter(|name| listed.iter().all(|other| other.name != *name));
        let entered = entered.map(|name| Entrant { name, program: Program::Grpc });
        let entrants = Vec::from_iter(listed.iter().cloned().chain(entered));
        let rated = standings(&stored);
        let row_of = |Entrant { name, .. }: &Entrant| {
            let row = rated.iter().find(|row| row.name == *name);
            row.cloned().unwrap_or_else(|| Standing::unrated(name))
        };
        self.table = LadderTable {
            matches: stored.matches as u64,
            last_result_id: stored.last_result_id,
            rows: entrants.iter().map(row_of).collect(),
        };

        let rated_matches = self.table.rows.iter().map(|row| row.totals.games);
        let removed = self.rotation.set_bots(entrants.into_iter().zip(rated_matches));
        let is_removed = |name: &str| removed.iter().any(|other| other == name);
        entrance.visitors.expel(is_removed, &Error::RemovedFromLadder);
        self.next_reload_at = Instant::now() + RELOAD_GAP.max(began.elapsed() * RELOAD_GAP_FACTOR);
    }

    /// Marks the table's bots as online or offline. Returns whether any mark has changed.
    fn update_online(&mut self) -> bool {
        let mut has_changed = false;
        for row in &mut self.table.rows {
            let is_online = self.rotation.is_online(&row.name);
            has_changed |= std::mem::replace(&mut row.is_online, is_online) != is_online;
        }
        has_changed
    }

    async fn start_due_matches(&mut self) {
        let now = Instant::now();
        if now < self.next_match_at {
            return;
        }
        if self.show.is_empty() && self.next_show_at <= now {
            self.start_match(Purpose::Show).await;
        }
        let enough = self.runner.entrance.config.background_matches;
        while self.games.len() < MAX_RUNNING
            && self.start_match(Purpose::Background { enough }).await
        {}
    }

    /// Starts a match if there are bots for it, and returns whether there were.
    async fn start_match(&mut self, purpose: Purpose) -> bool {
        let LadderRunner { ladder, entrance, timeout, payer, .. } = self.runner;
        let Some((number, entrants)) = self.rotation.draw(purpose) else { return false };
        let visitors = (0..).zip(&entrants).filter(|(_, own)| matches!(own.program, Program::Grpc));
        let (seats, names): (Vec<_>, Vec<_>) =
            visitors.map(|(seat, entrant)| (seat, entrant.name.as_str())).unzip();
        let Ok(tokens) = entrance.visitors.reserve(&names, Duration::ZERO).await else {
            entrants.iter().for_each(|entrant| self.rotation.release(&entrant.name));
            return false;
        };

        let show = matches!(purpose, Purpose::Show).then(|| {
            let (cues, queue) = mpsc::channel(QUEUED_SCENES);
            self.last_shown_number = self.last_shown_number.max(self.table.matches) + 1;
            let show = Show {
                ladder: ladder.clone(),
                number: self.last_shown_number,
                roster: roster_of(&entrants),
                period: entrance.config.period,
            };
            self.show.spawn(show.run(queue));
            cues
        });
        let seed = secret::random_seed();
        let game = Game {
            entrance: entrance.clone(),
            payer: payer.clone(),
            setup: Setup { seed, seats: entrants.len() as u8, ..ladder.setup.clone() },
            timeout: *timeout,
            number,
            entrants: entrants.clone(),
            visitors: seats.into_iter().zip(tokens).collect(),
            show,
        };
        self.games.spawn(async move { (entrants, play_on_own_thread(game).await) });
        true
    }

    /// Frees the bots of a match that has ended, and stores the match if it counts.
    async fn settle(&mut self, entrants: &[Entrant], outcome: anyhow::Result<Outcome>) {
        entrants.iter().for_each(|entrant| self.rotation.release(&entrant.name));
        match outcome {
            Ok(Outcome::Counts(record)) => {
                entrants.iter().for_each(|entrant| self.rotation.mark_present(&entrant.name));
                self.store(record).await;
            }
            Ok(Outcome::Void(absences)) => {
                for absence in absences {
                    self.rotation.mark_absent(&entrants[absence.seat].name, &absence.fault);
                }
            }
            Err(error) => {
                tracing::error!(error = format!("{error:#}"), "A match of the ladder failed");
                // Its visitors may still be reserved. Joining again makes them free.
                let has_played = |name: &str| entrants.iter().any(|entrant| entrant.name == name);
                self.runner.entrance.visitors.expel(has_played, &Error::UnknownRoomToken);
                self.next_match_at = Instant::now() + PAUSE_AFTER_FAILURE;
            }
        }
    }

    async fn store(&self, record: Option<Box<Record>>) {
        let Some(record) = record.filter(|_| self.is_leader()) else { return };
        let LadderRunner { entrance, store, .. } = self.runner;
        let played = record.as_ladder_match();
        let add_to_row = |seat, row| record.add_to_row(seat, row);
        retry_query(|| store.add_ladder_match(&played, add_to_row)).await;
        entrance.lobby.context.metrics.results.inc_by(record.results.seats.len() as u64);
        entrance.report_change();
    }
}

/// Gives a match a thread of its own, so that the thinking of one match's built-in bots is never
/// measured as a bot's answer time in another.
async fn play_on_own_thread(game: Game) -> anyhow::Result<Outcome> {
    let thread = Thread::start("ladder match".into())?;
    Ok(thread.runtime.spawn(game.play()).await??)
}

/// Repeats a query until it succeeds, and logs only the first failure.
async fn retry_query<T, F: Future<Output = std::result::Result<T, StoreError>>>(
    query: impl Fn() -> F,
) -> T {
    let mut has_warned = false;
    loop {
        match query().await {
            Ok(answer) => return answer,
            Err(_) if std::mem::replace(&mut has_warned, true) => {}
            Err(error) => tracing::warn!(%error, "The ladder waits for the database"),
        }
        sleep(RETRY_PAUSE).await;
    }
}
