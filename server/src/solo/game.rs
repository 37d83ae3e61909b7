//! One game on the client's clock. `Step` and `Play` both come here.

use std::{
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Duration,
};

use parking_lot::Mutex;
use snakepit_proto::v1::{self, Frame, GameOver};
use snakepit_rules::Intervention;
use tokio::{sync::oneshot, time::Instant};
use tonic::Status;

use super::ghost::Ghost;
use crate::{
    entrant::Entrant,
    keeper::{Ending, Keeper, LiveMatch},
    quota::Permit,
    wire,
};

pub struct SoloGame {
    pub live: Arc<LiveMatch>,
    keeper: Arc<Keeper>,
    state: Mutex<State>,
}

struct State {
    last_seen: Instant,
    /// Dropping this ends the stream that plays the game.
    stream: Option<oneshot::Sender<()>>,
    ghost: Option<Box<Ghost>>,
    ending: Option<Arc<Ending>>,
    permit: Option<Permit>,
}

pub enum Answer {
    Frame(Frame),
    Over(Arc<Ending>),
}

pub enum Refused {
    /// With the turn that the game is at.
    WrongTurn(Status, u32),
    Other(Status),
}

impl From<Status> for Refused {
    fn from(status: Status) -> Self {
        Self::Other(status)
    }
}

impl From<Refused> for Status {
    fn from(refused: Refused) -> Self {
        let (Refused::WrongTurn(status, _) | Refused::Other(status)) = refused;
        status
    }
}

impl SoloGame {
    pub(super) fn new(
        keeper: Arc<Keeper>,
        live: Arc<LiveMatch>,
        ghost: Option<Ghost>,
        permit: Option<Permit>,
    ) -> Self {
        let ghost = ghost.map(Box::new);
        let state = State { last_seen: Instant::now(), stream: None, ghost, ending: None, permit };
        Self { live, keeper, state: Mutex::new(state) }
    }

    pub(super) fn ended(mut self, ending: Ending) -> Self {
        self.state.get_mut().ending = Some(Arc::new(ending));
        self
    }

    /// Plays the turn that answers the frame of `turn`, unless it has been played.
    pub fn step(
        &self,
        turn: u32,
        input: Option<&v1::Input>,
        revision: u32,
    ) -> Result<Answer, Refused> {
        let input = wire::input(input, self.live.mode.keys)?;
        let mut state = self.state.lock();
        let (present, moved) = self.live.with(|game| {
            let present = game.game().turn();
            // Asked under the game's lock, so that no turn slips in after the last checkpoint.
            let running = self.keeper.check_running();
            running.map(|()| (present, turn == present && game.step(|_| input)))
        })??;
        if moved {
            self.keeper.metrics.turns.inc();
        }
        if turn != present && Some(turn) != present.checked_sub(1) && state.ending.is_none() {
            let message = format!("The game is at turn {present}, not at turn {turn}.");
            return Err(Refused::WrongTurn(Status::failed_precondition(message), present));
        }
        Ok(self.answer(&mut state, revision)?)
    }

    pub fn look(&self, revision: u32) -> Result<Answer, Status> {
        self.answer(&mut self.state.lock(), revision)
    }

    pub async fn finish(&self) -> Result<GameOver, Status> {
        let ending = {
            let mut state = self.state.lock();
            self.live.with(|game| game.intervene(Intervention::Finish(0)))?;
            self.conclude(&mut state)?
        };
        self.tell(&ending).await
    }

    pub async fn tell(&self, ending: &Ending) -> Result<GameOver, Status> {
        let mut game_over = ending.told().await?;
        if let (Some(ghost), Some(frame)) = (&mut self.state.lock().ghost, &mut game_over.frame) {
            ghost.haunt(frame);
        }
        Ok(game_over)
    }

    fn answer(&self, state: &mut State, revision: u32) -> Result<Answer, Status> {
        state.last_seen = Instant::now();
        let scene = self.live.with(|it| (!it.game().is_over()).then(|| it.game().scene()))?;
        let Some(scene) = scene else { return self.conclude(state).map(Answer::Over) };
        let mut frame = wire::frame_for(scene, 0, revision);
        if let Some(ghost) = &mut state.ghost {
            ghost.haunt(&mut frame);
        }
        Ok(Answer::Frame(frame))
    }

    fn conclude(&self, state: &mut State) -> Result<Arc<Ending>, Status> {
        if let Some(ending) = &state.ending {
            return Ok(ending.clone());
        }
        state.permit = None;
        let ending = self.keeper.conclude(&self.live, 0, &Entrant::owner_of(&self.live))?;
        Ok(state.ending.insert(ending).clone())
    }

    /// Makes the caller's stream the game's only one.
    pub fn attach(self: &Arc<Self>) -> Attachment {
        let (sender, evicted) = oneshot::channel();
        self.state.lock().stream = Some(sender);
        self.live.attended.store(true, Relaxed);
        Attachment { game: self.clone(), evicted }
    }

    /// Whether the database knows better than this copy.
    pub(super) fn is_stale(&self) -> bool {
        self.live.is_lost() || self.state.lock().ending.as_ref().is_some_and(|it| it.is_disowned())
    }

    /// Ends the game if its client has vanished, and says whether it still has to stay in memory.
    pub(super) fn sweep(&self, idle_limit: Duration) -> bool {
        let mut state = self.state.lock();
        if state.stream.is_none()
            && state.ending.is_none()
            && state.last_seen.elapsed() > idle_limit
        {
            let abandoned = self.live.with(|game| game.intervene(Intervention::Abandon(0)));
            let _ = abandoned.and_then(|()| self.conclude(&mut state));
        }
        !self.live.is_lost() && !state.ending.as_ref().is_some_and(|ending| ending.is_settled())
    }
}

/// A stream's hold on a game, which is never idle while it lasts.
pub struct Attachment {
    pub game: Arc<SoloGame>,
    /// Resolves when a newer stream takes over.
    pub evicted: oneshot::Receiver<()>,
}

impl Drop for Attachment {
    fn drop(&mut self) {
        self.evicted.close();
        let mut state = self.game.state.lock();
        if state.stream.take_if(|stream| stream.is_closed()).is_some() {
            state.last_seen = Instant::now();
            self.game.live.attended.store(false, Relaxed);
        }
    }
}
