//! `PlayerService`.

use snakepit_proto::v1::{player_service_server::PlayerService, *};
use tonic::{Request, Response};

use super::{Reply, Services};
use crate::secret::required_key;

#[tonic::async_trait]
impl PlayerService for Services {
    async fn get_profile(&self, request: Request<GetProfileRequest>) -> Reply<GetProfileResponse> {
        let key = required_key(&request.get_ref().player_key)?;
        Ok(Response::new(GetProfileResponse {
            save: self.keeper.store.save_of(key).await?,
            unfinished: self.keeper.unfinished_of(key).await?,
        }))
    }

    async fn get_history(&self, request: Request<GetHistoryRequest>) -> Reply<GetHistoryResponse> {
        let GetHistoryRequest { player_key, mode, options } = request.into_inner();
        let key = required_key(&player_key)?;
        let table = self.rulebook.setup(&mode, options)?.1.table();
        let best = self.keeper.store.best_of(key, &table).await?;
        let mut results = self.keeper.store.latest_of(key, &table).await?;
        results.reverse();
        Ok(Response::new(GetHistoryResponse { best, results }))
    }

    async fn reclaim(&self, request: Request<ReclaimRequest>) -> Reply<ReclaimResponse> {
        let ReclaimRequest { player_key, id } = request.into_inner();
        let token = self.keeper.reclaim(id as i64, required_key(&player_key)?).await?;
        Ok(Response::new(ReclaimResponse { token }))
    }
}
