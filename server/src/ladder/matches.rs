//! Plays the ladder's matches, and has them stored and rated.

use std::{io, panic::AssertUnwindSafe, sync::Arc, time::Duration};

use futures_util::FutureExt;
use snakepit_rules::{Participant, Scene, Setup};
use tokio::time::{Instant, sleep, sleep_until};

use super::{Ladder, Live, Table, lineup::Lineup, table};
use crate::{
    cluster::Cluster,
    config::LadderConfig,
    error::{Error, Result},
    limits::Peer,
    records::Records,
    referee::{Fixture, Played, Referee, default_timeout},
    results::{Listing, MatchResults, Opponents, Outcome, SeatResult, Unranked},
    rulebook::Rulebook,
    secret,
    store::{self, Store, StoredLadder, Verdict},
    thread::Thread,
};

/// The first frame stays for this many turns' time, so that viewers can find the players.
const OPENING_TURNS: u32 = 6;
/// The last frame stays at least this long, unless the rate of matches is higher still.
const REST: Duration = Duration::from_secs(4);
const RETRY_PAUSE: Duration = Duration::from_secs(1);

pub struct Organiser {
    pub ladder: Arc<Ladder>,
    config: LadderConfig,
    store: Store,
    records: Arc<Records>,
    /// The owner has set this work, so only the limits of the whole server apply.
    peer: Peer,
}

impl Organiser {
    pub fn new(
        config: LadderConfig,
        rulebook: &Rulebook,
        store: Store,
        records: Arc<Records>,
        cluster: Arc<Cluster>,
        peer: Peer,
    ) -> Result<Self> {
        let (_, setup) = rulebook.setup(&config.mode, config.options.clone())?;
        let setup = Setup { seats: config.players, ..setup };
        let ladder =
            Ladder { setup, turn_time: config.turn_time, cluster, shown: Default::default() };
        Ok(Self { ladder: ladder.into(), config, store, records, peer })
    }

    /// Built-in bots think where the ladder runs, so it has a thread of its own.
    pub fn start(self) -> io::Result<Thread> {
        let thread = Thread::start("ladder".into())?;
        thread.runtime.spawn(self.run());
        Ok(thread)
    }

    async fn run(self) {
        let mut lineup = Lineup::new(self.config.entrants.clone(), self.config.players);
        loop {
            let played = AssertUnwindSafe(self.play(&mut lineup)).catch_unwind().await;
            match played.unwrap_or(Err(Error::Panicked)) {
                Ok(()) => {}
                Err(Error::Elsewhere { .. }) => {
                    self.ladder.shown.send_replace(Default::default());
                    sleep(RETRY_PAUSE).await;
                }
                Err(error) => {
                    tracing::error!(?error, "A match of the ladder failed");
                    sleep(REST).await;
                }
            }
        }
    }

