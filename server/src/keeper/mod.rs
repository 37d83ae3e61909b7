//! Sees that no game is lost: checkpoints, results, and the way back after a restart.

mod ending;
mod live_match;
mod upkeep;
mod writer;

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use parking_lot::Mutex;
use snakepit_proto::v1::{KeptGame, Unranked};
use snakepit_rules::{RecordingError, Seat};
use tokio::sync::{mpsc, oneshot, watch};
use tonic::Status;

use self::writer::{Job, PendingResult};
pub use self::{
    ending::{Ending, describe},
    live_match::{LiveMatch, Opening},
    writer::Writer,
};
use crate::{
    config::Config,
    entrant::Entrant,
    metrics::Metrics,
    secret::{self, Hashed},
    store::{self, Custody, NewResult, Store, Unfinished, Wanted},
};

pub struct Keeper {
    pub store: Store,
    pub config: Arc<Config>,
    pub metrics: Arc<Metrics>,
    /// The games for one that this process owns, until their results are stored.
    owned: Mutex<HashMap<i64, Arc<LiveMatch>>>,
    /// Bounded by `admit`: no game starts while too many results wait.
    jobs: mpsc::UnboundedSender<Job>,
    stopping: AtomicBool,
}

/// What a game for one needs besides its opening.
pub struct Owner {
    pub token: Hashed,
    pub key: Option<Hashed>,
    pub in_room: bool,
    pub race_result_id: Option<i64>,
}

/// A finished game, played again from its stored result.
pub struct Recalled {
    pub live: Arc<LiveMatch>,
    pub ending: Ending,
    pub race_result_id: Option<i64>,
}

pub fn stopping() -> Status {
    Status::unavailable("The server is shutting down.")
}

impl Keeper {
    /// Nothing is written unless the writer runs.
    pub fn new(store: Store, config: Arc<Config>, metrics: Arc<Metrics>) -> (Arc<Self>, Writer) {
        let (jobs, inbox) = mpsc::unbounded_channel();
        let (owned, stopping) = Default::default();
        let keeper = Arc::new(Self { store, config, metrics, owned, jobs, stopping });
        (keeper.clone(), Writer::new(keeper, inbox))
    }

    /// Whether a new game may begin.
    pub fn admit(&self) -> Result<(), Status> {
        self.check_running()?;
        let limit = self.config.storage.max_pending_results.get();
        if self.metrics.pending_results.get() < i64::from(limit) {
            return Ok(());
        }
        self.metrics.refusals.inc();
        Err(Status::resource_exhausted(
            "The server can't store results just now, so it starts no new game.",
        ))
    }

    pub fn check_running(&self) -> Result<(), Status> {
        if self.stopping.load(Relaxed) { Err(stopping()) } else { Ok(()) }
    }

    pub fn stop_admitting(&self) {
        self.stopping.store(true, Relaxed);
    }

    /// Makes a match live. With an owner it is checkpointed from now on.
    pub fn begin(
        &self,
        opening: Opening,
        unranked: Unranked,
        owner: Option<Owner>,
    ) -> Arc<LiveMatch> {
        let custody = owner.map(|Owner { token, key, in_room, race_result_id }| {
            let (match_id, claim) = (secret::random_id(), secret::random_id());
            Custody { match_id, claim, token, key, in_room, unranked, race_result_id }
        });
        self.adopt(opening, unranked, custody, 0)
    }

    fn adopt(
        &self,
        mut opening: Opening,
        unranked: Unranked,
        custody: Option<Custody>,
        checkpointed: usize,
    ) -> Arc<LiveMatch> {
        opening.game.limit_turns(self.config.limits.turns_per_game.get());
        let live = Arc::new(LiveMatch::new(opening, unranked, custody));
        live.checkpointed.store(checkpointed, Relaxed);
        if custody.is_some()
            && let Some(stale) = self.owned.lock().insert(live.id, live.clone())
        {
            stale.disown();
        }
        live
    }

    /// Hands in the result of a seat whose game has ended. Call it once for the seat.
    pub fn conclude(
        &self,
        live: &Arc<LiveMatch>,
        seat: Seat,
        entrant: &Entrant,
    ) -> Result<Arc<Ending>, Status> {
        self.conclude_at(live, seat, entrant, store::now())
    }

