//! The command line of `snakepit-server`.

mod backup;
mod bans;
mod check_map;
mod database;
mod ladder;
mod migrate;
mod owner;
mod progress_bar;
mod replay_file;
mod report;
mod rooms;
mod scores;
mod serve;
mod shared_maps;
mod signals;
mod simulate;
mod table;
mod text;
mod tournament;
mod values;
mod verify;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Context;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

pub use self::signals::stop_signal;
use crate::{ServeArgs, store::Url};

/// Serves Snakepit's games over gRPC, and keeps the scores.
#[derive(Parser)]
#[command(name = "snakepit-server", version)]
struct Cli {
    #[command(flatten)]
    host: serve::HostArgs,
    #[command(flatten)]
    files: ServeArgs,
    #[command(flatten)]
    database: database::DatabaseArgs,
    #[command(subcommand)]
    command: Option<Subcommands>,
}

#[derive(Subcommand)]
enum Subcommands {
    /// Lists what is wrong with stage maps. Of a single sound map it prints the clean form
    CheckMap {
        /// Map files, or folders of them
        #[arg(value_name = "FILE", required = true)]
        paths: Vec<PathBuf>,
    },
    /// Lets the built-in players play, and prints a JSON line for each game
    Simulate(simulate::SimulateArgs),
    /// Plays bots against each other at full speed. It prints a JSON line for each game, then a table
    Tournament(Box<tournament::TournamentArgs>),
    /// Prints the request that a snake got at a turn of a League replay
    Request {
        #[command(flatten)]
        replay: replay_file::ReplayArgs,
        /// The turn, from 0
        #[arg(long, value_name = "N")]
        turn: u32,
    },
    /// Finds the last turn at which each loser of a League replay could have avoided a forced loss
    Review(replay_file::ReplayArgs),
    /// Replays every ranked game, and names each result that differs
    Verify,
    #[command(flatten)]
    Owner(owner::OwnerCommand),
    /// Copies the database to a new SQLite file, also while a server uses it
    Backup { destination: PathBuf },
    /// Puts a backup in the place of the database, which is kept beside it. Stop the server first
    Restore {
        /// The backup, or - for standard input
        #[arg(value_name = "FILE")]
        backup: PathBuf,
    },
    /// Copies the SQLite database to an empty PostgreSQL one, and proves the copy. Stop the server first
    MigrateTo {
        /// As for --database-url, which is the default
        url: Option<String>,
    },
    /// Prints a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Writes the manual pages into a folder
    #[command(hide = true)]
    ManPages { folder: PathBuf },
}

/// Runs `snakepit-server` with the process's arguments.
pub fn main() -> ExitCode {
    let given = Cli::command().try_get_matches().unwrap_or_else(|error| exit_with_usage(&error));
    let cli = Cli::from_arg_matches(&given).unwrap_or_else(|error| exit_with_usage(&error));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let outcome = runtime.context("The server can't start").and_then(|runtime| {
        let outcome = runtime.block_on(run(cli, &given));
        runtime.shutdown_background();
        outcome
    });
    match outcome {
        Err(error) if !is_broken_pipe(&error) => {
            let _ = writeln!(io::stderr(), "{}", database::without_passwords(format!("{error:#}")));
            error.downcast_ref().map_or(ExitCode::FAILURE, tournament::NotPassed::exit_code)
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Returns whether the program that reads standard output has closed the pipe, as `head` does.
fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Prints the help that was asked for, or what is wrong with the arguments, and exits.
fn exit_with_usage(error: &clap::Error) -> ! {
    let text = database::without_passwords(error.to_string());
    if !error.use_stderr() || text == error.to_string() {
        error.exit();
    }
    let _ = write!(io::stderr(), "{text}");
    std::process::exit(error.exit_code())
}

async fn run(cli: Cli, given: &ArgMatches) -> anyhow::Result<()> {
    let Cli { host, files, database, command } = cli;
    let location = || database.location(&files, given);
    let Some(command) = command else { return serve::run(host, &files, &location()?).await };
    match command {
        Subcommands::CheckMap { paths } => check_map::run(&paths),
        Subcommands::Simulate(args) => simulate::run(args, &files),
        Subcommands::Tournament(args) => tournament::run(*args, &files).await,
        Subcommands::Request { replay, turn } => replay_file::request(&replay, turn),
        Subcommands::Review(replay) => replay_file::review(&replay),
        Subcommands::Verify => verify::run(&location()?).await,
        Subcommands::Owner(command) => owner::run(command, &location()?).await,
        Subcommands::Backup { destination } => {
            backup::back_up(&location()?, &files, &destination).await
        }
        Subcommands::Restore { backup } => backup::restore(&location()?, &backup).await,
        Subcommands::MigrateTo { url } => {
            let url = url
                .as_deref()
                .or(database.url())
                .context("Name the PostgreSQL database by its URL.")?;
            migrate::run(files.database_path()?, Url::parse(url)?).await
        }
        Subcommands::ManPages { folder } => Ok(clap_mangen::generate_to(Cli::command(), folder)?),
        Subcommands::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "snakepit-server", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}
