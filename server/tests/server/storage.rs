//! What the database keeps, and how the server bears it when it can't write.

use std::fs;

use futures_util::future::join_all;

use crate::{harness::*, spool::stop_with_backlog};

#[tokio::test]
async fn a_result_that_was_told_survives_a_kill() {
    let server = Server::start("").await;
    let game = server.scoring_game("Ann").await;
    let result = game.finish().await;
    let server = server.restart(Signal::KILL).await;
    assert_eq!(server.top("classic", &[]).await[0].id, result.result_id);
    assert_eq!(server.resume(&game.token).await.finish().await, result);
}

#[tokio::test]
async fn while_the_database_is_locked_games_go_on_and_results_wait() {
    let server = Server::start("games.checkpoint_seconds = 0.1").await;
    server.ranked_result("Earlier").await;
    let lock = server.site.lock_database().await;
    let game = server.scoring_game("Ann").await;
    let pending = game.try_finish().await.unwrap();
    assert_eq!((pending.storage(), pending.unranked()), (Storage::Pending, Unranked::Pending));
    assert_eq!((pending.rank, pending.result_id, pending.score), (0, 0, game.frame.score));
    assert_eq!(server.metric("pending_results").await, 1);

    eventually(async || server.metric("storage_errors_total").await >= 3).await;
    server.scoring_game("Bo").await;
    assert_eq!(server.top("classic", &[]).await.len(), 1);

    drop(lock);
    server.metric_reaches("pending_results", 0).await;
    assert_eq!(server.top("classic", &[]).await.len(), 2);
    assert_ne!(game.finish().await.rank, 0);
    assert_eq!(server.stop(Signal::TERM).await.matches("locked").count(), 1, "it logs once");
}

#[tokio::test]
async fn no_game_starts_while_the_queue_of_results_is_full() {
    let server = Server::start("storage.max_pending_results = 2").await;
    let games = join_all(["Ann", "Bo", "Cy"].map(|name| server.scoring_game(name))).await;
    let lock = server.site.lock_database().await;
    for result in join_all(games.iter().map(Solo::try_finish)).await {
        assert_eq!(result.unwrap().storage(), Storage::Pending);
    }
    assert_refused(server.try_start(classic("Di")).await, Code::ResourceExhausted, "results");
    assert_refused(server.create_room(arena(2)).await, Code::ResourceExhausted, "results");

    drop(lock);
    join_all(games.iter().map(Solo::finish)).await;
    eventually(async || server.try_start(classic("Di")).await.is_ok()).await;
    assert_eq!(server.top("classic", &[]).await.len(), 3);
}

#[tokio::test]
async fn a_caller_who_hangs_up_does_not_lose_the_result() {
    let server = Server::start("").await;
    let game = server.scoring_game("Ann").await;
    let lock = server.site.lock_database().await;
    tokio::select! {
        _ = game.finish() => panic!("the database is locked"),
        () = server.metric_reaches("pending_results", 1) => drop(lock),
    }
    eventually(async || server.top("classic", &[]).await.len() == 1).await;
}

#[tokio::test]
async fn two_processes_create_and_share_one_database() {
    let site = Site::new("");
    let servers = join_all([site.serve(&[]), site.serve(&[])]).await;
    join_all(servers.iter().cycle().take(10).map(|server| server.ranked_result("Ann"))).await;
    let table = servers[0].top("classic", &[]).await;
    assert_eq!(table.len(), 10);
    assert_eq!(servers[1].top("classic", &[]).await, table);
}

#[tokio::test]
async fn old_results_go_and_the_top_ten_stays() {
    let server = Server::start("").await;
    for _ in 0..14 {
        server.ranked_result("Ann").await;
    }
    let table = server.top("classic", &[]).await;
    server.site.configure("storage = { max_results = 1, prune_seconds = 0.05 }");
    let server = server.restart(Signal::TERM).await;
    eventually(async || server.site.count("results").await == 11).await;
    assert_eq!(server.top("classic", &[]).await, table);
    assert_eq!(server.site.count("recordings").await, 11);
    server.site.run(&["verify"]).await.succeeds();
}

