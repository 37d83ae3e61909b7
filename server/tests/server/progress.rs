//! Medals, stars, badges and the daily streak.

use snakepit_rules::{Match, Mode, Participant, Setup, Strength};

use crate::{courses::easy_map, daily, harness::*, retention::prune};

const BRONZE: u32 = 600;
const GOLD: u32 = 6000;

async fn progress(server: &Server, key: &str) -> GetProgressResponse {
    let request = GetProgressRequest { player_key: key.into() };
    server.players().get_progress(request).await.unwrap().into_inner()
}

async fn game(server: &Server, key: &str, mode: &str) -> GameProgress {
    progress(server, key).await.games.into_iter().find(|game| game.mode == mode).unwrap()
}

async fn classic_medals(server: &Server) -> TableMedals {
    let request =
        GetHistoryRequest { player_key: KEY.into(), mode: "classic".into(), ..Default::default() };
    server.players().get_history(request).await.unwrap().into_inner().medals.unwrap()
}

/// Steers to the fruit until the score is reached, in as many games as that takes.
async fn score(server: &Server, request: StartRequest, points: u32) -> GameOver {
    loop {
        let mut game = server.start_game(request.clone()).await;
        while game.frame.score < points {
            if game.step(toward_fruit(&game.frame, 0)).await.unwrap().is_some() {
                break;
            }
        }
        let result = game.finish().await;
        if result.score >= points {
            return result;
        }
    }
}

#[tokio::test]
async fn a_medal_belongs_to_its_key_and_outlasts_its_result() {
    let server = Server::start("").await;
    let before = classic_medals(&server).await;
    assert_eq!((before.medal(), before.next()), (Medal::Unspecified, Medal::Bronze));
    assert_eq!(before.next_score, BRONZE);

    let result = score(&server, classic("Ann"), BRONZE).await;
    let after = classic_medals(&server).await;
    assert_eq!((after.medal(), after.next()), (Medal::Bronze, Medal::Silver));
    assert_eq!(after.result_id, result.result_id);
    assert_eq!(game(&server, OTHER_KEY, "classic").await.medal(), Medal::Unspecified);

    let own = format!("results WHERE id = {}", result.result_id);
    for _ in 0..12 {
        server.visitor(2).ranked_result("Bo").await;
    }
    server.site.sql("UPDATE results SET score = 9000 WHERE player_name = 'Bo'").await;
    let server = prune(server, "max_results = 1", 10 + 1).await;
    assert_eq!(server.site.count(&own).await, 0);
    assert_eq!(game(&server, KEY, "classic").await.medal(), Medal::Bronze);
}

#[tokio::test]
async fn a_game_on_a_chosen_seed_earns_nothing() {
    let server = Server::start("").await;
    let untouched = progress(&server, KEY).await;
    assert_eq!(untouched.badges.len(), 24);
    score(&server, StartRequest { seed: Some(1), ..classic("Ann") }, BRONZE).await;
    assert_eq!(progress(&server, KEY).await, untouched);
}

#[tokio::test]
async fn a_cleared_stage_earns_its_star_once() {
    let site = Site::new("");
    site.write("maps/only.txt", easy_map("Only"));
    let server = site.serve(&["--stages", "maps"]).await;
    let mut results = Vec::new();
    for _ in 0..2 {
        let mut run = server.start_game(stages("Ann")).await;
        results.push(run.step(run.frame.snakes[0].heading()).await.unwrap().unwrap().result_id);
    }
    let request =
        GetHistoryRequest { player_key: KEY.into(), mode: "stages".into(), ..Default::default() };
    let history = server.players().get_history(request).await.unwrap().into_inner();
    let stars = history.stages[0].stars.iter().map(|star| (star.kind(), star.result_id));
    assert_eq!(Vec::from_iter(stars), [(StarKind::Cleared, results[0])]);
    let card = game(&server, KEY, "stages").await;
    assert_eq!((card.stars, card.max_stars), (0, 3 * 28), "it counts the built-in stages");
}

#[tokio::test]
async fn a_daily_medal_begins_a_streak() {
    // A run that crosses midnight in UTC is made again.
    let own = loop {
        let server = Server::start("").await;
        let today = async || {
            let game = server.games().get_daily_game(GetDailyGameRequest::default()).await;
            game.unwrap().into_inner().day
        };
        let day = today().await;
        let options = options(&[("day", &day)]);
        let request = GetHistoryRequest {
            player_key: KEY.into(),
            mode: "classic".into(),
            options: options.clone(),
            with_pictures: false,
        };
        let medals = server.players().get_history(request).await.unwrap().into_inner().medals;
        assert_eq!(progress(&server, KEY).await.daily_streak, 0);
        let request = StartRequest { options, ..classic("Ann") };
        daily::result(&server, request, medals.unwrap().next_score).await;
        let own = progress(&server, KEY).await;
        if today().await == day {
            break own;
        }
    };
    assert_eq!((own.daily_streak, own.daily_medal()), (1, Medal::Bronze));
}

#[tokio::test]
async fn the_results_of_earlier_releases_count() {
    let setup = Setup { seed: 1, ..Setup::new(Mode::find("classic").unwrap()) };
    let mut game = Match::start(&setup, &[Participant { name: "Ann".into(), bot: false }]).unwrap();
    let mut bot = (game.mode().bot)(Strength::Hard, 1);
    while game.game().player(0).score < GOLD {
        let scene = game.game().scene();
        assert!(game.step(|seat| bot.choose(&scene, seat)));
    }
    let long_game = recordings::finished(game);
    for released in [&include_bytes!("fixtures/0.1.0.db")[..], include_bytes!("fixtures/0.2.0.db")]
    {
        let site = Site::sqlite("");
        site.write("scores.db", released);
        // The fixtures' own games are too short to earn anything.
        site.sql(&format!(
            "UPDATE recordings SET bytes = {}
             WHERE match_id = (SELECT match_id FROM results WHERE id = 1)",
            site.blob(&long_game)
        ))
        .await;
        let server = site.serve(&[]).await;
        let medals = classic_medals(&server).await;
        assert_eq!((medals.medal(), medals.result_id), (Medal::Gold, 1));
        eventually(async || site.count("uncounted_results").await == 0).await;
    }
}
