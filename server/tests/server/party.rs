//! An evening with friends: one room through sleeps, games and restarts.

use tonic::Status;

use crate::harness::*;

fn config(rooms: &str) -> String {
    format!("{QUICK_ROOMS}{rooms}\n")
}

pub fn party(mode: &str) -> CreateRoomRequest {
    CreateRoomRequest { party: true, ..room(mode, 0) }
}

pub fn game(mode: &str) -> ChangeRoomRequest {
    ChangeRoomRequest { mode: mode.into(), ..Default::default() }
}

fn wishing(name: &str, colour: u32) -> Option<Entrant> {
    keyed_entrant(name).map(|entrant| Entrant { colour, ..entrant })
}

async fn join_wishing(server: &Server, code: &str, name: &str, colour: u32) -> Member {
    let entrant = wishing(name, colour);
    server.enter(JoinRoomRequest { code: code.into(), entrant, spectate: false }).await.unwrap()
}

fn colours(member: &Member) -> Vec<u32> {
    member.room().seats.iter().map(|seat| seat.colour).collect()
}

impl Member {
    pub async fn set_ready(&self) {
        let request = SetReadyRequest { token: self.token.clone(), ready: true };
        self.client.rooms().set_ready(request).await.unwrap();
    }

    pub async fn react(&self, reaction: Reaction) -> Result<(), Status> {
        let request = ReactRequest { token: self.token.clone(), reaction: reaction.into() };
        self.client.rooms().react(request).await.map(drop)
    }

    fn evening(&self) -> &Evening {
        self.room().evening.as_ref().unwrap()
    }

    fn points(&self) -> Vec<(u32, &str, u32)> {
        let standings = self.evening().standings.iter();
        standings.map(|own| (own.place, &*own.player_name, own.points)).collect()
    }
}

/// Opens a stream as a client that may sleep, and waits until the room knows.
async fn attend_sleepily(client: &Client, token: &str) -> Member {
    let first = AttendRequest { token: token.into(), may_sleep: true, ..Default::default() };
    let mut rooms = client.rooms();
    let mut stream = Duplex::open(first, |requests| rooms.attend(requests)).await.unwrap();
    let seen = stream.next().await.unwrap();
    Member { client: client.clone(), token: token.into(), stream, seen }
}

#[tokio::test]
async fn an_evening_goes_through_two_games_a_latecomer_and_a_restart_to_a_podium() {
    let server = Server::start(&config("seat_hold_seconds = 600")).await;
    let mut ann = server.host(party("bomber")).await;
    let code = ann.code();
    let mut bo = server.join_keyed(&code, "Bo").await.unwrap();
    ann.change(ChangeRoomRequest { goal: Some(3), bots: Some(0), ..game("versus") }).await.unwrap();
    ann.set_ready().await;
    bo.set_ready().await;
    bo.until_state(RoomState::Running).await;
    let cy = server.join_keyed(&code, "Cy").await.unwrap();
    let waiting = &cy.room().bench[0];
    assert_eq!((waiting.member, waiting.plays_next), (cy.seen.member, true));
    ann.finish().await;
    let told = bo.result().await;

    let server = server.restart(Signal::KILL).await;
    ann = server.attend(&ann.token).await.unwrap();
    bo = server.attend(&bo.token).await.unwrap();
    let cy = server.attend(&cy.token).await.unwrap();
    assert_eq!(bo.result().await.result_id, told.result_id);
    assert!(!bo.frame().board.as_ref().unwrap().tiles.is_empty());
    assert_eq!(bo.points(), [(1, "Bo", 2), (2, "Ann", 0), (2, "Cy", 0)]);

    ann.change(ChangeRoomRequest { bots: Some(0), ..game("versus") }).await.unwrap();
    ann.play_again().await;
    ann.start_match().await.unwrap();
    bo.until(|bo| bo.room().match_number == 2 && bo.room().state() == RoomState::Running).await;
    cy.finish().await;
    bo.finish().await;
    bo.until(|bo| bo.evening().over).await;
    assert_eq!(bo.points(), [(1, "Ann", 3), (1, "Bo", 3), (3, "Cy", 0)]);

    // The stream that has steered with held keys now takes tapped keys.
    let room = ann.change(game("arena")).await.unwrap();
    assert_eq!((&room.code, room.state()), (&code, RoomState::Waiting));
    ann.start_match().await.unwrap();
    bo.until(|bo| bo.room().match_number == 3).await;
    bo.press(tap(Direction::Up), 7);
    bo.until(|bo| bo.seen.applied_sequence == 7 || bo.seen.refusal.is_some()).await;
    assert!(bo.seen.refusal.as_ref().is_none_or(|refusal| refusal.id != "keys_are_held"));
    assert!(!bo.evening().over);
}

