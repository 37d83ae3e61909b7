//! Results, the top 10s and a player's history.

use std::{collections::BTreeSet, time::SystemTime};

use futures_util::future::join_all;

use crate::harness::*;

fn names(entries: &[ScoreEntry]) -> Vec<&str> {
    entries.iter().map(|entry| entry.player_name.as_str()).collect()
}

/// Gives every row the score of this game, and its time plus `later_ms`.
async fn tie_all_with(server: &Server, game: &Solo, later_ms: u32) {
    let Frame { score, turn, .. } = game.frame;
    let duration_ms = turn * 150 + later_ms;
    server
        .site
        .sql(&format!("UPDATE results SET score = {score}, duration_ms = {duration_ms}"))
        .await;
}

#[tokio::test]
async fn the_last_frame_the_result_and_the_table_agree() {
    let server = Server::start("").await;
    assert_eq!(server.top("classic", &[]).await, []);
    let mut game =
        server.start_game(StartRequest { player_name: String::new(), ..classic("") }).await;
    while game.frame.players[0].length < 4 {
        game.eat().await;
    }
    game.crash().await;
    let result = game.finish().await;
    let frame = result.frame.as_ref().unwrap();
    assert_eq!((result.rank, result.cause(), frame.phase()), (1, Cause::LeftField, Phase::Over));
    assert_eq!((result.score, result.length), (frame.score, frame.snakes[0].cells.len() as u32));
    assert_eq!(
        (result.length, millis(result.duration)),
        (game.frame.players[0].length, frame.turn * 150)
    );
    assert!(result.description.ends_with(['.', '!']) && result.personal_best);

    let table = server.top("classic", &[]).await;
    let date = table[0].date;
    let GameOver { score, length, duration, result_id: id, .. } = result;
    assert_eq!(
        table,
        [ScoreEntry {
            player_name: "Player".into(),
            score,
            length,
            duration,
            date,
            id,
            ..table[0].clone()
        }]
    );
    assert!(SystemTime::try_from(date.unwrap()).unwrap().elapsed().unwrap() < PATIENCE);
}

#[tokio::test]
async fn names_are_stored_as_typed() {
    let server = Server::start("").await;
    let typed = ["Жанна", "Győző", "박건후", "a/b'; --", "%s {} \\ \"", &"👩‍🚀".repeat(24)];
    for name in typed {
        server.ranked_result(&format!("  {name} ")).await;
    }
    let table = server.top("classic", &[]).await;
    assert_eq!(BTreeSet::from_iter(names(&table)), BTreeSet::from(typed));
}

#[tokio::test]
async fn ties_go_to_the_quicker_and_then_to_the_earlier() {
    let server = Server::start("").await;
    let digits = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
    for name in digits {
        server.ranked_result(name).await;
    }
    let equal = server.scoring_game("Equal").await;
    tie_all_with(&server, &equal, 0).await;
    let result = equal.finish().await;
    assert_eq!((result.rank, result.unranked()), (0, Unranked::OutsideTopTen));
    assert_eq!(names(&server.top("classic", &[]).await), digits);

    let quicker = server.scoring_game("Quicker").await;
    tie_all_with(&server, &quicker, 1).await;
    server.site.sql("UPDATE results SET score = score + 1, duration_ms = 1e6 WHERE id = 6").await;
    assert_eq!(quicker.finish().await.rank, 2);
    let expected = ["5", "Quicker", "0", "1", "2", "3", "4", "6", "7", "8"];
    assert_eq!(names(&server.top("classic", &[]).await), expected);
}

#[tokio::test]
async fn each_set_of_options_has_its_own_table() {
    let server = Server::start("").await;
    server.ranked_result("Normal").await;
    let fast = [("speed", "fast")];
    let mut game =
        server.start_game(StartRequest { options: options(&fast), ..classic("Fast") }).await;
    game.eat().await;
    assert_eq!(game.finish().await.rank, 1);

    assert_eq!(names(&server.top("classic", &fast).await), ["Fast"]);
    let spelled_out = [("speed", "normal"), ("tasks", "off")];
    assert_eq!(names(&server.top("classic", &spelled_out).await), ["Normal"]);
    assert_eq!(server.top("stages", &[]).await, []);
    let unknown = TopScoresRequest { mode: "tetris".into(), ..Default::default() };
    assert_refused(server.games().top_scores(unknown).await, Code::InvalidArgument, "tetris");
}

