//! `snakepit-client bridge`, between a real server and an HTTP bot.

use std::{
    io::{self, BufRead, BufReader},
    net::TcpListener,
    process::{Command, Stdio},
    sync::mpsc::{Receiver, channel},
    thread,
    time::{Duration, Instant},
};

use futures_util::StreamExt;
use snakepit_proto::v1::{room_service_client::RoomServiceClient, *};

use crate::{
    host::{Cable, Host, runtime},
    running::{Running, program},
};

/// A bot that walks a square, and so lives until it starves. It gives the path and body of each call.
fn circling_bot() -> (String, Receiver<(String, String)>) {
    circling_bot_on(TcpListener::bind("127.0.0.1:0").unwrap())
}

/// The bot stops listening once its receiver has been dropped.
fn circling_bot_on(listener: TcpListener) -> (String, Receiver<(String, String)>) {
    let (report, calls) = channel();
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for socket in listener.incoming().flatten() {
            let mut reader = BufReader::new(&socket);
            let head = Vec::from_iter(
                (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()),
            );
            let length =
                head.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok());
            let body =
                io::read_to_string(io::Read::take(reader, length.unwrap_or(0))).unwrap_or_default();
            let step = ["up", "right", "down", "left"][turn_of(&body) % 4];
            _ = io::Write::write_all(
                &mut &socket,
                format!("HTTP/1.0 200 OK\r\n\r\n{{\"move\":\"{step}\"}}").as_bytes(),
            );
            let path = head.concat().split(' ').nth(1).unwrap_or_default().to_owned();
            if report.send((path, body)).is_err() {
                break;
            }
        }
    });
    (url, calls)
}

fn turn_of(body: &str) -> usize {
    body.split("\"turn\":")
        .nth(1)
        .and_then(|rest| rest.split(',').next()?.parse().ok())
        .unwrap_or(0)
}

/// A lockstep room for one player, which a spectator holds open. Its turns would wait for a minute.
fn open_room(host: &Host, mode: &str) -> String {
    let (runtime, address) = (runtime(), format!("http://{}", host.address));
    let mut rooms = runtime.block_on(RoomServiceClient::connect(address)).unwrap();
    let request = CreateRoomRequest {
        mode: mode.into(),
        wanted_players: if mode == "league" { 1 } else { 2 },
        private: true,
        spectate: true,
        lockstep: true,
        turn_timeout: Duration::from_secs(60).try_into().ok(),
        seed: Some(1),
        ..Default::default()
    };
    let ticket = runtime.block_on(rooms.create_room(request)).unwrap().into_inner().ticket.unwrap();
    let token = ticket.token;
    // It starts a match whenever the player is there, and outlasts one dropped link.
    thread::spawn(move || {
        runtime.block_on(async {
            for _ in 0..10 {
                let first = AttendRequest { token: token.clone(), ..Default::default() };
                let Ok(updates) = rooms.attend(futures_util::stream::iter([first])).await else {
                    continue;
                };
                let mut updates = updates.into_inner();
                while let Some(Ok(AttendResponse { room, .. })) = updates.next().await {
                    let Some(room) = room else { continue };
                    let (token, player) =
                        (token.clone(), room.seats.iter().find(|seat| seat.member != 0));
                    if player.is_some_and(|seat| seat.ready) {
                        _ = rooms.play_again(PlayAgainRequest { token }).await;
                    } else if player.is_some_and(|seat| seat.connected)
                        && room.state() == RoomState::Waiting
                    {
                        _ = rooms.start_match(StartMatchRequest { token }).await;
                    }
                }
            }
        });
    });
    ticket.room.unwrap().code
}

fn bridge(host: &Host, url: &str, code: &str) -> Command {
    let mut command = program("snakepit-client");
    command.args([
        "bridge",
        url,
        "--room",
        code,
        "--name",
        "Circle",
        "--server",
        &host.address.to_string(),
    ]);
    command
}

