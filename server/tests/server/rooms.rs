//! Rooms: getting in, playing a match, dropping out, and coming back.

use std::time::{Duration, Instant};

use rustix::process::kill_process;

use crate::harness::*;

fn heading(member: &Member, seat: u32) -> Direction {
    member.frame().snakes.iter().find(|snake| snake.seat == seat).unwrap().heading()
}

#[tokio::test]
async fn the_lobby_shows_who_is_there_and_an_empty_room_goes_away() {
    let server = Server::start(QUICK_ROOMS).await;
    let mut ann = server.host(arena(0)).await;
    assert_eq!((ann.room().state(), ann.room().wanted_players), (RoomState::Waiting, 4));
    assert!(ann.seen.host && millis(ann.room().starts_in) > 500_000);
    let mut nameless = server.join(&ann, "").await;
    let spectator = server.spectate(&ann).await;
    ann.until(|ann| ann.names() == ["Ann", "Player_1"] && ann.room().spectators == 1).await;
    assert_eq!((nameless.seen.seat, spectator.seen.seat), (Some(1), None));
    assert_eq!(ann.room().seats[1].letter, "B");
    assert_refused(nameless.start_match().await, Code::PermissionDenied, "host");

    ann.leave().await;
    nameless.until(|member| member.seen.host && member.room().seats.len() == 1).await;
    assert_refused(server.attend(&ann.token).await, Code::NotFound, "token");
    nameless.leave().await;
    spectator.leave().await;
    server.metric_reaches("rooms", 0).await;
    assert_eq!(server.list_rooms("").await, []);
}

#[tokio::test]
async fn a_private_room_is_found_only_by_its_code() {
    let server = Server::start(QUICK_ROOMS).await;
    let private = server.host(CreateRoomRequest { private: true, ..arena(4) }).await;
    let public = server.host(bomber(4)).await;
    let _alone = server.host(bomber(1)).await;
    let listed: Vec<_> = server.list_rooms("").await.into_iter().map(|room| room.code).collect();
    assert_eq!(listed, [public.room().code.as_str()]);
    assert_eq!(server.list_rooms("arena").await, []);

    let code = &private.room().code;
    let ticket = server.join_room(&code.to_lowercase(), "Bo", false).await.unwrap();
    assert_eq!((code.len(), &ticket.room.unwrap().code), (5, code));
    assert_refused(server.join_room("?????", "Bo", false).await, Code::NotFound, "code");
}

#[tokio::test]
async fn quick_join_gathers_players_who_want_the_same_game() {
    let server = Server::start(QUICK_ROOMS).await;
    let private = server.host(CreateRoomRequest { private: true, ..arena(4) }).await;
    let quick_join = async |speed| {
        let (mode, options) = ("arena".into(), options(&[("speed", speed)]));
        let request = QuickJoinRequest { mode, options, ..Default::default() };
        let ticket = server.rooms().quick_join(request).await.unwrap().into_inner().ticket;
        ticket.unwrap().room.unwrap().code
    };
    let (first, second, fast) =
        tokio::join!(quick_join("normal"), quick_join("normal"), quick_join("fast"));
    assert_eq!(first, second);
    assert!(first != fast && first != private.room().code);
}

#[tokio::test]
async fn a_wrong_room_is_told_its_cause() {
    let server = Server::start("").await;
    for (request, cause) in [
        (CreateRoomRequest { mode: "classic".into(), ..arena(0) }, "Classic"),
        (CreateRoomRequest { options: options(&[("speed", "warp")]), ..arena(0) }, "warp"),
        (CreateRoomRequest { entrant: entrant("a\nb"), ..arena(0) }, "name"),
        (arena(1), "2"),
        (arena(27), "26"),
        (arena(258), "26"),
        (bomber(5), "4"),
    ] {
        assert_refused(server.create_room(request).await, Code::InvalidArgument, cause);
    }
    assert_eq!(server.metric("rooms").await, 0);
}

#[tokio::test]
async fn the_config_sets_the_size_of_a_room() {
    let config = "default_players = 2\nmax_players = 2\nmax_spectators = 1\ngather_seconds = 600";
    let server = Server::start(&format!("[rooms]\nwait_seconds = 600\n{config}")).await;
    let ann = server.host(arena(0)).await;
    assert_eq!((ann.room().wanted_players, ann.room().max_players), (2, 2));
    let _present = (server.join(&ann, "Bo").await, server.spectate(&ann).await);
    for spectate in [false, true] {
        let late = server.join_room(&ann.room().code, "Cy", spectate).await;
        assert_refused(late, Code::ResourceExhausted, "room");
    }
}

