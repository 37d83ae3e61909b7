//! Loads a real server process over loopback and prints JSON. It reads `/proc`, so it needs Linux.

mod abuse;
mod calls;
mod class;
mod growth;
mod grpc;
mod large;
mod nodes;
#[path = "../../tests/server/harness/recordings.rs"]
mod recordings;
mod report;
mod rooms;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/server/harness/scratch_database.rs"]
mod scratch_database;
mod seeding;
mod server;
mod shapes;
mod soak;
mod solo;
#[path = "../../tests/server/harness/steering.rs"]
mod steering;
mod transport;

use std::{path::PathBuf, time::Duration};

use anyhow::{Context, ensure};
use clap::{CommandFactory, Parser, value_parser};
use tokio::{task::LocalSet, time::timeout};

use crate::report::Misses;

/// Time for connecting, beyond the warm-up and the measurement.
const SETUP_TIME: Duration = Duration::from_secs(180);

/// Loads a Snakepit server with Classic games, or with the scenario that a flag names.
#[derive(Parser)]
struct Args {
    /// Classic games, each on a connection of its own; with --soak, visitors at a time
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..=15_000))]
    games: u32,
    /// Turns a second in each Classic game
    #[arg(long, default_value_t = 5, value_parser = value_parser!(u32).range(1..=50))]
    rate: u32,
    /// What carries the Classic games. With websocket, a game starts over gRPC-Web as in a browser
    #[arg(long, default_value = "grpc", conflicts_with = "scenario")]
    transport: transport::Transport,
    /// The Classic games or the rooms get complete frames, instead of changes
    #[arg(long, conflicts_with_all = ["soak", "abuse", "class", "prune", "restore"])]
    complete_frames: bool,
    /// Serves the Classic games or the rooms from a new database beside this one, and counts its writes
    #[arg(long, value_name = "URL", conflicts_with_all = ["soak", "abuse", "class", "prune", "restore", "large"])]
    postgres: Option<String>,
    /// Sends every stream through a second node
    #[arg(long, requires = "postgres")]
    forward: bool,
    /// Seconds of play before measuring
    #[arg(long, default_value_t = 8, value_parser = value_parser!(u64).range(1..=120))]
    warmup: u64,
    /// Seconds to measure
    #[arg(long, default_value_t = 15, value_parser = value_parser!(u64).range(1..=3600))]
    seconds: u64,
    /// Plays Arena in this many rooms, and reports how late the ticks are
    #[arg(long, group = "scenario", value_parser = value_parser!(u32).range(1..=1000))]
    rooms: Option<u32>,
    /// Remote players in each room
    #[arg(long, default_value_t = 4, requires = "rooms", value_parser = value_parser!(u32).range(2..=26))]
    players: u32,
    /// Spectators in each room
    #[arg(long, default_value_t = 0, requires = "rooms", value_parser = value_parser!(u32).range(..=1000))]
    spectators: u32,
    /// Lets players of several games come and go, and fails if the server leaks
    #[arg(long, group = "scenario")]
    soak: bool,
    /// Lets one address do its worst while a player at another is timed. `mix` is all attacks at
    /// once, and `each` is one run for every attack
    #[arg(long, group = "scenario", value_name = "ATTACK", num_args = 0..=1, default_missing_value = "mix", value_parser = abuse::choices())]
    abuse: Option<String>,
    /// Takes 30 players behind one address through every game and its replay
    #[arg(long, group = "scenario")]
    class: bool,
    /// Times reads while a database with this many results is pruned
    #[arg(long, group = "scenario", value_name = "RESULTS", value_parser = value_parser!(u32).range(1000..=2_000_000))]
    prune: Option<u32>,
    /// Times a player's calls, the start and a pruning on a database with this many results
    #[arg(long, group = "scenario", value_name = "RESULTS", value_parser = value_parser!(u32).range(1000..=2_000_000))]
    large: Option<u32>,
    /// How the results of --large are spread over leaderboards and players
    #[arg(long, default_value = "one-table", requires = "large")]
    shape: shapes::Shape,
    /// Times the restoring of this many games after a restart
    #[arg(long, group = "scenario", value_name = "GAMES", value_parser = value_parser!(u32).range(1..=15_000))]
    restore: Option<u32>,
    /// Succeeds even if a figure misses its target, as for a debug build or a busy machine
    #[arg(long)]
    report_only: bool,
    /// The server program to load
    #[arg(long, alias = "server", value_name = "PATH", default_value = env!("CARGO_BIN_EXE_snakepit-server"))]
    program: PathBuf,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> anyhow::Result<()> {
    // `cargo test --all-targets` runs benchmarks too, with no argument.
    if std::env::args().len() == 1 {
        return Ok(Args::command().print_help()?);
    }
    let args = Args::parse();
    rlimit::increase_nofile_limit(u64::MAX)?;
    let attacks = args.abuse.as_deref().map(abuse::runs).unwrap_or_default();
    let limit = SETUP_TIME + Duration::from_secs(args.warmup + args.seconds);
    // Seeding, migrating and sorting a large database take longer the more results it has.
    let limit = limit + Duration::from_millis(args.large.unwrap_or(0).into()) / 2;
    let limit = limit * attacks.len().max(1) as u32;
    let mut misses = Misses::default();
    let scenario = async {
        match args {
            Args { abuse: Some(_), .. } => abuse::run(&args, &attacks, &mut misses).await,
            Args { class: true, .. } => class::run(&args, &mut misses).await,
            Args { prune: Some(results), .. } => growth::prune(&args, results, &mut misses).await,
            Args { large: Some(results), .. } => large::run(&args, results, &mut misses).await,
            Args { restore: Some(games), .. } => growth::restore(&args, games, &mut misses).await,
            Args { rooms: Some(rooms), .. } => rooms::run(&args, rooms).await,
            Args { soak: true, .. } => soak::run(&args, &mut misses).await,
            _ => solo::run(&args).await,
        }
    };
    on_this_thread(async { timeout(limit, scenario).await.context("The benchmark timed out")? })?;
    for miss in &misses.0 {
        eprintln!("Missed: {miss}");
    }
    ensure!(misses.0.is_empty() || args.report_only, "The server missed its targets");
    Ok(())
}

fn on_this_thread<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    LocalSet::new().block_on(&runtime, work)
}
