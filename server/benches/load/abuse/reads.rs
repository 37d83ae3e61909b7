//! Attacks through lists, reflection, health and the connection itself.

use anyhow::Result;
use snakepit_proto::v1::{
    GetHistoryRequest, GetProgressRequest, ListModesRequest, ListRoomsRequest,
};
use tokio::time::timeout;
use tonic_health::pb::HealthCheckRequest;
use tonic_reflection::pb::v1::{
    ServerReflectionRequest, server_reflection_request::MessageRequest,
};

use super::attacker::{Attack, Attacker, HOLD, KEY, attack};
use crate::{
    calls,
    grpc::{Connection, Reads, encode},
};

pub const ATTACKS: &[Attack] = &[
    attack!("histories", histories, Everything, 4 x 32),
    attack!("stage-pictures", stage_pictures, Everything, 4 x 4),
    attack!("progress", progress, Everything, 4 x 32),
    attack!("large-tables", large_tables, Everything, 4 x 4),
    attack!("unread-lists", unread_lists, OnlyHeaders, 127 x 128),
    attack!("stalled-requests", stalled_requests, Everything, 127 x 128),
    attack!("health-watches", health_watches, OnlyHeaders, 127 x 128),
    attack!("reflection", reflection, Everything, 4 x 4),
    attack!("unread-reflection", unread_reflection, OnlyHeaders, 127 x 32),
    attack!("connections", connections, Everything, 2 x 8),
    attack!("flood", flood, Everything, 4 x 32),
];

const REFLECTION: &str = "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo";

/// The attacker's key has 10,000 results in this table.
async fn histories(_: &Attacker, connection: &Connection) -> Result<()> {
    connection.tell("PlayerService/GetHistory", calls::history("classic", KEY)).await
}

async fn stage_pictures(_: &Attacker, connection: &Connection) -> Result<()> {
    let request = GetHistoryRequest { with_pictures: true, ..calls::history("stages", KEY) };
    connection.tell("PlayerService/GetHistory", request).await
}

async fn progress(_: &Attacker, connection: &Connection) -> Result<()> {
    let request = GetProgressRequest { player_key: KEY.into() };
    connection.tell("PlayerService/GetProgress", request).await
}

/// The name of this table depends on all the host's maps.
async fn large_tables(_: &Attacker, connection: &Connection) -> Result<()> {
    connection.tell("GameService/TopScores", calls::top_scores("stages")).await
}

async fn unread_lists(attacker: &Attacker, connection: &Connection) -> Result<()> {
    if fastrand::bool() {
        return attacker
            .leave_unread(connection, "GameService/ListModes", ListModesRequest {})
            .await;
    }
    attacker.leave_unread(connection, "RoomService/ListRooms", ListRoomsRequest::default()).await
}

/// Sends all but the last byte of the largest ordinary request.
async fn stalled_requests(_: &Attacker, connection: &Connection) -> Result<()> {
    thread_local! {
        static REQUEST: prost::bytes::Bytes = encode(&calls::top_scores(&"x".repeat(65_000)));
    }
    let request = REQUEST.with(|request| request.slice(..request.len() - 1));
    connection.begin("GameService/TopScores", request, false).await.map(drop)
}

async fn health_watches(attacker: &Attacker, connection: &Connection) -> Result<()> {
    let request = HealthCheckRequest::default();
    attacker.leave_unread(connection, "/grpc.health.v1.Health/Watch", request).await
}

fn largest_file() -> ServerReflectionRequest {
    let file = MessageRequest::FileContainingSymbol("snakepit.v1.RoomService".into());
    ServerReflectionRequest { host: String::new(), message_request: Some(file) }
}

async fn reflection(_: &Attacker, connection: &Connection) -> Result<()> {
    let (mut questions, mut answers) = connection.stream(REFLECTION, largest_file()).await?;
    for _ in 0..1000 {
        questions.send(&largest_file())?;
        answers.next::<()>().await?;
    }
    Ok(())
}

async fn unread_reflection(_: &Attacker, connection: &Connection) -> Result<()> {
    let (mut questions, _answers) = connection.stream(REFLECTION, largest_file()).await?;
    let asking = async {
        loop {
            questions.send_when_ready(&largest_file()).await?;
        }
    };
    timeout(HOLD, asking).await.unwrap_or(Ok(()))
}

async fn connections(attacker: &Attacker, _: &Connection) -> Result<()> {
    let connection = attacker.connect(Reads::Everything).await?;
    let _ = connection.tell("GameService/ListModes", ListModesRequest {}).await;
    Ok(())
}

/// Calls as fast as answers come, and takes no notice of refusals.
async fn flood(_: &Attacker, connection: &Connection) -> Result<()> {
    let _ = connection.tell("GameService/ListModes", ListModesRequest {}).await;
    Ok(())
}
