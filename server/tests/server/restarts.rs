//! Rooms of several that outlive their server.

use crate::harness::{open_replay_request::Source, *};

fn config(rooms: &str) -> String {
    format!("{QUICK_ROOMS}seat_hold_seconds = 600\n{rooms}")
}

/// Reads to the end, which must be a status that makes a client attend again. Gives the token and
/// the last frame.
async fn seen_off(mut member: Member) -> (String, Frame) {
    let end = loop {
        if let Err(status) = member.read().await {
            break status;
        }
    };
    assert_eq!((end.code(), member.room().stop_reason.as_str()), (Code::Unavailable, ""));
    (member.token, member.seen.frame.unwrap())
}

async fn restart(site: &Site, server: Server, signal: Signal) -> Server {
    server.stop(signal).await;
    site.serve(&[]).await
}

#[tokio::test]
async fn after_a_stop_a_match_waits_at_its_exact_turn_until_its_players_are_back() {
    let server = Server::start(&config("checkpoint_seconds = 600")).await;
    let (mut ann, bo) = running_pair(&server, bomber(2)).await;
    ann.until_turn(5).await;
    let (code, site) = (ann.room().code.clone(), server.site.clone());
    let (server, (ann, last), (bo, _)) =
        tokio::join!(restart(&site, server, Signal::TERM), seen_off(ann), seen_off(bo));
    assert_eq!(site.count("results").await, 0);

    let mut ann = server.attend(&ann).await.unwrap();
    assert_eq!((&ann.room().code, ann.room().state()), (&code, RoomState::Countdown));
    for _ in 0..3 {
        ann.read().await.unwrap();
    }
    assert_eq!((ann.frame().turn, &ann.frame().entities), (last.turn, &last.entities));
    assert!(!ann.room().seats[1].connected);

    let mut bo = server.attend(&bo).await.unwrap();
    assert_eq!((ann.seen.seat, bo.seen.seat, ann.seen.host), (Some(0), Some(1), true));
    bo.until_turn(last.turn + 3).await;
    ann.finish().await;
    let result = bo.finish().await;
    ann.leave().await;
    bo.leave().await;
    eventually(async || site.count("checkpoints").await == 0).await;
    assert_eq!(site.count("checkpoint_chunks").await + site.count("checkpoint_members").await, 0);
    let replay = server.open_replay(Source::ResultId(result.result_id)).await.unwrap();
    assert_eq!(replay.turns, result.frame.unwrap().turn);
    assert_eq!(server.frames(&replay, last.turn, 1).await[0].entities, last.entities);
}

#[tokio::test]
async fn after_a_kill_a_match_goes_on_from_its_checkpoint_and_a_told_result_stands() {
    let server = Server::start(&config("checkpoint_seconds = 600")).await;
    let mut ann = server.host(bomber(3)).await;
    let (mut bo, cy) = (server.join(&ann, "Bo").await, server.join(&ann, "Cy").await);
    bo.until_turn(3).await;
    let told = cy.finish().await;
    let ended_at = told.frame.as_ref().unwrap().turn;
    ann.until_turn(ended_at + 5).await;
    let server = server.restart(Signal::KILL).await;

    let mut cy = server.attend(&cy.token).await.unwrap();
    assert!((ended_at..ann.frame().turn + 1).contains(&cy.frame().turn));
    let again = cy.result().await;
    assert_eq!((again.result_id, again.cause()), (told.result_id, told.cause()));
    for token in [&ann.token, &bo.token] {
        server.attend(token).await.unwrap().finish().await;
    }
    assert_eq!(server.site.count("results").await, 3);
    eventually(async || server.site.count("recordings WHERE is_partial = 0").await == 1).await;
    server.open_replay(Source::ResultId(told.result_id)).await.unwrap();
}

#[tokio::test]
async fn checkpoints_of_a_match_only_append_to_its_recording() {
    let server = Server::start(&config("checkpoint_seconds = 0.02")).await;
    let (mut ann, _bo) = running_pair(&server, bomber(2)).await;
    for (way, chunks) in [Direction::Right, Direction::Down, Direction::Left].into_iter().zip(2..) {
        ann.press(Some(Input { held: vec![way.into()], ..Default::default() }), 0);
        eventually(async || server.site.count("checkpoint_chunks").await >= chunks).await;
    }
    assert_eq!(
        server.site.count("checkpoint_chunks WHERE start > 0 AND length(bytes) > 16").await,
        0
    );
    ann.until_turn(10).await;
    eventually(async || server.site.count("checkpoints WHERE turn >= 10").await == 1).await;
    let server = server.restart(Signal::KILL).await;
    assert!(server.attend(&ann.token).await.unwrap().frame().turn >= 10);
}

