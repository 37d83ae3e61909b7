//! Wall time, the marks that come of it, and the other ways to look at a table.

use std::time::Duration;

use tokio::time::sleep;

use crate::harness::*;

const DEFAULTS: &str = "[games]";

async fn table(
    server: &Server,
    request: TopScoresRequest,
) -> Result<TopScoresResponse, tonic::Status> {
    let mut games = server.games();
    let request = TopScoresRequest { mode: "classic".into(), ..request };
    Ok(games.top_scores(request).await?.into_inner())
}

/// A game with points, whose checkpoint says that it took this long. No test depends on how fast
/// the machine plays.
async fn game_that_took(server: Server, wall_ms: &str) -> (Server, Solo) {
    let mut game = server.scoring_game("Ann").await;
    while game.frame.turn < 12 {
        game.advance().await;
    }
    let site = server.site.clone();
    server.stop(Signal::TERM).await;
    assert_eq!(site.count("checkpoints WHERE wall_ms > 0").await, 1);
    site.sql(&format!("UPDATE checkpoints SET wall_ms = {wall_ms}")).await;
    let server = site.serve(&[]).await;
    let game = server.resume(&game.token).await;
    (server, game)
}

#[tokio::test]
async fn a_game_off_its_clock_is_unranked_unless_the_config_allows_it_and_then_it_is_marked() {
    for (wall_ms, pace, unranked) in [
        ("0", Pace::Fast, Some(Unranked::TooFast)),
        ("duration_ms", Pace::Unspecified, None),
        ("3600000", Pace::Slow, Some(Unranked::TooSlow)),
    ] {
        let (server, game) = game_that_took(Server::start("").await, wall_ms).await;
        assert_eq!(game.finish().await.rank, 1);
        let row = &table(&server, Default::default()).await.unwrap().entries[0];
        assert_eq!(row.pace(), pace);
        assert_eq!(row.wall_time == row.duration, unranked.is_none(), "{row:?}");

        server.site.configure(DEFAULTS);
        let (server, game) = game_that_took(server, wall_ms).await;
        let result = game.finish().await;
        assert_eq!(result.unranked, unranked.map_or(0, i32::from));
        assert_eq!(server.top("classic", &[]).await.len(), if unranked.is_some() { 1 } else { 2 });
        let server = server.restart(Signal::TERM).await;
        assert_eq!(server.resume(&game.token).await.finish().await, result);
    }
}

/// Plays Classic for a fruit and at least 24 turns. `wait` gives the milliseconds before each turn:
/// the waits are this test's input, and no outcome changes if they last somewhat longer.
async fn play_with_waits(server: &Server, speed: &str, wait: impl Fn(u32) -> u64) -> GameOver {
    let options = options(&[("speed", speed), ("edges", "wrap")]);
    let mut game = server.start_game(StartRequest { options, ..classic("Ann") }).await;
    while game.frame.score == 0 || game.frame.turn < 24 {
        sleep(Duration::from_millis(wait(game.frame.turn))).await;
        game.advance().await;
    }
    game.finish().await
}

#[tokio::test]
async fn by_default_a_script_at_full_speed_or_in_slow_motion_is_stored_unranked_and_told_why() {
    let server = Server::start(DEFAULTS).await;
    let fast = play_with_waits(&server, "slow", |_| 0).await;
    let slow = play_with_waits(&server, "fast", |_| 3 * 90).await;
    for (result, cause) in [(fast, "much faster"), (slow, "much slower")] {
        assert_eq!((result.rank, result.personal_best), (0, false));
        assert_says(&result.unranked_description, cause);
        server.open_replay(open_replay_request::Source::ResultId(result.result_id)).await.unwrap();
    }
}

#[tokio::test]
async fn by_default_pauses_and_a_link_that_delivers_turns_in_bursts_keep_the_rank() {
    let server = Server::start(DEFAULTS).await;
    let (paused, bursts) = tokio::join!(
        play_with_waits(&server, "fast", |turn| if turn % 4 == 3 { 2100 } else { 90 }),
        play_with_waits(&server, "fast", |turn| if turn % 8 == 0 { 3000 } else { 0 }),
    );
    assert_eq!([paused.unranked(), bursts.unranked()], [Unranked::Unspecified; 2]);
}

#[tokio::test]
async fn a_match_that_is_paused_between_all_its_turns_is_slow_motion_too() {
    let server = Server::start(&format!("{QUICK_ROOMS}{DEFAULTS}")).await;
    let options = options(&[("rules", "wrapped"), ("speed", "fast")]);
    let request = CreateRoomRequest { options, ..league(1) };
    let mut ann = server.host(request).await;
    let turn_length = Duration::from_millis(millis(ann.room().turn_interval).into());
    for turn in 1..=12 {
        ann.until_turn(turn).await;
        ann.pause().await;
        sleep(2 * turn_length).await;
        ann.set_paused(false).await.unwrap();
        ann.until(|ann| !ann.room().paused).await;
    }
    assert_says(&ann.finish().await.unranked_description, "much slower");
}

#[tokio::test]
async fn a_table_is_narrowed_to_a_period_or_to_one_row_a_player() {
    let server = Server::start("").await;
    for _ in 0..11 {
        server.ranked_result("Ann").await;
    }
    server.site.sql("UPDATE results SET score = 99, ended_at = ended_at - 8 * 86400000").await;
    let request = StartRequest { player_key: OTHER_KEY.into(), ..classic("Bo") };
    let mut game = server.start_game(request).await;
    game.eat().await;
    let own = game.finish().await.result_id;
    // Tomorrow, so that midnight can't come between this and the calls.
    server.site.sql("UPDATE results SET ended_at = ended_at + 86400000 WHERE score < 99").await;

    let asking = TopScoresRequest { player_key: OTHER_KEY.into(), ..Default::default() };
    for (period, one_per_player, rows, place) in [
        (Period::Unspecified, false, 10, 12),
        (Period::Unspecified, true, 2, 2),
        (Period::Today, false, 1, 1),
        (Period::ThisWeek, true, 1, 1),
    ] {
        let request = TopScoresRequest { period: period.into(), one_per_player, ..asking.clone() };
        let answer = table(&server, request).await.unwrap();
        assert_eq!((answer.entries.len(), answer.own_place), (rows, place));
        assert_eq!(answer.own_best.unwrap().id, own);
    }
    assert_eq!(table(&server, Default::default()).await.unwrap().own_best, None);
    let unknown = TopScoresRequest { period: 7, ..asking };
    assert_refused(table(&server, unknown).await, Code::InvalidArgument, "period");
}
