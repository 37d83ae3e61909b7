//! What signals do to games, rooms and connections.

use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};

use crate::harness::*;

const ONLY_AT_A_SIGNAL: &str = "games.checkpoint_seconds = 600";

#[cfg(target_os = "linux")]
#[tokio::test]
async fn closing_the_terminal_stops_the_server_and_loses_no_turn() {
    let site = Site::new(ONLY_AT_A_SIGNAL);
    // Opening this device makes a new terminal.
    let shell = ["-c", "exec \"$0\" 2>/dev/ptmx", &program()];
    let server = site.launch(site.command("/bin/sh").args(shell)).await;
    let game = server.scoring_game("Ann").await;
    let server = server.restart(Signal::HUP).await;
    assert_eq!(server.resume(&game.token).await.frame, game.frame);
}

#[tokio::test]
async fn at_a_hangup_a_service_stores_its_games_and_reads_its_maps_again() {
    let site = Site::new(ONLY_AT_A_SIGNAL);
    site.write("maps/1.txt", map(15, ""));
    let server = site.serve(&["--stages", "maps"]).await;
    let width = |game: &Solo| game.frame.board.as_ref().unwrap().width;
    let mut begun_before = server.start_game(stages("Bo")).await;
    let game = server.scoring_game("Ann").await;

    site.write("maps/1.txt", map(17, ""));
    server.send(Signal::HUP);
    eventually(async || width(&server.start_game(stages("Cy")).await) == 17).await;
    begun_before.step(begun_before.frame.snakes[0].heading()).await.unwrap();
    assert_eq!((width(&begun_before), begun_before.frame.turn), (15, 1));

    site.write("maps/1.txt", "7");
    server.send(Signal::HUP);
    eventually(async || server.log().contains("1.txt")).await;
    assert_eq!(width(&server.start_game(stages("Di")).await), 17, "the last good maps stay");

    eventually(async || site.count("checkpoints WHERE score > 0 AND mode = 'classic'").await == 1)
        .await;
    let server = server.restart(Signal::KILL).await;
    assert_eq!(server.resume(&game.token).await.frame, game.frame);
}

#[tokio::test]
async fn during_a_stop_health_says_so_and_connections_are_sent_away() {
    let server = Server::start("").await;
    let mut health = HealthClient::new(server.0.clone());
    let mut watched = health.watch(HealthCheckRequest::default()).await.unwrap().into_inner();
    let mut next_status = async || soon(watched.message()).await.unwrap().unwrap().status();
    assert_eq!(next_status().await, ServingStatus::Serving);

    let socket = tokio::net::TcpStream::connect(server.address).await.unwrap();
    let (calls, mut connection) = h2::client::handshake(socket).await.unwrap();
    let mut pings = connection.ping_pong().unwrap();
    let connection = tokio::spawn(connection);
    soon(pings.ping(h2::Ping::opaque())).await.unwrap();

    server.send(Signal::TERM);
    assert_eq!(next_status().await, ServingStatus::NotServing);
    let _ = soon(connection).await.unwrap();
    let refusal = calls.ready().await.unwrap_err();
    assert!(refusal.is_go_away() && refusal.reason() == Some(h2::Reason::NO_ERROR), "{refusal:?}");
    assert_eq!(server.exit().await.code, Some(0));
}