#[tokio::test]
async fn a_drawn_game_is_another_with_seats_for_all_and_a_wrong_game_is_refused() {
    let server = Server::start(&config("")).await;
    let ann = server.host(party("bomber")).await;
    for name in ["Bo", "Cy", "Di", "Ed"] {
        server.join_room(&ann.code(), name, false).await.unwrap();
    }
    let mut last = ann.room().mode.clone();
    for _ in 0..12 {
        let room = ann.change(ChangeRoomRequest { draw_mode: true, ..game("") }).await.unwrap();
        assert!(room.mode != last && room.seats.len() == 5, "{room:?}");
        last = room.mode;
    }
    assert_refused(ann.change(game("classic")).await, Code::InvalidArgument, "client's clock");
    assert_refused(ann.change(game("chess")).await, Code::InvalidArgument, "chess");
}

#[tokio::test]
async fn a_host_who_slept_through_a_restart_is_the_host_again() {
    let server = Server::start(&config("seat_hold_seconds = 1")).await;
    let ann = server.host(party("arena")).await;
    let mut bo = server.join_keyed(&ann.code(), "Bo").await.unwrap();
    ann.change(ChangeRoomRequest { locked: Some(true), ..game("") }).await.unwrap();
    let token = ann.vanish();
    bo.until(|bo| bo.seen.host && bo.room().bench.iter().any(|ann| ann.away)).await;

    let server = server.restart(Signal::TERM).await;
    let ann = server.attend(&token).await.unwrap();
    assert_eq!((ann.seen.host, ann.seen.seat), (true, Some(0)));
    assert!(!server.attend(&bo.token).await.unwrap().seen.host);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn deserted_rooms_make_way_for_new_ones() {
    let limits = "[limits]\nexempt_loopback = false\nrooms = 3\nrooms_per_address = 2";
    let server = Server::start(&config(&format!("seat_hold_seconds = 1\n{limits}"))).await;
    let [greedy, other] = [2, 3].map(|number| server.visitor(number));
    let kept = other.host(party("arena")).await;
    let mut codes = Vec::new();
    for _ in 0..3 {
        let ticket = poll(async || greedy.create_room(party("arena")).await.ok()).await;
        codes.push(ticket.room.unwrap().code);
    }
    assert_refused(other.join_room(&codes[0], "Bo", false).await, Code::NotFound, "code");

    // The server is full, so this room takes the place of one of the greedy address's.
    poll(async || other.create_room(party("arena")).await.ok()).await;
    assert_refused(other.join_room(&codes[1], "Bo", false).await, Code::NotFound, "code");
    other.join_room(&codes[2], "Bo", false).await.unwrap();
    other.join_room(&kept.code(), "Bo", false).await.unwrap();
}

#[tokio::test]
async fn a_solo_game_outlasts_its_idle_timeout_if_the_client_may_sleep() {
    let server = Server::start(&format!("games.idle_seconds = 2\n{QUICK_ROOMS}")).await;
    let mut game = server.scoring_game("Ann").await;
    let token = game.token.clone();
    let look = PlayRequest { token, look_only: true, may_sleep: true, ..Default::default() };
    let mut games = server.games();
    let mut stream = Duplex::open(look, |requests| games.play(requests)).await.unwrap();
    stream.answer().await.unwrap();
    drop(stream);
    let ticket = server.create_room(bomber(1)).await.unwrap();
    attend_sleepily(&server, &ticket.token).await.until_turn(2).await;

    server.metric_reaches("games", 0).await;
    server.metric_reaches("rooms", 0).await;
    game.advance().await;
    let player = attend_sleepily(&server, &ticket.token).await;
    assert!(player.room().paused && player.frame().turn >= 2);
    assert_eq!(server.site.count("results").await, 0);
}

#[tokio::test]
async fn a_restart_brings_back_the_result_of_a_room_of_one() {
    let server = Server::start(QUICK_ROOMS).await;
    let token = server.create_room(bomber(1)).await.unwrap().token;
    let mut player = attend_sleepily(&server, &token).await;
    player.until_turn(2).await;
    let told = player.finish().await;

    let server = server.restart(Signal::KILL).await;
    assert_eq!(server.profile(KEY).await.unfinished, []);
    let mut player = attend_sleepily(&server, &token).await;
    assert_eq!(player.result().await.result_id, told.result_id);
    player.play_again().await;
    player.until_state(RoomState::Running).await;
    player.leave().await;
    eventually(async || server.site.count("checkpoints").await == 0).await;
    assert_eq!(server.site.count("results").await, 2);
}

#[tokio::test]
async fn a_reaction_reaches_everybody_once_and_a_flood_is_refused() {
    let server = Server::start(QUICK_ROOMS).await;
    let ann = server.host(party("arena")).await;
    let mut watcher = server.spectate(&ann).await;
    ann.react(Reaction::Heart).await.unwrap();
    watcher.until(|own| !own.seen.reactions.is_empty()).await;
    let sent = &watcher.seen.reactions[0];
    assert_eq!((sent.reaction(), sent.seat, &*sent.player_name), (Reaction::Heart, Some(0), "Ann"));
    watcher.read().await.unwrap();
    assert_eq!(watcher.seen.reactions, []);

    assert_refused(ann.react(Reaction::Unspecified).await, Code::InvalidArgument, "reaction");
    let refusal = poll(async || ann.react(Reaction::Wow).await.err()).await;
    assert_eq!(refusal.code(), Code::ResourceExhausted);
}

#[tokio::test]
async fn bots_are_fast_forwarded_once_the_person_is_out_and_play_again_keeps_the_room() {
    let server = Server::start(QUICK_ROOMS).await;
    let request = CreateRoomRequest { party: true, ..wide_arena() };
    let mut ann = server.host(request).await;
    let code = ann.code();
    ann.start_match().await.unwrap();
    ann.until_turn(1).await;
    let result = ann.finish().await;
    ann.until(|ann| ann.room().fast_forward == 8).await;
    ann.until_turn(result.frame.unwrap().turn + 10).await;
    ann.play_again().await;
    ann.until_state(RoomState::Waiting).await;
    assert_eq!((ann.code(), ann.room().fast_forward, ann.evening().matches), (code, 0, 1));
    let source = || open_replay_request::Source::ResultId(result.result_id);
    eventually(async || server.open_replay(source()).await.is_ok()).await;
}

#[tokio::test]
async fn wished_colours_hold_through_a_departure_and_a_restart_and_all_seats_differ() {
    let server = Server::start(&config("seat_hold_seconds = 600")).await;
    let ann =
        server.host(CreateRoomRequest { entrant: wishing("Ann", 4), ..party("versus") }).await;
    let code = ann.code();
    let mut bo = join_wishing(&server, &code, "Bo", 4).await;
    let _cy = join_wishing(&server, &code, "Cy", 2).await;
    ann.change(ChangeRoomRequest { bots: Some(1), ..game("") }).await.unwrap();
    ann.start_match().await.unwrap();
    bo.until_state(RoomState::Running).await;
    assert_eq!(colours(&bo), [4, 1, 2, 3]);
    assert_eq!(bo.room().seats[3].player_name, "Diamondback");

    ann.leave().await;
    let server = server.restart(Signal::TERM).await;
    assert_eq!(colours(&server.attend(&bo.token).await.unwrap()), [4, 1, 2, 3]);
}

#[tokio::test]
async fn nobody_takes_the_colour_of_a_sleeper_and_a_wish_goes_before_a_colour_by_chance() {
    let server = Server::start(&config("seat_hold_seconds = 1")).await;
    let ann = server.host(CreateRoomRequest { entrant: wishing("Ann", 2), ..party("arena") }).await;
    let code = ann.code();
    let mut bo = join_wishing(&server, &code, "Bo", 2).await;
    let _cy = join_wishing(&server, &code, "Cy", 0).await;
    ann.vanish();
    bo.until(|bo| bo.room().bench.iter().any(|ann| ann.away)).await;
    assert_eq!(colours(&bo), [1, 3]);
    assert_eq!(colours(&join_wishing(&server, &code, "Di", 3).await), [1, 4, 3]);
}

#[tokio::test]
async fn a_party_is_listed_only_if_it_asks_to_be_and_no_quick_join_enters_it() {
    let server = Server::start(&config("")).await;
    let _secret = server.host(party("arena")).await;
    let open = server.host(CreateRoomRequest { listed: true, ..party("arena") }).await;
    let listed = async || {
        let rooms = server.rooms().list_rooms(ListRoomsRequest::default()).await.unwrap();
        Vec::from_iter(rooms.into_inner().rooms.into_iter().map(|room| room.code))
    };
    assert_eq!(listed().await, [open.code()]);
    let request = QuickJoinRequest { mode: "arena".into(), ..Default::default() };
    let ticket = server.rooms().quick_join(request).await.unwrap().into_inner().ticket.unwrap();
    let other = ticket.room.unwrap().code;
    assert_ne!(other, open.code());
    open.change(ChangeRoomRequest { locked: Some(true), ..game("") }).await.unwrap();
    assert_eq!(listed().await, [other]);
}
