//! A match that is being played in this process.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use parking_lot::Mutex;
use snakepit_proto::v1::Unranked;
use snakepit_rules::{Match, Mode, Participant, Recording, RecordingError, Setup};
use tonic::Status;

use crate::store::{self, Checkpoint, Custody};

/// A match with the setup and roster that it began with.
pub struct Opening {
    pub game: Match,
    pub setup: Setup,
    pub roster: Vec<Participant>,
}

impl Opening {
    pub fn new(setup: Setup, roster: Vec<Participant>) -> Result<Self, Status> {
        let game = Match::start(&setup, &roster).map_err(crate::rulebook::invalid)?;
        Ok(Self { game, setup, roster })
    }

    /// Plays a recording to its end, away from the threads that serve turns.
    pub async fn from_recording(bytes: Vec<u8>) -> Result<Self, RecordingError> {
        let restore = move || {
            let recording = Arc::new(Recording::parse(bytes)?);
            let game = Match::restore(&recording)?;
            Ok(Self { game, setup: recording.setup.clone(), roster: recording.roster.clone() })
        };
        let failed = RecordingError::Damaged("its game failed");
        tokio::task::spawn_blocking(restore).await.unwrap_or(Err(failed))
    }
}

pub struct LiveMatch {
    pub id: i64,
    pub mode: &'static Mode,
    pub setup: Setup,
    pub roster: Vec<Participant>,
    pub interval: Duration,
    /// Why nobody's result in this match counts.
    pub unranked: Unranked,
    /// Only a game for one has this, and only such a game is checkpointed.
    pub custody: Option<Custody>,
    /// Its player has a stream open.
    pub attended: AtomicBool,
    /// How much of the journal is on disk.
    pub(super) checkpointed: AtomicUsize,
    game: Mutex<Result<Match, Loss>>,
}

/// Why a match can't go on in this process.
#[derive(Clone, Copy)]
pub(super) enum Loss {
    TakenOver,
    Panicked,
}

impl From<Loss> for Status {
    fn from(loss: Loss) -> Self {
        match loss {
            Loss::TakenOver => Self::aborted("The game has been resumed somewhere else."),
            Loss::Panicked => Self::internal("The game failed on the server and was stopped."),
        }
    }
}

impl LiveMatch {
    pub(super) fn new(opening: Opening, unranked: Unranked, custody: Option<Custody>) -> Self {
        let Opening { game, setup, roster } = opening;
        Self {
            id: custody.map_or_else(crate::secret::random_id, |custody| custody.match_id),
            mode: game.mode(),
            interval: setup.interval(),
            setup,
            roster,
            unranked,
            custody,
            attended: AtomicBool::new(false),
            checkpointed: AtomicUsize::new(0),
            game: Mutex::new(Ok(game)),
        }
    }

    /// The only way to the rules, so that a panic in them ends this match and nothing else.
    pub fn with<T>(&self, work: impl FnOnce(&mut Match) -> T) -> Result<T, Status> {
        let mut slot = self.game.lock();
        let game = slot.as_mut().map_err(|loss| *loss)?;
        catch_unwind(AssertUnwindSafe(|| work(game))).map_err(|_| {
            tracing::error!(mode = self.mode.id, "A game panicked and was stopped");
            *slot = Err(Loss::Panicked);
            Loss::Panicked.into()
        })
    }

    pub fn is_lost(&self) -> bool {
        self.game.lock().is_err()
    }

    /// Leaves the game to whoever takes over its checkpoint.
    pub fn disown(&self) {
        *self.game.lock() = Err(Loss::TakenOver);
    }

    /// The claim on its checkpoint, once it has one.
    pub(super) fn claim(&self) -> Option<i64> {
        self.custody.filter(|_| self.checkpointed.load(Relaxed) > 0).map(|custody| custody.claim)
    }

    /// `None` for a game that is over, whose result takes the checkpoint's place.
    pub(super) fn checkpoint(&self) -> Option<Checkpoint<'_>> {
        let custody = self.custody.as_ref()?;
        let start = self.checkpointed.load(Relaxed);
        let checkpoint = self.with(|game| {
            (!game.game().is_over()).then(|| Checkpoint {
                custody,
                mode: self.mode.id,
                score: game.game().player(0).score,
                duration_ms: store::millis(self.interval * game.game().turn()),
                seal: game.seal(),
                start,
                chunk: game.journal()[start..].to_vec(),
            })
        });
        checkpoint.ok().flatten()
    }
}
