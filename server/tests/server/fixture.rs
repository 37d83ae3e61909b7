//! What release 0.1.0 wrote, which every later release must open whole.

use std::fs;

use prost::Message;
use sha2::{Digest, Sha256};

use crate::harness::{open_replay_request::Source, *};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/server/fixtures");
const TABLES: [(&str, &str); 4] =
    [("classic", "Жанна"), ("stages", "Győző"), ("arena", "박건후"), ("bomber", "a/b'; --")];
const TUNABLES: &str = "modes.bomber = { width = 25, box_percent = 75, enemies = 1 }";

fn read(name: &str) -> Vec<u8> {
    fs::read(format!("{FIXTURES}/{name}")).unwrap()
}

/// Adds a file whose name is this version and then `suffix`.
fn add(suffix: &str, contents: impl AsRef<[u8]>) {
    let path = format!("{FIXTURES}/{}{suffix}", env!("CARGO_PKG_VERSION"));
    assert!(!fs::exists(&path).unwrap(), "a released fixture never changes");
    fs::write(path, contents).unwrap();
}

async fn add_database(suffix: &str, server: Server) {
    let site = server.site.clone();
    server.stop(Signal::TERM).await;
    add(suffix, fs::read(site.database()).unwrap());
}

async fn install(site: &Site, database: &str) {
    site.write("scores.db", read(database));
    // Else the unfinished games would be ended as too old.
    site.sql("UPDATE unfinished SET updated_at = unixepoch() * 1000").await;
}

fn site_with_own_rules() -> Site {
    let site = Site::sqlite(TUNABLES);
    site.write("maps/1.txt", map(15, ""));
    site.write("maps/2.txt", map(17, ""));
    site
}

/// One line that changes if a released client would see anything else in any frame of the replay.
async fn describe(client: &Client, replay: &OpenReplayResponse) -> String {
    let mut digest = Sha256::new();
    let (replay_id, frame) = Default::default();
    digest.update(OpenReplayResponse { replay_id, frame, ..replay.clone() }.encode_to_vec());
    let mut turn = 0;
    while turn <= replay.turns {
        for frame in client.frames(replay, turn, 64).await {
            digest.update(frame.encode_to_vec());
            turn += 1;
        }
    }
    let digest: String = digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{} {} {digest}", replay.mode, replay.turns)
}

/// A bomb underfoot earns points where it happens to lie beside a box.
async fn rank_in_bomber(server: &Server, name: &str) {
    while server.top("bomber", &[]).await.is_empty() {
        let request = CreateRoomRequest { entrant: entrant(name), seed: None, ..bomber(1) };
        let mut player = server.host(request).await;
        player.press(Some(Input { action: true, ..Default::default() }), 1);
        player.result().await;
    }
}

#[tokio::test]
async fn the_database_of_the_first_release_opens_whole() {
    let site = Site::sqlite("");
    install(&site, "0.1.0.db").await;
    let server = site.serve(&[]).await;
    site.run(&["verify"]).await.succeeds();

    for (mode, name) in TABLES {
        let entry = server.top(mode, &[]).await.remove(0);
        let replay = server.open_replay(Source::ResultId(entry.id)).await.unwrap();
        let last = server.frames(&replay, replay.turns, 1).await.remove(0);
        assert_eq!((entry.player_name.as_str(), entry.score), (name, last.players[0].score));
    }
    let request =
        GetHistoryRequest { player_key: KEY.into(), mode: "classic".into(), ..Default::default() };
    let history = server.players().get_history(request).await.unwrap().into_inner();
    assert_eq!(history.best.unwrap().player_name, "Жанна");

    let GetProfileResponse { save, mut unfinished } = server.profile(KEY).await;
    unfinished.sort_by(|one, other| one.mode.cmp(&other.mode));
    let [in_room, solo] = &unfinished[..] else { panic!("{unfinished:?}") };
    let room = server.attend(&server.reclaim(KEY, in_room.id).await.unwrap()).await.unwrap();
    assert!(room.room().paused && room.frame().turn >= 10);
    let game = server.resume(&server.reclaim(KEY, solo.id).await.unwrap()).await;
    assert_eq!(
        (game.frame.score, game.finish().await.unranked()),
        (solo.score, Unranked::Unspecified)
    );
    assert_eq!(save.unwrap().mode, "bomber");
    assert!(server.load(KEY).await.unwrap().frame().turn >= 10);
}

