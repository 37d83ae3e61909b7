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
    records::{Progress, best_times},
    rulebook::today,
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
        let (GetHistoryRequest { player_key, mode, options, with_pictures }, peer) = open(request)?;
        let store = self.lobby.database.paid_by(&peer);
        let key = required_key(&player_key)?;
        let (mode, setup) = self.rulebook().setup(&mode, options)?;
        let leaderboard = setup.table();
        let progress = Progress::of(&store, key, &peer).await?;
        let mut stages = Vec::new();
        if let Some(course) = self.rulebook().course_of(&setup)? {
            let cleared = progress.stages_cleared(&store, self.rulebook(), &setup, key).await?;
            let times = best_times(&store, &setup, key, cleared).await?;
            stages = wire::stages(&course, &times, &progress, with_pictures);
        } else if mode.campaign.is_some() && setup.meets(mode.campaign) {
            let times = store.best_splits(key, &leaderboard).await?;
            stages = wire::floors(&times, &progress, with_pictures);
        }
        let medals = wire::table_medals(mode, &setup, &progress);
        let best = store.best_of(key, &TableView::whole(&leaderboard)).await?;
        let latest = store.latest_of(key, &leaderboard).await?;
        let results = latest.into_iter().rev().map(wire::score).collect();
        Ok(Response::new(GetHistoryResponse {
            best: best.map(wire::score),
            results,
            stages,
            medals,
        }))
    }

    async fn get_progress(
        &self,
        request: Request<GetProgressRequest>,
    ) -> RpcResult<GetProgressResponse> {
        let (GetProgressRequest { player_key }, peer) = open(request)?;
        let store = self.lobby.database.paid_by(&peer);
        let progress = Progress::of(&store, required_key(&player_key)?, &peer).await?;
        Ok(Response::new(wire::progress(&progress, today())))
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
        let player = request.into_inner().player.unwrap_or_default();
        Ok(Response::new(CreateTransferResponse {
            transfer_code: sealer.seal(player, Timestamp::now())?,
            valid_for: Some(wire::duration(TRANSFER.lifetime)),
        }))
    }

    async fn redeem_transfer(
        &self,
        request: Request<RedeemTransferRequest>,
    ) -> RpcResult<RedeemTransferResponse> {
        let sealer = Sealer::new(self.rulebook(), &TRANSFER);
        let player = sealer.open(&request.get_ref().transfer_code, Timestamp::now())?.player;
        Ok(Response::new(RedeemTransferResponse { player: Some(player) }))
    }

    async fn remember_player(
        &self,
        request: Request<RememberPlayerRequest>,
    ) -> RpcResult<RememberPlayerResponse> {
        let sealer = Sealer::new(self.rulebook(), &COOKIE);
        let origin = request.metadata().get("origin");
        let has_tls = origin.is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
        let player = request.into_inner().player.unwrap_or_default();
        // A browser shares a cookie among all ports of its host. The name keeps servers and players
        // from overwriting each other, and the path keeps the cookie out of all other requests.
        let cookie = format!(
            "snakepit-{}={}; Path={}; Max-Age={}; HttpOnly; SameSite=Strict{}",
            sealer.tag(&player.player_key),
            sealer.seal(player, Timestamp::now())?,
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
        // Another program on this host may have set a cookie that is not ASCII.
        let headers = request.metadata().get_all("cookie").into_iter();
        let cookies = headers.flat_map(|header| header.as_bytes().split(|&byte| byte == b';'));
        let values =
            cookies.filter_map(|cookie| Some(str::from_utf8(cookie).ok()?.split_once('=')?.1));
        let mut found =
            Vec::from_iter(values.flat_map(|value| sealer.open(value, Timestamp::now())));
        found.sort_by_key(|cookie| cookie.expires_at);
        let players = found.into_iter().map(|cookie| cookie.player).collect();
        Ok(Response::new(RecallPlayerResponse { players }))
    }
}
