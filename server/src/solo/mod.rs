//! Games for one on the client's clock, by token.

mod game;
mod ghost;

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use snakepit_proto::v1::{StartRequest, Unranked};
use snakepit_rules::{Clock, Setup};
use tonic::Status;

pub use self::game::{Answer, Attachment, Refused, SoloGame};
use self::ghost::Ghost;
use crate::{
    entrant::Entrant,
    keeper::{Keeper, LiveMatch, Opening, Owner, Recalled},
    quota::{Peer, Resource},
    rulebook::Rulebook,
    secret::{self, Hashed},
};

pub struct SoloGames {
    keeper: Arc<Keeper>,
    rulebook: Arc<Rulebook>,
    /// A game leaves once its result is stored; the database answers for it from then on.
    games: Mutex<HashMap<Hashed, Arc<SoloGame>>>,
    /// Two calls with one token must not both restore it, and many must not take every core.
    restoring: tokio::sync::Mutex<()>,
}

impl SoloGames {
    pub fn new(keeper: Arc<Keeper>, rulebook: Arc<Rulebook>) -> Arc<Self> {
        let (games, restoring) = Default::default();
        Arc::new(Self { keeper, rulebook, games, restoring })
    }

    /// Gives the new game and its token.
    pub async fn start(
        &self,
        request: StartRequest,
        peer: &Peer,
    ) -> Result<(Arc<SoloGame>, String), Status> {
        let entrant = Entrant::new(&request.player_name, &request.player_key, request.bot)?;
        let race_result_id = request.race_result_id.map(|id| id as i64);
        let permit = peer.take(Resource::Game)?;
        self.keeper.admit()?;
        let (setup, ghost, unranked) = if let Some(id) = race_result_id {
            let (ghost, setup) = Ghost::summon(&self.keeper.store, id, 0).await?;
            (setup, Some(ghost), Unranked::Race)
        } else {
            let unranked = request.seed.map_or(Unranked::Unspecified, |_| Unranked::ChosenSeed);
            (self.setup(request)?, None, unranked)
        };

        let opening = Opening::new(setup, vec![entrant.participant(None)])?;
        let token = secret::new_token();
        let hashed = Hashed::of(&token);
        let owner = Owner { token: hashed, key: entrant.key, in_room: false, race_result_id };
        let live = self.keeper.begin(opening, unranked, Some(owner));
        let game = Arc::new(SoloGame::new(self.keeper.clone(), live, ghost, Some(permit)));
        self.games.lock().insert(hashed, game.clone());
        Ok((game, token))
    }

    fn setup(&self, request: StartRequest) -> Result<Setup, Status> {
        let (mode, setup) = self.rulebook.setup(&request.mode, request.options)?;
        if mode.clock != Clock::Client {
            let message = format!("{} runs on the server's clock: use RoomService.", mode.title);
            return Err(Status::invalid_argument(message));
        }
        Ok(Setup { seed: request.seed.unwrap_or_else(secret::random_seed), ..setup })
    }

    /// A token's game: from memory, from its checkpoint, or from its result.
    pub async fn find(self: &Arc<Self>, token: &str, peer: &Peer) -> Result<Arc<SoloGame>, Status> {
        let token = Hashed::of(token);
        if let Some(game) = self.in_memory(token) {
            return Ok(game);
        }
        // In a task of its own, so that a cancelled call can't leave a game half restored.
        let (games, peer) = (self.clone(), peer.clone());
        let fetch = tokio::spawn(async move { games.fetch(token, &peer).await });
        fetch.await.map_err(|_| Status::internal("The game could not be restored."))?
    }

    fn in_memory(&self, token: Hashed) -> Option<Arc<SoloGame>> {
        self.games.lock().get(&token).cloned().filter(|game| !game.is_stale())
    }

    async fn fetch(&self, token: Hashed, peer: &Peer) -> Result<Arc<SoloGame>, Status> {
        let _alone = self.restoring.lock().await;
        if let Some(game) = self.in_memory(token) {
            return Ok(game);
        }
        let permit = peer.take(Resource::Game);
        if permit.is_ok()
            && let Some(live) = self.keeper.restore(token, false).await?
        {
            let ghost = self.ghost_of(&live, live.custody.and_then(|it| it.race_result_id)).await;
            let game = Arc::new(SoloGame::new(self.keeper.clone(), live, ghost, permit.ok()));
            self.games.lock().insert(token, game.clone());
            return Ok(game);
        }
        let Some(Recalled { live, ending, race_result_id }) = self.keeper.recall(token).await?
        else {
            return Err(permit.err().unwrap_or(Status::not_found("No game has this token.")));
        };
        let ghost = self.ghost_of(&live, race_result_id).await;
        Ok(Arc::new(SoloGame::new(self.keeper.clone(), live, ghost, None).ended(ending)))
    }

    /// A race goes on without its ghost if the record has been removed.
    async fn ghost_of(&self, live: &LiveMatch, result_id: Option<i64>) -> Option<Ghost> {
        let turn = live.with(|it| it.game().turn()).ok()?;
        Some(Ghost::summon(&self.keeper.store, result_id?, turn).await.ok()?.0)
    }

    /// Ends the games whose clients have vanished, and forgets those whose results are stored.
    pub fn sweep(&self) {
        let idle_limit = self.keeper.config.games.idle_seconds.0;
        self.games.lock().retain(|_, game| game.sweep(idle_limit));
    }
}
