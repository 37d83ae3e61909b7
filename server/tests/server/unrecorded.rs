//! Unrecorded games: nothing of them is stored, and they wait where other games are refused.

use futures_util::future::try_join_all;

use crate::{harness::*, websocket::look};

const TABLES: [&str; 5] = ["checkpoints", "results", "recordings", "matches", "awards"];

async fn limited(limits: &str) -> Server {
    Server::start(&format!("[limits]\nexempt_loopback = false\n{limits}")).await
}

async fn assert_nothing_is_stored(site: &Site) {
    for table in TABLES {
        assert_eq!(site.count(table).await, 0, "{table}");
    }
}

async fn start_and_finish(client: &Client, request: StartRequest) -> Result<(), tonic::Status> {
    client.try_start(request).await?.try_finish().await.map(drop)
}

#[tokio::test]
async fn a_game_leaves_nothing_behind_and_ends_with_its_server() {
    let server = Server::start("games.checkpoint_seconds = 0.01").await;
    let mut unfinished = server.start_game(unrecorded()).await;
    unfinished.eat().await;
    assert_eq!(server.profile(KEY).await.unfinished, []);
    let save = SaveGameRequest { token: unfinished.token.clone() };
    let saved = server.rooms().save_game(save).await;
    assert_refused(saved, Code::FailedPrecondition, "unrecorded games can't be saved");

    let mut finished = server.start_game(unrecorded()).await;
    finished.eat().await;
    let result = finished.crash().await;
    assert!(result.score > 0);
    assert_eq!((result.unranked(), result.storage()), (Unranked::Unrecorded, Storage::Unrecorded));
    assert_eq!((result.rank, result.result_id, result.personal_best), (0, 0, false));
    assert_says(&result.unranked_description, "unrecorded");

    let server = server.restart(Signal::TERM).await;
    assert_nothing_is_stored(&server.site).await;
    assert_refused(server.try_resume(&unfinished.token).await, Code::NotFound, "unrecorded game");
}

#[tokio::test]
async fn an_idle_game_is_forgotten_even_if_its_client_may_sleep() {
    let server = Server::start("games.idle_seconds = 0.5").await;
    let mut stream = poll(async || server.start_game(unrecorded()).await.stream().await.ok()).await;
    stream.send(PlayRequest { may_sleep: true, ..look("") });
    stream.answer().await.unwrap();
    drop(stream);
    server.metric_reaches("games", 0).await;
    server.metric_reaches("memory_bytes", 0).await;
    assert_nothing_is_stored(&server.restart(Signal::TERM).await.site).await;
}

#[tokio::test]
async fn games_neither_use_nor_need_the_write_share() {
    let server = limited("written_mib_per_hour_per_address = 1").await;
    for _ in 0..100 {
        start_and_finish(&server, unrecorded()).await.unwrap();
    }
    start_and_finish(&server, classic("Ann")).await.unwrap();
    let refusal = poll(async || start_and_finish(&server, classic("Ann")).await.err()).await;
    assert_says(refusal.message(), "MiB per hour");
    start_and_finish(&server, unrecorded()).await.unwrap();
}

#[tokio::test]
async fn games_start_while_too_many_results_wait_for_the_database() {
    let server = Server::start("storage.max_pending_results = 1").await;
    let recorded = server.start_game(classic("Ann")).await;
    let _lock = server.site.lock_database().await;
    assert_eq!(recorded.try_finish().await.unwrap().storage(), Storage::Pending);
    assert_refused(server.try_start(classic("Ann")).await, Code::ResourceExhausted, "can't save");
    start_and_finish(&server, unrecorded()).await.unwrap();
}

#[tokio::test]
async fn calls_and_turns_wait_over_the_rate_limit() {
    let server = limited("requests_per_second = 40").await;
    let play = async || {
        let mut game = server.try_start(unrecorded()).await?;
        game.step(Direction::Up).await?;
        server.try_resume(&game.token).await?;
        game.try_finish().await
    };
    try_join_all((0..30).map(|_| play())).await.unwrap();

    let game = server.start_game(unrecorded()).await;
    let mut stream = game.stream().await.unwrap();
    for token in ["", &game.token].repeat(45) {
        stream.send(look(token));
    }
    for _ in 0..90 {
        stream.answer().await.unwrap();
    }
    assert_eq!(server.metric("refusals_total").await, 0);
}

#[tokio::test]
async fn a_waiting_program_does_not_hold_up_a_player_at_its_address() {
    let server = limited("requests_per_second = 5").await;
    let player = server.visitor(1);
    let starts = try_join_all((0..100).map(|_| server.try_start(unrecorded())));
    let play = async {
        eventually(async || server.metric("games").await > 5).await;
        player.start_game(classic("Ann")).await.advance().await;
    };
    tokio::select! {
        outcome = starts => panic!("the starts did not wait: {:?}", outcome.err()),
        () = play => {}
    }

    // Calls for a recorded game are still refused over the limit.
    let refusal = poll(async || player.try_resume("unknown").await.err().filter(is_limit)).await;
    assert_says(refusal.message(), "too many requests");
}

fn is_limit(status: &tonic::Status) -> bool {
    status.code() == Code::ResourceExhausted
}

#[tokio::test]
async fn finished_games_do_not_use_up_the_memory() {
    let server = limited("memory_mib_per_address = 1").await;
    let large = StartRequest { options: options(&[("size", "large")]), ..unrecorded() };
    // About 50 of these games fill the limit.
    for _ in 0..120 {
        start_and_finish(&server, large.clone()).await.unwrap();
    }
}

#[tokio::test]
async fn unfinished_games_count_against_the_limit_on_games() {
    let server = limited("games_per_address = 1").await;
    let game = server.start_game(unrecorded()).await;
    assert_refused(server.try_start(unrecorded()).await, Code::ResourceExhausted, "limited to 1");
    game.try_finish().await.unwrap();
    server.start_game(unrecorded()).await;
}
