//! The daily game.

use jiff::{Timestamp, ToSpan, tz::TimeZone};
use snakepit_proto::latest::{self, GetDailyGameResponse, game_service_client::GameServiceClient};
use tonic::Status;

use crate::harness::*;

async fn game_of(server: &Server, day: &str) -> Result<GetDailyGameResponse, Status> {
    let request = latest::GetDailyGameRequest { day: day.into() };
    Ok(GameServiceClient::new(server.0.clone()).get_daily_game(request).await?.into_inner())
}

fn request(day: &str, name: &str, key: &str) -> StartRequest {
    StartRequest { options: options(&[("day", day)]), player_key: key.into(), ..classic(name) }
}

/// Plays the built-in player's way until it has these many points at least.
async fn result(server: &Server, request: StartRequest, points: u32) -> GameOver {
    let demo = Demo { mode: request.mode.clone(), options: request.options.clone(), seed: None };
    let replay = server.open_replay(open_replay_request::Source::Demo(demo)).await.unwrap();
    let mut game = server.start_game(request).await;
    while game.frame.score < points {
        let next = server.frames(&replay, game.frame.turn + 1, 1).await;
        assert_eq!(game.step(next[0].snakes[0].heading()).await.unwrap(), None);
    }
    game.finish().await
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
    assert_says(&earlier.unranked_description, "earlier day");
    assert_eq!(server.top("classic", &[("day", day)]).await, []);

    let future = (Timestamp::now() + 25.hours()).to_zoned(TimeZone::UTC).date().to_string();
    assert_refused(game_of(&server, &future).await, Code::FailedPrecondition, "still secret");
    let too_early = server.try_start(request(&future, "Ann", KEY)).await;
    assert_refused(too_early, Code::FailedPrecondition, "still secret");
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
    assert_says(&worse.unranked_description, "your better result");
    assert_eq!(Vec::from_iter(top.iter().map(|row| row.id)), [better.result_id, bos.result_id]);
    assert_eq!(server.top("classic", &[]).await, []);
    server.site.run(&["verify"]).await.succeeds();
}
