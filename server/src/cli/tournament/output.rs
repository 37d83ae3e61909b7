//! Tells of the games in the order of their numbers, in whatever order they end.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    sync::Arc,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde::Serialize;

use super::{
    plan::{Outcome, Plan, SeatOutcome},
    say,
    table::Table,
};
use crate::{
    entrant::{Entrant, Program},
    referee::Draw,
};

/// How often progress is told where there is no terminal for a bar.
const PROGRESS_EVERY: Duration = Duration::from_secs(5);

pub struct Output {
    plan: Arc<Plan>,
    told: u64,
    /// The games that have overtaken one.
    waiting: BTreeMap<u64, Outcome>,
    table: Table,
    bar: ProgressBar,
    progress_told: Instant,
}

#[derive(Serialize)]
struct Line<'a> {
    game: u64,
    seed: u64,
    turns: u32,
    seats: Vec<&'a str>,
    places: BTreeMap<&'a str, u32>,
    winners: Vec<&'a str>,
    deaths: BTreeMap<&'a str, &'a str>,
    timeouts: BTreeMap<&'a str, u64>,
    errors: BTreeMap<&'a str, u64>,
}

impl Output {
    pub fn new(plan: Arc<Plan>) -> Self {
        let bar = ProgressBar::with_draw_target(Some(plan.games), ProgressDrawTarget::hidden());
        let table = Table::new(plan.entrants.iter().map(|entrant| entrant.name.clone()).collect());
        Self { plan, told: 0, waiting: BTreeMap::new(), table, bar, progress_told: Instant::now() }
    }

    pub fn show_progress(&self) {
        if let Ok(style) =
            ProgressStyle::with_template("{wide_bar} {pos} of {len} games, {eta} left")
        {
            self.bar.set_style(style);
        }
        self.bar.set_draw_target(ProgressDrawTarget::stderr());
        self.bar.reset_eta();
        self.bar.tick();
    }

    /// All games up to this one are done.
    pub fn told(&self) -> u64 {
        self.told
    }

    pub fn has(&self, game: u64) -> bool {
        game <= self.told || self.waiting.contains_key(&game)
    }

    pub fn say(&self, line: String) {
        self.bar.suspend(|| say(line));
    }

    pub fn add(&mut self, outcome: Outcome) -> io::Result<()> {
        // A journal that was edited may hold anything.
        let is_entered = |seat: &SeatOutcome| seat.entrant < self.plan.entrants.len();
        if self.has(outcome.game)
            || outcome.game > self.plan.games
            || !outcome.seats.iter().all(is_entered)
        {
            return Ok(());
        }
        self.waiting.insert(outcome.game, outcome);
        self.bar.inc(1);
        if self.bar.is_hidden() && self.progress_told.elapsed() >= PROGRESS_EVERY {
            self.progress_told = Instant::now();
            say(format!("{} of {} games", self.bar.position(), self.plan.games));
        }
        while let Some(next) = self.waiting.remove(&(self.told + 1)) {
            self.tell(&next)?;
        }
        Ok(())
    }

    /// Counts a game that is played again because this entrant gave no move.
    pub fn add_absence(&mut self, entrant: usize) {
        self.table.add_absence(entrant);
    }

    /// Prints the table, and gives how many games are done.
    pub fn finish(mut self) -> io::Result<u64> {
        self.bar.finish_and_clear();
        while let Some((_, outcome)) = self.waiting.pop_first() {
            self.tell(&outcome)?;
        }
        if self.told == 0 {
            return Ok(0);
        }
        say(self.table.to_string());
        // The verdict's confidence holds only for a number of games that was chosen beforehand.
        if self.told == self.plan.games
            && let Some(verdict) = self.table.verdict()
        {
            say(format!("\n{verdict}"));
        }
        let jobs = self.plan.jobs.map_or(1, u64::from).min(self.plan.games);
        let is_called = |entrant: &Entrant| matches!(entrant.program, Program::Http(_));
        let mut entrants = self.plan.entrants.iter().zip(self.table.timeouts());
        if jobs > 1 && entrants.any(|(entrant, timeouts)| is_called(entrant) && timeouts > 0) {
            say(format!(
                "\n{jobs} games ran at once. If a bot answers one request at a time, give --jobs 1."
            ));
        }
        Ok(self.told)
    }

    fn tell(&mut self, outcome: &Outcome) -> io::Result<()> {
        self.told += 1;
        self.table.add(outcome);
        let seats =
            || outcome.seats.iter().map(|seat| (&*self.plan.entrants[seat.entrant].name, seat));
        let line = serde_json::to_string(&Line {
            game: outcome.game,
            seed: Draw::seed_of_game(self.plan.seed, outcome.game),
            turns: outcome.turns,
            seats: seats().map(|(name, _)| name).collect(),
            places: seats().map(|(name, seat)| (name, seat.finish.place)).collect(),
            winners: seats().filter(|(_, seat)| seat.finish.won).map(|(name, _)| name).collect(),
            deaths: seats()
                .filter_map(|(name, seat)| Some((name, seat.death.as_deref()?)))
                .collect(),
            timeouts: seats().map(|(name, seat)| (name, seat.finish.conduct.timeouts())).collect(),
            errors: seats().map(|(name, seat)| (name, seat.finish.conduct.errors())).collect(),
        })?;
        let print = || writeln!(io::stdout(), "{line}");
        if io::IsTerminal::is_terminal(&io::stdout()) { self.bar.suspend(print) } else { print() }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
