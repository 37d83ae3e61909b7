//! Each of the four games, played to its end and then watched.

use std::collections::BTreeMap;

use snakepit_proto::released::{
    game_service_client::GameServiceClient, replay_service_client::ReplayServiceClient,
    room_service_client::RoomServiceClient, *,
};
use tokio::sync::mpsc::unbounded_channel;
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::transport::Channel;

use crate::{KEY, with_server};

fn press(direction: Direction, action: bool) -> Option<Input> {
    Some(Input { direction: direction.into(), held: Vec::new(), action })
}

fn heading(frame: &Frame, seat: u32) -> Direction {
    frame.snakes.iter().find(|snake| snake.seat == seat).unwrap().heading()
}

async fn start(server: &Channel, mode: &str) -> (String, Frame) {
    let request = StartRequest {
        mode: mode.into(),
        player_name: "Ann".into(),
        options: BTreeMap::new(),
        seed: Some(1),
        player_key: KEY.into(),
        bot: false,
        race_result_id: None,
    };
    let started = GameServiceClient::new(server.clone()).start(request).await.unwrap();
    let StartResponse { token, frame, turn_interval: _ } = started.into_inner();
    (token, frame.unwrap())
}

/// Asks until the result is on disk.
async fn finish(server: &Channel, token: String) -> GameOver {
    let mut games = GameServiceClient::new(server.clone());
    loop {
        let finished = games.finish(FinishRequest { token: token.clone() }).await.unwrap();
        let FinishResponse { game_over } = finished.into_inner();
        if let Some(result) = game_over.filter(|result| result.storage() == Storage::Stored) {
            return result;
        }
    }
}

/// Plays in a new room, with one input on the first frame, until the result is on disk.
async fn play_in_room(server: &Channel, mode: &str, seats: u32, input: Option<Input>) -> GameOver {
    let mut rooms = RoomServiceClient::new(server.clone());
    let request = CreateRoomRequest {
        mode: mode.into(),
        options: BTreeMap::new(),
        entrant: Some(Entrant { player_name: "Ann".into(), player_key: KEY.into(), bot: false }),
        wanted_players: seats,
        private: true,
        bot_strength: BotStrength::Hard.into(),
        spectate: false,
        seed: Some(1),
    };
    let CreateRoomResponse { ticket } = rooms.create_room(request).await.unwrap().into_inner();
    let Ticket { token, room: _ } = ticket.unwrap();
    let (requests, queue) = unbounded_channel();
    let send = |input| {
        let request =
            AttendRequest { token: token.clone(), input, sequence: 1, keeps_alive: false };
        requests.send(request).unwrap();
    };
    send(None);
    let mut updates = rooms.attend(UnboundedReceiverStream::new(queue)).await.unwrap().into_inner();
    if seats > 1 {
        rooms.start_match(StartMatchRequest { token: token.clone() }).await.unwrap();
    }
    let mut input = input;
    loop {
        let AttendResponse {
            room: _,
            frame,
            seat: _,
            applied_sequence: _,
            refusal,
            game_over,
            purse: _,
            host: _,
        } = updates.message().await.unwrap().unwrap();
        assert_eq!(refusal, None);
        if frame.is_some() && input.is_some() {
            send(input.take());
        }
        if let Some(result) = game_over.filter(|result| result.storage() == Storage::Stored) {
            return result;
        }
    }
}

async fn assert_replays(server: &Channel, result: &GameOver) {
    let mut replays = ReplayServiceClient::new(server.clone());
    let source = Some(open_replay_request::Source::ResultId(result.result_id));
    let replay = replays.open_replay(OpenReplayRequest { source }).await.unwrap().into_inner();
    let played = result.frame.as_ref().unwrap();
    let (replay_id, turn) = (replay.replay_id, played.turn);
    let request = ReadFramesRequest { replay_id, turn, count: 1, board_revision: 0 };
    let ReadFramesResponse { frames } = replays.read_frames(request).await.unwrap().into_inner();
    assert_eq!(frames[0].players[0].fate, played.players[0].fate);
}

#[tokio::test]
async fn classic_on_a_stream() {
    with_server(async |server| {
        let (token, _) = start(&server, "classic").await;
        let (requests, queue) = unbounded_channel();
        let send = |turn| {
            let (token, input) = (token.clone(), press(Direction::Up, false));
            let request = PlayRequest { token, turn, input, board_revision: 0, look_only: false };
            requests.send(request).unwrap();
        };
        send(0);
        let mut games = GameServiceClient::new(server.clone());
        let mut answers = games.play(UnboundedReceiverStream::new(queue)).await.unwrap();
        loop {
            let PlayResponse { answer } = answers.get_mut().message().await.unwrap().unwrap();
            match answer.unwrap() {
                play_response::Answer::Frame(frame) => send(frame.turn),
                play_response::Answer::GameOver(_) => break,
                play_response::Answer::Refusal(refusal) => panic!("{refusal:?}"),
            }
        }
        let result = finish(&server, token).await;
        assert_eq!((result.cause(), result.unranked()), (Cause::LeftField, Unranked::ChosenSeed));
        assert_replays(&server, &result).await;
    })
    .await;
}

#[tokio::test]
async fn stages_by_single_calls() {
    with_server(async |server| {
        let (token, mut frame) = start(&server, "stages").await;
        let mut games = GameServiceClient::new(server.clone());
        loop {
            let (token, input) = (token.clone(), press(heading(&frame, 0), false));
            let request = StepRequest { token, turn: frame.turn, input, board_revision: 0 };
            let StepResponse { answer } = games.step(request).await.unwrap().into_inner();
            match answer.unwrap() {
                step_response::Answer::Frame(next) => frame = next,
                step_response::Answer::GameOver(_) => break,
            }
        }
        let result = finish(&server, token).await;
        assert_eq!(result.cause(), Cause::HitWall);
        assert_replays(&server, &result).await;
    })
    .await;
}

#[tokio::test]
async fn arena_against_a_bot() {
    with_server(async |server| {
        let result = play_in_room(&server, "arena", 2, None).await;
        assert!([Cause::LeftField, Cause::HitSnake].contains(&result.cause()), "{result:?}");
        assert_eq!(result.frame.unwrap().players[0].place, 2);
    })
    .await;
}

#[tokio::test]
async fn bomber_alone() {
    with_server(async |server| {
        let result = play_in_room(&server, "bomber", 1, press(Direction::Unspecified, true)).await;
        assert_eq!(result.cause(), Cause::Burned);
        assert_replays(&server, &result).await;
    })
    .await;
}
