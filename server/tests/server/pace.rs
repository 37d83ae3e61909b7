//! Wall time, the marks that come of it, and the other ways to look at a table.

use snakepit_proto::latest::{self, Pace, Period};

use crate::harness::*;

async fn table(
    server: &Server,
    request: latest::TopScoresRequest,
) -> Result<latest::TopScoresResponse, tonic::Status> {
    let mut games = latest::game_service_client::GameServiceClient::new(server.0.clone());
    let request = latest::TopScoresRequest { mode: "classic".into(), ..request };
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
    assert_eq!(site.count("unfinished WHERE wall_ms > 0").await, 1);
    site.sql(&format!("UPDATE unfinished SET wall_ms = {wall_ms}")).await;
    let server = site.serve(&[]).await;
    let game = server.resume(&game.token).await;
    (server, game)
}

#[tokio::test]
async fn a_game_off_its_clock_is_marked_and_ranked_unless_the_config_says_otherwise() {
    for (wall_ms, pace, unranked) in [
        ("0", Pace::Fast, Some(latest::Unranked::TooFast)),
        ("duration_ms", Pace::Unspecified, None),
        ("NULL", Pace::Unspecified, None),
        ("3600000", Pace::Slow, Some(latest::Unranked::TooSlow)),
    ] {
        let (server, game) = game_that_took(Server::start("").await, wall_ms).await;
        assert_eq!(game.finish().await.rank, 1);
        let row = &table(&server, Default::default()).await.unwrap().entries[0];
        assert_eq!(row.pace(), pace);
        assert_eq!(row.wall_time == row.duration, unranked.is_none(), "{row:?}");

        server.site.configure("games.unrank_off_pace = true");
        let (server, game) = game_that_took(server, wall_ms).await;
        let result = game.finish().await;
        assert_eq!(result.unranked, unranked.map_or(0, i32::from));
        assert_eq!(server.top("classic", &[]).await.len(), if unranked.is_some() { 1 } else { 2 });
        let server = server.restart(Signal::TERM).await;
        assert_eq!(server.resume(&game.token).await.finish().await, result);
    }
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

    let asking = latest::TopScoresRequest { player_key: OTHER_KEY.into(), ..Default::default() };
    for (period, one_per_player, rows, place) in [
        (Period::Unspecified, false, 10, 12),
        (Period::Unspecified, true, 2, 2),
        (Period::Today, false, 1, 1),
        (Period::ThisWeek, true, 1, 1),
    ] {
        let request =
            latest::TopScoresRequest { period: period.into(), one_per_player, ..asking.clone() };
        let answer = table(&server, request).await.unwrap();
        assert_eq!((answer.entries.len(), answer.own_place), (rows, place));
        assert_eq!(answer.own_best.unwrap().id, own);
    }
    assert_eq!(table(&server, Default::default()).await.unwrap().own_best, None);
    let unknown = latest::TopScoresRequest { period: 7, ..asking };
    assert_refused(table(&server, unknown).await, Code::InvalidArgument, "period");
}
