//! A released program may implement a service, so the traits never gain a method.

use snakepit_proto::released::{
    player_service_client::PlayerServiceClient,
    player_service_server::{PlayerService, PlayerServiceServer},
    *,
};
use tonic::{
    Code, Request, Response, Status,
    transport::{self, Channel, server::TcpIncoming},
};

use crate::{KEY, listen, with_server};

struct Proxy(PlayerServiceClient<Channel>);

#[tonic::async_trait]
impl PlayerService for Proxy {
    async fn get_profile(
        &self,
        request: Request<GetProfileRequest>,
    ) -> Result<Response<GetProfileResponse>, Status> {
        self.0.clone().get_profile(request.into_inner()).await
    }

    async fn get_history(
        &self,
        request: Request<GetHistoryRequest>,
    ) -> Result<Response<GetHistoryResponse>, Status> {
        self.0.clone().get_history(request.into_inner()).await
    }

    async fn reclaim(
        &self,
        request: Request<ReclaimRequest>,
    ) -> Result<Response<ReclaimResponse>, Status> {
        self.0.clone().reclaim(request.into_inner()).await
    }
}

#[tokio::test]
async fn a_proxy_passes_on_answers_and_errors() {
    with_server(async |server| {
        let (listener, proxy) = listen().await;
        let service = PlayerServiceServer::new(Proxy(PlayerServiceClient::new(server)));
        let incoming = TcpIncoming::from(listener);
        tokio::spawn(transport::Server::builder().serve_with_incoming(service, incoming));

        let mut players = PlayerServiceClient::new(proxy);
        let profile = players.get_profile(GetProfileRequest { player_key: KEY.into() }).await;
        let nothing = GetProfileResponse { save: None, unfinished: Vec::new() };
        assert_eq!(profile.unwrap().into_inner(), nothing);
        let reclaimed = players.reclaim(ReclaimRequest { player_key: KEY.into(), id: 1 }).await;
        assert_eq!(reclaimed.unwrap_err().code(), Code::NotFound);
    })
    .await;
}
