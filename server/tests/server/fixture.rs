//! The database of release 0.1.0, which every later release must open whole.

use std::fs;

use crate::harness::{open_replay_request::Source, *};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/server/fixtures");
const TABLES: [(&str, &str); 4] =
    [("classic", "Жанна"), ("stages", "Győző"), ("arena", "박건후"), ("bomber", "a/b'; --")];

#[tokio::test]
async fn the_database_of_the_first_release_opens_whole() {
    let site = Site::new("");
    site.write("scores.db", fs::read(format!("{FIXTURES}/0.1.0.db")).unwrap());
    // Else the unfinished games would be ended as too old.
    site.sql("UPDATE unfinished SET updated_at = unixepoch() * 1000").await;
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
#[ignore = "writes the fixture of a new release"]
async fn write_the_database_of_this_release() {
    let server = Server::start("rooms = { wait_seconds = 0.1, countdown_seconds = 0.1 }").await;
    let [classic, stages, in_arena, in_bomber] = TABLES.map(|(_, name)| name);
    server.ranked_result(classic).await;
    server.ranked_stages_result(stages).await;
    let mut rival = server.host(CreateRoomRequest { entrant: entrant(in_arena), ..arena(2) }).await;
    rival.result().await;
    rival.until_state(RoomState::Stopped).await;
    // A bomb underfoot earns points where it happens to lie beside a box.
    while server.top("bomber", &[]).await.is_empty() {
        let request = CreateRoomRequest { entrant: entrant(in_bomber), seed: None, ..bomber(1) };
        let mut player = server.host(request).await;
        player.press(Some(Input { action: true, ..Default::default() }), 1);
        player.result().await;
    }
    let mut player = server.host(bomber(1)).await;
    player.until_turn(10).await;
    player.save().await.unwrap();
    server.scoring_game("Unfinished").await;

    let site = server.site.clone();
    server.stop(Signal::TERM).await;
    let fixture = format!("{FIXTURES}/{}.db", env!("CARGO_PKG_VERSION"));
    assert!(!fs::exists(&fixture).unwrap(), "a released fixture never changes");
    fs::create_dir_all(FIXTURES).unwrap();
    fs::copy(site.database(), fixture).unwrap();
}