#[tokio::test]
async fn a_result_that_does_not_count_says_why() {
    let server = Server::start("").await;
    for (request, reason) in [
        (classic("Ann"), Unranked::NoPoints),
        (StartRequest { seed: Some(0), ..classic("Ann") }, Unranked::ChosenSeed),
        (StartRequest { bot: true, ..classic("Ann") }, Unranked::Bot),
    ] {
        let mut game = server.start_game(request).await;
        if reason != Unranked::NoPoints {
            game.eat().await;
        }
        let result = game.finish().await;
        assert_eq!((result.rank, result.unranked(), result.personal_best), (0, reason, false));
        assert!(result.unranked_description.ends_with('.'));
    }
    assert_eq!(server.top("classic", &[]).await, []);
}

#[tokio::test]
async fn finishing_many_times_at_once_stores_one_row() {
    let server = Server::start("").await;
    let game = server.scoring_game("Ann").await;
    let results = join_all((0..8).map(|_| game.finish())).await;
    assert!(results.iter().all(|result| *result == results[0]));
    assert_eq!((results[0].cause(), results[0].rank), (Cause::Finished, 1));
    assert_eq!(server.site.count("results").await, 1);
}

#[tokio::test]
async fn fifty_games_that_end_at_once_are_all_stored() {
    let server = Server::start("").await;
    let games = join_all((0..50).map(|_| server.scoring_game("Ann"))).await;
    let mut results = join_all(games.iter().map(Solo::finish)).await;
    assert_eq!(server.site.count("results").await, 50);

    results
        .sort_by_key(|result| (u32::MAX - result.score, millis(result.duration), result.result_id));
    let best: Vec<_> = results.iter().take(10).map(|result| result.result_id).collect();
    let table: Vec<_> = server.top("classic", &[]).await.iter().map(|entry| entry.id).collect();
    assert_eq!(table, best);
}

#[tokio::test]
async fn history_belongs_to_the_key_and_not_to_the_name() {
    let server = Server::start("").await;
    let history = async |key: &str| {
        let (player_key, mode) = (key.into(), "classic".into());
        let request = GetHistoryRequest { player_key, mode, ..Default::default() };
        server.players().get_history(request).await.unwrap().into_inner()
    };
    // A fruit is worth 10 to 100 points.
    let mut long_game = server.start_game(classic("Ann")).await;
    while long_game.frame.score <= 100 {
        long_game.eat().await;
    }
    let results = [
        server.ranked_result("Ann").await,
        long_game.finish().await,
        server.ranked_result("Annie").await,
    ];
    assert_eq!(results.each_ref().map(|result| result.personal_best), [true, true, false]);

    let own = history(KEY).await;
    assert_eq!(own.best.unwrap().id, results[1].result_id);
    assert!(own.results.iter().map(|entry| entry.id).eq(results.map(|result| result.result_id)));
    let other = history(OTHER_KEY).await;
    assert_eq!((other.best, other.results), (None, vec![]));
}

#[tokio::test]
async fn a_contests_row_shows_its_place_seats_and_bots() {
    let server = Server::start(QUICK_ROOMS).await;
    for (seats, strength) in [(3, BotStrength::Easy), (8, BotStrength::Hard)] {
        let request = CreateRoomRequest { bot_strength: strength.into(), ..league(seats) };
        let mut player = server.host(request).await;
        player.start_match().await.unwrap();
        player.until_turn(1).await;
        player.finish().await;
    }
    let mut games = server.games();
    let request = TopScoresRequest { mode: "league".into(), ..Default::default() };
    let mut rows = games.top_scores(request).await.unwrap().into_inner().entries;
    rows.sort_by_key(|row| row.id);
    let shown: Vec<_> = rows.iter().map(|row| (row.seats, row.bots, &*row.bot_strength)).collect();
    assert_eq!(shown, [(3, 2, "easy"), (8, 7, "hard")]);
    assert!(rows.iter().all(|row| (2..=row.seats).contains(&row.place)), "{rows:?}");
}
