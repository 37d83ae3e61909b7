//! Split times, single stages, and a player's own map.

use crate::harness::*;

/// Its first turn clears it.
pub fn easy_map(title: &str) -> String {
    format!("{title}\nmission: length=0 growth=0 poison=0 gates=0\n{}", map(15, ""))
}

async fn serve_course() -> Server {
    let site = Site::new("");
    // Maps that differ only in their titles are one stage.
    for (side, title) in (15..).zip(["Ash", "Birch", "Cedar", "Date"]) {
        let text = easy_map(title).replace(&map(15, ""), &map(side, ""));
        site.write(&format!("maps/{title}.txt"), text);
    }
    site.serve(&["--stages", "maps"]).await
}

fn with(choices: &[(&str, &str)]) -> StartRequest {
    StartRequest { options: options(choices), ..stages("Ann") }
}

async fn play(server: &Server, request: StartRequest, turns: usize) -> GameOver {
    let mut game = server.start_game(request).await;
    for _ in 0..turns {
        game.step(game.frame.snakes[0].heading()).await.unwrap();
    }
    game.finish().await
}

/// Each stage's title, whether it is reached, and its best time.
async fn records(server: &Server, speed: &str) -> Vec<(String, bool, Option<u32>)> {
    let (player_key, mode, options) = (KEY.into(), "stages".into(), options(&[("speed", speed)]));
    let request = GetHistoryRequest { player_key, mode, options, with_pictures: false };
    let history = server.players().get_history(request).await;
    let stages = history.unwrap().into_inner().stages.into_iter();
    stages.map(|it| (it.title, it.reached, it.best_time.map(Some).map(millis))).collect()
}

#[tokio::test]
async fn a_result_keeps_its_splits_and_a_reached_stage_has_its_own_top_10() {
    let server = serve_course().await;
    let third = [("practice", "3"), ("speed", "fast")];
    assert_refused(
        server.try_start(with(&third)).await,
        Code::FailedPrecondition,
        "furthest stage is 1",
    );

    let result = play(&server, with(&[]), 2).await;
    assert_eq!(Vec::from_iter(result.splits.iter().map(|&time| millis(Some(time)))), [500, 500]);
    let request = TopScoresRequest { mode: "stages".into(), ..Default::default() };
    let top = server.games().top_scores(request).await.unwrap();
    assert_eq!(top.into_inner().entries[0].splits, result.splits);

    let practised = play(&server, with(&third), 1).await;
    assert_eq!((practised.won, practised.unranked()), (true, Unranked::Unspecified));
    let alone = server.top("stages", &third).await;
    assert_eq!(Vec::from_iter(alone.iter().map(|row| row.id)), [practised.result_id]);
    assert_eq!(server.top("stages", &[("speed", "fast")]).await, []);
    assert_eq!(practised.frame.unwrap().board.unwrap().title, "Stage 3 of 4: Cedar");
    let expected = |best, alone| {
        let stages = [
            ("Ash", true, best),
            ("Birch", true, best),
            ("Cedar", true, alone),
            ("Date", true, None),
        ];
        stages.map(|(title, reached, best)| (title.to_owned(), reached, best))
    };
    assert_eq!(records(&server, "slow").await, expected(Some(500), None));
    assert_eq!(records(&server, "fast").await, expected(None, Some(150)));
    let stranger = StartRequest { player_key: OTHER_KEY.into(), ..with(&third) };
    assert_refused(
        server.try_start(stranger).await,
        Code::FailedPrecondition,
        "furthest stage is 1",
    );
    assert_refused(
        server.try_start(with(&[("practice", "5")])).await,
        Code::InvalidArgument,
        "1 to 4",
    );
    server.site.run(&["verify"]).await.succeeds();
}

#[tokio::test]
async fn a_players_own_map_is_played_unranked_and_outlasts_a_restart() {
    let (server, own) = (Server::start("").await, easy_map("Mine"));
    let result = play(&server, with(&[("map", &own)]), 1).await;
    assert_eq!((result.won, result.unranked()), (true, Unranked::OwnMap));
    assert_eq!(server.top("stages", &[]).await, []);
    assert!(!records(&server, "slow").await[1].1, "it reaches no stage of the course");

    let demo = Demo { mode: "stages".into(), options: options(&[("map", &own)]), seed: None };
    assert_eq!(server.open_replay(open_replay_request::Source::Demo(demo)).await.unwrap().turns, 1);

    let game = server.start_game(with(&[("map", &map(9, ""))])).await;
    let server = server.restart(Signal::TERM).await;
    assert_eq!(server.resume(&game.token).await.frame, game.frame);

    let faulty = own.replacen("1000", "0000", 1);
    assert_refused(server.try_start(with(&[("map", &faulty)])).await, Code::InvalidArgument, "gap");
    let huge = with(&[("map", &map(255, " "))]);
    let demo = Demo { mode: "stages".into(), options: huge.options.clone(), seed: None };
    let demo = server.open_replay(open_replay_request::Source::Demo(demo)).await;
    assert_refused(demo, Code::ResourceExhausted, "65536 bytes");
    assert_refused(server.try_start(huge).await, Code::ResourceExhausted, "65536 bytes");
    let elsewhere = StartRequest { mode: "classic".into(), ..with(&[("map", &own)]) };
    assert_refused(server.try_start(elsewhere).await, Code::InvalidArgument, "option");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn own_maps_count_towards_what_an_address_may_write() {
    let limits = "limits = { exempt_loopback = false, written_mib_per_hour_per_address = 1 }";
    let (server, large) = (Server::start(limits).await, map(250, ""));
    let (ann, mut refusal) = (server.visitor(1), None);
    for _ in 0..20 {
        refusal = refusal.or(ann.try_start(with(&[("map", &large)])).await.err());
    }
    assert_says(refusal.unwrap().message(), "1 MiB per hour");
    server.visitor(2).start_game(with(&[("map", &large)])).await;
}

#[tokio::test]
async fn check_map_gives_the_drawing_with_its_start_or_the_cell_at_fault() {
    let server = Server::start("").await;
    let check = async |text: String| {
        let request = CheckMapRequest { file: text.into() };
        server.games().check_map(request).await.unwrap().into_inner()
    };
    let sound = check(easy_map("Hall")).await;
    let drawing = sound.drawing.unwrap();
    assert_eq!((drawing.title.as_str(), drawing.width, drawing.signs.len()), ("Hall", 15, 225));
    assert_eq!((sound.faults.len(), sound.start.len()), (0, 5));
    let leaky = check(map(15, "").replacen("1000", "0000", 1)).await;
    assert_eq!((leaky.drawing.is_some(), leaky.faults[0].cell), (true, Some(15)));
    let unreadable = check("Dear diary".into()).await;
    assert_eq!((unreadable.drawing, unreadable.faults.len()), (None, 1));
}
