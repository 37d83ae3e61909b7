//! Games that outlive their server.

use crate::harness::*;

const OFTEN: &str = "games.checkpoint_seconds = 0.05";
const ONLY_AT_A_STOP: &str = "games.checkpoint_seconds = 600";

async fn checkpointed(site: &Site, game: &Solo) {
    let rows = format!("checkpoints WHERE duration_ms = {}", game.frame.turn * 150);
    eventually(async || site.count(&rows).await == 1).await;
}

#[tokio::test]
async fn after_a_stop_a_token_goes_on_from_its_exact_turn_and_stays_ranked() {
    let server = Server::start(ONLY_AT_A_STOP).await;
    let mut game = server.scoring_game("Ann").await;
    let server = server.restart(Signal::TERM).await;
    assert_eq!(server.metric("games").await, 0, "a game is restored only when asked for");
    assert_eq!(server.top("classic", &[]).await, []);

    assert_eq!(server.resume(&game.token).await.frame, game.frame);
    game.client = server.clone();
    game.eat().await;
    let server = server.restart(Signal::TERM).await;
    game.client = server.clone();
    game.advance().await;

    let result = game.finish().await;
    assert_eq!((result.rank, result.score), (1, game.frame.score));
    assert_eq!(server.site.count("checkpoints").await, 0);
    assert_eq!(server.site.count("checkpoint_chunks").await, 0);
    server.site.run(&["verify"]).await.succeeds();
}

#[tokio::test]
async fn after_a_kill_a_turn_that_is_ahead_is_told_the_turn_of_the_checkpoint() {
    let server = Server::start(ONLY_AT_A_STOP).await;
    let kept = server.scoring_game("Ann").await;
    let server = server.restart(Signal::TERM).await;
    let mut ahead = server.resume(&kept.token).await;
    ahead.advance().await;
    ahead.advance().await;

    let server = server.restart(Signal::KILL).await;
    ahead.client = server.clone();
    let turn = kept.frame.turn.to_string();
    assert_refused(ahead.step(Direction::Up).await, Code::FailedPrecondition, &turn);
    assert_eq!(server.resume(&kept.token).await.frame, kept.frame);
}

#[tokio::test]
async fn checkpoints_append_what_is_new_and_survive_a_kill() {
    let server = Server::start(OFTEN).await;
    let mut game = server.start_game(classic("Ann")).await;
    for direction in [Direction::Up, Direction::Left, Direction::Down] {
        game.step(direction).await.unwrap();
        checkpointed(&server.site, &game).await;
    }
    let later_chunks =
        server.site.sql("SELECT length(bytes) FROM checkpoint_chunks WHERE start > 0").await;
    assert!(later_chunks.len() >= 2 && later_chunks.iter().all(|&bytes| bytes < 8));
    let server = server.restart(Signal::KILL).await;
    assert_eq!(server.resume(&game.token).await.frame, game.frame);
}

#[tokio::test]
async fn only_its_key_can_reclaim_a_game_and_that_voids_the_old_token() {
    let server = Server::start("").await;
    let game = server.scoring_game("Ann").await;
    let server = server.restart(Signal::TERM).await;
    assert_eq!(server.profile(OTHER_KEY).await.unfinished, []);
    let kept = server.profile(KEY).await.unfinished.remove(0);
    assert_eq!((kept.mode.as_str(), kept.score), ("classic", game.frame.score));
    assert_refused(server.reclaim(OTHER_KEY, kept.id).await, Code::NotFound, "game");

    let reclaimed = server.resume(&server.reclaim(KEY, kept.id).await.unwrap()).await;
    assert_eq!(reclaimed.frame, game.frame);
    assert_refused(server.try_resume(&game.token).await, Code::NotFound, "token");
    let _stream = reclaimed.stream().await.unwrap();
    assert_eq!(server.profile(KEY).await.unfinished, [], "somebody is playing it");
    assert_eq!(reclaimed.finish().await.rank, 1);
    assert_refused(server.reclaim(KEY, kept.id).await, Code::NotFound, "game");
}

#[tokio::test]
async fn a_player_who_lost_the_token_reclaims_a_live_game_at_its_exact_turn() {
    let server = Server::start(OFTEN).await;
    let mut game = server.scoring_game("Ann").await;
    let kept = poll(async || server.profile(KEY).await.unfinished.pop()).await;
    game.advance().await;
    let reclaimed = server.resume(&server.reclaim(KEY, kept.id).await.unwrap()).await;
    assert_eq!(reclaimed.frame, game.frame);
    assert_refused(game.step(Direction::Up).await, Code::NotFound, "token");
    reclaimed.finish().await;
    assert_eq!(server.site.count("results").await, 1);
}

#[tokio::test]
async fn a_game_that_nobody_resumes_ends_with_its_score() {
    let server = Server::start("games.resume_seconds = 0.05\nstorage.prune_seconds = 0.05").await;
    let game = server.scoring_game("Ann").await;
    let server = server.restart(Signal::TERM).await;
    let entry = poll(async || server.top("classic", &[]).await.pop()).await;
    assert_eq!(entry.score, game.frame.score);
    assert_eq!(server.site.count("checkpoints").await, 0);
    assert_eq!(server.resume(&game.token).await.finish().await.cause(), Cause::Abandoned);
}

