//! `PlayerService`.

use snakepit_proto::v1::{services::player_service_server::PlayerService, *};
use tonic::{Request, Response};

use super::request::{Reply, open};
use crate::{
    api::{services::Services, wire},
    rulebook::tables_of_course,
    secret::required_key,
    store::StoreError,
};

#[tonic::async_trait]
impl PlayerService for Services {
    async fn get_profile(&self, request: Request<GetProfileRequest>) -> Reply<GetProfileResponse> {
        let (request, peer) = open(request)?;
        let (store, key) = (self.store.clone(), required_key(&request.player_key)?);
        let save = peer.query(async move { store.save_of(key).await }).await?;
        let unfinished = self.lobby.unfinished_of(key, &peer).await?;
        let mut unfinished = unfinished.into_iter().map(wire::kept_game).collect();
        if let Some(nodes) = self.nodes.as_ref().filter(|_| !peer.is_forwarded()) {
            nodes.keep_free_games(&request, &mut unfinished, &peer).await;
        }
        Ok(Response::new(GetProfileResponse { save: save.map(wire::kept_game), unfinished }))
    }

    async fn get_history(&self, request: Request<GetHistoryRequest>) -> Reply<GetHistoryResponse> {
        let (GetHistoryRequest { player_key, mode, options }, peer) = open(request)?;
        let (store, key) = (self.store.clone(), required_key(&player_key)?);
        let (mode, setup) = self.rulebook.setup(&mode, options)?;
        let (leaderboard, course) = (setup.table(), self.rulebook.course_of(&setup)?);
        let course = course.map(|course| (course, tables_of_course(mode, &setup)));
        let history = peer.query(async move {
            let mut stages = Vec::new();
            if let Some((course, tables)) = course {
                let cleared = store.stages_cleared(key, &tables).await?;
                stages =
                    wire::stages(&course, cleared, &store.best_splits(key, &leaderboard).await?);
            }
            Ok::<_, StoreError>((
                store.best_of(key, &leaderboard).await?,
                store.latest_of(key, &leaderboard).await?,
                stages,
            ))
        });
        let (best, latest, stages) = history.await?;
        let results = latest.into_iter().rev().map(wire::score).collect();
        Ok(Response::new(GetHistoryResponse { best: best.map(wire::score), results, stages }))
    }

    async fn reclaim(&self, request: Request<ReclaimRequest>) -> Reply<ReclaimResponse> {
        let (ReclaimRequest { player_key, id }, peer) = open(request)?;
        let token = self.lobby.reclaim(id as i64, required_key(&player_key)?, &peer).await?;
        Ok(Response::new(ReclaimResponse { token }))
    }
}
