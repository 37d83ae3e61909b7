//! The launcher: the window, and a server of its own on a free loopback port.

mod own_server;

use std::{
    io::{self, Write},
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
    process::ExitCode,
    sync::{Arc, mpsc},
    thread::{self, JoinHandle},
};

use anyhow::{Context, anyhow};
use clap::{CommandFactory, Parser, Subcommand};
use snakepit_client::WindowArgs;
use snakepit_server::{Guests, ServeArgs, Server};
use tokio::{net::TcpListener, sync::oneshot};

/// Plays Snakepit on this machine.
#[derive(Parser)]
#[command(name = "snakepit", version)]
struct Cli {
    #[command(flatten)]
    server: ServeArgs,
    #[command(flatten)]
    window: WindowArgs,
    /// Show a start-up error in a window, as the desktop entry does
    #[arg(long, hide = true)]
    from_desktop: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Prints a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Writes the manual pages into a folder
    #[command(hide = true)]
    ManPages { folder: PathBuf },
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let from_desktop = cli.from_desktop;
    cli.window.speak();
    match run(cli) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            snakepit_client::report_start_error(&format!("{error:#}"), from_desktop);
            ExitCode::FAILURE
        }
    }
}

fn report(error: &anyhow::Error) {
    let _ = writeln!(io::stderr(), "{error:#}");
}

fn run(cli: Cli) -> anyhow::Result<()> {
    match &cli.command {
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "snakepit", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Some(Command::ManPages { folder }) => Ok(clap_mangen::generate_to(Cli::command(), folder)?),
        None => play(cli),
    }
}

fn play(cli: Cli) -> anyhow::Result<()> {
    // Before the server, which tells of the maps that it leaves out.
    snakepit_client::start_logging();
    let (stop, stopped) = oneshot::channel();
    let (guests, inviter) = Guests::new(cli.server.web.as_deref())?;
    let (address, thread) = start_server(cli.server, guests, stopped)?;
    let (outcome, served) = mpsc::channel();
    let server = Running { running: Some((stop, thread)), outcome };
    let hosting = Arc::new(own_server::Invitations(inviter));
    // Quitting from the system's menu never returns here, so the window stops the server.
    let played =
        snakepit_client::run_window(Some(address), Some(hosting), cli.window, move || drop(server));
    played.and(served.try_recv().unwrap_or(Ok(())))
}

/// Dropping it stops the server, and waits until the games are stored.
struct Running {
    running: Option<(oneshot::Sender<()>, JoinHandle<anyhow::Result<()>>)>,
    outcome: mpsc::Sender<anyhow::Result<()>>,
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let served = thread.join().unwrap_or_else(|_| Err(anyhow!("The server failed.")));
            _ = self.outcome.send(served);
        }
    }
}

/// The window needs the main thread, so the server gets another.
fn start_server(
    args: ServeArgs,
    guests: Guests,
    window_closed: oneshot::Receiver<()>,
) -> anyhow::Result<(SocketAddr, JoinHandle<anyhow::Result<()>>)> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let (server, listener, signal) = runtime.block_on(async {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await;
        let listener = listener.context("No loopback port can be opened")?;
        anyhow::Ok((Server::open(args).await?, listener, snakepit_server::stop_signal()?))
    })?;
    server.add_own_maps(snakepit_client::map_folder()?)?;
    let address = listener.local_addr()?;
    let thread = thread::Builder::new().name("server".into()).spawn(move || {
        let mut signalled = false;
        let served = runtime.block_on(server.serve(listener, guests, async {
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
