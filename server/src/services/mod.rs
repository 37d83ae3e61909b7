//! The gRPC services: thin shells over games, rooms and replays.

mod game;
mod play;
mod player;
mod replay;
mod room;

use std::sync::Arc;

use snakepit_proto::{
    FILE_DESCRIPTOR_SET, MAX_REPLAY_FILE,
    v1::{
        game_service_server::{self, GameServiceServer},
        player_service_server::{self, PlayerServiceServer},
        replay_service_server::{self, ReplayServiceServer},
        room_service_server::{self, RoomServiceServer},
    },
};
use tokio_util::task::TaskTracker;
use tonic::{Response, Status, service::Routes};
use tonic_health::ServingStatus;

use crate::{keeper::Keeper, replays::Replays, rooms::Rooms, rulebook::Rulebook, solo::SoloGames};

type Reply<T> = Result<Response<T>, Status>;

pub struct Services {
    pub keeper: Arc<Keeper>,
    pub rooms: Arc<Rooms>,
    /// The open `Attend` streams.
    pub attendance: TaskTracker,
    rulebook: Arc<Rulebook>,
    games: Arc<SoloGames>,
    replays: Arc<Replays>,
}

impl Services {
    pub fn new(keeper: Arc<Keeper>, rulebook: Rulebook) -> Arc<Self> {
        let rulebook = Arc::new(rulebook);
        Arc::new(Self {
            games: SoloGames::new(keeper.clone(), rulebook.clone()),
            rooms: Rooms::new(keeper.clone(), rulebook.clone()),
            replays: Replays::new(keeper.store.clone(), rulebook.clone()),
            attendance: TaskTracker::new(),
            keeper,
            rulebook,
        })
    }

    /// Ends and forgets what nobody uses any more.
    pub fn sweep(&self) {
        self.games.sweep();
        self.rooms.sweep();
        self.replays.sweep();
    }

    pub async fn routes(self: &Arc<Self>) -> anyhow::Result<Routes> {
        let (health, health_service) = tonic_health::server::health_reporter();
        for name in [
            game_service_server::SERVICE_NAME,
            player_service_server::SERVICE_NAME,
            replay_service_server::SERVICE_NAME,
            room_service_server::SERVICE_NAME,
        ] {
            health.set_service_status(name, ServingStatus::Serving).await;
        }
        let reflection = || {
            tonic_reflection::server::Builder::configure()
                .register_encoded_file_descriptor_set(FILE_DESCRIPTOR_SET)
                .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
        };
        let limit = self.keeper.config.limits.message_bytes.get() as usize;
        let with_a_file = limit + MAX_REPLAY_FILE;
        let this = || self.clone();
        Ok(Routes::new(health_service.max_decoding_message_size(limit))
            .add_service(reflection().build_v1()?.max_decoding_message_size(limit))
            .add_service(reflection().build_v1alpha()?.max_decoding_message_size(limit))
            .add_service(GameServiceServer::from_arc(this()).max_decoding_message_size(limit))
            .add_service(PlayerServiceServer::from_arc(this()).max_decoding_message_size(limit))
            .add_service(RoomServiceServer::from_arc(this()).max_decoding_message_size(limit))
            .add_service(
                ReplayServiceServer::from_arc(this()).max_decoding_message_size(with_a_file),
            )
            .prepare())
    }
}
