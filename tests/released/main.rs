//! A program written against release 0.1.0, which must compile and run on every later one.
//!
//! It writes every field of a struct and never `..`, as such a program may. If a change makes these
//! files fail, mend the change and not the files.

mod games;
mod messages;
mod service;

use std::{fs, net::SocketAddr, process::ExitCode};

use snakepit_client::WindowArgs;
use snakepit_server::{ServeArgs, Server};
use tempfile::TempDir;
use tokio::{net::TcpListener, sync::oneshot};
use tonic::transport::{Channel, Endpoint};

const KEY: &str = "the-key-of-a-released-program";

/// Runs `program` against a server in this process, and then stops the server.
async fn with_server(program: impl AsyncFnOnce(Channel)) {
    let folder = TempDir::new().unwrap();
    let config = folder.path().join("server.toml");
    fs::write(&config, "rooms = { countdown_seconds = 0.05, betting_seconds = 0.05 }").unwrap();
    let database = folder.path().join("scores.db");
    let args = ServeArgs { database: Some(database), config: Some(config), stages: None };
    let server = Server::open(args).await.unwrap();
    let (listener, channel) = listen().await;
    let (running, done) = oneshot::channel::<()>();
    let serving = server.serve(listener, async {
        let _ = done.await;
    });
    let (served, ()) = tokio::join!(serving, async {
        program(channel).await;
        drop(running);
    });
    served.unwrap();
}

async fn listen() -> (TcpListener, Channel) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    (listener, Endpoint::from_shared(url).unwrap().connect_lazy())
}

// The entry points that open a window or take over the process only have to compile.
const _: [fn() -> ExitCode; 2] = [snakepit_server::main, snakepit_client::main];
const _: fn(SocketAddr, WindowArgs) -> anyhow::Result<()> = snakepit_client::run_on_own_server;
const _: fn() -> bool = || snakepit_server::stop_signal().is_ok();
const _: (u16, usize) = (snakepit_proto::DEFAULT_PORT, snakepit_proto::MAX_REPLAY_FILE);

#[test]
fn the_flags_of_both_programs_go_into_one_command_line() {
    #[derive(clap::Parser)]
    struct Cli {
        #[command(flatten)]
        server: ServeArgs,
        #[command(flatten)]
        window: WindowArgs,
    }
    let line = "program --database d --config c --stages s \
                --server host --password p --ca a --name n --theme t file";
    let Cli { server, window } = clap::Parser::parse_from(line.split(' '));
    let ServeArgs { database, config, stages } = server;
    let paths = [database, config, stages, window.ca, window.theme, window.replay];
    assert_eq!(paths, ["d", "c", "s", "a", "t", "file"].map(|path| Some(path.into())));
    let texts = [window.server, window.password, window.name];
    assert_eq!(texts, ["host", "p", "n"].map(|text| Some(text.into())));
    assert!(!window.load);
}
