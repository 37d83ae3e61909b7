//! The daily game.

use jiff::{Timestamp, ToSpan, tz::TimeZone};
use tonic::Status;

use crate::harness::*;

async fn game_of(server: &Server, day: &str) -> Result<GetDailyGameResponse, Status> {
    let request = GetDailyGameRequest { day: day.into() };
    Ok(server.games().get_daily_game(request).await?.into_inner())
}

fn request(day: &str, name: &str, key: &str) -> StartRequest {
    StartRequest { options: options(&[("day", day)]), player_key: key.into(), ..classic(name) }
}

/// Plays the built-in player's way until it has these many points at least.
async fn play(server: &Server, request: StartRequest, points: u32) -> Solo {
    // The demo of a day that is open is refused, but a run's own player has its seed.
    let key = request.player_key.clone();
    let glance = server.start_game(request.clone()).await.finish().await;
    let replay_id = open_as(server, glance.result_id, &key).await.unwrap().replay_id;
    let file = server.export(&OpenReplayResponse { replay_id, ..Default::default() }).await;
    let mut setup = snakepit_rules::Recording::parse(file).unwrap().setup;
    setup.options.remove("day");
    let demo = Demo { mode: setup.mode, options: setup.options, seed: Some(setup.seed) };
    let replay = server.open_replay(open_replay_request::Source::Demo(demo)).await.unwrap();
    let mut game = server.start_game(request).await;
    while game.frame.score < points {
        let next = server.frames(&replay, game.frame.turn + 1, 1).await;
        assert_eq!(game.step(next[0].snakes[0].heading()).await.unwrap(), None);
    }
    game
}

pub async fn result(server: &Server, request: StartRequest, points: u32) -> GameOver {
    play(server, request, points).await.finish().await
}

async fn open_as(server: &Server, id: u64, key: &str) -> Result<OpenReplayResponse, Status> {
    let source = Some(open_replay_request::Source::ResultId(id));
    let request = OpenReplayRequest { source, player_key: key.into() };
    Ok(server.replays().open_replay(request).await?.into_inner())
}

async fn race_as(server: &Server, id: u64, key: &str) -> Result<Solo, Status> {
    let race =
        StartRequest { race_result_id: Some(id), player_key: key.into(), ..classic("Racer") };
    server.try_start(race).await
}

#[tokio::test]
async fn everyone_on_a_database_gets_the_same_game_and_nobody_gets_tomorrows() {
    let (server, day) = (Server::start("").await, "2025-06-01");
    let first = server.start_game(request(day, "Ann", KEY)).await.frame;
    let described = game_of(&server, day).await.unwrap().options;
    let server = server.restart(Signal::TERM).await;
    let mut own_choice = request(day, "Ann", OTHER_KEY);
    own_choice.options.extend(options(&[("size", "small"), ("speed", "slow")]));
    let game = server.start_game(own_choice).await;
    assert_eq!(game.frame, first);
    assert_eq!(server.try_resume(&game.token).await.unwrap().options, described);

    let earlier = result(&server, request(day, "Ann", KEY), 1).await;
    assert_says(&earlier.unranked_description, "past daily games");
    assert_eq!(server.top("classic", &[("day", day)]).await, []);

    let future = (Timestamp::now() + 25.hours()).to_zoned(TimeZone::UTC).date().to_string();
    assert_refused(
        game_of(&server, &future).await,
        Code::FailedPrecondition,
        "isn't available yet",
    );
    let too_early = server.try_start(request(&future, "Ann", KEY)).await;
    assert_refused(too_early, Code::FailedPrecondition, "isn't available yet");
    assert_refused(game_of(&server, "31.1.2025").await, Code::InvalidArgument, "a date such as");
}

