//! A room's host, and who is who in a room.

use crate::harness::{open_replay_request::Source, *};

fn limited() -> String {
    format!("limits.exempt_loopback = false\n{QUICK_ROOMS}")
}

#[tokio::test]
async fn one_who_is_removed_in_a_match_is_told_keeps_the_score_and_stays_out() {
    let server = Server::start(&limited()).await;
    let (home, away) = (server.visitor(2), server.visitor(3));
    let mut ann = home.host(room("bomber", 2)).await;
    let mut pest = away.join_keyed(&ann.code(), "Pest").await.unwrap();
    ann.until_state(RoomState::Running).await;
    let [host, member] = [0, 1].map(|seat| ann.room().seats[seat].member);
    assert_refused(pest.remove(host).await, Code::PermissionDenied, "host");
    for nobody in [0, 99, u64::MAX] {
        assert_refused(ann.remove(nobody).await, Code::NotFound, "member");
    }

    ann.remove(member).await.unwrap();
    assert_refused(pest.stream.end().await, Code::PermissionDenied, "removed you");
    ann.until(|ann| ann.frame().players[1].fate.is_some()).await;
    let fate = ann.frame().players[1].fate.clone().unwrap();
    assert_eq!((&*fate.phrase, &*fate.phrase_id), ("was removed by the host", "removed"));
    eventually(async || server.site.count("results").await == 1).await;
    for (client, name) in [(&away, "Disguised"), (&server.visitor(4), "Pest")] {
        assert_refused(
            client.join_keyed(&ann.code(), name).await,
            Code::PermissionDenied,
            "removed",
        );
    }
}

#[tokio::test]
async fn one_who_is_removed_while_away_learns_why_and_the_host_gains_no_rank() {
    let server = Server::start(&format!("{QUICK_ROOMS}seat_hold_seconds = 600")).await;
    let mut ann = server.host(room("versus", 2)).await;
    let token = server.join_keyed(&ann.code(), "Bo").await.unwrap().token;
    ann.until(|ann| ann.turn() > Some(0) && !ann.room().seats[1].connected).await;
    ann.remove(ann.room().seats[1].member).await.unwrap();
    assert_refused(server.attend(&token).await, Code::PermissionDenied, "removed you");
    let result = ann.finish().await;
    assert_eq!((result.won, result.unranked()), (true, Unranked::AfterRemoval));
    let players = result.frame.unwrap().players;
    assert_eq!(players[1].fate.as_ref().unwrap().phrase_id, "removed");
    assert!(players.iter().all(|player| player.rounds_won == player.length));
}

#[tokio::test]
async fn only_the_host_learns_who_watches() {
    let server = Server::start(QUICK_ROOMS).await;
    let mut ann = server.host(room("arena", 4)).await;
    let request =
        JoinRoomRequest { code: ann.code(), entrant: keyed_entrant("Cy"), spectate: true };
    let mut cy = server.enter(request).await.unwrap();
    ann.until(|ann| !ann.room().watchers.is_empty()).await;
    assert_eq!((ann.room().watchers[0].player_name.as_str(), cy.room().watchers.len()), ("Cy", 0));
    ann.remove(ann.room().watchers[0].member).await.unwrap();
    assert_refused(cy.stream.end().await, Code::PermissionDenied, "removed you");
}

#[tokio::test]
async fn strangers_are_kept_from_a_locked_room_and_not_sent_into_a_held_one() {
    let server = Server::start(QUICK_ROOMS).await;
    let ann = server.host(room("arena", 4)).await;
    ann.change(ChangeRoomRequest { locked: Some(true), ..Default::default() }).await.unwrap();
    assert_refused(
        server.join_room(&ann.code(), "Bo", true).await,
        Code::PermissionDenied,
        "locked",
    );
    eventually(async || server.list_rooms("").await.is_empty()).await;

    let held = ChangeRoomRequest { locked: Some(false), held: Some(true), ..Default::default() };
    assert_eq!(ann.change(held).await.unwrap().starts_in, None);
    let request = QuickJoinRequest { mode: "arena".into(), ..Default::default() };
    let ticket = server.rooms().quick_join(request).await.unwrap().into_inner().ticket.unwrap();
    assert_ne!(ticket.room.unwrap().code, ann.code());
    server.join_keyed(&ann.code(), "Bo").await.unwrap();
}