#[tokio::test]
async fn large_recordings_go_unless_they_are_in_a_top_ten() {
    let server = Server::start("storage = { max_recording_mib = 1, prune_seconds = 0.05 }").await;
    let ranked = server.ranked_result("Ann").await;
    let mut unranked = server.start_game(StartRequest { bot: true, ..classic("Bot") }).await;
    unranked.eat().await;
    unranked.finish().await;
    let large = server.site.blob(&vec![0; 1_100_000]);
    server.site.sql(&format!("UPDATE recordings SET bytes = {large}")).await;
    eventually(async || server.site.count("recordings").await == 1).await;
    assert_eq!(server.site.sql("SELECT id FROM results").await, [ranked.result_id as i64]);
}

#[tokio::test]
async fn neither_tokens_nor_keys_reach_the_disk_or_the_log() {
    let site = Site::sqlite(QUICK_ROOMS);
    let server = site.serve(&["--log-level", "trace"]).await;
    let (finished, unfinished) =
        (server.scoring_game("Ann").await, server.scoring_game("Bo").await);
    finished.finish().await;
    unfinished.send(StepRequest { turn: 999, ..unfinished.turn(Direction::Up) }).await.unwrap_err();
    let _stream = unfinished.stream().await.unwrap();
    let mut member = server.host(bomber(1)).await;
    member.until_turn(1).await;
    member.save().await.unwrap();

    let mut traces = server.stop(Signal::TERM).await;
    for file in fs::read_dir(site.path("")).unwrap() {
        traces += &String::from_utf8_lossy(&fs::read(file.unwrap().path()).unwrap());
    }
    assert!(traces.contains("Ann"));
    for secret in [&finished.token, &unfinished.token, &member.token, KEY] {
        assert!(!traces.contains(secret));
    }
}

/// After `tamper`, a result must not be called stored, and the host must be able to tell. The next
/// start stores the result in whichever database is there by then.
async fn assert_the_loss_is_noticed(tamper: impl AsyncFnOnce(&Site)) {
    let server = Site::sqlite("").serve(&[]).await;
    let game = server.scoring_game("Ann").await;
    tamper(&server.site).await;
    assert_eq!(game.try_finish().await.unwrap().storage(), Storage::Pending);
    eventually(async || server.health().await == ServingStatus::NotServing).await;
    eventually(async || server.log().contains("deleted or replaced")).await;
    let site = server.site.clone();
    stop_with_backlog(server).await;
    assert_eq!(site.serve(&[]).await.top("classic", &[]).await[0].score, game.frame.score);
}

#[tokio::test]
async fn a_result_is_pending_once_the_database_is_deleted() {
    assert_the_loss_is_noticed(async |site| fs::remove_file(site.database()).unwrap()).await;
}

#[tokio::test]
async fn a_result_is_pending_once_the_database_is_replaced() {
    assert_the_loss_is_noticed(async |site| {
        site.run(&["backup", "copy.db"]).await.succeeds();
        fs::rename(site.path("copy.db"), site.database()).unwrap();
    })
    .await;
}

#[tokio::test]
async fn a_result_is_stored_once_the_database_is_back() {
    let server = Site::sqlite("").serve(&[]).await;
    let game = server.scoring_game("Ann").await;
    fs::rename(server.site.database(), server.site.path("away.db")).unwrap();
    assert_eq!(game.try_finish().await.unwrap().storage(), Storage::Pending);
    fs::rename(server.site.path("away.db"), server.site.database()).unwrap();
    assert_eq!(game.finish().await.rank, 1);
    eventually(async || server.health().await == ServingStatus::Serving).await;
    assert_eq!(server.site.count("results").await, 1);
}

#[tokio::test]
async fn a_host_can_lock_a_room_as_soon_as_the_database_is_back() {
    let server = Site::sqlite("").serve(&[]).await;
    let host = server.host(CreateRoomRequest { held: true, ..arena(2) }).await;
    fs::rename(server.site.database(), server.site.path("away.db")).unwrap();
    eventually(async || server.health().await == ServingStatus::NotServing).await;
    fs::rename(server.site.path("away.db"), server.site.database()).unwrap();
    eventually(async || server.health().await == ServingStatus::Serving).await;
    let lock = ChangeRoomRequest { locked: Some(true), ..Default::default() };
    assert!(host.change(lock).await.unwrap().locked);
}

#[tokio::test]
async fn a_database_that_is_moved_away_for_good_keeps_its_latest_results() {
    let site = Site::sqlite("");
    let server = site.serve(&[]).await;
    server.ranked_result("Ann").await;
    fs::rename(site.database(), site.path("away.db")).unwrap();
    server.send(Signal::TERM);
    server.exit().await;
    assert_eq!(site.serve(&["--database", "away.db"]).await.top("classic", &[]).await.len(), 1);
}
