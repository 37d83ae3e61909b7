//! Attacks through `ReplayService`.

use anyhow::Result;
use prost::bytes::Bytes;
use snakepit_proto::v1::{
    Demo, ExportReplayRequest, OpenReplayResponse, open_replay_request::Source,
};

use super::attacker::{Attack, Attacker, attack};
use crate::{calls, grpc::Connection, recordings::SLOW_TURNS};

pub const ATTACKS: &[Attack] = &[
    attack!("unread-exports", unread_exports, OnlyHeaders, 16 x 32),
    attack!("unread-frames", unread_frames, OnlyHeaders, 16 x 32),
    attack!("exports", exports, Everything, 4 x 4),
    attack!("seeks", seeks, Everything, 4 x 4),
    attack!("demos", demos, Everything, 4 x 4),
    attack!("many-replays", many_replays, Everything, 4 x 4),
    attack!("uploads", uploads, Everything, 4 x 4),
    attack!("stalled-uploads", stalled_uploads, Everything, 32 x 2),
];

const OPEN: &str = "ReplayService/OpenReplay";

async fn upload(connection: &Connection, file: &Bytes) -> Result<String> {
    let (_, answer) = connection.begin(OPEN, file.clone(), true).await?;
    Ok(answer.only::<OpenReplayResponse>().await?.replay_id)
}

async fn export_request(attacker: &Attacker) -> Result<ExportReplayRequest> {
    let replay_id =
        attacker.shared(async |reader| upload(reader, &attacker.arsenal.large_file).await);
    Ok(ExportReplayRequest { replay_id: replay_id.await? })
}

async fn slow_replay(attacker: &Attacker) -> Result<String> {
    attacker.shared(async |reader| upload(reader, &attacker.arsenal.slow_file).await).await
}

async fn unread_exports(attacker: &Attacker, connection: &Connection) -> Result<()> {
    let request = export_request(attacker).await?;
    attacker.leave_unread(connection, "ReplayService/ExportReplay", request).await
}

async fn exports(attacker: &Attacker, connection: &Connection) -> Result<()> {
    connection.tell("ReplayService/ExportReplay", export_request(attacker).await?).await
}

async fn unread_frames(attacker: &Attacker, connection: &Connection) -> Result<()> {
    let request = calls::frames(&slow_replay(attacker).await?, 0, 256);
    attacker.leave_unread(connection, "ReplayService/ReadFrames", request).await
}

async fn seeks(attacker: &Attacker, connection: &Connection) -> Result<()> {
    let request = calls::frames(&slow_replay(attacker).await?, fastrand::u32(..SLOW_TURNS), 256);
    connection.tell("ReplayService/ReadFrames", request).await
}

async fn demos(_: &Attacker, connection: &Connection) -> Result<()> {
    let (mode, choices): (_, &[_]) = match fastrand::u8(..5) {
        0 => ("classic", &[("obstacles", "on"), ("tasks", "on")]),
        1 => ("stages", &[("speed", "fast")]),
        2 => ("arena", &[("compact", "off")]),
        _ => ("bomber", &[("size", "large"), ("difficulty", "hard")]),
    };
    let demo = Demo { mode: mode.into(), options: calls::options(choices), seed: None };
    connection.open_replay(Source::Demo(demo)).await.map(drop)
}

async fn many_replays(attacker: &Attacker, connection: &Connection) -> Result<()> {
    upload(connection, &attacker.arsenal.small_file).await.map(drop)
}

async fn uploads(attacker: &Attacker, connection: &Connection) -> Result<()> {
    let arsenal = &attacker.arsenal;
    let file = if fastrand::bool() { &arsenal.large_file } else { &arsenal.slow_file };
    upload(connection, file).await.map(drop)
}

/// Sends all but the last byte of the largest file.
async fn stalled_uploads(attacker: &Attacker, connection: &Connection) -> Result<()> {
    let file = &attacker.arsenal.large_file;
    connection.begin(OPEN, file.slice(..file.len() - 1), false).await.map(drop)
}
