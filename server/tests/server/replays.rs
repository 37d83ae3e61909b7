//! Watching, exporting and racing a record.

use snakepit_proto::MAX_REPLAY_FILE;

use crate::harness::{open_replay_request::Source, *};

async fn export(client: &Client, result_id: u64) -> Vec<u8> {
    client.export(&client.open_replay(Source::ResultId(result_id)).await.unwrap()).await
}

#[tokio::test]
async fn a_replay_shows_the_frames_that_were_played_from_any_turn() {
    let server = Server::start("").await;
    let mut game = server.start_game(classic("Ann")).await;
    let mut played = vec![game.frame.clone()];
    for _ in 0..30 {
        game.advance().await;
        played.push(game.frame.clone());
    }
    let result = game.finish().await;
    played[30] = result.frame.unwrap();

    let replay = server.open_replay(Source::ResultId(result.result_id)).await.unwrap();
    assert_eq!((replay.turns, &replay.description), (30, &result.description));
    assert_eq!((replay.seats[0].player_name.as_str(), millis(replay.turn_interval)), ("Ann", 150));
    for turn in [30, 0, 17, 16] {
        assert_eq!(server.frames(&replay, turn, 0).await, [played[turn as usize].clone()]);
    }
    for frame in &mut played[1..] {
        frame.board.as_mut().unwrap().tiles.clear();
    }
    assert_eq!(server.frames(&replay, 0, 256).await, played);
    assert_eq!(server.site.count("results").await, 1);
}

#[tokio::test]
async fn an_exported_file_opens_on_another_server_and_adds_no_score() {
    let (home, away) = tokio::join!(Server::start(""), Server::start(""));
    let result = home.ranked_result("Жанна").await;
    let file = export(&home, result.result_id).await;
    let replay = away.open_replay(Source::File(file)).await.unwrap();
    assert_eq!(replay.seats[0].player_name, "Жанна");
    assert_eq!(away.frames(&replay, replay.turns, 1).await.pop(), result.frame);
    assert_eq!(away.site.count("results").await, 0);
}

#[tokio::test]
async fn a_damaged_newer_or_oversized_file_is_told_its_fault() {
    let server = Server::start("").await;
    let sound = export(&server, server.ranked_result("Ann").await.result_id).await;
    let with_byte = |place: usize, byte| {
        let mut file = sound.clone();
        file[place] = byte;
        file
    };
    let middle = sound.len() / 2;
    for (file, cause) in [
        (Vec::new(), "not a Snakepit recording"),
        (b"\x89PNG\r\n".repeat(40_000), "not a Snakepit recording"),
        (sound[..sound.len() - 1].to_vec(), "damaged"),
        (with_byte(middle, !sound[middle]), "damaged"),
        (with_byte("SNAKEPIT".len(), 200), "newer"),
    ] {
        assert_refused(server.open_replay(Source::File(file)).await, Code::InvalidArgument, cause);
    }
    for (size, cause) in [(MAX_REPLAY_FILE + 1, "4 MiB"), (2 * MAX_REPLAY_FILE, "too large")] {
        let oversized = server.open_replay(Source::File(vec![0; size])).await;
        assert_refused(oversized, Code::ResourceExhausted, cause);
    }
    server.open_replay(Source::File(sound)).await.unwrap();
}

#[tokio::test]
async fn what_is_not_there_is_not_found() {
    let server = Server::start("").await;
    for id in [0, 1, u64::MAX] {
        assert_refused(server.open_replay(Source::ResultId(id)).await, Code::NotFound, "result");
        let race = StartRequest { race_result_id: Some(id), ..classic("Bo") };
        assert_refused(server.try_start(race).await, Code::NotFound, "result");
    }
    let unknown = ReadFramesRequest { replay_id: "gone".into(), ..Default::default() };
    assert_refused(server.replays().read_frames(unknown).await, Code::NotFound, "replay");
}

#[tokio::test]
async fn every_mode_has_a_demo() {
    let server = Server::start("").await;
    for mode in server.modes().await.unwrap() {
        let demo = Demo { mode: mode.id.clone(), seed: Some(1), ..Default::default() };
        let replay = server.open_replay(Source::Demo(demo)).await.unwrap();
        let last = server.frames(&replay, replay.turns, 1).await.remove(0);
        assert_eq!((&replay.mode, last.phase()), (&mode.id, Phase::Over));
        assert!(
            last.turn > 20
                && last.players.iter().any(|player| player.score > 0)
                && replay.seats.iter().all(|seat| seat.bot)
        );
    }
    assert_eq!(server.site.count("results").await, 0);
}

#[tokio::test]
async fn a_race_has_the_seed_and_the_ghost_of_its_record_and_is_not_ranked() {
    let server = Server::start("").await;
    let fast = options(&[("speed", "fast")]);
    let mut record = server.start_game(StartRequest { options: fast, ..classic("Ann") }).await;
    record.eat().await;
    let eaten = record.frame.clone();
    record.advance().await;
    let race_result_id = Some(record.finish().await.result_id);

    let mut race = server.start_game(StartRequest { race_result_id, ..classic("Bo") }).await;
    race.advance().await;
    let server = server.restart(Signal::TERM).await;
    let mut race = server.resume(&race.token).await;
    assert_eq!(server.try_resume(&race.token).await.unwrap().options["speed"], "fast");
    race.eat().await;
    assert_eq!((race.frame.turn, race.frame.score), (eaten.turn, eaten.score));
    let ghost = race.frame.snakes.iter().find(|snake| snake.ghost).unwrap();
    assert_eq!(ghost.cells, eaten.snakes[0].cells);
    let lead =
        race.frame.counters.iter().find(|counter| counter.style() == CounterStyle::Difference);
    assert_eq!(lead.unwrap().value, 0);
    let result = race.finish().await;
    assert_eq!(result.unranked(), Unranked::Race);

    let server = server.restart(Signal::KILL).await;
    assert_eq!(server.try_resume(&race.token).await.unwrap().game_over, Some(result));
}