#[test]
#[ignore = "needs `cargo build`"]
fn a_bridged_bot_plays_match_after_match_through_a_dropped_link() {
    let (host, (url, calls)) = (Host::start(), circling_bot());
    let code = open_room(&host, "league");
    let mut running =
        Running::start(bridge(&host, &url, &code).arg("--matches=2").stdout(Stdio::piped()));
    let (mut paths, mut turns) = (Vec::new(), Vec::new());
    while paths.iter().filter(|&path| path == "/end").count() < 2 {
        let (path, body) = calls.recv_timeout(Duration::from_secs(50)).unwrap();
        if path == "/move" {
            assert!(
                body.contains(r#""name":"Circle""#) && body.contains(r#""name":"standard""#),
                "{body}"
            );
            turns.push(turn_of(&body));
        }
        if turns.len() == 10 && path == "/move" {
            host.set_cable(Cable::Pulled);
            host.set_cable(Cable::Plugged);
        }
        paths.push(path);
    }
    paths.dedup();
    assert_eq!(paths, ["/", "/start", "/move", "/end", "/", "/start", "/move", "/end"]);
    turns.dedup();
    assert!(
        turns.len() > 40 && turns.windows(2).all(|pair| pair[1] == pair[0] + 1 || pair[1] == 0),
        "{turns:?}"
    );
    let said = io::read_to_string(running.output()).unwrap();
    assert_eq!(said.matches("timeouts: 0, errors: 0.").count(), 2, "{said}");
    assert!(said.contains("Match 2: place 1"), "{said}");
}

/// Starts `watch --text LADDER`, and returns a function that waits for the next row of the bot
/// Circle that has a status and at least a number of matches, and returns the row's matches.
fn watch_circle(host: &Host) -> impl FnMut(&str, u32) -> u32 + use<> {
    let mut command = program("snakepit-client");
    command.args(["watch", "--text", "ladder", "--server", &host.address.to_string()]);
    let mut watcher = Running::start(command.stdout(Stdio::piped()));
    let (report, lines) = channel();
    let output = BufReader::new(watcher.output());
    thread::spawn(move || {
        output.lines().map_while(Result::ok).try_for_each(|line| report.send(line))
    });
    move |status, least_matches| {
        let _keeps_running = &watcher;
        let deadline = Instant::now() + Duration::from_secs(50);
        loop {
            let line =
                lines.recv_timeout(deadline.saturating_duration_since(Instant::now())).unwrap();
            if let [_, _, _, matches, _, own, "Circle"] =
                Vec::from_iter(line.split_whitespace())[..]
                && let Ok(matches) = matches.parse()
                && own == status
                && matches >= least_matches
            {
                return matches;
            }
            assert!(Instant::now() < deadline, "Circle is never {status}");
        }
    }
}

#[test]
#[ignore = "needs `cargo build`"]
fn a_bot_stays_on_the_ladder_through_restarts_of_the_server_the_bot_and_the_bridge() {
    let ladder =
        "open = true, bots.Easy = 'easy', timeout_seconds = 20, background_matches = 100000";
    let mut host = Host::with(&format!("ladder = {{ {ladder} }}"), &[]);
    let (url, calls) = circling_bot();
    let [own_home, other_home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let server = host.address.to_string();
    let bridge = |home: &tempfile::TempDir| {
        let mut command = program("snakepit-client");
        command.args(["bridge", &url, "--ladder", "--name", "Circle", "--server", &server]);
        command.env("HOME", home.path()).env_remove("XDG_CONFIG_HOME").stdout(Stdio::null());
        command
    };
    let mut until_circle_is = watch_circle(&host);
    let running = Running::start(&mut bridge(&own_home));
    until_circle_is("online", 2);

    host.stop();
    host.serve();
    let played = watch_circle(&host)("online", 0);
    // The first watcher has outlived the restart too.
    until_circle_is("online", played + 2);

    drop(calls);
    let played = until_circle_is("offline", played + 2);
    let _bot = circling_bot_on(TcpListener::bind(url.trim_start_matches("http://")).unwrap());
    until_circle_is("online", played + 2);

    drop(running);
    let played = until_circle_is("offline", played + 2);
    let refused = bridge(&other_home).output().unwrap();
    let said = String::from_utf8(refused.stderr).unwrap();
    assert!(!refused.status.success() && said.contains("already has a bot named Circle"), "{said}");
    let _running = Running::start(&mut bridge(&own_home));
    until_circle_is("online", played + 2);
}

#[test]
#[ignore = "needs `cargo build`"]
fn a_bridge_says_why_it_cannot_play() {
    let (host, (url, _calls)) = (Host::start(), circling_bot());
    for (code, cause) in [(open_room(&host, "arena"), "HTTP bots can't"), ("NONE".into(), "code")] {
        let output = bridge(&host, &url, &code).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            !output.status.success() && said.contains(cause) && said.lines().count() == 1,
            "{said}"
        );
    }
}
