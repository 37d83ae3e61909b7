//! Attacks through games on the client's clock. The server's Stages has the largest maps.

use std::time::Duration;

use anyhow::Result;
use snakepit_proto::v1::{
    GetProfileRequest, GetProfileResponse, GetSharedMapRequest, PlayRequest, ReclaimRequest,
    ResumeRequest, ShareMapRequest, ShareMapResponse, StartRequest, StepRequest,
};
use tokio::time::timeout;

use super::attacker::{Attack, Attacker, HOLD, KEY, LONG_RESULT_TOKEN, attack};
use crate::{calls, grpc::Connection};

pub const ATTACKS: &[Attack] = &[
    attack!("cancelled-resumes", cancelled_resumes, Everything, 16 x 2),
    attack!("races", races, Everything, 4 x 4),
    attack!("large-results", large_results, Everything, 4 x 4),
    attack!("fresh-keys", fresh_keys, Everything, 4 x 8),
    attack!("tiles", tiles, Everything, 4 x 4),
    attack!("unread-turns", unread_turns, OnlyHeaders, 16 x 8),
    attack!("unread-resumes", unread_resumes, OnlyHeaders, 127 x 128),
    attack!("reclaims", reclaims, Everything, 4 x 32),
    attack!("shared-maps", shared_maps, Everything, 4 x 4),
];

async fn large_game(connection: &Connection) -> Result<String> {
    Ok(connection.start(calls::game("stages", KEY)).await?.0)
}

/// The server must play a finished game through to give its last answer again.
async fn cancelled_resumes(_: &Attacker, connection: &Connection) -> Result<()> {
    let request = ResumeRequest { token: LONG_RESULT_TOKEN.into() };
    let resumed = connection.tell("GameService/Resume", request);
    timeout(Duration::from_millis(15), resumed).await.unwrap_or(Ok(()))
}

async fn races(attacker: &Attacker, connection: &Connection) -> Result<()> {
    let race_result_id = Some(attacker.arsenal.long_result);
    let request = StartRequest { race_result_id, ..calls::game("classic", KEY) };
    connection.finish(connection.start(request).await?.0).await.map(drop)
}

/// Starts a game and plays its first turn, and gives the token.
async fn begun_game(connection: &Connection, key: &str) -> Result<String> {
    let (token, frame) = connection.start(calls::game("stages", key)).await?;
    let input = frame.snakes.first().and_then(|snake| calls::tap(snake.heading()));
    let step = StepRequest { token: token.clone(), turn: 0, input, board_revision: 1 };
    connection.tell("GameService/Step", step).await?;
    Ok(token)
}

/// Each result's recording holds all the host's maps.
async fn large_results(_: &Attacker, connection: &Connection) -> Result<()> {
    connection.finish(begun_game(connection, KEY).await?).await.map(drop)
}

async fn fresh_keys(_: &Attacker, connection: &Connection) -> Result<()> {
    connection.score(&format!("{:032x}", fastrand::u128(..))).await.map(drop)
}

/// A look that claims to have no tiles, and so gets all of them.
fn look(token: String) -> PlayRequest {
    PlayRequest { token, look_only: true, ..Default::default() }
}

async fn tiles(attacker: &Attacker, connection: &Connection) -> Result<()> {
    let token = attacker.shared(large_game).await?;
    connection.tell("GameService/Resume", ResumeRequest { token }).await
}

async fn unread_turns(attacker: &Attacker, connection: &Connection) -> Result<()> {
    let reader = attacker.reader().await?;
    let token = large_game(&reader).await?;
    let asking = async {
        let (mut looks, _answers) =
            connection.stream("GameService/Play", look(token.clone())).await?;
        loop {
            looks.send_when_ready(&look(token.clone())).await?;
        }
    };
    let outcome = timeout(HOLD, asking).await.unwrap_or(Ok(()));
    reader.finish(token).await.and(outcome)
}

async fn unread_resumes(attacker: &Attacker, connection: &Connection) -> Result<()> {
    let token = attacker.shared(large_game).await?;
    attacker.leave_unread(connection, "GameService/Resume", ResumeRequest { token }).await
}

/// A reclaimed game waits in the database, where it might not count against the address.
async fn reclaims(_: &Attacker, connection: &Connection) -> Result<()> {
    let player_key = format!("{:032x}", fastrand::u128(..));
    begun_game(connection, &player_key).await?;
    loop {
        let request = GetProfileRequest { player_key: player_key.clone() };
        let profile: GetProfileResponse =
            connection.call("PlayerService/GetProfile", request).await?;
        if let Some(game) = profile.unfinished.first() {
            let request = ReclaimRequest { player_key, id: game.id };
            return connection.tell("PlayerService/Reclaim", request).await;
        }
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
}

/// Shares one of the largest maps that fit in a request, and then looks at it again and again.
async fn shared_maps(_: &Attacker, connection: &Connection) -> Result<()> {
    let (wall, floor) = ("1".repeat(250), format!("1{}1\n", "0".repeat(248)));
    let text = format!("Map {}\n{wall}\n{}{wall}", fastrand::u32(..), floor.repeat(248));
    let request = ShareMapRequest { text, player_key: KEY.into() };
    let ShareMapResponse { id } = connection.call("GameService/ShareMap", request).await?;
    for _ in 0..50 {
        let request = GetSharedMapRequest { id: id.clone(), player_key: KEY.into() };
        connection.tell("GameService/GetSharedMap", request).await?;
    }
    Ok(())
}
