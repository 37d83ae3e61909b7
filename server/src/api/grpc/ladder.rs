//! The handler of `LadderService`.

use snakepit_proto::v1::{services::ladder_service_server::LadderService, *};
use tonic::{Request, Response};

use super::request::RpcResult;
use crate::{
    api::{services::Services, wire},
    error::Error,
    ladder::Known,
};

#[tonic::async_trait]
impl LadderService for Services {
    async fn watch_ladder(
        &self,
        request: Request<WatchLadderRequest>,
    ) -> RpcResult<WatchLadderResponse> {
        let WatchLadderRequest { revision, matches, match_number, turn } = request.into_inner();
        let ladder = self.ladder.as_ref().ok_or(Error::NoLadder)?;
        self.lobby.cluster().check_leader()?;
        let news = ladder.news(Known { revision, matches, match_number, turn }).await;
        Ok(Response::new(WatchLadderResponse {
            table: news.table.map(|table| wire::ladder_table(ladder, &table, news.revision)),
            live: news.live.map(|live| wire::ladder_match(ladder, &live)),
        }))
    }
}
