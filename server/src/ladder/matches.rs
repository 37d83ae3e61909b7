//! Plays the ladder's matches, and has them stored and rated.

use std::{io, panic::AssertUnwindSafe, sync::Arc, time::Duration};

use futures_util::FutureExt;
use snakepit_rules::{Participant, Scene, Setup};
use tokio::time::{Instant, sleep, sleep_until};

use super::{Ladder, Live, rotation::Rotation, table};
use crate::{
    config::LadderConfig,
    error::{Error, Result},
    limits::Peer,
    matches::Context,
    referee::{Fixture, Played, Referee, Ruling, default_timeout},
    results::MatchResults,
    secret,
    store::{self, Store, StoredLadder},
    thread::Thread,
};

/// The first frame is shown for this many turn lengths, so that viewers can find the players.
const OPENING_TURNS: u32 = 6;
/// The last frame is shown for at least this long, unless the ladder's period is shorter.
const REST: Duration = Duration::from_secs(4);
const RETRY_PAUSE: Duration = Duration::from_secs(1);

/// Plays the ladder's matches, one after another.
pub struct LadderRunner {
    pub ladder: Arc<Ladder>,
    config: LadderConfig,
    store: Store,
    context: Arc<Context>,
    /// The server itself, which pays for the matches. Only the server-wide limits apply to it.
    payer: Peer,
}

impl LadderRunner {
    pub fn new(
        config: LadderConfig,
        context: Arc<Context>,
        store: Store,
        payer: Peer,
    ) -> Result<Self> {
        let (_, setup) = context.rulebook.setup(&config.mode, config.options.clone())?;
        let ladder = Ladder::new(Setup { seats: config.players, ..setup }, config.turn_time);
        Ok(Self { ladder: ladder.into(), config, store, context, payer })
    }

    /// Starts the ladder on a thread of its own, because its built-in bots would block other tasks.
    pub fn start(self) -> io::Result<Thread> {
        let thread = Thread::start("ladder".into())?;
        thread.runtime.spawn(self.run());
        Ok(thread)
    }

    async fn run(self) {
        let mut rotation = Rotation::new(self.config.entrants.clone(), self.config.players);
        loop {
            let played = AssertUnwindSafe(self.play(&mut rotation)).catch_unwind().await;
            match played.unwrap_or(Err(Error::Panicked)) {
                Ok(()) => {}
                Err(Error::HeldElsewhere) => {
                    self.ladder.clear();
                    sleep(RETRY_PAUSE).await;
                }
                Err(error) => {
                    tracing::error!(?error, "A match of the ladder failed");
                    sleep(REST).await;
                }
            }
        }
    }

    /// Picks the entrants of one match, plays, shows and stores the match, and then waits until the
    /// next match is due.
    async fn play(&self, rotation: &mut Rotation) -> Result<()> {
        let config = &self.config;
        let key = self.ladder.setup.table();
        self.check_leader().await?;
        let number = self.show_table(&retry_query(|| self.store.ladder(&key)).await) + 1;
        self.context.records.admit()?;
        let Some(seats) = rotation.draw() else {
            rotation.wait_for_a_bot().await;
            return Ok(());
        };

        let began = Instant::now();
        let match_id = secret::random_id();
        let setup = Setup {
            seed: secret::random_seed(),
            seats: seats.len() as u8,
            ..self.ladder.setup.clone()
        };
        let fixture = Fixture {
            timeout: config.timeout.unwrap_or(default_timeout(&setup)),
            setup,
            entrants: seats.iter().map(|&index| config.entrants[index].clone()).collect(),
            id: format!("{match_id:016x}"),
            source: "arena",
            number: 1,
            with_log: false,
        };
        let mut referee = Referee::start(fixture, &self.context, &self.payer).await?;
        let roster = referee.roster().clone();
        let show = |scene: &Scene, next_at| {
            let live = Live {
                number,
                roster: roster.clone(),
                scene: scene.clone(),
                next_at,
                is_void: false,
            };
            self.ladder.show_live(live);
        };
        // A match is void unless every bot gives a move. Its scenes are held back from viewers until
        // every bot has moved, which is usually after the first turn.
        let mut opening = Vec::new();
        while !referee.is_over() && !referee.has_heard_everyone() {
            opening.push(referee.scene().clone());
            referee.play_turn().await?;
        }
        if referee.has_heard_everyone() {
            rotation.mark_present(&seats);
            let mut stays = config.turn_time * OPENING_TURNS;
            for scene in &opening {
                show(scene, None);
                sleep(std::mem::replace(&mut stays, config.turn_time)).await;
            }
            while !referee.is_over() {
                self.check_leader().await?;
                show(referee.scene(), None);
                tokio::join!(sleep(config.turn_time), referee.play_turn()).1?;
            }
        }
        let next_at = (began + config.period).max(Instant::now() + REST.min(config.period));
        if referee.has_heard_everyone() {
            show(referee.scene(), Some(next_at));
        }

        let played = match referee.finish().await? {
            Ruling::Counts(played) => played,
            Ruling::Void(absences) => {
                for absence in absences {
                    rotation.mark_absent(seats[absence.seat], &absence.fault);
                }
                return Ok(());
            }
        };
        self.check_leader().await?;
        let Played { results, finishes, .. } = *played;
        let results = ladder_results(results, match_id, began.elapsed());
        let names: Vec<_> = roster.iter().map(|Participant { name, .. }| name.as_str()).collect();
        let rate = |rows: &[_]| table::rated(rows, &names, &finishes);
        self.show_table(&retry_query(|| self.store.add_ladder_match(&results, rate)).await);
        self.context.metrics.results.inc_by(results.seats.len() as u64);
        sleep_until(next_at).await;
        Ok(())
    }

    /// Fails if another node runs the ladder. While this node's lease is in doubt, waits until the
    /// answer is known.
    async fn check_leader(&self) -> Result<()> {
        loop {
            match self.context.cluster.check_leader() {
                Err(Error::LeaseInDoubt) => sleep(RETRY_PAUSE).await,
                known => return known,
            }
        }
    }

    /// Publishes the standings, and returns the number of matches that they cover.
    fn show_table(&self, stored: &StoredLadder) -> u64 {
        let table = table::table_of(stored, &self.config.entrants);
        let matches = table.matches;
        self.ladder.show_table(table);
        matches
    }
}

/// Labels a match's results as results of the ladder. `wall` is how long the whole match really took.
fn ladder_results(mut results: MatchResults, match_id: i64, wall: Duration) -> MatchResults {
    results.match_id = match_id;
    results.ended_at = store::now();
    results.listing.room_code = Some(store::LADDER_ROOM_CODE.into());
    results.listing.room_is_public = true;
    let whole_match = results.listing.outcome.duration.max(Duration::from_nanos(1));
    for seat in &mut results.seats {
        seat.wall = wall.mul_f64(seat.duration.div_duration_f64(whole_match));
    }
    results
}

/// Repeats a query until it succeeds, and logs only the first failure.
async fn retry_query<T, F: Future<Output = std::result::Result<T, store::StoreError>>>(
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