#[tokio::test]
async fn the_days_top_10_has_one_row_for_each_player() {
    // A run that crosses midnight in UTC is made again.
    let (server, [first, better, worse, bos], top) = loop {
        let server = Server::start("").await;
        let day = game_of(&server, "").await.unwrap().day;
        let first = result(&server, request("today", "Ann", KEY), 1).await;
        let better = result(&server, request(&day, "Anna", KEY), first.score + 1).await;
        let worse = result(&server, request(&day, "Ann", KEY), 1).await;
        let bos = result(&server, request(&day, "Bo", OTHER_KEY), 1).await;
        let top = server.top("classic", &[("day", &day)]).await;
        if game_of(&server, "").await.unwrap().day == day {
            break (server, [first, better, worse, bos], top);
        }
    };
    assert_eq!([first.rank, better.rank, worse.rank, bos.rank], [1, 1, 0, 2]);
    assert_says(&worse.unranked_description, "didn't beat your best");
    assert_eq!(Vec::from_iter(top.iter().map(|row| row.id)), [better.result_id, bos.result_id]);
    assert_eq!(server.top("classic", &[]).await, []);
    server.site.run(&["verify"]).await.succeeds();
}

#[tokio::test]
async fn until_the_day_ends_only_its_own_player_can_open_or_race_a_run() {
    // A run that crosses midnight in UTC is made again.
    let (server, run, refusals) = loop {
        let server = Server::start("").await;
        let day = game_of(&server, "").await.unwrap().day;
        let run = result(&server, request(&day, "Ann", KEY), 1).await.result_id;
        let demo = Demo { mode: "classic".into(), options: options(&[("day", &day)]), seed: None };
        let refusals = [
            open_as(&server, run, OTHER_KEY).await.map(drop),
            open_as(&server, run, "").await.map(drop),
            race_as(&server, run, OTHER_KEY).await.map(drop),
            server.open_replay(open_replay_request::Source::Demo(demo)).await.map(drop),
        ];
        if game_of(&server, "").await.unwrap().day == day {
            break (server, run, refusals);
        }
    };
    for refusal in refusals {
        assert_refused(refusal, Code::FailedPrecondition, "another player's daily game");
    }
    let race = race_as(&server, run, KEY).await.unwrap();
    let server = server.restart(Signal::TERM).await;
    assert!(server.resume(&race.token).await.frame.snakes.iter().any(|snake| snake.ghost));

    let earlier = result(&server, request("2025-06-01", "Ann", KEY), 1).await.result_id;
    open_as(&server, earlier, "").await.unwrap();
    race_as(&server, earlier, OTHER_KEY).await.unwrap();
}

#[tokio::test]
#[ignore = "needs Debian's libfaketime"]
async fn faketime_a_game_that_crosses_midnight_counts_for_an_hour_and_keeps_the_days_runs_secret() {
    let site = Site::sqlite("");
    let server = site.serve_at("@2030-01-01 23:50:00").await;
    assert_eq!(game_of(&server, "").await.unwrap().day, "2030-01-01");
    let run = result(&server, request("today", "Ann", KEY), 1).await.result_id;
    let in_time = play(&server, request("today", "Bo", OTHER_KEY), 1).await;
    let too_late = play(&server, request("today", "Bo", OTHER_KEY), 1).await;
    server.stop(Signal::TERM).await;

    let server = site.serve_at("@2030-01-02 00:30:00").await;
    assert_eq!(server.resume(&in_time.token).await.finish().await.rank, 2);
    assert_refused(
        open_as(&server, run, OTHER_KEY).await,
        Code::FailedPrecondition,
        "another player's",
    );
    server.stop(Signal::TERM).await;

    let server = site.serve_at("@2030-01-02 01:00:00").await;
    open_as(&server, run, OTHER_KEY).await.unwrap();
    assert_says(
        &server.resume(&too_late.token).await.finish().await.unranked_description,
        "closed",
    );
    server.stop(Signal::TERM).await;

    // With no game left that began on the day, its runs open at midnight.
    open_as(&site.serve_at("@2030-01-02 00:00:00").await, run, OTHER_KEY).await.unwrap();
}