#[tokio::test]
async fn the_next_match_has_the_options_and_bots_that_the_host_chose() {
    let server = Server::start(QUICK_ROOMS).await;
    let closing =
        CreateRoomRequest { options: options(&[("field", "closing")]), ..room("arena", 4) };
    let mut ann = server.host(closing).await;
    let speed = |speed| ChangeRoomRequest {
        options: options(&[("speed", speed)]),
        bots: Some(1),
        ..Default::default()
    };
    assert_refused(ann.change(speed("warp")).await, Code::InvalidArgument, "warp");
    let crowd = ChangeRoomRequest { bots: Some(257), ..speed("turbo") };
    assert_refused(ann.change(crowd).await, Code::InvalidArgument, "player limit is 26");
    assert_eq!(ann.change(speed("turbo")).await.unwrap().seats.len(), 2);
    ann.start_match().await.unwrap();
    ann.until(|ann| {
        ann.seen.game_over.as_ref().is_some_and(|own| own.storage() == Storage::Stored)
    })
    .await;
    assert_eq!(ann.names(), ["Ann", "Boa"]);
    let played = "results WHERE table_key = 'arena/1 field=closing speed=turbo'";
    assert_eq!(server.site.count(played).await, 1);
}

#[tokio::test]
async fn one_address_gets_half_of_a_public_room_and_all_of_a_private_one() {
    let server =
        Server::start(&limited().replace("gather_seconds = 0.05", "gather_seconds = 600")).await;
    let class = server.visitor(2);
    for (private, seats, cause) in [(false, 13, "per network address"), (true, 26, "26 of 26")] {
        let request = CreateRoomRequest { private, ..room("arena", 26) };
        let ann = class.host(request).await;
        let mut pupils = Vec::new();
        for number in 1..seats {
            pupils.push(class.join_keyed(&ann.code(), &format!("P{number}")).await.unwrap());
        }
        assert_refused(class.join_keyed(&ann.code(), "Late").await, Code::ResourceExhausted, cause);
        assert_eq!(server.visitor(3).join_keyed(&ann.code(), "Bo").await.is_ok(), !private);
    }
}

#[tokio::test]
async fn lookalikes_get_a_number_in_the_room_and_its_replay_but_not_in_the_top_10() {
    let server = Server::start(QUICK_ROOMS).await;
    let fast = [("speed", "fast")];
    let request = CreateRoomRequest {
        entrant: keyed_entrant("Mira"),
        options: options(&fast),
        ..room("league", 3)
    };
    let mut mira = server.host(request).await;
    let _second = server.join_keyed(&mira.code(), "Mira").await.unwrap();
    let _third = server.join_keyed(&mira.code(), "Mi\u{200B}ra").await.unwrap();
    mira.until_state(RoomState::Stopped).await;
    assert_eq!(mira.names(), ["Mira", "Mira 2", "Mi\u{200B}ra 3"]);

    eventually(async || server.top("league", &fast).await.len() == 3).await;
    let table = server.top("league", &fast).await;
    let mut ranked: Vec<_> = table.iter().map(|row| &row.player_name).collect();
    ranked.sort();
    assert_eq!(ranked, ["Mira", "Mira", "Mi\u{200B}ra"]);
    let replay = server.open_replay(Source::ResultId(table[0].id)).await.unwrap();
    assert!(replay.seats.iter().map(|seat| &seat.player_name).eq(mira.names()));
    server.site.run(&["verify"]).await.succeeds();
}

#[tokio::test]
async fn a_player_whose_window_died_gets_the_seat_back_and_a_second_window_its_own() {
    let server = Server::start(&format!("{QUICK_ROOMS}seat_hold_seconds = 600")).await;
    let mut ann = server.host(room("bomber", 2)).await;
    let Member { token: old_token, .. } = server.join_keyed(&ann.code(), "Bo").await.unwrap();
    let is_away = |ann: &Member| ann.room().seats.get(1).is_some_and(|seat| !seat.connected);
    ann.until(|ann| ann.room().state() == RoomState::Running && is_away(ann)).await;

    let bo = server.join_keyed(&ann.code(), "Bo").await.unwrap();
    assert_eq!((bo.seen.seat, bo.room().spectators), (Some(1), 0));
    assert_refused(server.attend(&old_token).await, Code::NotFound, "token");
    let twin = server.join_keyed(&ann.code(), "Bo").await.unwrap();
    assert_eq!((twin.seen.seat, twin.room().spectators), (None, 1));

    ann.until(|ann| ann.room().spectators == 1).await;
    drop(bo);
    ann.until(is_away).await;
    let request = QuickJoinRequest {
        mode: "bomber".into(),
        entrant: keyed_entrant("Bo"),
        ..Default::default()
    };
    let ticket = ann.client.rooms().quick_join(request).await.unwrap().into_inner().ticket.unwrap();
    assert_eq!(server.attend(&ticket.token).await.unwrap().seen.seat, Some(1));
    assert_eq!(ticket.room.unwrap().code, ann.code());
}

