//! Attacks through `RoomService`.

use std::time::Duration;

use anyhow::{Context, Result};
use snakepit_proto::v1::{
    AttendRequest, BotStrength, CreateRoomRequest, JoinRoomRequest, JoinRoomResponse,
};
use tokio::time::{sleep, timeout};

use super::attacker::{Attack, Attacker, HOLD, KEY, LONG_ROOMS, attack};
use crate::{calls, grpc::Connection, seeding};

pub const ATTACKS: &[Attack] = &[
    attack!("room-churn", room_churn, Everything, 4 x 4),
    attack!("play-again", play_again, Everything, 4 x 4),
    attack!("saves", saves, Everything, 4 x 4),
    attack!("cancelled-attends", cancelled_attends, Everything, 4 x 4),
    attack!("inputs", inputs, Everything, 8 x 8),
    attack!("large-rooms", large_rooms, Everything, 8 x 8),
    attack!("unread-attends", unread_attends, OnlyHeaders, 16 x 8),
];

/// The most hard bots on the largest field at the highest speed, with a host who only watches.
fn largest_arena() -> CreateRoomRequest {
    CreateRoomRequest {
        options: calls::options(&[("compact", "off"), ("speed", "turbo")]),
        bot_strength: BotStrength::Hard.into(),
        spectate: true,
        ..calls::room("arena", KEY, 26)
    }
}

fn largest_bomber() -> CreateRoomRequest {
    let options = calls::options(&[("size", "large"), ("difficulty", "hard")]);
    CreateRoomRequest { options, ..calls::room("bomber", KEY, 1) }
}

/// Runs `visit` with a new room's token, and leaves whatever comes of it.
async fn in_new_room(
    connection: &Connection,
    request: CreateRoomRequest,
    visit: impl AsyncFnOnce(&str) -> Result<()>,
) -> Result<()> {
    let token = connection.create_room(request).await?.token;
    let outcome = visit(&token).await;
    outcome.and(connection.in_room("LeaveRoom", &token).await)
}

async fn large_rooms(attacker: &Attacker, connection: &Connection) -> Result<()> {
    in_new_room(connection, largest_arena(), async |token| {
        let (_inputs, mut updates) = connection.attend(token).await?;
        connection.in_room("StartMatch", token).await?;
        loop {
            tokio::select! {
                () = attacker.hold(()) => continue,
                ended = async { loop { updates.next::<()>().await?; } } => return ended,
            }
        }
    })
    .await
}

async fn room_churn(_: &Attacker, connection: &Connection) -> Result<()> {
    let start = async |token: &str| connection.in_room("StartMatch", token).await;
    in_new_room(connection, largest_arena(), start).await
}

async fn play_again(_: &Attacker, connection: &Connection) -> Result<()> {
    in_new_room(connection, largest_bomber(), async |token| {
        let _stream = connection.attend(token).await?;
        for _ in 0..100 {
            connection.in_room("PlayAgain", token).await?;
        }
        Ok(())
    })
    .await
}

/// Loads a long game, which the server must play through, and stores it again and again.
async fn saves(_: &Attacker, connection: &Connection) -> Result<()> {
    let token = connection.load(KEY).await?;
    let mut outcome = Ok(());
    for _ in 0..10 {
        outcome = outcome.and(connection.in_room("SaveGame", &token).await);
    }
    outcome.and(connection.in_room("LeaveRoom", &token).await)
}

/// Asks for long unfinished games, and hangs up while each is being restored.
async fn cancelled_attends(_: &Attacker, connection: &Connection) -> Result<()> {
    let token = seeding::token("ATTACKER", fastrand::u32(..LONG_ROOMS));
    let attended = timeout(Duration::from_millis(10), connection.attend(&token)).await;
    attended.map_or(Ok(()), |stream| stream.map(drop))
}

/// Sends inputs at just under the rate at which a stream is ended.
async fn inputs(_: &Attacker, connection: &Connection) -> Result<()> {
    in_new_room(connection, largest_bomber(), async |token| {
        let (mut inputs, mut updates) = connection.attend(token).await?;
        let request = AttendRequest { input: Some(Default::default()), ..Default::default() };
        let sending = async {
            loop {
                (0..9).try_for_each(|_| inputs.send(&request))?;
                sleep(Duration::from_millis(20)).await;
            }
        };
        tokio::select! {
            () = sleep(HOLD / 6) => Ok(()),
            failed = sending => failed,
            ended = async { loop { updates.next::<()>().await?; } } => ended,
        }
    })
    .await
}

/// Spectators of the largest field who never read, each owed a frame with all its tiles.
async fn unread_attends(attacker: &Attacker, connection: &Connection) -> Result<()> {
    let code = attacker.shared(async |reader| {
        let ticket = reader.create_room(largest_arena()).await?;
        reader.in_room("StartMatch", &ticket.token).await?;
        Ok(ticket.room.context("A ticket has no room")?.code)
    });
    let request = JoinRoomRequest { code: code.await?, entrant: None, spectate: true };
    let reader = attacker.reader().await?;
    let joined: JoinRoomResponse = reader.call("RoomService/JoinRoom", request).await?;
    let token = calls::token_of(joined.ticket)?;
    attacker.hold(connection.attend(&token).await?).await;
    reader.in_room("LeaveRoom", &token).await
}
