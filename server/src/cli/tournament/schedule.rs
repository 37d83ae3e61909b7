//! Plays a tournament's games side by side, and plays again those that must not count.

use std::{collections::VecDeque, io, num::NonZeroUsize, sync::Arc, thread};

use anyhow::{Context, bail};
use snakepit_battlesnake::FaultKind;
use tokio::task::JoinSet;

use super::{
    folders::Folders,
    journal::{self, GameJournal},
    output::Output,
    plan::{Attempt, GameOutcome, Plan},
};
use crate::{
    entrant::Program,
    lobby::Visitors,
    referee::{Absence, Draw},
    thread::Thread,
};

/// Games are told in order. One that takes long may be overtaken by this many, which wait in memory.
const MOST_AHEAD: u64 = 256;
/// A slow bot may miss every turn of a short game by chance, but hardly this many times in a row.
const MAX_ATTEMPTS: u32 = 3;

/// A game that is still to be played.
struct Pending {
    number: u64,
    /// An index into the entrants for each seat.
    seats: Vec<usize>,
    /// How many attempts have failed because a bot gave no move.
    absences: u32,
}

/// A game on one of the threads.
struct Running {
    game: Pending,
    thread: usize,
    /// Whether other games could run beside it.
    is_parallel: bool,
}

pub struct Schedule<'a> {
    plan: Arc<Plan>,
    visitors: Option<Arc<Visitors>>,
    folders: &'a Folders,
    journal: &'a mut GameJournal,
    output: &'a mut Output,
    /// How many games may run at once.
    jobs: usize,
    /// The games that are to be played again.
    repeats: VecDeque<Pending>,
}

impl<'a> Schedule<'a> {
    pub fn new(
        plan: Arc<Plan>,
        visitors: Option<Arc<Visitors>>,
        folders: &'a Folders,
        journal: &'a mut GameJournal,
        output: &'a mut Output,
    ) -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let jobs = plan.jobs.map_or(cores.clamp(2, 8), usize::from);
        let jobs = jobs.min(plan.games.try_into().unwrap_or(jobs));
        Self { plan, visitors, folders, journal, output, jobs, repeats: VecDeque::new() }
    }

    /// Each running game has a thread, so that no game's work is a part of another's answer times.
    pub async fn play_all(mut self) -> anyhow::Result<()> {
        let threads: io::Result<Vec<_>> =
            (0..self.jobs).map(|_| Thread::start("game".into())).collect();
        let threads = threads.context("The games' threads can't be started")?;
        let mut idle = Vec::from_iter(0..self.jobs);
        let mut running = JoinSet::new();
        let draw =
            Draw::new(self.plan.seed, self.plan.entrants.len(), self.plan.setup.seats.into());
        let games = (1..=self.plan.games).zip(draw);
        let mut games =
            games.map(|(number, seats)| Pending { number, seats, absences: 0 }).peekable();
        loop {
            let last_allowed = self.output.told() + MOST_AHEAD;
            while running.len() < self.jobs
                && let Some(&thread) = idle.last()
                && let Some(game) = (self.repeats.pop_front())
                    .or_else(|| games.next_if(|game| game.number <= last_allowed))
            {
                if !self.output.has(game.number) {
                    let plan = self.plan.clone();
                    let play = plan.play(game.number, game.seats.clone(), self.visitors.clone());
                    let started = Running { game, thread, is_parallel: self.jobs > 1 };
                    running
                        .spawn_on(async move { (started, play.await) }, &threads[thread].runtime);
                    idle.pop();
                }
            }
            let Some(joined) = running.join_next().await else { return Ok(()) };
            let (ended, attempt) = joined.context("A game failed")?;
            idle.push(ended.thread);
            self.settle(ended, attempt?)?;
        }
    }

    fn settle(&mut self, ended: Running, attempt: Attempt) -> anyhow::Result<()> {
        let Running { game, is_parallel, .. } = ended;
        if is_parallel
            && self.plan.jobs.is_none()
            && let Some(entrant) = self.late_http_bot(&game, &attempt)
        {
            // The bot may have been busy with another game, which is not its fault.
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
                self.folders.save(outcome.game, &files)?;
                self.count(outcome)?;
            }
            Attempt::Void(absences) if game.absences + 1 == MAX_ATTEMPTS => {
                let lines = absences.iter().map(|absence| self.explain(&game, absence));
                bail!(Vec::from_iter(lines).join("\n"));
            }
            Attempt::Void(absences) => {
                for absence in absences {
                    self.output.add_absence(game.seats[absence.seat]);
                }
                self.repeats.push_back(Pending { absences: game.absences + 1, ..game });
            }
        }
        Ok(())
    }

    fn count(&mut self, outcome: GameOutcome) -> io::Result<()> {
        if let Err(error) = self.journal.add(&outcome) {
            self.output.say(journal::warning(&error));
        }
        self.output.add(outcome)
    }

    /// An HTTP bot that timed out in this game.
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
