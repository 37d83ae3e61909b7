//! `tournament`: many games among bots in lockstep, and a table.

mod journal;
mod output;
mod plan;
mod table;
mod verdict;

use std::{
    io::{self, Write},
    net::SocketAddr,
    num::NonZeroUsize,
    path::PathBuf,
    sync::Arc,
    thread,
};

use anyhow::{Context, ensure};
use futures_util::future::join_all;
use snakepit_battlesnake::Bot;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use self::{journal::Journal, output::Output, plan::Plan};
use super::{
    signals,
    values::{address, option},
};
use crate::{
    ServeArgs,
    api::{self, TournamentRoom},
    entrant::{Entrant, Program},
    referee::{Draw, Visitors},
    thread::Thread,
};

/// Games are told in order. One that takes long may be overtaken by this many, which wait in memory.
const MOST_AHEAD: u64 = 256;

#[derive(clap::Args)]
pub struct TournamentArgs {
    /// An entrant; repeat it for each. WHAT is an HTTP bot's URL, easy, medium or hard for a built-in
    /// bot, or grpc for one that joins at --listen under this name
    #[arg(long = "bot", value_name = "NAME=WHAT", required = true)]
    bots: Vec<Entrant>,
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
    /// How many games run at once [default: one a core, from 2 to 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=128))]
    jobs: Option<u16>,
    /// Saves each game in this folder as a replay file, with the bots' answers
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,
    /// Saves each game in this folder as Battlesnake's JSON lines
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    /// Where the bots that speak gRPC join
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:50051", value_parser = address)]
    listen: SocketAddr,
    /// Starts again, even if this command was interrupted before
    #[arg(long)]
    fresh: bool,
}

pub async fn run(args: TournamentArgs, files: &ServeArgs) -> anyhow::Result<()> {
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let plan = Arc::new(Plan::new(&args, files)?);
    let stop = signals::stop_signal().context("Signals can't be caught")?;

    let visiting = plan.entrants.iter().filter(|entrant| matches!(entrant.program, Program::Grpc));
    let names: Vec<_> = visiting.map(|entrant| entrant.name.clone()).collect();
    let (visitors, over) = (Arc::new(Visitors::expecting(names.clone())), CancellationToken::new());
    let mut serving = JoinSet::new();
    if !names.is_empty() {
        let listener = api::listen(args.listen)?;
        say(format!("Waiting on {} for {}.", listener.local_addr()?, names.join(", ")));
        let (visitors, setup, over) = (visitors.clone(), plan.setup.clone(), over.clone());
        let room =
            TournamentRoom { visitors, setup, keys: plan.mode.keys, timeout: plan.timeout, over };
        serving.spawn(room.serve(listener));
    }

    let mut output = Output::new(plan.clone());
    let mut journal = Journal::open(&plan.key(), args.fresh);
    let kept = journal.read(|outcome| output.add(outcome))?;
    if kept > 0 {
        say(format!("Going on after {kept} of {} games. --fresh starts again.", plan.games));
    }
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let jobs = args.jobs.map_or(cores.clamp(2, 8), usize::from);
    let jobs = jobs.min(plan.games.try_into().unwrap_or(jobs));
    tokio::select! {
        // Ctrl-C may end the bots too, and a game that they then lose must not count.
        biased;
        () = stop => {}
        played = play_all(&plan, jobs, &visitors, &mut journal, &mut output) => played?,
    }
    over.cancel();

    let done = output.finish(jobs)?;
    let is_kept = journal.close(done == plan.games);
    serving.join_all().await;
    let hint = if is_kept { " The same command goes on from there." } else { "" };
    ensure!(done == plan.games, "Stopped after {done} of {} games.{hint}", plan.games);
    Ok(())
}

/// Each running game has a thread, so that no game's work is a part of another's answer times.
async fn play_all(
    plan: &Arc<Plan>,
    jobs: usize,
    visitors: &Arc<Visitors>,
    journal: &mut Journal,
    output: &mut Output,
) -> anyhow::Result<()> {
    join_all(plan.entrants.iter().map(greet)).await;
    output.show_progress();
    let threads = (0..jobs).map(|_| Thread::start("game".into())).collect::<io::Result<Vec<_>>>();
    let threads = threads.context("The games' threads can't be started")?;
    let (mut idle, mut running) = (Vec::from_iter(0..jobs), JoinSet::new());
    let draw = Draw::new(plan.seed, plan.entrants.len(), plan.setup.seats.into());
    let mut games = (1..=plan.games).zip(draw).peekable();
    loop {
        while let Some(&job) = idle.last()
            && let Some((game, seats)) =
                games.next_if(|&(game, _)| game <= output.told() + MOST_AHEAD)
        {
            if !output.has(game) {
                let play = plan.clone().play(game, seats, visitors.clone());
                running.spawn_on(async move { (job, play.await) }, &threads[job].runtime);
                idle.pop();
            }
        }
        let Some(ended) = running.join_next().await else { return Ok(()) };
        let (job, outcome) = ended.context("A game failed")?;
        let outcome = outcome?;
        idle.push(job);
        if let Err(error) = journal.add(&outcome) {
            output.say(journal::warning(&error));
        }
        output.add(outcome)?;
    }
}

/// Tells at once of a wrong URL. The bot plays all the same, since it may yet come up.
async fn greet(Entrant { name, program }: &Entrant) {
    if let Program::Http(url) = program
        && let Err(fault) = Bot::greet(url).await
    {
        say(format!("{name}, GET {url}: {fault}"));
    }
}

fn say(line: String) {
    let _ = writeln!(io::stderr(), "{line}");
}
