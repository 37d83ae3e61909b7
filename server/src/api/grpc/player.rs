//! The handlers of `PlayerService`.

use snakepit_proto::v1::{services::player_service_server::PlayerService, *};
use tonic::{Request, Response};

use super::request::{RpcResult, open};
use crate::{
    api::{services::Services, wire},
    rulebook::tables_of_course,
    secret::required_key,
    store::TableView,
};

#[tonic::async_trait]
impl PlayerService for Services {
    async fn get_profile(
        &self,
        request: Request<GetProfileRequest>,
    ) -> RpcResult<GetProfileResponse> {
        let (GetProfileRequest { player_key }, peer) = open(request)?;
        let store = self.lobby.database.paid_by(&peer);
        let key = required_key(&player_key)?;
        let save = store.save_of(key).await?;
        let unfinished = self.lobby.unfinished_of(key, &peer).await?;
        let unfinished = unfinished.into_iter().map(wire::kept_game).collect();
        Ok(Response::new(GetProfileResponse { save: save.map(wire::kept_game), unfinished }))
    }

    async fn get_history(
        &self,
        request: Request<GetHistoryRequest>,
    ) -> RpcResult<GetHistoryResponse> {
        let (GetHistoryRequest { player_key, mode, options }, peer) = open(request)?;
        let store = self.lobby.database.paid_by(&peer);
        let key = required_key(&player_key)?;
        let (mode, setup) = self.rulebook().setup(&mode, options)?;
        let leaderboard = setup.table();
        let mut stages = Vec::new();
        if let Some(course) = self.rulebook().course_of(&setup)? {
            let cleared = store.stages_cleared(key, &tables_of_course(mode, &setup)).await?;
            stages = wire::stages(&course, cleared, &store.best_splits(key, &leaderboard).await?);
        }
        let best = store.best_of(key, &TableView::whole(&leaderboard)).await?;
        let latest = store.latest_of(key, &leaderboard).await?;
        let results = latest.into_iter().rev().map(wire::score).collect();
        Ok(Response::new(GetHistoryResponse { best: best.map(wire::score), results, stages }))
    }

    async fn reclaim(&self, request: Request<ReclaimRequest>) -> RpcResult<ReclaimResponse> {
        let (ReclaimRequest { player_key, id }, peer) = open(request)?;
        let token = self.lobby.reclaim(id as i64, required_key(&player_key)?, &peer).await?;
        Ok(Response::new(ReclaimResponse { token }))
    }
}
