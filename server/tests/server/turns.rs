//! Games on the client's clock, through `Step` and `Play`.

use crate::harness::*;

type PlayStream = Duplex<PlayRequest, PlayResponse>;

async fn answer(stream: &mut PlayStream, request: PlayRequest) -> play_response::Answer {
    stream.send(request);
    stream.next().await.unwrap().answer.unwrap()
}

async fn frame_after(stream: &mut PlayStream, request: PlayRequest) -> Frame {
    match answer(stream, request).await {
        play_response::Answer::Frame(frame) => frame,
        other => panic!("{other:?}"),
    }
}

fn streamed(turn: u32, direction: Direction) -> PlayRequest {
    PlayRequest { turn, input: tap(direction), ..Default::default() }
}

fn seeded(seed: u64) -> StartRequest {
    StartRequest { seed: Some(seed), ..classic("Ann") }
}

#[tokio::test]
async fn the_modes_name_their_featured_options_and_what_only_league_does() {
    let server = Server::start("").await;
    let modes = server.modes().await.unwrap();
    let mut featured = Vec::new();
    for mode in &modes {
        let options = mode.options.iter().filter(|option| option.featured);
        featured.extend(options.map(|option| format!("{} {}", mode.id, option.id)));
        assert_eq!([mode.filters_reversals, mode.has_bot_requests], [mode.id == "league"; 2]);
        let board = mode.picture.as_ref().and_then(|frame| frame.board.as_ref()).unwrap();
        assert_eq!((board.width, board.height), (9, 5), "the picture of {}", mode.id);
    }
    assert_eq!(
        featured,
        [
            "classic speed",
            "stages speed",
            "stages course",
            "arena style",
            "bomber floors",
            "bomber difficulty"
        ]
    );
}

#[tokio::test]
async fn every_listed_mode_can_be_started_with_every_choice() {
    let server = Server::start("").await;
    let modes = server.modes().await.unwrap();
    let ids: Vec<_> = modes.iter().map(|mode| mode.id.as_str()).collect();
    assert_eq!(ids, ["classic", "stages", "arena", "bomber", "versus", "league"]);
    let classic_options = Vec::from_iter(modes[0].options.iter().map(|option| option.id.as_str()));
    assert_eq!(classic_options[3..], ["edges", "size", "fruit"]);
    for mode in &modes {
        assert!(!mode.title.is_empty() && !mode.help.is_empty() && mode.picture.is_some());
        for option in &mode.options {
            assert!(option.choices.iter().any(|choice| choice.id == option.default_choice));
            for choice in &option.choices {
                let (id, options) = (mode.id.clone(), options(&[(&option.id, &choice.id)]));
                let chosen = if mode.clock() == Clock::Client {
                    let request = StartRequest { mode: id, options, ..classic("") };
                    let game = server.start_game(request).await;
                    server.try_resume(&game.token).await.unwrap().options
                } else {
                    let request = CreateRoomRequest { mode: id, options, ..arena(0) };
                    server.create_room(request).await.unwrap().room.unwrap().options
                };
                assert_eq!((&chosen[&option.id], chosen.len()), (&choice.id, mode.options.len()));
            }
        }
    }
}

#[tokio::test]
async fn a_game_waits_for_a_key_and_then_moves_a_cell_a_turn() {
    let server = Server::start("").await;
    let started = server.games().start(classic("Ann")).await.unwrap().into_inner();
    assert_eq!((started.token.len(), millis(started.turn_interval)), (26, 150));
    let mut game = server.resume(&started.token).await;
    assert_eq!(Some(&game.frame), started.frame.as_ref());
    assert_eq!(game.frame.snakes[0].cells, [220, 219, 218]);

    game.step(Direction::Unspecified).await.unwrap();
    assert_eq!((game.frame.turn, game.frame.phase()), (0, Phase::WaitingForKey));
    game.step(Direction::Up).await.unwrap();
    game.step(Direction::Unspecified).await.unwrap();
    assert_eq!((game.frame.turn, game.frame.phase()), (2, Phase::Running));
    assert_eq!(game.frame.snakes[0].cells, [178, 199, 220]);
}

#[tokio::test]
async fn tiles_are_left_out_for_a_caller_who_has_them() {
    let server = Server::start("").await;
    let game = server.start_game(classic("Ann")).await;
    let mut stream = game.stream().await.unwrap();
    for (turn, board_revision, tiles) in [(0, 1, 0), (1, 0, 441), (2, 7, 441)] {
        let request = PlayRequest { board_revision, ..streamed(turn, Direction::Up) };
        assert_eq!(frame_after(&mut stream, request).await.board.unwrap().tiles.len(), tiles);
    }
}

#[tokio::test]
async fn step_and_play_give_the_same_frames_on_one_seed() {
    let server = Server::start("").await;
    let mut stepped = server.start_game(seeded(7)).await;
    let mut stream = server.start_game(seeded(7)).await.stream().await.unwrap();
    for turn in 0..40 {
        let direction = toward_fruit(&stepped.frame, 0);
        stepped.advance().await;
        assert_eq!(frame_after(&mut stream, streamed(turn, direction)).await, stepped.frame);
    }
    assert!(stepped.frame.score > 0);
}

