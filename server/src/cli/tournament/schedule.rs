//! Runs a tournament's games in parallel. A game is repeated if a bot never moved in it, or if a bot
//! may have timed out only because it was busy with another game.

use std::{collections::VecDeque, num::NonZeroUsize, sync::Arc, thread};

use anyhow::{Context, bail};
use snakepit_battlesnake::FaultKind;
use tokio::task::JoinSet;

use super::{
    folders,
    journal::{self, GameJournal},
    output::Output,
    pairings::Pairing,
    plan::{Attempt, Plan},
};
use crate::{entrant::Program, lobby::Visitors, referee::Absence, thread::Thread};

/// How far ahead of the oldest unfinished game a new game may be. Results are printed in order, so
/// this limits how many results wait in memory for the oldest game to end.
const MOST_AHEAD: u64 = 256;
/// How often a game is tried before the tournament fails because a bot never moved. A slow bot may
/// miss every turn of one short game by chance, but is unlikely to do so this many times in a row.
const MAX_ATTEMPTS: u32 = 3;

/// A game that is still to be played.
struct Pending {
    number: u64,
    /// For each seat, the index of its entrant in the plan.
    seats: Vec<usize>,
    /// How many attempts have failed because a bot gave no move.
    absences: u32,
}

/// A game that is being played.
struct Running {
    game: Pending,
    /// The index of the game's thread.
    thread: usize,
    /// Whether other games were allowed to run at the same time.
    is_parallel: bool,
}

/// Plays every game whose result is not yet in `output`. Each running game has its own thread, so
/// that the work of one game is never measured as a bot's response time in another.
pub async fn play_all(
    plan: &Arc<Plan>,
    visitors: Option<Arc<Visitors>>,
    journal: &mut GameJournal,
    output: &mut Output<'_>,
) -> anyhow::Result<()> {
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let jobs = plan.args.jobs.map_or(cores.clamp(2, 8), usize::from);
    let jobs = if plan.args.watch { 1 } else { jobs.min(plan.count().try_into().unwrap_or(jobs)) };
    let threads: Result<Vec<_>, _> = (0..jobs).map(|_| Thread::start("game".into())).collect();
    let threads = threads.context("The games' threads can't be started")?;
    let mut idle = Vec::from_iter(0..jobs);
    let mut running = JoinSet::new();
    let mut schedule = Schedule { plan, journal, output, jobs, repeats: VecDeque::new() };

    let games = plan.format.pairings().skip(plan.first() as usize - 1).take(plan.count() as usize);
    let mut games =
        games.map(|Pairing { number, seats }| Pending { number, seats, absences: 0 }).peekable();
    while !schedule.output.is_complete() {
        let last_allowed = plan.first() + schedule.output.printed + MOST_AHEAD;
        while running.len() < schedule.jobs
            && let Some(&thread) = idle.last()
            && let Some(game) = (schedule.repeats.pop_front())
                .or_else(|| games.next_if(|game| game.number <= last_allowed))
        {
            if !schedule.output.has(game.number) {
                let pairing = Pairing { number: game.number, seats: game.seats.clone() };
                let play = plan.clone().play(pairing, visitors.clone());
                let started = Running { game, thread, is_parallel: schedule.jobs > 1 };
                running.spawn_on(async move { (started, play.await) }, &threads[thread].runtime);
                idle.pop();
            }
        }
        let Some(joined) = running.join_next().await else { break };
        let (ended, attempt) = joined.context("A game failed")?;
        idle.push(ended.thread);
        schedule.settle(ended, attempt?)?;
    }
    Ok(())
}

/// The state that changes when a game ends.
struct Schedule<'a, 'args> {
    plan: &'a Plan,
    journal: &'a mut GameJournal,
    output: &'a mut Output<'args>,
    /// How many games may run at once.
    jobs: usize,
    /// The games that must be played again.
    repeats: VecDeque<Pending>,
}

impl Schedule<'_, '_> {
    /// Records a game that has ended, or queues it to be played again. Fails if a bot has made no
    /// move in `MAX_ATTEMPTS` attempts at the game.
    fn settle(&mut self, ended: Running, attempt: Attempt) -> anyhow::Result<()> {
        let Running { game, is_parallel, .. } = ended;
        if is_parallel
            && self.plan.args.jobs.is_none()
            && let Some(entrant) = self.late_http_bot(&game, &attempt)
        {
            // The bot may have been busy with another game, so the timeout must not count against it.
            if std::mem::replace(&mut self.jobs, 1) > 1 {
                self.output.say(format!(
                    "{} timed out while several games ran at once. That game is played again, and \
                     games now run one at a time.",
                    self.plan.entrants[entrant].name
                ));
            }
            self.repeats.push_back(game);
            return Ok(());
        }
        match attempt {
            Attempt::Played(outcome, files) => {
                folders::save(self.plan, outcome.game, &files)?;
                if let Err(error) = self.journal.add(&outcome) {
                    self.output.say(journal::warning(&error));
                }
                self.output.add(outcome)?;
            }
            Attempt::Void(absences) if game.absences + 1 == MAX_ATTEMPTS => {
                let lines = absences.iter().map(|absence| self.explain(&game, absence));
                bail!(Vec::from_iter(lines).join("\n"));
            }
            Attempt::Void(absences) => {
                for absence in absences {
                    self.output.standings.all[game.seats[absence.seat]].absences += 1;
                }
                self.repeats.push_back(Pending { absences: game.absences + 1, ..game });
            }
        }
        Ok(())
    }

    /// Returns the index of an entrant that is an HTTP bot and timed out in this game, if there is one.
    fn late_http_bot(&self, game: &Pending, attempt: &Attempt) -> Option<usize> {
        let late: Vec<_> = match attempt {
            Attempt::Played(outcome, _) => {
                let late = outcome.seats.iter().filter(|seat| seat.finish.conduct.timeouts() > 0);
                late.map(|seat| seat.entrant).collect()
            }
            Attempt::Void(absences) => {
                let late = absences.iter().filter(|bot| bot.fault.kind == FaultKind::Timeout);
                late.map(|bot| game.seats[bot.seat]).collect()
            }
        };
        let is_http =
            |&index: &usize| matches!(self.plan.entrants[index].program, Program::Http(_));
        late.into_iter().find(is_http)
    }

    /// Returns the error message for a bot that never moved, with advice on which flag may help.
    fn explain(&self, game: &Pending, Absence { seat, fault }: &Absence) -> String {
        let entrant = &self.plan.entrants[game.seats[*seat]];
        let advice = match (fault.kind, &entrant.program) {
            (FaultKind::Timeout, Program::Http(_)) if self.jobs > 1 => {
                " If it is slow, raise --timeout. If it answers one request at a time, give --jobs 1."
            }
            (FaultKind::Timeout, _) => " If it is slow, raise --timeout.",
            _ => "",
        };
        format!(
            "{} gave no move in game {}, which was tried {MAX_ATTEMPTS} times: {fault}{advice}",
            entrant.name, game.number
        )
    }
}
