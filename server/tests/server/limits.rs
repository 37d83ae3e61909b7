//! Each limit refuses clearly, and lets go again. Linux has many loopback addresses to come from.

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tonic::Status;

use crate::harness::*;

/// Checks a limit of 3 in all and 2 for one address.
async fn check_limit<Held: std::fmt::Debug>(
    name: &str,
    take: impl AsyncFn(&Client) -> Result<Held, Status>,
    release: impl AsyncFn(Held),
) {
    let limits =
        format!("limits = {{ exempt_loopback = false, {name} = 3, {name}_per_address = 2 }}");
    let server = Server::start(&format!("{limits}\n{QUICK_ROOMS}")).await;
    let (greedy, other) = (server.visitor(2), server.visitor(3));
    let (first, _second) = (take(&greedy).await.unwrap(), take(&greedy).await.unwrap());
    assert_refused(take(&greedy).await, Code::ResourceExhausted, "limited to 2");
    let _third = take(&other).await.unwrap();
    assert_refused(take(&other).await, Code::ResourceExhausted, "limit of 3");
    assert_eq!(server.metric("refusals_total").await, 2);
    release(first).await;
    eventually(async || take(&greedy).await.is_ok()).await;
}

#[tokio::test]
async fn games_are_limited() {
    let start = async |client: &Client| client.try_start(classic("Ann")).await;
    check_limit("games", start, async |game| drop(game.finish().await)).await;
}

#[tokio::test]
async fn streams_are_limited() {
    let open = async |client: &Client| client.start_game(classic("Ann")).await.stream().await;
    check_limit("streams", open, async |stream| drop(stream)).await;
}

#[tokio::test]
async fn rooms_and_places_in_them_are_limited() {
    let host =
        async |client: &Client| client.attend(&client.create_room(arena(4)).await?.token).await;
    for name in ["rooms", "tickets"] {
        check_limit(name, host, async |member| member.leave().await).await;
    }
}

#[tokio::test]
async fn connections_are_limited() {
    let config =
        "limits = { exempt_loopback = false, connections = 3, connections_per_address = 2 }";
    let server = Server::start(config).await;
    let mut admitted = Vec::new();
    for (address, cause) in
        [(2, None), (2, None), (2, Some("limited to 2")), (3, None), (3, Some("limit of 3"))]
    {
        let client = server.visitor(address);
        let outcome = client.modes().await;
        match cause {
            Some(cause) => assert_refused(outcome, Code::ResourceExhausted, cause),
            None => admitted.push(outcome.map(|_| client).unwrap()),
        }
    }
    admitted.remove(0);
    eventually(async || server.visitor(2).modes().await.is_ok()).await;
}

#[tokio::test]
async fn loopback_is_exempt_from_the_limits_for_one_address_only() {
    let config = "limits = { games = 3, games_per_address = 1, requests_per_second = 1 }";
    let server = Server::start(config).await;
    for _ in 0..3 {
        server.start_game(classic("Ann")).await;
    }
    assert_refused(server.try_start(classic("Ann")).await, Code::ResourceExhausted, "limit of 3");
}

#[tokio::test]
async fn requests_are_limited_in_calls_and_on_streams() {
    let server =
        Server::start("limits = { exempt_loopback = false, requests_per_second = 5 }").await;
    let greedy = server.visitor(2);
    let mut game = greedy.start_game(classic("Ann")).await;
    let mut stream = game.stream().await.unwrap();
    let refusal = poll(async || {
        stream.send(PlayRequest { look_only: true, ..Default::default() });
        stream.answer().await.err()
    });
    assert_eq!(refusal.await.code(), Code::ResourceExhausted);
    let status = poll(async || greedy.modes().await.err()).await;
    assert_refused(
        Err::<(), _>(status),
        Code::ResourceExhausted,
        "requests: each network address is limited to 5 per",
    );

    server.visitor(3).modes().await.unwrap();
    eventually(async || game.step(Direction::Up).await.is_ok()).await;
    assert_eq!(game.frame.turn, 1);
}

#[tokio::test]
async fn replay_requests_are_limited() {
    let server = Server::start("limits.replay_calls = 1").await;
    let demo = Demo { mode: "bomber".into(), ..Default::default() };
    let open = || server.open_replay(open_replay_request::Source::Demo(demo.clone()));
    let (served, refused) = poll(async || match tokio::join!(open(), open()) {
        (Ok(_), Ok(_)) => None,
        (served @ Ok(_), refused) | (refused, served) => Some((served, refused)),
    })
    .await;
    served.unwrap();
    assert_refused(refused, Code::ResourceExhausted, "replay");
}

#[tokio::test]
async fn a_call_beyond_those_of_a_connection_waits_for_its_turn() {
    let server = Server::start("limits.calls_per_connection = 1").await;
    let stream = server.start_game(classic("Ann")).await.stream().await.unwrap();
    let mut waiting = Box::pin(server.modes());
    let elsewhere = server.visitor(2);
    tokio::select! {
        _ = &mut waiting => panic!("the stream takes the connection's only call"),
        _ = elsewhere.scoring_game("Bo") => drop(stream),
    }
    waiting.await.unwrap();
}

#[tokio::test]
async fn a_large_message_is_refused() {
    let server = Server::start("limits.message_bytes = 1000").await;
    assert_refused(
        server.try_start(classic(&"x".repeat(1000))).await,
        Code::ResourceExhausted,
        "1000",
    );
    let room = CreateRoomRequest { entrant: entrant(&"x".repeat(1000)), ..arena(2) };
    assert_refused(server.create_room(room).await, Code::ResourceExhausted, "1000");
    server.start_game(classic("Ann")).await;
}

#[tokio::test]
async fn a_game_ends_at_the_last_turn_that_the_config_allows() {
    let server = Server::start(&format!("limits.turns_per_game = 5\n{QUICK_ROOMS}")).await;
    let mut game = server.start_game(classic("Ann")).await;
    game.advance().await;
    for result in [game.crash().await, server.host(bomber(1)).await.result().await] {
        assert_eq!((result.cause(), result.frame.unwrap().turn), (Cause::TurnLimit, 5));
    }
}

#[tokio::test]
async fn a_connection_that_never_speaks_is_closed_and_a_quiet_player_is_not() {
    let server = Server::start("limits.silence_seconds = 2").await;
    let mut paused = server.start_game(classic("Ann")).await.stream().await.unwrap();
    let preface = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\x04\0\0\0\0\0";
    let fall_silent_after = async |words: &[u8]| {
        let mut socket = TcpStream::connect(server.address).await.unwrap();
        socket.write_all(words).await.unwrap();
        // A reset closes it as well as an orderly end does.
        let _ = soon(socket.read_to_end(&mut Vec::new())).await;
    };
    tokio::join!(fall_silent_after(b""), fall_silent_after(b"PRI"), fall_silent_after(preface));
    server.metric_reaches("connections", 1).await;
    paused.send(PlayRequest { input: tap(Direction::Up), ..Default::default() });
    assert!(matches!(paused.next().await.unwrap().answer, Some(play_response::Answer::Frame(_))));
}