#[tokio::test]
async fn bots_fill_the_seats_when_the_wait_is_over_and_only_people_are_ranked() {
    let server = Server::start("rooms = { wait_seconds = 0.2, countdown_seconds = 0.05 }").await;
    let turbo = [("speed", "turbo")];
    let request = CreateRoomRequest { options: options(&turbo), ..arena(3) };
    let (ann, result) = server.ranked_arena_result(request).await;
    assert!(ann.room().seats.iter().map(|seat| seat.bot).eq([false, true, true]));
    assert!(result.rank == 1 && result.personal_best && result.score == result.length);
    let table = server.top("arena", &turbo).await;
    assert_eq!((table.len(), table[0].player_name.as_str()), (1, "Ann"));
    assert_eq!(server.top("arena", &[]).await, []);
}

#[tokio::test]
async fn a_token_steers_its_own_seat_and_a_reversal_is_refused_to_it_alone() {
    let server = Server::start(QUICK_ROOMS).await;
    let (mut ann, mut bo) = running_pair(&server, wide_arena()).await;
    let mut spectator = server.spectate(&ann).await;
    let (anns, bos) = (heading(&ann, 0), heading(&ann, 1));
    spectator.press(tap(turned_right(bos, 1)), 1);
    ann.press(tap(turned_right(anns, 2)), 1);
    ann.until(|ann| ann.seen.refusal.is_some()).await;
    assert_says(&ann.seen.refusal.as_ref().unwrap().message, "can't reverse");
    spectator.until(|spectator| spectator.seen.refusal.is_some()).await;

    // Two quick presses turn the snake about over two turns.
    ann.press(tap(turned_right(anns, 1)), 2);
    ann.press(tap(turned_right(anns, 2)), 3);
    ann.until(|ann| ann.seen.applied_sequence == 3).await;
    bo.until_turn(ann.frame().turn).await;
    assert_eq!((heading(&bo, 0), heading(&bo, 1)), (turned_right(anns, 2), bos));
    assert_eq!((bo.seen.refusal, bo.seen.applied_sequence), (None, 0));
}

#[tokio::test]
async fn a_dropped_player_gets_the_seat_back_with_the_present_state() {
    let server = Server::start(&format!("{QUICK_ROOMS}seat_hold_seconds = 600")).await;
    let (mut ann, bo) = running_pair(&server, bomber(2)).await;
    let token = bo.vanish();
    ann.until(|ann| !ann.room().seats[1].connected).await;
    ann.until_turn(ann.frame().turn + 3).await;

    let mut older = server.attend(&token).await.unwrap();
    assert!(older.seen.seat == Some(1) && older.frame().turn >= ann.frame().turn);
    assert_eq!(older.frame().board.as_ref().unwrap().tiles.len(), 41 * 41);
    let mut newer = server.attend(&token).await.unwrap();
    assert_refused(older.stream.end().await, Code::Aborted, "newer connection");
    newer.until_turn(newer.frame().turn + 3).await;
    assert!(newer.room().seats[1].connected);
}

#[tokio::test]
async fn a_seat_is_held_only_for_a_time() {
    let server = Server::start(&format!("{QUICK_ROOMS}seat_hold_seconds = 2")).await;
    let (mut ann, bo) = running_pair(&server, bomber(2)).await;
    let token = bo.vanish();
    ann.until(|ann| ann.frame().players[1].fate.is_some()).await;
    assert_eq!(ann.frame().players[1].fate.as_ref().unwrap().cause(), Cause::Abandoned);
    assert_refused(server.attend(&token).await, Code::NotFound, "token");
    ann.vanish();
    server.metric_reaches("rooms", 0).await;
    eventually(async || server.site.count("results").await == 2).await;
}

#[tokio::test]
async fn a_frozen_reader_delays_nobody_and_then_skips_to_the_present() {
    let server = Server::start(QUICK_ROOMS).await;
    let mut ann = server.host(bomber(2)).await;
    let narrow = Client::new(server.endpoint().initial_stream_window_size(256));
    let mut frozen = narrow.join(&ann, "Bo").await;
    ann.until_turn(90).await;

    let mut backlog = 0;
    while frozen.seen.frame.as_ref().is_none_or(|frame| frame.turn < 90) {
        frozen.read().await.unwrap();
        backlog += 1;
    }
    assert!(backlog < 30, "{backlog} messages were kept");
}

