//! A room of one: held keys, pausing, saving and loading.

use crate::harness::*;

fn find(frame: &Frame, kind: EntityKind) -> Option<&Entity> {
    frame.entities.iter().find(|entity| entity.kind() == kind)
}

fn place(frame: &Frame) -> (u32, i32, i32) {
    find(frame, EntityKind::Character)
        .map(|character| (character.cell, character.offset_x, character.offset_y))
        .unwrap()
}

fn held(directions: &[Direction]) -> Option<Input> {
    Some(Input { held: directions.iter().map(|&way| way.into()).collect(), ..Default::default() })
}

async fn playing(server: &Server, key: &str) -> Member {
    let entrant = Some(Entrant { player_key: key.into(), ..Default::default() });
    let mut player = server.host(CreateRoomRequest { entrant, ..bomber(1) }).await;
    player.until_turn(1).await;
    player
}

#[tokio::test]
async fn a_tap_shorter_than_a_tick_still_moves_the_player() {
    let server = Server::start(QUICK_ROOMS).await;
    let mut player = playing(&server, KEY).await;
    assert!(player.room().alone && find(player.frame(), EntityKind::Exit).is_none());
    let start = place(player.frame());
    for (number, direction) in (1..).zip(DIRECTIONS) {
        player.press(held(&[direction]), 2 * number - 1);
        player.press(held(&[]), 2 * number);
        player.until(|player| player.seen.applied_sequence == 2 * number).await;
        player.until_turn(player.frame().turn + 2).await;
        if place(player.frame()) != start {
            return;
        }
    }
    panic!("no tap moved the player");
}

#[tokio::test]
async fn no_turn_passes_in_a_pause_or_without_a_stream() {
    let server = Server::start(QUICK_ROOMS).await;
    let mut clock = playing(&server, OTHER_KEY).await;
    let mut player = playing(&server, KEY).await;
    let paused_at = player.pause().await.turn;
    // In a pause, a message comes each second.
    player.read().await.unwrap();
    player.read().await.unwrap();
    assert_eq!(player.frame().turn, paused_at);
    player.set_paused(false).await.unwrap();
    player.until_turn(paused_at + 1).await;

    let token = player.vanish();
    server.metric_reaches("streams", 1).await;
    let mut player = server.attend(&token).await.unwrap();
    let dropped_at = player.frame().turn;
    clock.until_turn(clock.frame().turn + 5).await;
    player.read().await.unwrap();
    assert_eq!((player.room().paused, player.frame().turn), (true, dropped_at));
}

#[tokio::test]
async fn a_save_beside_a_lit_bomb_survives_a_kill_and_loads_clear_of_the_blast() {
    let server = Server::start(QUICK_ROOMS).await;
    assert_refused(server.load(KEY).await, Code::NotFound, "save");
    let mut player = playing(&server, KEY).await;
    player.press(Some(Input { action: true, ..Default::default() }), 1);
    player.until(|player| find(player.frame(), EntityKind::Bomb).is_some()).await;
    let saved = player.pause().await;
    player.save().await.unwrap();
    player.set_paused(false).await.unwrap();
    assert_eq!(player.result().await.cause(), Cause::Burned);
    assert_refused(player.save().await, Code::FailedPrecondition, "over");

    let server = server.restart(Signal::KILL).await;
    assert_eq!(server.profile(KEY).await.save.unwrap().mode, "bomber");
    assert_refused(server.load(OTHER_KEY).await, Code::NotFound, "save");
    let mut player = server.load(KEY).await.unwrap();
    let (bomb, loaded) = (find(&saved, EntityKind::Bomb).unwrap(), player.frame());
    let restored = find(loaded, EntityKind::Bomb).unwrap();
    assert_eq!(restored.cell, bomb.cell);
    assert_eq!(loaded.turn + restored.turns_left, saved.turn + bomb.turns_left);
    assert_ne!(place(loaded).0, place(&saved).0);

    player.until_turn(saved.turn + bomb.turns_left + 5).await;
    let result = player.finish().await;
    assert_eq!((result.cause(), result.unranked()), (Cause::Finished, Unranked::LoadedSave));
    server.open_replay(open_replay_request::Source::ResultId(result.result_id)).await.unwrap();
}

#[tokio::test]
async fn a_failed_save_says_so_and_leaves_the_last_one_whole() {
    let server = Server::start(QUICK_ROOMS).await;
    let mut player = playing(&server, KEY).await;
    let saved_at = player.pause().await.turn;
    player.save().await.unwrap();
    let first = server.profile(KEY).await.save;
    player.set_paused(false).await.unwrap();
    player.until_turn(saved_at + 2).await;

    let lock = server.site.lock_database().await;
    assert_refused(player.save().await, Code::Unavailable, "database");
    drop(lock);
    assert_eq!(server.profile(KEY).await.save, first);
    player.save().await.unwrap();
    assert_ne!(server.profile(KEY).await.save, first);
    assert_eq!(server.site.count("saves").await, 1);
}