#[tokio::test]
async fn the_last_turn_sent_again_gives_the_same_answer_and_moves_nothing() {
    let server = Server::start("").await;
    let mut game = server.start_game(classic("Ann")).await;
    let first = game.turn(Direction::Up);
    let answer = game.send(first.clone()).await.unwrap();
    assert_eq!(game.send(first).await.unwrap(), answer);
    assert_eq!(game.send(game.turn(Direction::Down)).await.unwrap(), answer);

    game = server.resume(&game.token).await;
    assert_eq!(game.frame.turn, 1);
    let last_frame = game.crash().await.frame;
    let result = game.finish().await;
    assert_eq!((result.cause(), &result.frame), (Cause::LeftField, &last_frame));
    assert_eq!(game.step(Direction::Unspecified).await.unwrap().as_ref(), Some(&result));
    assert_eq!(server.try_resume(&game.token).await.unwrap().game_over, Some(result));
    assert_eq!(server.site.count("results").await, 1);
}

#[tokio::test]
async fn a_wrong_start_is_told_its_cause() {
    let server = Server::start("").await;
    let ann = || classic("Ann");
    for (request, cause) in [
        (StartRequest { mode: "tetris".into(), ..ann() }, "tetris"),
        (StartRequest { mode: "arena".into(), ..ann() }, "Arena"),
        (StartRequest { options: options(&[("colour", "red")]), ..ann() }, "colour"),
        (StartRequest { options: options(&[("speed", "warp")]), ..ann() }, "warp"),
        (StartRequest { player_key: "short".into(), ..ann() }, "key"),
        (classic(&"x".repeat(25)), "24"),
        (classic("a\u{1b}[2Jb"), "control"),
        (classic("\u{202E}nnA"), "direction"),
        (classic("\u{200B}"), "visible"),
    ] {
        assert_refused(server.try_start(request).await, Code::InvalidArgument, cause);
    }
    assert_eq!(server.metric("games").await, 0);
}

#[tokio::test]
async fn a_wrong_turn_is_told_its_cause_and_leaves_the_game_unharmed() {
    let server = Server::start("").await;
    let mut game = server.start_game(classic("Ann")).await;
    for _ in 0..3 {
        game.advance().await;
    }
    let mut stream = game.stream().await.unwrap();
    let right = || game.turn(Direction::Unspecified);
    let no_direction = Some(Input { direction: 99, ..Default::default() });
    for (request, code, cause) in [
        (StepRequest { turn: 4, ..right() }, Code::FailedPrecondition, "3"),
        (StepRequest { turn: 1, ..right() }, Code::FailedPrecondition, "3"),
        (StepRequest { input: no_direction, ..right() }, Code::InvalidArgument, "direction"),
        (StepRequest { token: "A".repeat(26), ..right() }, Code::NotFound, "token"),
    ] {
        assert_refused(game.send(request.clone()).await, code, cause);
        let StepRequest { token, turn, input, .. } = request;
        let request = PlayRequest { token, turn, input, ..Default::default() };
        let play_response::Answer::Refusal(refusal) = answer(&mut stream, request).await else {
            panic!("the stream must refuse it too");
        };
        assert_eq!(Code::from(refusal.code), code);
        assert_eq!(refusal.turn, (code == Code::FailedPrecondition).then_some(3));
    }
    let look = PlayRequest { token: game.token.clone(), look_only: true, ..Default::default() };
    assert_eq!(frame_after(&mut stream, look).await, game.frame);
}

#[tokio::test]
async fn a_newer_stream_replaces_the_older() {
    let server = Server::start("").await;
    let game = server.start_game(classic("Ann")).await;
    let mut older = game.stream().await.unwrap();
    let mut newer = game.stream().await.unwrap();
    older.send(streamed(0, Direction::Down));
    assert_refused(older.end().await, Code::Aborted, "newer connection");
    let frame = frame_after(&mut newer, streamed(0, Direction::Up)).await;
    assert_eq!((frame.turn, frame.snakes[0].heading()), (1, Direction::Up));
}

#[tokio::test]
async fn a_broken_stream_does_not_end_its_game() {
    let server = Server::start("").await;
    let mut game = server.scoring_game("Ann").await;
    drop(game.stream().await.unwrap());
    server.metric_reaches("streams", 0).await;
    game.advance().await;
}

#[tokio::test]
async fn a_vanished_player_keeps_the_score_and_a_paused_one_the_game() {
    let server = Server::start("games.idle_seconds = 2").await;
    let mut paused = server.start_game(classic("Bo")).await;
    let stream = paused.stream().await.unwrap();
    paused.eat().await;
    let vanished = server.scoring_game("Ann").await;

    let entry = poll(async || server.top("classic", &[]).await.pop()).await;
    assert_eq!((entry.player_name.as_str(), entry.score), ("Ann", vanished.frame.score));
    assert_eq!(vanished.finish().await.cause(), Cause::Abandoned);
    paused.advance().await;

    drop(stream);
    eventually(async || server.top("classic", &[]).await.len() == 2).await;
}
