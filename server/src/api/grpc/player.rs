//! The handlers of `PlayerService`.

use jiff::Timestamp;
use snakepit_proto::{
    rpc,
    v1::{services::player_service_server::PlayerService, *},
};
use tonic::{Request, Response};

use super::request::{RpcResult, open};
use crate::{
    api::{
        sealed_player::{COOKIE, Sealer, TRANSFER},
        services::Services,
        wire,
    },
    error::Error,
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

    async fn create_transfer(
        &self,
        request: Request<CreateTransferRequest>,
    ) -> RpcResult<CreateTransferResponse> {
        let sealer = Sealer::new(self.rulebook(), &TRANSFER);
        Ok(Response::new(CreateTransferResponse {
            transfer_code: sealer.seal(request.into_inner().player, Timestamp::now())?,
            valid_for: Some(wire::duration(TRANSFER.lifetime)),
        }))
    }

    async fn redeem_transfer(
        &self,
        request: Request<RedeemTransferRequest>,
    ) -> RpcResult<RedeemTransferResponse> {
        let sealer = Sealer::new(self.rulebook(), &TRANSFER);
        let player = sealer.open(&request.get_ref().transfer_code, Timestamp::now())?;
        Ok(Response::new(RedeemTransferResponse { player: Some(player) }))
    }

    async fn remember_player(
        &self,
        request: Request<RememberPlayerRequest>,
    ) -> RpcResult<RememberPlayerResponse> {
        let sealer = Sealer::new(self.rulebook(), &COOKIE);
        let origin = request.metadata().get("origin");
        let has_tls = origin.is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
        // A browser sends a cookie to every port of its host. The path keeps it out of all requests
        // but the one that needs it.
        let cookie = format!(
            "{}{}; Path={}; Max-Age={}; HttpOnly; SameSite=Strict{}",
            cookie_prefix(&sealer),
            sealer.seal(request.into_inner().player, Timestamp::now())?,
            rpc::RECALL_PLAYER.path,
            COOKIE.lifetime.as_secs(),
            if has_tls { "; Secure" } else { "" },
        );
        let mut response = Response::new(RememberPlayerResponse {});
        response.metadata_mut().insert("set-cookie", cookie.parse().map_err(|_| Error::Panicked)?);
        Ok(response)
    }

    async fn recall_player(
        &self,
        request: Request<RecallPlayerRequest>,
    ) -> RpcResult<RecallPlayerResponse> {
        let sealer = Sealer::new(self.rulebook(), &COOKIE);
        let prefix = cookie_prefix(&sealer);
        // Another program on this host may have set a cookie that is not ASCII.
        let headers = request.metadata().get_all("cookie").into_iter();
        let cookies = headers.flat_map(|header| header.as_bytes().split(|&byte| byte == b';'));
        let player = cookies
            .filter_map(|cookie| str::from_utf8(cookie).ok()?.trim().strip_prefix(&prefix))
            .find_map(|sealed| sealer.open(sealed, Timestamp::now()).ok());
        Ok(Response::new(RecallPlayerResponse { player }))
    }
}

/// The cookie's name and its `=`. Two servers on one host use different names, so that neither
/// overwrites the other's cookie.
fn cookie_prefix(sealer: &Sealer) -> String {
    format!("snakepit-{}=", sealer.tag())
}