#[tokio::test]
async fn nobody_wins_because_the_only_opponent_left_in_the_countdown() {
    let server = Server::start(&format!("{QUICK_ROOMS}betting_seconds = 600")).await;
    let mut ann = server.host(room("versus", 2)).await;
    let request = JoinRoomRequest { code: ann.code(), entrant: None, spectate: true };
    let mut cy = server.enter(request).await.unwrap();
    let bo = server.join_keyed(&ann.code(), "Bo").await.unwrap();
    cy.until_state(RoomState::Countdown).await;
    cy.client
        .rooms()
        .place_bet(PlaceBetRequest { token: cy.token.clone(), seat: 0, stake: 40 })
        .await
        .unwrap();
    bo.leave().await;

    cy.until_state(RoomState::Waiting).await;
    let purse = cy.seen.purse.unwrap();
    assert_eq!((purse.balance, purse.bet.unwrap().outcome()), (100, BetOutcome::Refunded));
    ann.until(|ann| ann.room().called_off).await;
    eventually(async || server.site.count("results").await == 1).await;
    assert_eq!((ann.seen.game_over, server.top("versus", &[]).await), (None, Vec::new()));
}

#[tokio::test]
async fn what_the_host_has_set_outlasts_a_restart() {
    let server = Server::start(QUICK_ROOMS).await;
    let ann = server.host(room("arena", 4)).await;
    let code = ann.code();
    let _twin = server.join_keyed(&code, "ANN").await.unwrap();
    let pest = server.join_keyed(&code, "Pest").await.unwrap();
    ann.remove(pest.room().seats[2].member).await.unwrap();
    let change = ChangeRoomRequest {
        locked: Some(true),
        held: Some(true),
        bots: Some(1),
        ..Default::default()
    };
    ann.change(change).await.unwrap();

    let server = server.restart(Signal::TERM).await;
    assert_refused(server.join_keyed(&code, "Pest").await, Code::PermissionDenied, "removed");
    let ann = server.join_keyed(&code, "Ann").await.unwrap();
    assert!(ann.seen.host && ann.room().locked && ann.room().held);
    assert_eq!(ann.names(), ["Ann", "ANN 2", "Cobra"]);
}

#[tokio::test]
async fn each_answered_call_stands_after_a_kill() {
    let config = format!("{QUICK_ROOMS}checkpoint_seconds = 600\nseat_hold_seconds = 600");
    let server = Server::start(&config).await;
    let request = CreateRoomRequest { private: true, held: true, ..room("arena", 4) };
    let ann = server.host(request).await;
    let code = ann.code();
    let bo = server.join_keyed(&code, "Bo").await.unwrap();
    let pest = server.join_keyed(&code, "Pest").await.unwrap();
    ann.remove(pest.room().seats[2].member).await.unwrap();

    let server = server.restart(Signal::KILL).await;
    let comeback = server.attend(&pest.token).await;
    assert_refused(comeback, Code::PermissionDenied, "removed you");
    assert!(!server.site.run(&["rooms", "list"]).await.succeeds().contains("Pest"));
    let ann = server.attend(&ann.token).await.unwrap();
    ann.change(ChangeRoomRequest { locked: Some(true), ..Default::default() }).await.unwrap();

    let server = server.restart(Signal::KILL).await;
    assert_refused(server.join_keyed(&code, "Cy").await, Code::PermissionDenied, "locked");
    server.attend(&bo.token).await.unwrap().leave().await;

    let server = server.restart(Signal::KILL).await;
    let ann = server.attend(&ann.token).await.unwrap();
    assert_eq!(ann.names(), ["Ann"]);
    ann.start_match().await.unwrap();
    ann.pause_together(vec![ann.token.clone()]).await;

    let server = server.restart(Signal::KILL).await;
    let ann = server.attend(&ann.token).await.unwrap();
    assert_eq!((ann.room().match_number, ann.room().paused), (1, true));
    assert_refused(server.attend(&pest.token).await, Code::PermissionDenied, "removed you");
}

#[tokio::test]
async fn a_host_is_told_if_a_lock_could_not_be_stored() {
    let server = Server::start(QUICK_ROOMS).await;
    let mut ann = server.host(room("arena", 4)).await;
    let _failing = server.site.lock_database().await;
    let lock = ann.change(ChangeRoomRequest { locked: Some(true), ..Default::default() }).await;
    assert_refused(lock, Code::Unavailable, "hasn't been saved yet");
    ann.until(|ann| ann.room().locked).await;
}
