//! What HTTP bots are sent in a tournament, and what comes of their answers.

use std::{
    collections::BTreeSet,
    fs,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
};

use serde_json::json;
use tokio::net::TcpSocket;
use tokio_rustls::rustls::{
    ServerConfig,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
};

use crate::{
    harness::{http_bot::*, *},
    tournaments::{lines, tournament},
};

/// All frames of a replay file, with the id under which it is open.
async fn frames_of(server: &Server, file: Vec<u8>) -> (String, Vec<Frame>) {
    let replay = server.open_replay(open_replay_request::Source::File(file.clone())).await.unwrap();
    assert_eq!(server.export(&replay).await, file);
    let (mut replays, mut frames) = (server.replays(), Vec::new());
    while frames.len() as u32 <= replay.turns {
        let (replay_id, turn) = (replay.replay_id.clone(), frames.len() as u32);
        let read = ReadFramesRequest { replay_id, turn, count: 256, board_revision: 0 };
        frames.extend(replays.read_frames(read).await.unwrap().into_inner().frames);
    }
    (replay.replay_id, frames)
}

async fn request_at(
    server: &Server,
    replay_id: &str,
    turn: u32,
    seat: u32,
) -> Result<String, tonic::Status> {
    let request = GetBotRequestRequest { replay_id: replay_id.into(), turn, seat };
    Ok(server.replays().get_bot_request(request).await?.into_inner().json)
}

