//! Several nodes on one PostgreSQL, each called directly. These need its programs.

use futures_util::future::join_all;
use prost::Message;
use tokio::{io::AsyncWriteExt, net::TcpStream};
use tonic::{
    Request,
    transport::{Channel, Endpoint},
};

use crate::{
    harness::*,
    party::{game, party},
    websocket::{ATTEND, PLAY, Socket, look},
};

async fn three(config: &str, flags: &[&str]) -> (Cluster, [Server; 3]) {
    let cluster = Cluster::start().await;
    let site = Site::on(&cluster, config);
    let nodes = [site.serve(flags).await, site.serve(flags).await, site.serve(flags).await];
    (cluster, nodes)
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_game_and_its_replay_stay_on_one_node_and_are_reached_through_any() {
    let (_cluster, nodes) = three("", &[]).await;
    let mut game = nodes[0].start_game(classic("Ann")).await;
    for node in nodes.iter().cycle().take(9) {
        game.client = Client::clone(node);
        game.advance().await;
    }
    game.eat().await;
    let early = StepRequest { turn: 900, ..game.turn(Direction::Up) };
    assert_refused(game.send(early).await, Code::FailedPrecondition, "not turn 900");
    assert_refused(nodes[1].try_resume("nobody's").await, Code::NotFound, "token");
    assert_eq!(nodes[1].metric("games").await + nodes[2].metric("games").await, 0);

    let message = ResumeRequest { token: game.token.clone() }.encode_to_vec();
    let body = [&[0], &(message.len() as u32).to_be_bytes()[..], &message].concat();
    let (path, kind) =
        ("POST /snakepit.v1.GameService/Resume", "content-type: application/grpc-web");
    let answer = http::send(nodes[1].address, path, &[kind], &body).await.body;
    let length = u32::from_be_bytes(answer[1..5].try_into().unwrap()) as usize;
    assert_eq!(ResumeResponse::decode(&answer[5..][..length]).unwrap().frame.unwrap(), game.frame);

    let result = game.finish().await;
    assert_eq!(nodes[1].top("classic", &[]).await[0].id, result.result_id);
    let source = open_replay_request::Source::ResultId(result.result_id);
    let replay = nodes[1].open_replay(source).await.unwrap();
    assert_eq!(nodes[0].frames(&replay, 0, 5).await.len(), 5);
    assert_eq!(nodes[2].export(&replay).await, nodes[1].export(&replay).await);
    let [first, second, _] = nodes;
    second.stop(Signal::TERM).await;
    let export = ExportReplayRequest { replay_id: replay.replay_id };
    assert_refused(
        first.replays().export_replay(export).await,
        Code::NotFound,
        "open the replay again",
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn an_unrecorded_game_is_reached_through_any_node_until_its_own_stops() {
    let limits = "limits = { exempt_loopback = false, requests_per_second = 20 }";
    let (_cluster, [owner, other, third]) = three(limits, &[]).await;
    let mut game = owner.start_game(unrecorded()).await;
    game.client = Client::clone(&other);
    game.eat().await;
    for resumed in join_all((0..50).map(|_| third.try_resume(&game.token))).await {
        assert_eq!(resumed.unwrap().frame.unwrap(), game.frame);
    }
    let mut stream = game.stream().await.unwrap();
    (0..50).for_each(|_| stream.send(look("")));
    for _ in 0..50 {
        stream.answer().await.unwrap();
    }
    assert_eq!(owner.site.count("checkpoints").await, 0);

    owner.stop(Signal::TERM).await;
    assert_eq!(stream.end().await.unwrap_err().code(), Code::Unavailable);
    assert_refused(third.try_resume(&game.token).await, Code::NotFound, "unrecorded game");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn one_stream_plays_games_on_every_node_with_turns_in_flight() {
    let (_cluster, nodes) = three("", &[]).await;
    let games = join_all(nodes.iter().map(|node| node.start_game(classic("Ann")))).await;
    let mut stream = games[0].stream().await.unwrap();
    let mut socket = Socket::open(&nodes[1], PLAY).await;
    for game in [&games[1], &games[2], &games[0]] {
        stream.send(look(&game.token));
        (0..3).for_each(|turn| {
            stream.send(PlayRequest { turn, input: tap(Direction::Up), ..Default::default() })
        });
    }
    for turn in [0, 1, 2, 3].repeat(3) {
        let answer = stream.answer().await.unwrap();
        assert!(matches!(answer, play_response::Answer::Frame(frame) if frame.turn == turn));
    }
    socket.send(look(&games[2].token)).await;
    let answer = socket.next::<PlayResponse>().await.answer.unwrap();
    assert!(matches!(answer, play_response::Answer::Frame(frame) if frame.turn == 3));
    let _newer = games[2].stream().await.unwrap();
    assert_eq!(socket.error().await, (Code::Aborted, "stream_replaced".into()));
    nodes[1].metric_reaches("streams", 0).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_game_is_offered_reclaimed_and_ended_by_a_load_through_any_node() {
    let config = format!("games.checkpoint_seconds = 0.05\n{QUICK_ROOMS}");
    let (_cluster, [owner, other, third]) = three(&config, &[]).await;
    let game = owner.scoring_game("Ann").await;
    let kept = poll(async || other.profile(KEY).await.unfinished.pop()).await;
    let reclaimed = third.resume(&other.reclaim(KEY, kept.id).await.unwrap()).await;
    assert_eq!(reclaimed.frame, game.frame);
    assert_refused(other.try_resume(&game.token).await, Code::NotFound, "token");
    let _stream = reclaimed.stream().await.unwrap();
    assert_eq!(other.profile(KEY).await.unfinished, [], "somebody is playing it");

    let mut player = owner.host(bomber(1)).await;
    player.until_turn(2).await;
    player.save().await.unwrap();
    assert!(other.load(KEY).await.unwrap().frame().turn >= 2);
    assert_refused(player.stream.end().await, Code::Aborted, "somewhere else");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_room_is_listed_joined_and_attended_through_any_node() {
    let (_cluster, nodes) = three(QUICK_ROOMS, &[]).await;
    let mut ann = nodes[0].host(bomber(3)).await;
    let _other = nodes[1].host(arena(2)).await;
    assert_eq!(
        (nodes[2].list_rooms("").await.len(), nodes[2].list_rooms("arena").await.len()),
        (2, 1)
    );
    assert_refused(nodes[2].join_room("NOONE", "", false).await, Code::NotFound, "code");
    let bo = nodes[1].join(&ann, "Bo").await;
    let token = nodes[1].join_room(&ann.room().code, "Cy", false).await.unwrap().token;
    let mut cy = Socket::open(&nodes[2], ATTEND).await;
    cy.send(AttendRequest { token, ..Default::default() }).await;
    while cy.next::<AttendResponse>().await.frame.is_none_or(|frame| frame.turn == 0) {}

    let input = Some(Input { action: true, ..Default::default() });
    bo.press(input.clone(), 1);
    cy.send(AttendRequest { input, ..Default::default() }).await;
    let bombs = |ann: &Member| {
        let entities = ann.seen.frame.iter().flat_map(|frame| &frame.entities);
        entities.filter(|entity| entity.kind() == EntityKind::Bomb).count()
    };
    ann.until(|ann| bombs(ann) == 2).await;
    drop((cy, bo));
    ann.until(|ann| ann.room().seats.iter().filter(|seat| seat.connected).count() == 1).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn those_who_quick_join_at_once_on_different_nodes_meet() {
    let (_cluster, nodes) =
        three("rooms.wait_seconds = 600\nrooms.gather_seconds = 600", &[]).await;
    let code_of = async |node: &Server, mode: &str| {
        let request = QuickJoinRequest { mode: mode.into(), ..Default::default() };
        node.rooms()
            .quick_join(request)
            .await
            .unwrap()
            .into_inner()
            .ticket
            .unwrap()
            .room
            .unwrap()
            .code
    };
    for mode in ["arena", "versus"] {
        let codes = join_all(nodes.iter().map(|node| code_of(node, mode))).await;
        assert!(codes.iter().all(|code| *code == codes[0]), "{codes:?}");
    }
    let made = nodes[0].host(CreateRoomRequest { seed: None, ..bomber(3) }).await;
    for node in &nodes[1..] {
        assert_eq!(code_of(node, "bomber").await, made.room().code);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_held_seat_and_a_removal_are_found_through_any_node() {
    let (_cluster, nodes) = three(&format!("{QUICK_ROOMS}seat_hold_seconds = 600"), &[]).await;
    let mut ann = nodes[0].host(room("bomber", 4)).await;
    let mut token = nodes[0].join_keyed(&ann.code(), "Bo").await.unwrap().token;
    for node in &nodes[1..] {
        ann.until(|ann| ann.room().seats.get(1).is_some_and(|seat| !seat.connected)).await;
        let with_free_seats = node.host(room("bomber", 4)).await;
        let request = QuickJoinRequest {
            mode: "bomber".into(),
            entrant: keyed_entrant("Bo"),
            ..Default::default()
        };
        let joined = with_free_seats.client.rooms().quick_join(request).await.unwrap().into_inner();
        token = joined.ticket.unwrap().token;
        let bo = node.attend(&token).await.unwrap();
        assert_eq!((bo.code(), bo.seen.seat), (ann.code(), Some(1)));
        ann.until(|ann| ann.room().seats[1].connected).await;
    }
    ann.remove(ann.room().seats[1].member).await.unwrap();
    for node in &nodes {
        let refusal = node.attend(&token).await;
        assert_refused(refusal, Code::PermissionDenied, "removed you");
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_owner_counts_a_forwarded_call_for_its_real_address_whatever_it_claims() {
    let config = "[limits]\nexempt_loopback = false\ntickets_per_address = 1";
    let (_cluster, [owner, other, _]) = three(config, &[]).await;
    let code = owner.visitor(2).create_room(arena(9)).await.unwrap().room.unwrap().code;
    other.visitor(3).join_room(&code, "Bo", true).await.unwrap();
    other.visitor(4).join_room(&code, "Cy", true).await.unwrap();
    for node in [&owner, &other] {
        let mut posing = Request::new(JoinRoomRequest { code: code.clone(), ..Default::default() });
        posing.metadata_mut().insert("snakepit-client", "192.0.2.1".parse().unwrap());
        let refusal = node.visitor(3).rooms().join_room(posing).await;
        assert_refused(refusal, Code::ResourceExhausted, "each network address");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn only_a_node_in_the_database_is_believed_or_trusted_with_a_call() {
    let (_cluster, [owner, other, _]) = three("nodes.lease_seconds = 2", &[]).await;
    let mut socket = TcpStream::connect(owner.address).await.unwrap();
    socket.write_u8(0xF5).await.unwrap();
    let (calls, connection) = h2::client::handshake(socket).await.unwrap();
    let _ = soon(connection).await;
    assert!(calls.ready().await.is_err(), "plain HTTP/2 after a node's first byte");

    // With another key in its row, a node is a stranger: first the caller, and then the owner.
    let (site, token) = (&owner.site, owner.start_game(classic("Ann")).await.token);
    let rekey = async |node: &Server, key: &str| {
        let address = node.address;
        site.sql(&format!("UPDATE nodes SET public_key = {key} WHERE address = '{address}'")).await;
        // A list has each node read the table.
        join_all([&owner, &other].map(|node| node.list_rooms("classic"))).await;
    };
    let (spoiled, mended) = ("public_key || '\\x00'", "substr(public_key, 1, 44)");
    let through_other = async || {
        let mut games = other.games();
        Duplex::open(look(&token), |requests| games.play(requests)).await?.answer().await
    };
    for node in [&other, &owner] {
        rekey(node, spoiled).await;
        assert_refused(through_other().await, Code::Unavailable, "can't be reached");
        rekey(node, mended).await;
        through_other().await.unwrap();
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn nodes_with_tls_and_a_password_forward_to_the_address_that_is_advertised() {
    let cluster = Cluster::start().await;
    let site = Site::on(&cluster, "");
    let authority = tls::certify(&site, "own");
    let mut clients = Vec::<(Server, Channel)>::new();
    for _ in 0..2 {
        let port = free_port();
        let (listen, advertise) = (format!("127.0.0.1:{port}"), format!("localhost:{port}"));
        let flags = ["--tls-cert", "own.pem", "--tls-key", "own.key", "--password", "sesame"];
        let flags = [&flags[..], &["--listen", &listen, "--advertise", &advertise]].concat();
        let node = site.serve(&flags).await;
        let endpoint: Endpoint = tls::endpoint(node.address, authority.clone());
        clients.push((node, endpoint.connect_lazy()));
    }
    let client = |number: usize| Client(clients[number].1.clone());
    fn with_password<T>(message: T) -> Request<T> {
        let mut request = Request::new(message);
        request.metadata_mut().insert("authorization", "Bearer sesame".parse().unwrap());
        request
    }
    let token =
        client(0).games().start(with_password(classic("Ann"))).await.unwrap().into_inner().token;
    assert_refused(client(1).try_resume(&token).await, Code::Unauthenticated, "password");
    client(1).games().resume(with_password(ResumeRequest { token })).await.unwrap();
    assert_eq!(clients[1].0.metric("games").await, 0);
    assert_eq!(site.count("nodes WHERE address LIKE 'localhost:%'").await, 2);
    assert_eq!(site.run(&["--advertise", "nowhere"]).await.code, Some(2));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_node_that_alone_has_lost_the_database_stops_serving_until_it_is_back() {
    let cluster = Cluster::start().await;
    let site = Site::on(&cluster, QUICK_ROOMS);
    let other = site.serve(&[]).await;
    site.sql("CREATE ROLE lonely SUPERUSER LOGIN PASSWORD 'open-sesame'").await;
    let url = site.url().unwrap().replace("//postgres:", "//lonely:");
    let lonely = site.serve(&["--database-url", &url]).await;
    let (mut ann, _bo) = running_pair(&lonely, bomber(2)).await;
    let mut game = lonely.start_game(classic("Cy")).await;

    site.sql("ALTER ROLE lonely NOLOGIN").await;
    site.sql(
        "SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE usename = 'lonely'",
    )
    .await;
    eventually(async || lonely.health().await == ServingStatus::NotServing).await;
    assert_refused(game.step(Direction::Up).await, Code::Unavailable, "moving");
    let mut moved = other.resume(&game.token).await;
    moved.advance().await;
    other.metric_reaches("rooms", 1).await;

    site.sql("ALTER ROLE lonely LOGIN").await;
    assert_refused(ann.stream.end().await, Code::Unavailable, "moving");
    eventually(async || lonely.health().await == ServingStatus::Serving).await;
    assert_eq!(lonely.resume(&game.token).await.frame, moved.frame);
    assert_eq!(lonely.metric("games").await + lonely.metric("rooms").await, 0);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_forwarded_request_is_not_exempt_on_the_node_that_owns_its_room() {
    let (_cluster, nodes) = three("limits.tickets_per_address = 1", &[]).await;
    let host = nodes[0].host(arena(9)).await;
    let code = &host.room().code;
    let proxied = Client::new(nodes[1].endpoint().origin("http://example.org".parse().unwrap()));
    proxied.join_room(code, "", true).await.unwrap();
    assert_refused(
        proxied.join_room(code, "", true).await,
        Code::ResourceExhausted,
        "each network address",
    );
    nodes[1].join_room(code, "", true).await.unwrap();
}

/// Starts nodes on a database whose clock `step_clock` can move.
async fn nodes_with_a_movable_clock() -> (Cluster, [Server; 2]) {
    let cluster = Cluster::start().await;
    let site = Site::on(&cluster, "");
    // Functions of the schema then hide the built-in ones.
    site.sql("ALTER ROLE postgres SET search_path = public, pg_catalog").await;
    site.sql(&clock_ahead_by(0)).await;
    (cluster, [site.serve(&[]).await, site.serve(&[]).await])
}

fn clock_ahead_by(hours: i64) -> String {
    format!(
        "CREATE OR REPLACE FUNCTION statement_timestamp() RETURNS timestamptz STABLE LANGUAGE sql
         AS $$ SELECT pg_catalog.statement_timestamp() + interval '{hours} hours' $$"
    )
}

/// Sets the database's clock this far from the true time, and waits until `nodes` have renewed by it.
async fn step_clock(site: &Site, hours: i64, nodes: i64) {
    site.sql(&clock_ahead_by(hours)).await;
    let renewed = "nodes
        WHERE abs(renewed_at / 1000 - extract(epoch FROM statement_timestamp())) < 600";
    eventually(async || site.count(renewed).await == nodes).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_dead_nodes_games_are_taken_over_although_the_clock_has_stepped_back() {
    let (_cluster, [dying, surviving]) = nodes_with_a_movable_clock().await;
    let game = dying.start_game(classic("Ann")).await;
    let code = dying.create_room(arena(9)).await.unwrap().room.unwrap().code;
    dying.stop(Signal::KILL).await;
    step_clock(&surviving.site, -1, 1).await;
    let resumed = poll(async || surviving.try_resume(&game.token).await.ok()).await;
    assert_eq!(resumed.frame.unwrap(), game.frame);
    surviving.join_room(&code, "Bo", false).await.unwrap();
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn no_living_node_is_evicted_when_the_clock_steps_forward() {
    let (_cluster, nodes) = nodes_with_a_movable_clock().await;
    // Each step waits for a renewal, so together they outlast two leases.
    for hours in 1..=20 {
        step_clock(&nodes[0].site, hours, 2).await;
    }
    for node in nodes {
        let log = node.stop(Signal::TERM).await;
        assert!(!log.contains("lapsed"), "{log}");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_party_changes_its_game_gets_ready_and_reacts_through_any_node() {
    let (_cluster, nodes) = three(QUICK_ROOMS, &[]).await;
    let mut ann = nodes[0].host(party("bomber")).await;
    let mut bo = nodes[1].join(&ann, "Bo").await;
    ann.client = Client::clone(&nodes[2]);
    ann.change(game("versus")).await.unwrap();
    ann.react(Reaction::Laugh).await.unwrap();
    bo.until(|bo| !bo.seen.reactions.is_empty()).await;
    ann.set_ready().await;
    bo.set_ready().await;
    bo.until_state(RoomState::Running).await;
    assert_eq!(bo.room().mode, "versus");
}
