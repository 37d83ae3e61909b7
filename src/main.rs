//! The launcher: the window, and a server of its own on a free loopback port.

use std::{
    io::{self, Write},
    net::{Ipv4Addr, SocketAddr},
    process::ExitCode,
    thread::{self, JoinHandle},
};

use anyhow::{Context, anyhow};
use clap::{CommandFactory, Parser, Subcommand};
use snakepit_client::WindowArgs;
use snakepit_server::{ServeArgs, Server};
use tokio::{net::TcpListener, sync::oneshot};

/// Plays Snakepit on this machine.
#[derive(Parser)]
#[command(name = "snakepit", version)]
struct Cli {
    #[command(flatten)]
    server: ServeArgs,
    #[command(flatten)]
    window: WindowArgs,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Prints a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report(&error);
            ExitCode::FAILURE
        }
    }
}

fn report(error: &anyhow::Error) {
    let _ = writeln!(io::stderr(), "{error:#}");
}

fn run(cli: Cli) -> anyhow::Result<()> {
    if let Some(Command::Completions { shell }) = cli.command {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Cli::command(), "snakepit", &mut script);
        return Ok(io::stdout().write_all(&script)?);
    }
    let (window_open, window_closed) = oneshot::channel::<()>();
    let (address, server) = start_server(cli.server, window_closed)?;
    let played = snakepit_client::run_on_own_server(address, cli.window);
    drop(window_open);
    let served = server.join().map_err(|_| anyhow!("The server failed."))?;
    played.and(served)
}

/// The window needs the main thread, so the server gets another.
fn start_server(
    args: ServeArgs,
    window_closed: oneshot::Receiver<()>,
) -> anyhow::Result<(SocketAddr, JoinHandle<anyhow::Result<()>>)> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let (server, listener, signal) = runtime.block_on(async {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await;
        let listener = listener.context("No loopback port can be opened")?;
        anyhow::Ok((Server::open(args).await?, listener, snakepit_server::stop_signal()?))
    })?;
    let address = listener.local_addr()?;
    let thread = thread::Builder::new().name("server".into()).spawn(move || {
        let mut signalled = false;
        let served = runtime.block_on(server.serve(listener, async {
            signalled = tokio::select! { () = signal => true, _ = window_closed => false };
        }));
        runtime.shutdown_background();
        if signalled {
            // The games are stored, and the window has nothing to keep.
            std::process::exit(served.inspect_err(report).is_err().into());
        }
        served
    })?;
    Ok((address, thread))
}