#[tokio::test]
async fn a_lobby_and_a_bet_survive_a_kill_right_after_they_were_made() {
    let server = Server::start(&config("checkpoint_seconds = 600\nbetting_seconds = 600")).await;
    let mut ann = server.host(arena(3)).await;
    let mut watcher = server.spectate(&ann).await;
    ann.start_match().await.unwrap();
    ann.until_state(RoomState::Countdown).await;
    let bet = PlaceBetRequest { token: watcher.token.clone(), seat: 1, stake: 30 };
    server.rooms().place_bet(bet).await.unwrap();
    let host = server.create_room(arena(4)).await.unwrap();
    let code = host.room.unwrap().code;
    let guest = server.join_room(&code, "Bo", false).await.unwrap();
    let server = server.restart(Signal::KILL).await;

    watcher = server.attend(&watcher.token).await.unwrap();
    let purse = watcher.seen.purse.unwrap();
    assert_eq!((purse.balance, purse.bet.map(|bet| bet.seat)), (70, Some(1)));
    let guest = server.attend(&guest.token).await.unwrap();
    assert_eq!((guest.names(), guest.seen.host), (vec!["Ann", "Bo"], false));
    assert!(server.attend(&host.token).await.unwrap().seen.host);
    server.join_room(&code, "Cy", true).await.unwrap();

    // The bots of the restored match play it to its end.
    let _ann = server.attend(&ann.token).await.unwrap();
    watcher = server.attend(&watcher.token).await.unwrap();
    watcher.until_turn(2).await;
}

#[tokio::test]
async fn a_restored_lobby_is_listed_and_quick_joined_before_anyone_is_back() {
    let server = Server::start(&config("")).await;
    let join = QuickJoinRequest { mode: "arena".into(), ..Default::default() };
    let code_of = async |server: &Server| {
        let joined = server.rooms().quick_join(join.clone()).await.unwrap().into_inner();
        joined.ticket.unwrap().room.unwrap().code
    };
    let code = code_of(&server).await;
    let server = server.restart(Signal::TERM).await;
    assert_eq!(server.list_rooms("arena").await[0].code, code);
    assert_eq!(code_of(&server).await, code);
}

#[tokio::test]
async fn a_match_that_nobody_comes_back_to_ends_with_its_scores() {
    let server = Server::start(&format!("{QUICK_ROOMS}seat_hold_seconds = 2")).await;
    let _pair = running_pair(&server, bomber(2)).await;
    let server = server.restart(Signal::TERM).await;
    eventually(async || server.site.count("checkpoints").await == 0).await;
    assert_eq!(server.site.count("results").await, 2);
}

#[tokio::test]
async fn a_damaged_room_is_dropped_and_a_newer_one_is_left_for_its_release() {
    let server = Server::start(&config("")).await;
    let (damaged, newer) = (server.host(arena(2)).await, server.host(arena(2)).await);
    let (sound, site) = (server.host(arena(2)).await, server.site.clone());
    server.stop(Signal::TERM).await;
    for (member, state) in [(&damaged, "{"), (&newer, r#"{"format":2}"#)] {
        let code = &member.room().code;
        site.sql(&format!("UPDATE checkpoints SET state = '{state}' WHERE code = '{code}'")).await;
    }
    let server = site.serve(&[]).await;
    assert_eq!(server.list_rooms("").await.len(), 1);
    assert_refused(server.attend(&damaged.token).await, Code::NotFound, "token");
    assert_refused(server.attend(&newer.token).await, Code::FailedPrecondition, "newer version");
    server.attend(&sound.token).await.unwrap();
    assert_eq!(site.count("checkpoints").await, 2);
}

#[tokio::test]
async fn a_room_whose_claim_is_gone_writes_nothing_more_and_its_readers_attend_again() {
    let server = Server::start(&config("checkpoint_seconds = 600")).await;
    let (ann, mut bo) = running_pair(&server, bomber(2)).await;
    bo.until_turn(2).await;
    // A join is stored at once, and with it the match that the new owner will go on with.
    server.join_room(&ann.code(), "Cy", true).await.unwrap();
    server.site.sql("UPDATE checkpoints SET claim = 2").await;
    let finish = FinishMatchRequest { token: ann.token.clone(), together: Vec::new() };
    server.rooms().finish_match(finish).await.ok();
    seen_off(bo).await;
    assert_eq!(server.site.count("results").await, 0);
    assert_eq!(server.metric("pending_results").await, 0);
}