#[tokio::test]
async fn a_damaged_save_says_so_and_is_kept() {
    let server = Server::start(QUICK_ROOMS).await;
    playing(&server, KEY).await.save().await.unwrap();
    server.site.sql("UPDATE saves SET recording = substr(recording, 1, 40)").await;
    assert_refused(server.load(KEY).await, Code::DataLoss, "damaged");
    assert_eq!(server.site.count("saves").await, 1);
}

#[tokio::test]
async fn at_the_cap_a_new_save_is_refused_and_an_old_one_can_be_replaced() {
    let server = Server::start(&format!("storage.max_saves = 1\n{QUICK_ROOMS}")).await;
    let (ann, bo) = (playing(&server, KEY).await, playing(&server, OTHER_KEY).await);
    ann.save().await.unwrap();
    assert_refused(bo.save().await, Code::ResourceExhausted, "save");
    ann.save().await.unwrap();
    server.load(KEY).await.unwrap();
}

#[tokio::test]
async fn saving_needs_a_key_and_a_game_played_alone() {
    let server = Server::start(QUICK_ROOMS).await;
    assert_refused(playing(&server, "").await.save().await, Code::FailedPrecondition, "key");
    let mut ann = server.host(bomber(2)).await;
    let _bo = server.join(&ann, "Bo").await;
    ann.until_turn(1).await;
    assert_refused(ann.save().await, Code::FailedPrecondition, "single-player");
    assert_refused(ann.set_paused(true).await, Code::FailedPrecondition, "single-player");
}

#[tokio::test]
async fn a_new_map_finishes_the_old_game_and_starts_at_once() {
    let server = Server::start(QUICK_ROOMS).await;
    let mut player = server.host(CreateRoomRequest { seed: None, ..bomber(1) }).await;
    let first_map = player.frame().board.clone().unwrap().tiles;
    player.until_turn(1).await;
    player.play_again().await;
    player.until(|player| player.room().match_number == 2).await;
    let second_map = player.frame().board.clone().unwrap().tiles;
    assert!(second_map.len() == first_map.len() && second_map != first_map);
    eventually(async || server.site.count("results").await == 1).await;
}

#[tokio::test]
async fn loading_finishes_the_game_that_was_saved_so_that_its_exit_stays_secret() {
    let server = Server::start(QUICK_ROOMS).await;
    let mut original = playing(&server, KEY).await;
    let saved_at = original.pause().await.turn;
    original.save().await.unwrap();
    server.load(KEY).await.unwrap();
    eventually(async || server.site.count("results").await == 1).await;
    let replay = server.open_replay(open_replay_request::Source::ResultId(1)).await.unwrap();
    assert_eq!(replay.turns, saved_at);
    eventually(async || original.set_paused(false).await.is_err()).await;
}

#[tokio::test]
async fn a_load_that_a_limit_refuses_does_not_end_the_game_that_was_saved() {
    let server = Server::start(&format!("limits.tickets = 1\n{QUICK_ROOMS}")).await;
    let mut original = playing(&server, KEY).await;
    let saved_at = original.pause().await.turn;
    original.save().await.unwrap();
    assert_eq!(server.load(KEY).await.err().unwrap().code(), Code::ResourceExhausted);
    original.set_paused(false).await.unwrap();
    original.until_turn(saved_at + 1).await;
}

#[tokio::test]
async fn a_save_that_could_not_be_loaded_is_refused_and_the_last_one_still_loads() {
    let server = Server::start(QUICK_ROOMS).await;
    playing(&server, KEY).await.save().await.unwrap();
    for loads in 1..=200 {
        let loaded = server.rooms().load_game(LoadGameRequest { entrant: entrant("") }).await;
        let token = loaded.unwrap().into_inner().ticket.unwrap().token;
        let saved = server.rooms().save_game(SaveGameRequest { token }).await;
        assert_eq!(saved.is_ok(), loads < 200, "after {loads} loads");
    }
    server.load(KEY).await.unwrap();
}

#[tokio::test]
async fn a_client_that_falls_silent_or_comes_back_on_a_new_stream_finds_its_game_paused() {
    let server = Server::start(QUICK_ROOMS).await;
    let first = playing(&server, KEY).await;
    let second = server.attend(&first.token).await.unwrap();
    assert!(second.room().paused);

    let token = server.create_room(bomber(1)).await.unwrap().token;
    let promise = AttendRequest { token: token.clone(), keeps_alive: true, ..Default::default() };
    let mut rooms = server.rooms();
    let mut silent = Duplex::open(promise, |requests| rooms.attend(requests)).await.unwrap();
    let ending = poll(async || silent.next().await.err()).await;
    assert_eq!(ending.code(), Code::Unavailable);
    assert!(server.attend(&token).await.unwrap().room().paused);
}
