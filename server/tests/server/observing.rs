//! Health, reflection, metrics and logs.

use serde_json::Value;
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};
use tonic_reflection::pb::v1::{
    ServerReflectionRequest, server_reflection_client::ServerReflectionClient,
    server_reflection_request::MessageRequest, server_reflection_response::MessageResponse,
};
use tonic_types::StatusExt;

use crate::harness::*;

const SERVICES: [&str; 4] = [
    "snakepit.v1.GameService",
    "snakepit.v1.PlayerService",
    "snakepit.v1.ReplayService",
    "snakepit.v1.RoomService",
];

#[tokio::test]
async fn every_service_is_healthy() {
    let server = Server::start("").await;
    let mut health = HealthClient::new(server.0.clone());
    for service in SERVICES.into_iter().chain([""]) {
        let answer = health.check(HealthCheckRequest { service: service.into() }).await;
        assert_eq!(answer.unwrap().into_inner().status(), ServingStatus::Serving);
    }
    let _watching = health.watch(HealthCheckRequest::default()).await.unwrap();
    server.stop(Signal::TERM).await;
}

#[tokio::test]
async fn reflection_lists_and_describes_every_service() {
    let server = Server::start("").await;
    let ask = async |request| {
        let first = ServerReflectionRequest { host: String::new(), message_request: Some(request) };
        let mut reflection = ServerReflectionClient::new(server.0.clone());
        let stream = Duplex::open(first, |requests| reflection.server_reflection_info(requests));
        stream.await.unwrap().next().await.unwrap().message_response.unwrap()
    };
    let listed = format!("{:?}", ask(MessageRequest::ListServices(String::new())).await);
    for service in SERVICES {
        assert_says(&listed, service);
        let described = ask(MessageRequest::FileContainingSymbol(service.into())).await;
        assert!(matches!(described, MessageResponse::FileDescriptorResponse(_)));
    }
}

#[tokio::test]
async fn metrics_count_what_happens() {
    let server = Server::start(QUICK_ROOMS).await;
    let game = server.scoring_game("Ann").await;
    assert_eq!(server.metric("turns_total").await, game.frame.turn);
    for (name, value) in [("games", 1), ("connections", 1), ("rooms", 0), ("pending_results", 0)] {
        assert_eq!(server.metric(name).await, value, "{name}");
    }
    game.finish().await;
    server.metric_reaches("games", 0).await;
    server.metric_reaches("results_total", 1).await;

    let mut player = server.host(bomber(1)).await;
    player.until_turn(3).await;
    let ticks = player.pause().await.turn;
    assert_eq!(server.metric("rooms").await, 1);
    assert_eq!(server.metric("tick_lateness_seconds_count").await, ticks);
    assert_eq!(server.metric("turns_total").await, game.frame.turn + ticks);
    assert_says(server.get("/other").await.lines().next().unwrap(), "404");
}

#[tokio::test]
async fn json_logs_are_an_object_a_line_whatever_a_player_is_called() {
    let server = Site::new("").serve(&["--log-format", "json", "--log-level", "debug"]).await;
    server.ranked_result("\"}\\n{\"level\":").await;
    let log = server.stop(Signal::TERM).await;
    assert!(log.lines().count() >= 2);
    for line in log.lines() {
        let entry: Value = line.parse().unwrap();
        assert!(entry["timestamp"].is_string() && entry["level"].is_string(), "{line}");
    }
}

#[tokio::test]
async fn a_sound_run_logs_no_warning() {
    let server = Site::new(QUICK_ROOMS).serve(&["--log-level", "warn"]).await;
    server.ranked_result("Ann").await;
    server.host(bomber(1)).await.until_turn(1).await;
    assert_eq!(server.stop(Signal::TERM).await, "");
}

#[tokio::test]
async fn a_path_in_a_json_log_is_a_plain_string() {
    let server = Site::new("").serve(&["--log-format", "json", "--database", "my scores.db"]).await;
    let log = server.stop(Signal::TERM).await;
    let entries = log.lines().map(|line| line.parse::<Value>().unwrap());
    let paths: Vec<_> = entries.filter_map(|entry| entry.get("database").cloned()).collect();
    assert_eq!(paths, ["my scores.db"]);
}

#[tokio::test]
async fn bytes_that_are_not_protobuf_are_the_callers_fault_and_are_not_logged() {
    let server = Site::new("").serve(&["--log-level", "warn"]).await;
    for method in [
        "GameService/Start",
        "GameService/Play",
        "RoomService/Attend",
        "ReplayService/OpenReplay",
        "PlayerService/GetProfile",
    ] {
        let answer = server.call(&format!("/snakepit.v1.{method}"), vec![vec![0xff; 9]]).await;
        assert_refused(answer, Code::InvalidArgument, "protobuf");
    }
    assert_eq!(server.stop(Signal::TERM).await, "");
}

#[tokio::test]
async fn a_failed_call_carries_a_stable_id_and_its_values() {
    let server = Server::start("").await;
    let game = server.start_game(classic("Ann")).await;
    let status = game.send(StepRequest { turn: 7, ..game.turn(Direction::Up) }).await.unwrap_err();
    let info = status.get_details_error_info().unwrap();
    assert_eq!(info.reason, "wrong_turn");
    assert_eq!((&*info.metadata["present"], &*info.metadata["given"]), ("0", "7"));
}