    async fn play(&self, lineup: &mut Lineup) -> Result<()> {
        let (config, key) = (&self.config, self.ladder.setup.table());
        self.check_in_charge().await?;
        let number = self.show_table(&patiently(|| self.store.ladder(&key)).await) + 1;
        self.records.admit()?;
        let Some(seats) = lineup.draw() else {
            lineup.wait_for_a_bot().await;
            return Ok(());
        };

        let (began, match_id) = (Instant::now(), secret::random_id());
        let setup = Setup {
            seed: secret::random_seed(),
            seats: seats.len() as u8,
            ..self.ladder.setup.clone()
        };
        let mut referee = Referee::start(Fixture {
            timeout: config.timeout.unwrap_or(default_timeout(&setup)),
            setup,
            entrants: seats.iter().map(|&index| config.entrants[index].clone()).collect(),
            id: format!("{match_id:016x}"),
            source: "arena",
            visitors: Vec::new(),
            with_log: false,
        })
        .await?;
        let roster = referee.roster().clone();
        let show = |scene: &Scene, next_at| {
            let live = Live { number, roster: roster.clone(), scene: scene.clone(), next_at };
            self.ladder.shown.send_modify(|shown| shown.live = Some(live.into()));
        };
        // Viewers see a match only once it is sure to count, which is usually after its first turn.
        let mut opening = Vec::new();
        while !referee.is_over() && !referee.has_heard_everyone() {
            opening.push(referee.scene().clone());
            referee.play_turn().await;
        }
        if referee.has_heard_everyone() {
            lineup.mark_present(&seats);
            let mut stays = config.turn_time * OPENING_TURNS;
            for scene in &opening {
                show(scene, None);
                sleep(std::mem::replace(&mut stays, config.turn_time)).await;
            }
            while !referee.is_over() {
                self.check_in_charge().await?;
                show(referee.scene(), None);
                tokio::join!(sleep(config.turn_time), referee.play_turn());
            }
        }
        let next_at = (began + config.period).max(Instant::now() + REST.min(config.period));
        if referee.has_heard_everyone() {
            show(referee.scene(), Some(next_at));
        }

        let outcome = Outcome::of(referee.game(), &roster, self.ladder.setup.interval());
        let played = match referee.finish().await {
            Ok(played) => played,
            Err(absences) => {
                for absence in absences {
                    lineup.mark_absent(seats[absence.seat], &absence.fault);
                }
                return Ok(());
            }
        };
        self.check_in_charge().await?;
        let result_id =
            self.store_results(self.results(match_id, &played, outcome, began.elapsed())).await?;
        let names: Vec<_> = roster.iter().map(|Participant { name, .. }| name.as_str()).collect();
        let rate = |rows: &[_]| table::rated(rows, &names, &played.finishes);
        self.show_table(&patiently(|| self.store.rate_ladder_match(&key, result_id, rate)).await);
        sleep_until(next_at).await;
        Ok(())
    }

    /// Fails if another node runs the ladder, and waits while that is not known.
    async fn check_in_charge(&self) -> Result<()> {
        loop {
            match self.ladder.cluster.check_first() {
                Err(Error::LeaseInDoubt) => sleep(RETRY_PAUSE).await,
                known => return known,
            }
        }
    }

    /// Gives how many matches it counts.
    fn show_table(&self, stored: &StoredLadder) -> u64 {
        let table = Table::new(stored, &self.config.entrants);
        let matches = table.matches;
        self.ladder.shown.send_modify(|shown| shown.table = Some(table.into()));
        matches
    }

    fn results(
        &self,
        match_id: i64,
        played: &Played,
        outcome: Outcome,
        wall: Duration,
    ) -> MatchResults {
        let (setup, scene) = (&self.ladder.setup, &played.last_scene);
        let seats = (0..).zip(&outcome.standings).zip(scene.players.iter().zip(&played.finishes));
        let seats = seats.map(|((seat, standing), (player, finish))| SeatResult {
            seat,
            name: standing.name.clone(),
            score: player.score,
            length: player.length,
            place: player.place,
            duration: setup.interval() * finish.turns,
            wall: wall * finish.turns / scene.turn.max(1),
            unranked: Some(Unranked::Bot),
            ..SeatResult::default()
        });
        MatchResults {
            match_id,
            leaderboard: setup.table(),
            opponents: Opponents { seats: played.finishes.len() as u8, ..Opponents::default() },
            ended_at: store::now(),
            race_result_id: None,
            recording: played.recording.clone(),
            is_partial: false,
            seats: seats.collect(),
            listing: Listing {
                mode: setup.mode.clone(),
                options: setup.options.clone(),
                room_code: Some(store::LADDER_ROOM_CODE.into()),
                room_is_public: true,
                outcome,
            },
        }
    }

    /// Gives the id of the first. No match begins meanwhile, so none piles up.
    async fn store_results(&self, results: MatchResults) -> Result<i64> {
        let _memory = self.peer.take_memory(results.recording.len())?;
        let results = [&results];
        match patiently(|| self.store.add_results(&results)).await.first() {
            Some(Verdict::Stored(placing)) => Ok(placing.id),
            _ => Err(Error::NoSeat),
        }
    }
}

/// Tries until the database answers.
async fn patiently<T, F: Future<Output = std::result::Result<T, store::StoreError>>>(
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
