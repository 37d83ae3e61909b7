//! Bots that join a tournament over gRPC.

use futures_util::future::join_all;
use serde_json::json;
use tokio::sync::mpsc::unbounded_channel;
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::{Status, transport::Endpoint};

use crate::{
    harness::*,
    tournaments::{lines, start},
};

/// Starts a tournament, and returns it with the address on which it waits for bots.
pub async fn listen(site: &Site, flags: &[&str]) -> (Process, String) {
    let process = start(site, &[flags, &["--listen=127.0.0.1:0"]].concat());
    let address = poll(async || {
        Some(process.printed().1.strip_prefix("Waiting on ")?.split(' ').next()?.to_owned())
    })
    .await;
    (process, address)
}

async fn open(flags: &[&str]) -> (Site, Process, Client) {
    let site = Site::new("");
    let (process, address) = listen(&site, flags).await;
    (site, process, Client::new(Endpoint::from_shared(format!("http://{address}")).unwrap()))
}

/// Plays until the stream ends, or leaves where `choose` has no answer. Gives each game's last turn.
async fn play(
    client: Client,
    name: &str,
    choose: impl Fn(&Frame, u32) -> Option<Input>,
) -> (Vec<u32>, Option<Status>) {
    let token = client.join_room("ANY", name, false).await.unwrap().token;
    let (requests, outbox) = unbounded_channel();
    requests.send(AttendRequest { token: token.clone(), ..Default::default() }).unwrap();
    let mut rooms = client.rooms();
    let mut updates =
        rooms.attend(UnboundedReceiverStream::new(outbox)).await.unwrap().into_inner();
    let mut ends = Vec::new();
    let mut room = Room::default();
    loop {
        let update = match soon(updates.message()).await {
            Ok(update) => update.unwrap(),
            Err(status) => return (ends, Some(status)),
        };
        room = update.room.unwrap_or(room);
        if let Some(result) = update.game_over {
            ends.push(result.frame.unwrap().turn);
            let _ = rooms.play_again(PlayAgainRequest { token: token.clone() }).await;
        } else if let (Some(frame), RoomState::Running) = (update.frame, room.state()) {
            let Some(input) = choose(&frame, update.seat.unwrap()) else {
                rooms.leave_room(LeaveRoomRequest { token, together: Vec::new() }).await.unwrap();
                return (ends, None);
            };
            let (input, turn) = (Some(input), Some(frame.turn));
            requests.send(AttendRequest { input, turn, ..Default::default() }).unwrap();
        }
    }
}

/// Turns right so many times, from where the snake heads.
fn turning(frame: &Frame, seat: u32, times: i32) -> Option<Input> {
    let heading = frame.snakes.iter().find(|snake| snake.seat == seat).unwrap().heading;
    Some(Input { direction: (heading - 1 + times) % 4 + 1, ..Default::default() })
}

#[tokio::test]
async fn they_play_arena_match_after_match_and_a_reversal_is_an_error() {
    let flags = ["--mode=arena", "--bot=Round=grpc", "--bot=Back=grpc", "--games=4"];
    let (_site, mut process, client) = open(&flags).await;
    assert_refused(
        client.join_room("ANY", "Eve", false).await,
        Code::PermissionDenied,
        "Round, Back",
    );
    assert_refused(client.modes().await, Code::Unimplemented, "tournament");
    let (round, back) = tokio::join!(
        play(client.clone(), "Round", |frame, seat| turning(frame, seat, 1)),
        play(client, "Back", |frame, seat| turning(frame, seat, 2)),
    );
    assert_eq!((round.0.len(), back.0.len()), (4, 4));
    assert_refused(Err::<(), _>(round.1.unwrap()), Code::Aborted, "The tournament is over.");
    for game in lines(process.wait().await.succeeds()) {
        assert_eq!(game["errors"], json!({"Round": 0, "Back": game["turns"]}));
        assert_eq!(game["timeouts"], json!({"Round": 0, "Back": 0}));
    }
}

/// The bots move from room to room as fast as they can, and some leave a game that still goes on.
#[tokio::test]
async fn their_streams_follow_them_through_hundreds_of_short_games() {
    let bots = ["--bot=Ann=grpc", "--bot=Bo=grpc", "--bot=Cy=grpc", "--bot=Di=grpc"];
    let flags = ["--players=3", "--games=400", "--timeout=20000", "--wait=5"];
    let (_site, mut process, client) = open(&[&bots[..], &flags].concat()).await;
    let down = |_: &Frame, _| Some(Input { direction: Direction::Down.into(), ..Input::default() });
    let played = join_all(["Ann", "Bo", "Cy", "Di"].map(|name| play(client.clone(), name, down)));
    for (ends, status) in played.await {
        assert_refused(Err::<(), _>(status.unwrap()), Code::Aborted, "The tournament is over.");
        assert_eq!(ends.len(), 300);
    }
    let games = lines(process.wait().await.succeeds());
    assert!(games.iter().all(|game| game["errors"].as_object().unwrap().values().all(|n| n == 0)));
}

#[tokio::test]
async fn in_versus_their_keys_count_and_one_who_leaves_holds_nobody_up() {
    let flags =
        ["--mode=versus", "--option=wins=1", "--bot=Ann=grpc", "--bot=Bo=grpc", "--games=1"];
    let (_site, mut process, client) = open(&flags).await;
    tokio::join!(
        play(client.clone(), "Ann", |_, _| Some(Input { action: true, ..Default::default() })),
        play(client, "Bo", |frame, _| (frame.turn < 5).then(Default::default)),
    );
    let game = lines(process.wait().await.succeeds()).remove(0);
    assert_eq!((&game["deaths"], &game["winners"]), (&json!({"Ann": "own_bomb"}), &json!(["Bo"])));
    assert_eq!(game["errors"], json!({"Ann": 0, "Bo": game["turns"].as_u64().unwrap() - 5}));
}

#[tokio::test]
async fn one_that_never_answers_fails_the_tournament_and_gets_no_verdict() {
    // A character that stands still would live for thousands of turns.
    let flags = ["--mode=versus", "--bot=Mute=grpc", "--bot=b=easy", "--timeout=5", "--jobs=1"];
    let (_site, mut process, client) = open(&flags).await;
    let mut mute = client.join_keyed("ANY", "Mute").await.unwrap();
    while mute.read().await.is_ok() {
        if mute.seen.game_over.take().is_some() {
            let token = mute.token.clone();
            let _ = mute.client.rooms().play_again(PlayAgainRequest { token }).await;
        }
    }
    let outcome = process.wait().await;
    assert_eq!((outcome.code, outcome.stdout.as_str()), (Some(1), ""));
    assert_says(&outcome.stderr, "Mute gave no move in game 1");
}

#[tokio::test]
async fn one_that_never_joins_fails_the_tournament() {
    let (_site, mut process, _) = open(&["--bot=Gone=grpc", "--bot=b=easy", "--wait=1"]).await;
    let outcome = process.wait().await;
    assert_eq!((outcome.code, outcome.stdout.as_str()), (Some(1), ""));
    assert_says(&outcome.stderr, "Gone did not join");
}