    fn conclude_at(
        &self,
        live: &Arc<LiveMatch>,
        seat: Seat,
        entrant: &Entrant,
        ended_at: i64,
    ) -> Result<Arc<Ending>, Status> {
        let unranked = entrant.unranked(live.unranked);
        let ended = live.with(|recorded| {
            let game = recorded.game();
            let game_over = ending::game_over(game, seat, &live.roster, live.interval, unranked)?;
            let time_left = live.interval * live.mode.max_turns.saturating_sub(game.turn());
            let result = NewResult {
                match_id: live.id,
                seat,
                table: live.setup.table(),
                player_name: live.roster.get(usize::from(seat))?.name.clone(),
                score: game_over.score,
                length: game_over.length,
                duration_ms: store::millis(live.interval * game.player(seat).fate?.turn),
                ended_at,
                unranked: game_over.unranked(),
                key: entrant.key,
                token: live.custody.filter(|it| !it.in_room).map(|it| it.token),
                race_result_id: live.custody.and_then(|it| it.race_result_id),
                recording: recorded.recording(),
                secret_until: if game.is_over() { 0 } else { ended_at + store::millis(time_left) },
            };
            Some((game_over, result))
        })?;
        let (game_over, result) = ended.ok_or_else(|| Status::internal("The game is not over."))?;
        let (verdict, awaited) = watch::channel(None);
        self.metrics.pending_results.inc();
        self.send(Job::Result(Box::new(PendingResult { live: live.clone(), result, verdict })));
        Ok(Arc::new(Ending::new(game_over, awaited)))
    }

    /// Stores the whole recording of a match that went on after somebody's result.
    pub fn complete(&self, live: &LiveMatch) {
        if let Ok(recording) = live.with(|game| game.recording()) {
            self.send(Job::Recording(live.id, recording));
        }
    }

    fn send(&self, job: Job) {
        // The writer ends only after the last connection has.
        let _ = self.jobs.send(job);
    }

    /// Writes what waits, and the checkpoint of one game or of all.
    pub async fn flush(&self, only: Option<i64>) -> Result<(), Status> {
        let (done, outcome) = oneshot::channel();
        self.send(Job::Flush { only, done });
        outcome.await.map_err(|_| stopping())?
    }

    /// Takes over the unfinished game of a token, from its last checkpoint.
    pub async fn restore(
        &self,
        token: Hashed,
        in_room: bool,
    ) -> Result<Option<Arc<LiveMatch>>, Status> {
        self.check_running()?;
        for (match_id, claim) in
            self.store.find_unfinished(Wanted::Token { token, in_room }).await?
        {
            if let Some(unfinished) = self.take_over(match_id, claim).await? {
                let revived = self.revive(unfinished).await;
                return revived.map(Some).map_err(|error| Status::data_loss(error.to_string()));
            }
        }
        Ok(None)
    }

    async fn take_over(&self, match_id: i64, claim: i64) -> Result<Option<Unfinished>, Status> {
        let ours = self.owned_game(match_id).and_then(|live| live.custody);
        if ours.is_some_and(|custody| custody.claim == claim) {
            return Ok(None);
        }
        Ok(self.store.take_over(match_id, claim).await?)
    }

    async fn revive(&self, unfinished: Unfinished) -> Result<Arc<LiveMatch>, RecordingError> {
        let Unfinished { custody, recording, .. } = unfinished;
        let opening = Opening::from_recording(recording).await?;
        let checkpointed = opening.game.journal().len();
        Ok(self.adopt(opening, custody.unranked, Some(custody), checkpointed))
    }

    fn owned_game(&self, match_id: i64) -> Option<Arc<LiveMatch>> {
        self.owned.lock().get(&match_id).filter(|live| !live.is_lost()).cloned()
    }

    /// Whether somebody plays this game here, or its result is on its way to the disk.
    fn is_taken(&self, match_id: i64) -> bool {
        self.owned_game(match_id).is_some_and(|live| {
            live.attended.load(Relaxed) || live.with(|it| it.game().is_over()).unwrap_or(false)
        })
    }

    /// The games that a key can go on with, newest first.
    pub async fn unfinished_of(&self, key: Hashed) -> Result<Vec<KeptGame>, Status> {
        let games = self.store.unfinished_of(key).await?.into_iter();
        Ok(games.filter(|game| !self.is_taken(game.id as i64)).take(10).collect())
    }

    /// Gives a key's unfinished game a new token, under which it is restored when asked for.
    pub async fn reclaim(&self, match_id: i64, key: Hashed) -> Result<String, Status> {
        let live = self.owned_game(match_id);
        let live = live.filter(|live| live.custody.is_some_and(|it| it.key == Some(key)));
        if live.is_some() {
            self.flush(Some(match_id)).await?;
        }
        let token = secret::new_token();
        if !self.store.change_token(match_id, key, Hashed::of(&token)).await? {
            return Err(Status::not_found("This player has no such unfinished game."));
        }
        if let Some(live) = live {
            live.disown();
        }
        Ok(token)
    }

    /// A token's game that is over and no longer in memory.
    pub async fn recall(&self, token: Hashed) -> Result<Option<Recalled>, Status> {
        let Some(stored) = self.store.result_of_token(token).await? else { return Ok(None) };
        let opening = Opening::from_recording(stored.recording).await;
        let opening = opening.map_err(|error| Status::data_loss(error.to_string()))?;
        let live = self.begin(opening, stored.unranked, None);
        let game_over = live.with(|it| {
            ending::game_over(it.game(), stored.seat, &live.roster, live.interval, stored.unranked)
        })?;
        Ok(game_over.map(|game_over| Recalled {
            live,
            ending: Ending::stored(game_over, stored.placing),
            race_result_id: stored.race_result_id,
        }))
    }
}