#[tokio::test]
async fn a_bot_hears_of_a_game_from_start_to_end_and_its_replay_has_every_request() {
    let server = Server::start("").await;
    let (ann, bo) =
        (HttpBot::sensible(), HttpBot::start(|_, out| send(out, "200 OK", r#"{"move":"up"}"#)));
    let with_a_path = ann.named("Ann") + "/snakes/ann/?key=a=b";
    let flags =
        [&with_a_path, &bo.named("Bo"), "--bot=Cy=easy", "--games=1", "--replays=r", "--logs=l"];
    let game = lines(tournament(&server.site, &flags).await.succeeds()).remove(0);
    let seat_of =
        |name| game["seats"].as_array().unwrap().iter().position(|seat| seat == name).unwrap();

    let (calls, moves) = (ann.calls(), ann.calls_of("move"));
    let mut order = Vec::from_iter(calls.iter().map(|call| call.line.as_str()));
    order.dedup();
    let post = |name| format!("POST /snakes/ann/{name}?key=a=b");
    assert_eq!(order, ["GET /snakes/ann/?key=a=b", &post("start"), &post("move"), &post("end")]);
    assert!(moves.iter().all(|call| call.connection == moves[0].connection));
    assert!(moves[0].headers.contains(&"Content-Type: application/json".into()));
    assert!(moves[0].headers.contains(&format!("Host: {}", ann.address)));
    assert_eq!(ann.calls_of("start")[0].body, moves[0].body);
    let you = &moves[1].json()["you"];
    assert_eq!(
        (&you["shout"], &you["customizations"]["color"]),
        (&json!("turn 0\n"), &json!("#123456"))
    );

    // Bo runs off the top, and hears of that only when the whole game is over.
    let end = bo.calls_of("end").remove(0).json();
    assert_eq!((&end["turn"], &end["you"]["head"]["y"]), (&game["turns"], &json!(11)));
    assert!(end["board"]["snakes"].as_array().unwrap().iter().all(|snake| snake["name"] != "Bo"));
    assert_eq!(game["deaths"]["Bo"], "left_field");

    let (id, frames) =
        frames_of(&server, fs::read(server.site.path("r/game-1.snakepit")).unwrap()).await;
    let (seat, log) = (
        seat_of("Ann") as u32,
        lines(fs::read_to_string(server.site.path("l/game-1.jsonl")).unwrap()),
    );
    for ((call, frame), line) in moves.iter().zip(&frames).zip(&log[1..]) {
        assert_eq!(request_at(&server, &id, frame.turn, seat).await.unwrap(), call.body);
        let answer = frame.answers.iter().find(|answer| answer.seat == seat).unwrap();
        let direction = answer.input.as_ref().unwrap().direction().as_str_name().to_lowercase();
        assert_eq!(direction, format!("direction_{}", call.sensible_move()));
        assert_eq!(answer.shout, format!("turn {} ", frame.turn));
        assert!(answer.micros > 0);
        let request = call.json();
        assert_eq!((&line["board"], &log[0]), (&request["board"], &request["game"]));
        assert_eq!(line["moves"][request["you"]["id"].as_str().unwrap()], call.sensible_move());
    }
    let fall = json!({"id": end["you"]["id"], "cause": "wall-collision", "by": ""});
    assert!(log[bo.calls_of("move").len()]["eliminated"].as_array().unwrap().contains(&fall));
    assert_eq!((log.len(), &log[frames.len()]["board"]), (frames.len() + 1, &end["board"]));
    assert_eq!(log[frames.len()]["winnerName"], game["winners"][0]);
    let (last, dead) = (frames.len() as u32 - 1, seat_of("Bo") as u32);
    assert_refused(
        request_at(&server, &id, last, dead).await,
        Code::FailedPrecondition,
        "no snake",
    );
    assert!(request_at(&server, &id, last + 1, seat).await.is_err());
}

#[tokio::test]
async fn servers_that_close_after_each_reply_lose_no_move() {
    let old = HttpBot::start(|call, out| {
        write!(out, "HTTP/1.0 200 OK\r\n\r\n{}", call.reply()).and(hang_up())
    });
    let unannounced = HttpBot::start(|call, out| send(out, "200 OK", &call.reply()).and(hang_up()));
    let chunked = HttpBot::start(|call, out| {
        let (head, body) = ("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked", call.reply());
        out.write_all(format!("{head}\r\n\r\n{:x}\r\n{body}\r\n0\r\n\r\n", body.len()).as_bytes())
    });
    let flags = [
        &old.named("A") as &str,
        &(unannounced.named("B") + "/"),
        &chunked.named("C"),
        "--games=2",
    ];
    for game in lines(tournament(&Site::new(""), &flags).await.succeeds()) {
        assert_eq!(game["errors"], json!({"A": 0, "B": 0, "C": 0}));
    }
    let moves = unannounced.calls_of("move");
    assert!(moves.len() > 5 && moves.iter().all(|call| call.line == "POST /move"));
    assert_eq!(BTreeSet::from_iter(moves.iter().map(|call| &call.body)).len(), moves.len());
}

#[tokio::test]
async fn a_bot_with_one_thread_that_keeps_its_connection_can_play_itself() {
    let bot = HttpBot::with_one_thread(|call, out| send(out, "200 OK", &call.reply()));
    let flags = [&bot.named("A") as &str, &(bot.named("B") + "/b"), "--games=2", "--timeout=3000"];
    for game in lines(tournament(&Site::new(""), &flags).await.succeeds()) {
        assert_eq!([&game["timeouts"], &game["errors"]], [&json!({"A": 0, "B": 0}); 2]);
    }
}

#[tokio::test]
async fn a_bot_that_is_still_starting_loses_no_move() {
    let bot = HttpBot::start(|call, out| match call.connection {
        0 => hang_up(),
        _ => send(out, "200 OK", &call.reply()),
    });
    let outcome = tournament(&Site::new(""), &[&bot.named("A"), "--games=1"]).await;
    assert!(!outcome.stderr.contains("GET"), "{outcome:?}");
    assert_eq!(lines(outcome.succeeds())[0]["errors"]["A"], 0);
}

#[tokio::test]
async fn a_bad_answer_costs_the_move_and_is_counted_and_shown() {
    let (server, elsewhere) = (Server::start("").await, HttpBot::sensible());
    let redirect = format!("307 Temporary Redirect\r\nLocation: {}/move", elsewhere.url());
    // On a wrapped board a snake that goes straight on lives.
    let flaky = HttpBot::start(move |call, out| {
        match call.json()["turn"].as_u64().filter(|_| call.is("move")) {
            Some(1) => Ok(()),
            Some(2) => hang_up(),
            Some(3) => send(out, &redirect, ""),
            Some(4) => send(out, "201 Created", r#"{"move":"up"}"#),
            Some(5) => {
                out.write_all(b"HTTP/1.0 200 OK\r\n\r\n")?;
                loop {
                    out.write_all(&[b' '; 4096])?;
                }
            }
            Some(6) => send(out, "200 OK", "<h1>\x1b[2J"),
            Some(7) => send(out, "200 OK", r#"{"move":"UP"}"#),
            Some(8) => out.write_all(b"SSH-2.0\r\n"),
            Some(9) => out.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 13\r\n\r\n{"),
            Some(..=10) => send(out, "200 OK", r#"{"move":"right"}"#),
            Some(_) => send(out, "200 OK", r#"{"move":"left"}"#),
            None => send(out, "500 Internal Server Error", ""),
        }
    });
    let flags = [
        &flaky.named("Flaky") as &str,
        "--games=1",
        "--option=rules=wrapped",
        "--timeout=2000",
        "--replays=r",
    ];
    let outcome = tournament(&server.site, &flags).await;
    let table = outcome.stderr.clone();
    let game = lines(outcome.succeeds()).remove(0);
    assert_eq!((&game["timeouts"]["Flaky"], &game["errors"]["Flaky"]), (&json!(2), &json!(7)));
    assert_eq!((&game["turns"], &game["deaths"]["Flaky"]), (&json!(12), &json!("hit_self")));
    for shown in [
        "Flaky, 2 times: The response timed out.",
        "(307 Temporary Redirect)",
        "(<h1> [2J)",
        "64 KiB",
    ] {
        assert_says(&table, shown);
    }
    assert!(!table.contains("--jobs"), "one game ran alone: {table}");
    assert!(elsewhere.calls().is_empty());

    let (_, frames) =
        frames_of(&server, fs::read(server.site.path("r/game-1.snakepit")).unwrap()).await;
    let faults = Vec::from_iter(frames[1..=10].iter().map(|frame| frame.answers[0].fault()));
    use BotFault::*;
    assert_eq!(
        faults,
        [
            Timeout,
            Connection,
            Redirect,
            Status,
            TooLong,
            BadJson,
            BadMove,
            Connection,
            Timeout,
            Unspecified
        ]
    );
    assert!(frames[1..=11].iter().all(|frame| frame.snakes[0].heading() == Direction::Right));
    assert_eq!(frames[4].answers[0].fault_detail, "201 Created");
    let latency = flaky.calls_of("move")[2].json()["you"]["latency"].clone();
    assert!(latency.as_str().unwrap().parse::<u32>().unwrap() >= 2000, "{latency}");
}

#[tokio::test]
async fn timeouts_among_several_games_come_with_a_hint() {
    let silent = HttpBot::start(|_, _| Ok(()));
    let flags = [&silent.named("A") as &str, "--games=2", "--jobs=2", "--timeout=1"];
    assert_says(&tournament(&Site::new(""), &flags).await.stderr, "give --jobs 1");
}

#[tokio::test]
async fn a_bot_that_is_busy_with_another_game_loses_no_move_by_default() {
    // It leaves one move unanswered, as a bot does whose only thread is thinking for another game.
    let is_busy = AtomicBool::new(true);
    let bot = HttpBot::start(move |call, out| {
        let is_late = call.is("move") && call.json()["turn"] == 1 && is_busy.swap(false, SeqCst);
        if is_late { Ok(()) } else { send(out, "200 OK", &call.reply()) }
    });
    let flags = [&bot.named("A") as &str, "--bot=B=easy", "--games=4", "--timeout=3000"];
    let outcome = tournament(&Site::new(""), &flags).await;
    assert_says(&outcome.stderr, "games now run one at a time");
    let games = lines(outcome.succeeds());
    assert!(games.len() == 4 && games.iter().all(|game| game["timeouts"]["A"] == 0), "{games:?}");
}

#[tokio::test]
async fn a_bot_that_gives_no_move_fails_the_tournament_and_gets_no_verdict() {
    let hanging_up = HttpBot::start(|_, _| hang_up());
    let wrong_path = HttpBot::start(|_, out| send(out, "404 Not Found", ""));
    let web_page = HttpBot::start(|_, out| send(out, "200 OK", "<html>"));
    let other_api = HttpBot::start(|_, out| send(out, "200 OK", "{}"));
    let stuck = HttpBot::start(|call, out| match call.is("move") {
        true => Ok(()),
        false => send(out, "200 OK", "{}"),
    });
    // A port that is bound but not listening refuses connections, and no other test can take it.
    let closed = TcpSocket::new_v4().unwrap();
    closed.bind(([127, 0, 0, 1], 0).into()).unwrap();
    for (url, timeout, cause) in [
        (format!("http://{}", closed.local_addr().unwrap()), "50000", "refused"),
        (hanging_up.url(), "50000", "The connection failed"),
        (wrong_path.url(), "50000", "404 Not Found"),
        (web_page.url(), "50000", "<html>"),
        (other_api.url(), "50000", "no valid move"),
        (stuck.url(), "20", "raise --timeout"),
    ] {
        let site = Site::new("");
        let (bot, timeout) = (format!("--bot=Gone={url}"), format!("--timeout={timeout}"));
        let outcome = tournament(&site, &[&bot, &timeout, "--bot=Live=hard", "--replays=r"]).await;
        assert_eq!((outcome.code, outcome.stdout.as_str()), (Some(1), ""), "{outcome:?}");
        let failure = outcome.stderr.lines().find(|line| line.starts_with("Gone gave no move"));
        assert_says(failure.unwrap(), cause);
        assert!(!outcome.stderr.contains("Live"), "{outcome:?}");
        assert_eq!(fs::read_dir(site.path("r")).unwrap().count(), 0);
    }
}

#[tokio::test]
async fn a_bot_that_goes_away_stops_the_tournament_and_loses_no_game_by_that() {
    let (site, games_left) = (Site::new(""), Arc::new(AtomicUsize::new(usize::MAX)));
    let left = games_left.clone();
    let bot = HttpBot::start(move |call, out| {
        if left.load(SeqCst) == 0 {
            return hang_up();
        }
        left.fetch_sub(call.is("end").into(), SeqCst);
        send(out, "200 OK", &call.reply())
    });
    let flags = [&bot.named("Ann") as &str, "--bot=Bo=easy", "--games=8", "--jobs=1", "--resume"];
    let whole = tournament(&site, &flags).await.succeeds();

    games_left.store(3, SeqCst);
    let stopped = tournament(&site, &flags).await;
    assert_eq!((stopped.code, stopped.stdout.lines().count()), (Some(1), 3));
    assert_says(&stopped.stderr, "Ann gave no move in game 4");
    assert!(!stopped.stderr.contains("confidence"), "{stopped:?}");

    games_left.store(usize::MAX, SeqCst);
    assert_eq!(tournament(&site, &flags).await.succeeds(), whole);
}

#[tokio::test]
async fn a_game_that_a_bot_missed_once_is_played_again() {
    let starts = AtomicUsize::new(0);
    let bot = HttpBot::start(move |call, out| {
        starts.fetch_add(call.is("start").into(), SeqCst);
        let status = if starts.load(SeqCst) == 2 { "503 Starting" } else { "200 OK" };
        send(out, status, &call.reply())
    });
    let flags = [&bot.named("Ann") as &str, "--bot=Bo=easy", "--games=3", "--jobs=1"];
    let outcome = tournament(&Site::new(""), &flags).await;
    assert_says(&outcome.stderr, "Ann, once: It gave no move");
    let games = lines(outcome.succeeds());
    assert!(games.len() == 3 && games.iter().all(|game| game["errors"]["Ann"] == 0), "{games:?}");
}

#[tokio::test]
async fn https_needs_a_certificate_that_is_trusted() {
    let site = Site::new("");
    site.write("ours.pem", tls::certify(&site, "bot"));
    site.write("other.pem", tls::certify(&site, "stranger"));
    let chain = vec![CertificateDer::from_pem_file(site.path("bot.pem")).unwrap()];
    let key = PrivateKeyDer::from_pem_file(site.path("bot.key")).unwrap();
    #[allow(deprecated, reason = "the server uses ring too")]
    let provider = Arc::new(tokio_rustls::rustls::crypto::ring::default_provider());
    let config =
        ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let config = config.unwrap().with_no_client_auth().with_single_cert(chain, key).unwrap();
    let bot =
        HttpBot::start_with(Some(config.into()), |call, out| send(out, "200 OK", &call.reply()));

    let entrant = format!("--bot=Ann=https://localhost:{}", bot.address.port());
    let play = async |roots: &str| {
        let mut command = site.command(&program());
        command.args(["tournament", &entrant, "--bot=Bo=easy", "--games=1", "--timeout=60000"]);
        Process::spawn(command.env("SSL_CERT_FILE", roots)).wait().await
    };
    let refused = play("other.pem").await;
    assert_says(&refused.stderr, "certificate");
    assert!(refused.code == Some(1) && bot.calls().is_empty());
    assert_eq!(lines(play("ours.pem").await.succeeds())[0]["errors"]["Ann"], 0);
    assert!(!bot.calls_of("move").is_empty());
}