#[tokio::test]
async fn a_flood_of_inputs_is_refused_and_the_match_goes_on() {
    let server = Server::start(&format!("limits.inputs_per_second = 20\n{QUICK_ROOMS}")).await;
    let mut ann = server.host(bomber(2)).await;
    let mut flooder = Client::new(server.endpoint()).join(&ann, "Bo").await;
    flooder.until_turn(1).await;
    for sequence in 0..2000 {
        flooder.press(Some(Input::default()), sequence);
    }
    assert_refused(flooder.stream.end().await, Code::ResourceExhausted, "20");
    ann.until_turn(flooder.frame().turn + 10).await;
    assert_eq!(ann.seen.refusal, None);
}

#[tokio::test]
async fn a_stalled_server_does_not_make_up_for_its_lost_turns() {
    let server = Server::start(QUICK_ROOMS).await;
    let began = Instant::now();
    let mut player = server.host(bomber(1)).await;
    player.until_turn(1).await;
    let stall = Duration::from_secs(1);
    kill_process(server.pid(), Signal::STOP).unwrap();
    tokio::time::sleep(stall).await;
    kill_process(server.pid(), Signal::CONT).unwrap();

    player.until_turn(10).await;
    let turns = player.pause().await.turn;
    let turns_due =
        (began.elapsed() - stall).as_millis() as u32 / millis(player.room().turn_interval);
    assert!(turns <= turns_due + 2, "{turns} turns in the time of {turns_due}");
}

#[tokio::test]
async fn a_pending_result_is_told_again_once_it_is_stored() {
    let server = Server::start(QUICK_ROOMS).await;
    let lock = server.site.lock_database().await;
    let (mut ann, _bo) = running_pair(&server, arena(2)).await;
    ann.until(|ann| ann.seen.game_over.is_some()).await;
    assert_eq!(ann.seen.game_over.as_ref().unwrap().storage(), Storage::Pending);
    drop(lock);
    assert_ne!(ann.result().await.result_id, 0);
}

#[tokio::test]
async fn a_late_joiner_watches_and_plays_in_the_next_match() {
    let server = Server::start(QUICK_ROOMS).await;
    let (mut ann, bo) = running_pair(&server, bomber(2)).await;
    let mut cy = server.join(&ann, "Cy").await;
    assert_eq!((cy.seen.seat, cy.frame().players.len()), (None, 2));

    let result = bo.finish().await;
    assert_eq!((result.cause(), &bo.finish().await), (Cause::Finished, &result));
    ann.finish().await;
    ann.until_state(RoomState::Stopped).await;
    ann.play_again().await;
    cy.until(|cy| cy.room().match_number == 2 && cy.room().state() == RoomState::Running).await;
    assert_eq!((cy.names(), cy.seen.seat), (vec!["Ann", "Bo", "Cy"], Some(2)));
    assert!(cy.frame().players.iter().all(|player| player.fate.is_none()));
    assert_eq!(server.site.count("results").await, 2);
}

#[tokio::test]
async fn no_recording_leaves_the_server_before_its_match_is_over() {
    let server = Server::start(QUICK_ROOMS).await;
    let (mut ann, bo) = running_pair(&server, bomber(2)).await;
    let early = bo.finish().await;
    let source = || open_replay_request::Source::ResultId(early.result_id);
    assert_refused(server.open_replay(source()).await, Code::FailedPrecondition, "match");

    ann.until_turn(early.frame.as_ref().unwrap().turn + 3).await;
    let last_turn = ann.finish().await.frame.unwrap().turn;
    let replay = poll(async || server.open_replay(source()).await.ok()).await;
    assert_eq!((replay.turns, replay.seat, replay.seats.len()), (last_turn, 1, 2));
}

#[tokio::test]
async fn a_person_who_wins_and_then_finishes_is_told_of_a_win() {
    let server = Server::start(QUICK_ROOMS).await;
    let (ann, bo) = running_pair(&server, arena(2)).await;
    bo.finish().await;
    let result = ann.finish().await;
    assert_eq!((result.won, result.cause), (true, Cause::Outlasted.into()));
    assert_says(&result.description, "you won");
}
