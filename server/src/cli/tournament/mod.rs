//! The `tournament` command, which plays many lockstep games among bots and ranks the bots.

mod args;
mod folders;
mod journal;
mod launch;
mod output;
mod pairings;
mod plan;
mod port;
mod report;
mod resuming;
mod schedule;
mod sprt;
mod standings;
mod table;
mod verdict;
mod watch;

use std::{
    fs::{File, TryLockError},
    io::{self, Write},
    path::Path,
    sync::Arc,
};

use anyhow::{Context, anyhow};
use futures_util::future::{join_all, try_join_all};
use snakepit_battlesnake::Bot;

pub use self::{args::TournamentArgs, sprt::NotPassed};
use self::{journal::GameJournal, launch::BotProcess, output::Output, plan::Plan, port::Port};
use super::signals;
use crate::{
    ServeArgs,
    entrant::{Entrant, Program},
};

pub async fn run(args: TournamentArgs, files: &ServeArgs) -> anyhow::Result<()> {
    // Each game holds connections to its bots, and the default limit on open files is often low.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let plan = Arc::new(Plan::new(args, files)?);
    let games = plan.count();
    let mut journal = GameJournal::open(&plan.key());
    let kept = journal.read(|_| Ok(()))?;
    // Signals are not caught yet, so Ctrl-C at the prompt to resume ends the program and changes nothing.
    let is_resumed = resuming::should_resume(&plan, kept)?;
    let folder_locks = folders::lock(&plan, is_resumed)?;
    let stop = signals::stop_signal().context("Signals can't be caught")?;

    let port = Port::open(&plan, files).await?;
    let visitors = port.as_ref().map(|port| port.visitors.clone());
    let processes = plan.commands.iter().map(|bot| BotProcess::start(bot, &plan, is_resumed));
    let mut processes = processes.collect::<anyhow::Result<Vec<_>>>()?;

    let mut output = Output::new(&plan);
    if is_resumed {
        journal.read(|outcome| output.add(outcome))?;
        say(format!("Going on after {kept} of {games} games."));
    } else {
        journal.clear()?;
    }
    let play = async {
        try_join_all(processes.iter_mut().map(|bot| bot.wait_until_listening(plan.wait()))).await?;
        join_all(plan.entrants.iter().map(greet)).await;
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
    let troubles =
        String::from_iter(processes.iter_mut().filter_map(|bot| bot.trouble(&output.standings)));
    drop(processes);
    if let Some(port) = port {
        port.close().await;
    }
    // Standard output is broken, so nothing more can be reported. A test must not pass that way.
    if played.as_ref().is_err_and(super::is_broken_pipe) && plan.args.sprt.is_none() {
        return played;
    }

    output.finish()?;
    let _ = write!(io::stderr(), "{troubles}");
    if output.is_complete() {
        played?;
        folder_locks.into_iter().for_each(folders::FolderLock::finish);
        journal.clear()?;
        return Ok(output.standings.sprt.as_ref().map_or(Ok(()), sprt::Sprt::result)?);
    }
    let done = output.printed;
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