#[tokio::test]
async fn a_game_that_another_process_takes_over_has_one_owner_and_one_result() {
    // A node would forward the calls instead.
    let first = Site::sqlite(OFTEN).serve(&[]).await;
    let second = first.site.serve(&[]).await;
    let stale = first.scoring_game("Ann").await;
    let mut stream = stale.stream().await.unwrap();
    checkpointed(&first.site, &stale).await;
    let mut owner = second.resume(&stale.token).await;
    owner.eat().await;

    // The former owner learns of it from its next checkpoint.
    let refusal = poll(async || {
        stream.send(PlayRequest { look_only: true, ..Default::default() });
        stream.answer().await.err()
    });
    assert_eq!(refusal.await.code(), Code::Aborted);
    let result = owner.finish().await;
    assert_eq!(stale.finish().await, result);

    first.stop(Signal::TERM).await;
    assert_eq!(second.site.sql("SELECT score FROM results").await, [i64::from(result.score)]);
    assert_eq!(second.site.count("checkpoints").await, 0, "no late write revives it");
}

#[tokio::test]
async fn a_former_owner_stores_the_result_of_the_turns_played_elsewhere() {
    let server = Server::start(ONLY_AT_A_STOP).await;
    let token = server.scoring_game("Ann").await.token;
    let first = server.restart(Signal::TERM).await;
    let second = first.site.serve(&[]).await;
    let (former, mut owner) = (first.resume(&token).await, second.resume(&token).await);
    owner.eat().await;
    let result = former.finish().await;
    assert_eq!((result.score, &owner.finish().await), (owner.frame.score, &result));
    assert_eq!(first.site.count("results").await, 1);
}

#[tokio::test]
async fn a_damaged_checkpoint_is_refused_and_harms_no_other() {
    let server = Server::start("").await;
    let (damaged, sound) =
        (server.scoring_game("Ann").await, server.start_game(classic("Bo")).await);
    let server = server.restart(Signal::TERM).await;
    let zeros = server.site.blob(&[0; 16]);
    server.site.sql(&format!("UPDATE checkpoints SET seal = {zeros} WHERE score > 0")).await;
    assert_refused(server.try_resume(&damaged.token).await, Code::DataLoss, "damaged");
    server.resume(&sound.token).await.eat().await;
}

#[tokio::test]
async fn a_room_of_one_opens_paused_after_a_stop() {
    let server = Server::start(QUICK_ROOMS).await;
    let mut player = server.host(CreateRoomRequest { seed: None, ..bomber(1) }).await;
    player.until_turn(3).await;
    let before = player.pause().await;
    let server = server.restart(Signal::TERM).await;

    let same_token = server.attend(&player.token).await.unwrap();
    assert!(same_token.room().paused);
    assert_eq!(
        (same_token.frame().turn, &same_token.frame().entities),
        (before.turn, &before.entities)
    );
    let server = server.restart(Signal::TERM).await;

    let kept = server.profile(KEY).await.unfinished.remove(0);
    let mut player = server.attend(&server.reclaim(KEY, kept.id).await.unwrap()).await.unwrap();
    assert_eq!((kept.mode.as_str(), player.frame().turn), ("bomber", before.turn));
    player.set_paused(false).await.unwrap();
    player.until_turn(before.turn + 1).await;
    assert_eq!(player.finish().await.unranked(), Unranked::NoPoints, "nothing else bars a rank");
    assert_eq!(server.site.count("checkpoints").await, 0);
}

#[tokio::test]
async fn a_game_survives_a_kill_right_after_its_start() {
    let server = Server::start(&format!("{ONLY_AT_A_STOP}\n{QUICK_ROOMS}")).await;
    let game = server.start_game(classic("Ann")).await;
    let ticket = server.create_room(bomber(1)).await.unwrap();
    let server = server.restart(Signal::KILL).await;
    assert_eq!(server.resume(&game.token).await.frame, game.frame);
    assert_eq!(server.attend(&ticket.token).await.unwrap().room().mode, "bomber");
}

#[tokio::test]
async fn turns_sent_to_two_processes_by_turns_are_never_rewound() {
    let first = Server::start(ONLY_AT_A_STOP).await;
    let second = first.site.serve(&[]).await;
    let mut game = first.start_game(classic("Ann")).await;
    for (turn, server) in (1..=8).zip([&first, &second].into_iter().cycle()) {
        game.client = Client::clone(server);
        game.advance().await;
        assert_eq!(game.frame.turn, turn);
    }
    assert_eq!(first.resume(&game.token).await.frame, game.frame);
    assert_eq!(game.finish().await.frame.unwrap().turn, 8);
    assert_eq!(first.site.count("results").await, 1);
}

#[tokio::test]
async fn a_reclaim_that_the_database_refuses_leaves_the_old_token_working() {
    let server = Server::start(OFTEN).await;
    let mut game = server.scoring_game("Ann").await;
    let kept = poll(async || server.profile(KEY).await.unfinished.pop()).await;
    let _lock = server.site.lock_database().await;
    assert_refused(server.reclaim(KEY, kept.id).await, Code::Unavailable, "database");
    game.advance().await;
}

#[tokio::test]
async fn a_game_that_one_process_has_no_room_for_is_free_for_another() {
    let server = Server::start(&format!("limits.tickets = 1\n{QUICK_ROOMS}")).await;
    let token = server.host(bomber(1)).await.vanish();
    let full = server.restart(Signal::TERM).await;
    let _only_ticket = full.host(arena(2)).await;
    assert_refused(full.attend(&token).await, Code::ResourceExhausted, "places");
    assert!(full.site.serve(&[]).await.attend(&token).await.unwrap().room().paused);
}
