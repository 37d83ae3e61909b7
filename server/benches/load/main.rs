//! Loads a real server process over loopback and prints JSON. It reads `/proc`, so it needs Linux.

mod grpc;
mod report;
mod rooms;
mod server;
mod soak;
mod solo;
#[path = "../../tests/server/harness/steering.rs"]
mod steering;

use std::{path::PathBuf, time::Duration};

use anyhow::Context;
use clap::{CommandFactory, Parser, value_parser};
use tokio::{task::LocalSet, time::timeout};

/// Time for connecting, beyond the warm-up and the measurement.
const SETUP_TIME: Duration = Duration::from_secs(180);

/// Loads a Snakepit server with Classic games, with Arena rooms, or with passing visitors.
#[derive(Parser)]
struct Args {
    /// Classic games, each on a connection of its own; with --soak, visitors at a time
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..=15_000))]
    games: u32,
    /// Turns a second in each Classic game
    #[arg(long, default_value_t = 5, value_parser = value_parser!(u32).range(1..=50))]
    rate: u32,
    /// Seconds of play before measuring
    #[arg(long, default_value_t = 8, value_parser = value_parser!(u64).range(1..=120))]
    warmup: u64,
    /// Seconds to measure
    #[arg(long, default_value_t = 15, value_parser = value_parser!(u64).range(1..=3600))]
    seconds: u64,
    /// Plays Arena in this many rooms, and reports how late the ticks are
    #[arg(long, value_parser = value_parser!(u32).range(1..=500))]
    rooms: Option<u32>,
    /// Remote players in each room
    #[arg(long, default_value_t = 4, requires = "rooms", value_parser = value_parser!(u32).range(2..=26))]
    players: u32,
    /// Spectators in each room
    #[arg(long, default_value_t = 0, requires = "rooms", value_parser = value_parser!(u32).range(..=1000))]
    spectators: u32,
    /// Lets players of several games come and go, and prints the server's memory over time
    #[arg(long, conflicts_with = "rooms")]
    soak: bool,
    /// The server program to load
    #[arg(long, value_name = "PATH", default_value = env!("CARGO_BIN_EXE_snakepit-server"))]
    server: PathBuf,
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
    let scenario = async {
        match args.rooms {
            Some(rooms) => rooms::run(&args, rooms).await,
            None if args.soak => soak::run(&args).await,
            None => solo::run(&args).await,
        }
    };
    let limit = SETUP_TIME + Duration::from_secs(args.warmup + args.seconds);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let bounded = async { timeout(limit, scenario).await.context("The benchmark timed out")? };
    LocalSet::new().block_on(&runtime, bounded)
}