#[tokio::test]
async fn a_released_database_with_own_maps_and_tunables_keeps_its_tables_and_games() {
    let site = site_with_own_rules();
    install(&site, "0.1.0-own-rules.db").await;
    let server = site.serve(&["--stages", "maps"]).await;
    site.run(&["verify"]).await.succeeds();
    assert_eq!(server.top("stages", &[]).await[0].player_name, "Mapper");
    assert_eq!(server.top("bomber", &[]).await[0].player_name, "Tuner");
    let stages_result = server.top("stages", &[]).await[0].id;

    // What was stored holds its own maps and tunables, so it needs neither the folder nor the config.
    site.configure("");
    let server = server.restart(Signal::TERM).await;
    assert_eq!(server.top("stages", &[]).await, []);
    assert_eq!(server.top("bomber", &[]).await, []);
    let width = |frame: &Frame| frame.board.as_ref().unwrap().width;
    let replay = server.open_replay(Source::ResultId(stages_result)).await.unwrap();
    assert_eq!(width(&replay.frame.unwrap()), 15);

    let kept = server.profile(OTHER_KEY).await.unfinished.remove(0);
    let game = server.resume(&server.reclaim(OTHER_KEY, kept.id).await.unwrap()).await;
    assert_eq!((width(&game.frame), game.frame.turn), (15, 2));
    let finished = Source::ResultId(game.finish().await.result_id);
    assert_eq!(server.open_replay(finished).await.unwrap().turns, 2);
    assert_eq!(width(server.load(KEY).await.unwrap().frame()), 25);
}

#[tokio::test]
async fn released_replay_files_show_every_frame_as_they_did() {
    let server = Site::sqlite("").serve(&[]).await;
    let mut lines = String::new();
    for (mode, _) in TABLES {
        let file = read(&format!("0.1.0-{mode}.snakepit"));
        let replay = server.open_replay(Source::File(file.clone())).await.unwrap();
        lines += &(describe(&server, &replay).await + "\n");
        assert_eq!(server.export(&replay).await, file);
    }
    assert_eq!(lines, String::from_utf8(read("0.1.0-replays.txt")).unwrap());
}

#[tokio::test]
#[ignore = "writes the fixture of a new release"]
async fn write_the_database_of_this_release() {
    let server =
        Site::sqlite("rooms = { wait_seconds = 0.1, countdown_seconds = 0.1 }").serve(&[]).await;
    let [classic, stages, in_arena, in_bomber] = TABLES.map(|(_, name)| name);
    server.ranked_result(classic).await;
    server.ranked_stages_result(stages).await;
    let mut rival = server.host(CreateRoomRequest { entrant: entrant(in_arena), ..arena(2) }).await;
    rival.result().await;
    rival.until_state(RoomState::Stopped).await;
    rank_in_bomber(&server, in_bomber).await;
    let mut player = server.host(bomber(1)).await;
    player.until_turn(10).await;
    player.save().await.unwrap();
    server.scoring_game("Unfinished").await;
    add_database(".db", server).await;
}

#[tokio::test]
#[ignore = "writes the fixture of a new release"]
async fn write_a_database_with_own_rules() {
    let server = site_with_own_rules().serve(&["--stages", "maps"]).await;
    server.ranked_stages_result("Mapper").await;
    rank_in_bomber(&server, "Tuner").await;
    let mut player = server.host(bomber(1)).await;
    player.until_turn(10).await;
    player.save().await.unwrap();
    let request = StartRequest { player_key: OTHER_KEY.into(), ..stages("Unfinished") };
    let mut game = server.start_game(request).await;
    for _ in 0..2 {
        game.step(game.frame.snakes[0].heading()).await.unwrap();
    }
    add_database("-own-rules.db", server).await;
}

#[tokio::test]
#[ignore = "writes the fixture of a new release"]
async fn write_a_replay_file_of_each_game() {
    let server = Site::sqlite("").serve(&[]).await;
    let mut lines = String::new();
    for (mode, _) in TABLES {
        let options = options(if mode == "classic" { &[("obstacles", "on")] } else { &[] });
        let demo = Demo { mode: mode.into(), options, seed: Some(7) };
        let replay = server.open_replay(Source::Demo(demo)).await.unwrap();
        add(&format!("-{mode}.snakepit"), server.export(&replay).await);
        lines += &(describe(&server, &replay).await + "\n");
    }
    add("-replays.txt", lines);
}
