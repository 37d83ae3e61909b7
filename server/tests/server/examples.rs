//! The example bot, set up as `docs/bots.md` says, in a match on the real server.

use std::{env, fs};

use crate::harness::*;

#[tokio::test]
#[ignore = "needs python3 with the packages of examples/python/requirements.txt"]
async fn the_python_bot_takes_a_seat_and_steers() {
    let project = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    let server = Server::start(&format!("{QUICK_ROOMS}betting_seconds = 0.5")).await;
    let python = || {
        let mut command = server.site.command("python3");
        command.env("PATH", env::var_os("PATH").unwrap()).env("PYTHONPATH", ".").arg("-B");
        command
    };
    let protos = fs::read_dir(format!("{project}/proto/snakepit/v1")).unwrap();
    let mut protoc = python();
    protoc.args(["-m", "grpc_tools.protoc", "--python_out=.", "--grpc_python_out=."]);
    protoc.arg(format!("-I{project}/proto")).args(protos.map(|file| file.unwrap().path()));
    Process::spawn(&mut protoc).wait().await.succeeds();

    let mut host =
        server.host(CreateRoomRequest { spectate: true, seed: Some(1), ..arena(4) }).await;
    let mut bot = python();
    bot.args([&format!("{project}/examples/python/bot.py"), "--name", "Monty"]);
    bot.args(["--server", &server.address.to_string(), "--room", &host.room().code]);
    let mut bot = Process::spawn(&mut bot);
    host.until(|host| host.names() == ["Monty"] && host.room().seats[0].bot).await;
    host.start_match().await.unwrap();
    host.until_turn(0).await;
    let first_heading = host.frame().snakes[0].heading;
    host.until(|host| {
        assert_eq!(host.frame().players[0].fate, None);
        host.frame().players[0].length > 3 && host.frame().snakes[0].heading != first_heading
    })
    .await;

    server.stop(Signal::TERM).await;
    assert_says(&bot.wait().await.stdout, "Length: ");
}
