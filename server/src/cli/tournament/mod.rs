//! The `tournament` command, which plays many lockstep games among bots and ranks the bots.

mod folders;
mod journal;
mod output;
mod plan;
mod port;
mod resuming;
mod schedule;
mod table;
mod verdict;

use std::{
    fs::{File, TryLockError},
    io::{self, Write},
    net::SocketAddr,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, anyhow};
use futures_util::future::join_all;
use snakepit_battlesnake::Bot;

use self::{journal::GameJournal, output::Output, plan::Plan, port::Port};
use super::{
    signals,
    values::{address, option},
};
use crate::{
    ServeArgs,
    entrant::{Entrant, Program},
};

#[derive(clap::Args)]
pub struct TournamentArgs {
    /// An entrant; repeat it for each. WHAT is an HTTP bot's URL, easy, medium or hard for a built-in
    /// bot, or grpc for one that joins at --listen under this name
    #[arg(long = "bot", value_name = "NAME=WHAT", required = true)]
    entrants: Vec<Entrant>,
    /// The mode's id: league, arena or versus
    #[arg(long, value_name = "ID", default_value = "league")]
    mode: String,
    /// How many games to play in all
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    games: u64,
    /// Decides the groups and the boards
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Chooses an option, such as rules=royale; may be repeated
    #[arg(long = "option", value_name = "ID=CHOICE", value_parser = option)]
    options: Vec<(String, String)>,
    /// How many seats a game has [default: 4, or fewer with fewer entrants]
    #[arg(long, value_name = "N")]
    players: Option<u8>,
    /// How long a bot may take for a move [default: one turn of the mode, and at least 200]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=600_000))]
    timeout: Option<u64>,
    /// How many games run at once [default: one a core, from 2 to 8, until an HTTP bot times out]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=128))]
    jobs: Option<u16>,
    /// Saves each game in this folder as a replay file, with the bots' answers. It must hold no other run's games
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,
    /// Saves each game in this folder as Battlesnake's JSON lines. It must hold no other run's games
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    /// Where the bots that speak gRPC join
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:50051", value_parser = address)]
    listen: SocketAddr,
    /// How long a game waits for a gRPC bot to join, before the tournament fails
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    wait: u64,
    /// Keeps the games that this command played before it was interrupted. Use it if no bot has changed
    #[arg(long, conflicts_with = "fresh")]
    resume: bool,
    /// Starts again, even if this command was interrupted before
    #[arg(long)]
    fresh: bool,
}

pub async fn run(args: TournamentArgs, files: &ServeArgs) -> anyhow::Result<()> {
    // Each game holds connections to its bots, and the default limit on open files is often low.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let plan = Arc::new(Plan::new(args, files)?);
    let games = plan.args.games;
    let mut journal = GameJournal::open(&plan.key());
    let kept = journal.read(|_| Ok(()))?;
    // Signals are not caught yet, so Ctrl-C at the prompt to resume ends the program and changes nothing.
    let is_resumed = resuming::should_resume(&plan.args, kept)?;
    let folder_locks = folders::lock(&plan, is_resumed)?;
    let stop = signals::stop_signal().context("Signals can't be caught")?;

    let port = Port::open(&plan).await?;
    let visitors = port.as_ref().map(|port| port.visitors.clone());

    let mut output = Output::new(&plan.args);
    if is_resumed {
        journal.read(|outcome| output.add(outcome))?;
        say(format!("Going on after {kept} of {games} games."));
    } else {
        journal.clear()?;
    }
    let play = async {
        join_all(plan.args.entrants.iter().map(greet)).await;
        output.show_progress();
        schedule::play_all(&plan, visitors, &mut journal, &mut output).await
    };
    let played = tokio::select! {
        // The signal is checked first, because Ctrl-C may also kill the bots, and a game that a bot
        // loses that way must not count.
        biased;
        () = stop => Ok(()),
        played = play => played,
    };
    if let Some(port) = port {
        port.close().await;
    }
    // Standard output is broken, so nothing more can be reported.
    if played.as_ref().is_err_and(super::is_broken_pipe) {
        return played;
    }

    let done = output.finish()?;
    if done == games {
        played?;
        folder_locks.into_iter().for_each(folders::FolderLock::finish);
        journal.clear()?;
        return Ok(());
    }
    let cause = played.err().map(|error| format!("{error:#}\n")).unwrap_or_default();
    let advice = if journal.has_games() { " Add --resume to go on from there." } else { "" };
    Err(anyhow!("{cause}Stopped after {done} of {games} games, with no verdict.{advice}"))
}

/// Sends `GET /` to an HTTP bot and prints any failure, so that the user notices a wrong URL early. A
/// failure does not stop the tournament, because a bot can play without answering this request.
async fn greet(Entrant { name, program }: &Entrant) {
    if let Program::Http(url) = program
        && let Err(fault) = Bot::greet(url).await
    {
        say(format!("{name}, GET {url}: {fault}"));
    }
}

/// Opens or creates a file, and locks it. Returns `None` if another process holds the lock.
fn open_locked(path: &Path) -> io::Result<Option<File>> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    Ok((!is_taken).then_some(file))
}

/// Prints a line to standard error. Standard output is reserved for the games' JSON lines.
fn say(line: String) {
    let _ = writeln!(io::stderr(), "{line}");
}
