//! Combines our gRPC services with the standard health and reflection services.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use snakepit_proto::v1::{
    FILE_DESCRIPTOR_SET,
    services::{
        game_service_server::{self, GameServiceServer},
        identity_service_server::{self, IdentityServiceServer},
        ladder_service_server::{self, LadderServiceServer},
        player_service_server::{self, PlayerServiceServer},
        replay_service_server::{self, ReplayServiceServer},
        room_service_server::{self, RoomServiceServer},
    },
};
use tonic::service::Routes;
use tonic_health::{ServingStatus, server::HealthReporter};

use super::identity::ServerIdentity;
use crate::api::{
    admission::Password,
    services::{REPLAY_CALLS, Services},
};

/// The services whose health is reported. The empty name stands for the whole server.
const SERVICES: [&str; 7] = [
    "",
    game_service_server::SERVICE_NAME,
    identity_service_server::SERVICE_NAME,
    ladder_service_server::SERVICE_NAME,
    player_service_server::SERVICE_NAME,
    replay_service_server::SERVICE_NAME,
    room_service_server::SERVICE_NAME,
];

/// The status that the server reports to health checks.
#[derive(Clone)]
pub struct Health {
    reporter: HealthReporter,
    is_serving: Arc<AtomicBool>,
}

impl Health {
    pub fn is_serving(&self) -> bool {
        self.is_serving.load(Relaxed)
    }

    pub async fn set(&self, serving: bool) {
        self.is_serving.store(serving, Relaxed);
        let status = if serving { ServingStatus::Serving } else { ServingStatus::NotServing };
        for name in SERVICES {
            self.reporter.set_service_status(name, status).await;
        }
    }
}

impl Services {
    pub(in crate::api) async fn routes(
        self: &Arc<Self>,
        password: Password,
    ) -> anyhow::Result<(Routes, Health)> {
        let (reporter, health_service) = tonic_health::server::health_reporter();
        let health = Health { reporter, is_serving: Arc::default() };
        health.set(true).await;
        let reflection = || {
            tonic_reflection::server::Builder::configure()
                .register_encoded_file_descriptor_set(FILE_DESCRIPTOR_SET)
                .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
        };
        let limit = self.message_bytes();
        let with_a_file = self.message_bytes_at(REPLAY_CALLS);
        let identity = IdentityServiceServer::new(ServerIdentity::new(self, password)?);
        let routes = Routes::new(health_service.max_decoding_message_size(limit))
            .add_service(reflection().build_v1()?.max_decoding_message_size(limit))
            .add_service(reflection().build_v1alpha()?.max_decoding_message_size(limit))
            .add_service(identity.max_decoding_message_size(limit))
            .add_service(GameServiceServer::from_arc(self.clone()).max_decoding_message_size(limit))
            .add_service(
                LadderServiceServer::from_arc(self.clone()).max_decoding_message_size(limit),
            )
            .add_service(
                PlayerServiceServer::from_arc(self.clone()).max_decoding_message_size(limit),
            )
            .add_service(RoomServiceServer::from_arc(self.clone()).max_decoding_message_size(limit))
            .add_service(
                ReplayServiceServer::from_arc(self.clone()).max_decoding_message_size(with_a_file),
            );
        Ok((routes.prepare(), health))
    }
}
