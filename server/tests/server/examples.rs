//! The examples, set up as `docs/bots.md` and `docs/learning.md` say, on the real server.

use std::{env, fs, process::Command};

use crate::{
    harness::*,
    ladder,
    tournament_visitors::listen,
    tournaments::{lines, tournament},
};

const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn interpreter(site: &Site, program: &str) -> Command {
    let mut command = site.command(program);
    command.env("PATH", env::var_os("PATH").unwrap());
    command.envs([("PYTHONPATH", "."), ("PYTHONDONTWRITEBYTECODE", "1")]);
    command
}

async fn python_bot(site: &Site) -> Command {
    python(site, "bot.py").await
}

/// Generates the gRPC modules, and returns the command that runs a script of `examples/python`.
async fn python(site: &Site, script: &str) -> Command {
    let protos = fs::read_dir(format!("{PROJECT}/proto/snakepit/v1")).unwrap();
    let mut protoc = interpreter(site, "python3");
    protoc.args(["-m", "grpc_tools.protoc", "--python_out=.", "--grpc_python_out=."]);
    protoc.arg(format!("-I{PROJECT}/proto")).args(protos.map(|file| file.unwrap().path()));
    Process::spawn(&mut protoc).wait().await.succeeds();
    let mut python = interpreter(site, "python3");
    python.arg(format!("{PROJECT}/examples/python/{script}"));
    python
}

#[tokio::test]
#[ignore = "needs python3 with the packages of examples/python/requirements.txt"]
async fn the_python_bot_plays_match_after_match_over_tls() {
    plays_two_matches(async |site| {
        let mut bot = python_bot(site).await;
        bot.args(["--ca", "ca.pem"]);
        bot
    })
    .await;
}

#[tokio::test]
#[ignore = "needs python3 with the packages of examples/python/requirements.txt"]
async fn the_python_bot_opens_a_lockstep_room_and_starts_its_matches() {
    let server = Server::start("").await;
    let mut bot = python_bot(&server.site).await;
    bot.args(["--lockstep", "--mode=league", "--matches=3"]);
    let outcome = Process::spawn(bot.arg(format!("--server={}", server.address))).wait().await;
    assert_eq!(outcome.succeeds().matches("Length: ").count(), 3);
}

#[tokio::test]
#[ignore = "needs python3 with the packages of examples/python/requirements.txt"]
async fn the_python_bot_plays_a_tournament_and_takes_its_end_for_no_error() {
    let site = Site::new("");
    let mut bot = python_bot(&site).await;
    let flags = ["--bot=Python=grpc", "--bot=easy=easy", "--games=2", "--timeout=20000"];
    let (mut tournament, address) = listen(&site, &flags).await;
    let outcome = Process::spawn(bot.arg(format!("--server={address}"))).wait().await;
    assert!(outcome.succeeds().ends_with("The tournament is over.\n"));
    assert_eq!(lines(tournament.wait().await.succeeds()).len(), 2);
}

#[tokio::test]
#[ignore = "needs python3 with the packages of examples/python/requirements.txt"]
async fn the_python_bot_enters_an_open_ladder() {
    let server =
        Server::start("ladder = { open = true, bots.Easy = 'easy', timeout_seconds = 20 }").await;
    let mut bot = python_bot(&server.site).await;
    bot.args(["--room=LADDER", "--key", KEY, "--matches=3"]);
    let outcome = Process::spawn(bot.arg(format!("--server={}", server.address))).wait().await;
    assert_eq!(outcome.succeeds().matches("Length: ").count(), 3);
    assert_eq!(ladder::follow(&server, 2).await.0.rows.len(), 2);
}

#[tokio::test]
#[ignore = "needs python3 with the packages of examples/python/requirements.txt"]
async fn the_gymnasium_environments_pass_their_checks_under_the_limits_and_store_nothing() {
    // An environment that left its games unfinished would soon be over this limit on games.
    let server = Server::start("limits = { exempt_loopback = false, games_per_address = 8 }").await;
    let mut checks = python(&server.site, "classic_env_test.py").await;
    Process::spawn(checks.env("SNAKEPIT_SERVER", server.address.to_string()))
        .wait()
        .await
        .succeeds();
    assert_eq!(server.metric("games").await, 0);
    assert_eq!(server.site.count("results").await, 0);
}

#[tokio::test]
#[ignore = "needs python3 with the packages of examples/python/requirements.txt"]
async fn the_gymnasium_benchmark_is_never_refused_under_the_default_limits() {
    let server = Server::start("limits.exempt_loopback = false").await;
    let mut benchmark = python(&server.site, "classic_env_speed.py").await;
    benchmark.args([&format!("--server={}", server.address), "--steps=6000", "--games=128"]);
    let printed = Process::spawn(&mut benchmark).wait().await.succeeds();
    assert_eq!(printed.matches("steps a second").count(), 2);
    assert_eq!(server.metric("refusals_total").await, 0);
}

#[tokio::test]
#[ignore = "needs python3"]
async fn the_http_bot_plays_a_tournament_without_a_fault() {
    let site = Site::new("");
    let mut bot = interpreter(&site, "python3");
    let bot =
        Process::spawn(bot.args([&format!("{PROJECT}/examples/python/http_bot.py"), "--port=0"]));
    let url = poll(async || {
        Some(bot.printed().0.strip_prefix("Listening on ")?.strip_suffix('\n')?.to_owned())
    })
    .await;
    let flags = [&format!("--bot=mine={url}") as &str, "--bot=easy=easy", "--games=10"];
    let games = lines(tournament(&site, &flags).await.succeeds());
    assert!(games.iter().all(|game| game["errors"]["mine"] == 0));
    assert!(games.iter().any(|game| game["winners"][0] == "mine"));
}

#[tokio::test]
#[ignore = "needs node, and npm install in examples/node"]
async fn the_node_bot_plays_match_after_match_over_tls() {
    plays_two_matches(async |site| {
        let mut bot = interpreter(site, "node");
        bot.arg(format!("{PROJECT}/examples/node/bot.js")).env("NODE_EXTRA_CA_CERTS", "ca.pem");
        bot
    })
    .await;
}

async fn plays_two_matches(prepare: impl AsyncFnOnce(&Site) -> Command) {
    let config = format!("{QUICK_ROOMS}betting_seconds = 0.5\n[limits]\nturns_per_game = 40");
    let site = Site::new(&config);
    let authority = tls::certify(&site, "server");
    site.write("ca.pem", &authority);
    let server = site.serve(&["--tls-cert", "server.pem", "--tls-key", "server.key"]).await;
    let client = Client::new(tls::endpoint(server.address, authority));
    let mut host =
        client.host(CreateRoomRequest { spectate: true, seed: Some(1), ..arena(2) }).await;
    let mut bot = prepare(&site).await;
    bot.args(["--server", &format!("https://localhost:{}", server.address.port())]);
    bot.args(["--room", &host.room().code, "--name", "Monty", "--matches", "2"]);
    let bots = [Process::spawn(&mut bot), Process::spawn(&mut bot)];

    host.until_turn(0).await;
    assert!(host.room().seats.iter().all(|seat| seat.bot && seat.player_name.contains("Monty")));
    let first_heading = host.frame().snakes[0].heading;
    host.until(|host| {
        assert_eq!(host.frame().players[0].fate, None);
        host.frame().players[0].length > 3 && host.frame().snakes[0].heading != first_heading
    })
    .await;
    host.leave().await;
    for mut bot in bots {
        assert_eq!(bot.wait().await.succeeds().matches("Length: ").count(), 2);
    }
}
