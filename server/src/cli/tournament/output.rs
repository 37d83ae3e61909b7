//! Prints a tournament's progress and results. Games are printed in the order of their numbers,
//! even if they finish in another order.

use std::{
    collections::BTreeMap,
    io::{self, IsTerminal, Write},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde::Serialize;

use super::{
    TournamentArgs,
    plan::{GameOutcome, SeatOutcome},
    say,
    table::ResultsTable,
};
use crate::{
    entrant::{Entrant, Program},
    referee::Draw,
};

/// How often a progress line is printed when there is no terminal to draw a progress bar in.
const PROGRESS_EVERY: Duration = Duration::from_secs(5);

pub struct Output<'a> {
    args: &'a TournamentArgs,
    /// How many games have been printed. Until `finish` is called, these are exactly the games
    /// numbered 1 to `printed`.
    pub printed: u64,
    /// Finished games that can't be printed yet, because an earlier game is still running.
    waiting: BTreeMap<u64, GameOutcome>,
    pub table: ResultsTable,
    bar: ProgressBar,
    progress_printed_at: Instant,
}

/// The JSON line that is printed for each game.
#[derive(Serialize)]
struct GameLine<'a> {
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

impl<'a> Output<'a> {
    pub fn new(args: &'a TournamentArgs) -> Self {
        let bar = ProgressBar::with_draw_target(Some(args.games), ProgressDrawTarget::hidden());
        let table = ResultsTable::new(&args.entrants);
        Self {
            args,
            printed: 0,
            waiting: BTreeMap::new(),
            table,
            bar,
            progress_printed_at: Instant::now(),
        }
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

    /// Returns whether the game with this number has finished.
    pub fn has(&self, game: u64) -> bool {
        game <= self.printed || self.waiting.contains_key(&game)
    }

    pub fn say(&self, line: String) {
        self.bar.suspend(|| say(line));
    }

    pub fn add(&mut self, outcome: GameOutcome) -> io::Result<()> {
        // The outcome may come from a journal that was edited by hand, so it is checked.
        let is_entered = |seat: &SeatOutcome| seat.entrant < self.args.entrants.len();
        if self.has(outcome.game)
            || outcome.game > self.args.games
            || !outcome.seats.iter().all(is_entered)
        {
            return Ok(());
        }
        self.waiting.insert(outcome.game, outcome);
        self.bar.inc(1);
        if self.bar.is_hidden() && self.progress_printed_at.elapsed() >= PROGRESS_EVERY {
            self.progress_printed_at = Instant::now();
            say(format!("{} of {} games", self.bar.position(), self.args.games));
        }
        while let Some(next) = self.waiting.remove(&(self.printed + 1)) {
            self.print(&next)?;
        }
        Ok(())
    }

    /// Prints the remaining games and the table. Returns how many games have finished.
    pub fn finish(mut self) -> io::Result<u64> {
        self.bar.finish_and_clear();
        while let Some((_, outcome)) = self.waiting.pop_first() {
            self.print(&outcome)?;
        }
        if self.printed == 0 {
            return Ok(0);
        }
        say(self.table.to_string());
        // A run that stopped early gets no verdict, because the confidence interval is valid only
        // for a number of games that was fixed in advance.
        if self.printed == self.args.games
            && let Some(verdict) = self.table.verdict()
        {
            say(format!("\n{verdict}"));
        }
        let jobs = self.args.jobs.map_or(1, u64::from).min(self.args.games);
        let is_http = |entrant: &Entrant| matches!(entrant.program, Program::Http(_));
        let mut entrants = self.args.entrants.iter().zip(self.table.timeouts());
        if jobs > 1 && entrants.any(|(entrant, timeouts)| is_http(entrant) && timeouts > 0) {
            say(format!(
                "\n{jobs} games ran at once. If a bot answers one request at a time, give --jobs 1."
            ));
        }
        Ok(self.printed)
    }

    fn print(&mut self, outcome: &GameOutcome) -> io::Result<()> {
        self.printed += 1;
        self.table.add(outcome);
        let seats =
            || outcome.seats.iter().map(|seat| (&*self.args.entrants[seat.entrant].name, seat));
        let line = serde_json::to_string(&GameLine {
            game: outcome.game,
            seed: Draw::seed_of_game(self.args.seed, outcome.game),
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
        if io::stdout().is_terminal() { self.bar.suspend(print) } else { print() }
    }
}

impl Drop for Output<'_> {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
