//! The example bot, set up as `docs/bots.md` says, in a match on the real server.

use std::{env, fs};

use crate::harness::*;

#[tokio::test]
#[ignore = "needs python3 with the packages of examples/python/requirements.txt"]
async fn the_python_bot_takes_a_seat_and_steers() {
    let project = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    let server = Server::start(QUICK_ROOMS).await;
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

    let mut ann = server.host(CreateRoomRequest { seed: Some(1), ..arena(2) }).await;
    let mut bot = python();
    bot.args([&format!("{project}/examples/python/bot.py"), "--name", "Monty"]);
    bot.args(["--server", &server.address.to_string(), "--room", &ann.room().code]);
    let mut bot = Process::spawn(&mut bot);
    ann.until_turn(1).await;
    assert!(ann.names() == ["Ann", "Monty"] && ann.room().seats[1].bot);
    // Without steering, a snake leaves this field within 18 turns.
    ann.until(|it| {
        let Player { length, fate, .. } = it.frame().players[1];
        fate.is_some() || (it.frame().turn > 20 && length > 3)
    })
    .await;
    assert_eq!(ann.frame().players[1].fate, None);

    server.stop(Signal::TERM).await;
    assert_says(&bot.wait().await.stdout, "Length: ");
}
