//! Prints a tournament's progress and results. Games are printed in the order of their numbers,
//! even if they finish in another order.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, IsTerminal, Write},
    time::{Duration, Instant},
};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde::Serialize;

use super::{
    TournamentArgs, folders,
    plan::{GameOutcome, Plan, SeatOutcome},
    report::Report,
    say,
    sprt::{NotPassed, Sprt},
    standings::Standings,
};
use crate::entrant::{Entrant, Program};

/// How often a progress line is printed when there is no terminal to draw a progress bar in.
const PROGRESS_EVERY: Duration = Duration::from_secs(5);

pub struct Output<'a> {
    plan: &'a Plan,
    /// How many games have been printed. Until `finish` is called, these are exactly the plan's
    /// first games.
    pub printed: u64,
    /// Finished games that can't be printed yet, because an earlier game is still running.
    waiting: BTreeMap<u64, GameOutcome>,
    pub standings: Standings,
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
    /// The turn on which each bot died.
    died_at: BTreeMap<&'a str, u32>,
    killed_by: BTreeMap<&'a str, &'a str>,
    timeouts: BTreeMap<&'a str, u64>,
    errors: BTreeMap<&'a str, u64>,
}

impl<'a> Output<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let bar = ProgressBar::with_draw_target(Some(plan.count()), ProgressDrawTarget::hidden());
        Self {
            plan,
            printed: 0,
            waiting: BTreeMap::new(),
            standings: Standings::new(
                plan.format,
                plan.args.sprt.filter(|_| plan.args.only.is_none()),
            ),
            bar,
            progress_printed_at: Instant::now(),
        }
    }

    pub fn show_progress(&self) {
        self.show_table();
        let template = match self.plan.args {
            // The games themselves fill the terminal.
            TournamentArgs { watch: true, .. } => return,
            TournamentArgs { sprt: Some(_), .. } => "{pos} games{msg}",
            _ => "{wide_bar} {pos} of {len} games, {eta} left",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            self.bar.set_style(style);
        }
        self.bar.set_draw_target(ProgressDrawTarget::stderr());
        self.bar.reset_eta();
        self.bar.tick();
    }

    fn show_table(&self) {
        if let Some(watch) = &self.plan.watch {
            watch.show_table(&self.plan.entrants, &self.standings, self.printed);
        }
    }

    /// Returns whether the game with this number has finished.
    pub fn has(&self, game: u64) -> bool {
        game < self.plan.first() + self.printed || self.waiting.contains_key(&game)
    }

    /// Returns whether every game has been played, or the SPRT has decided.
    pub fn is_complete(&self) -> bool {
        let has_decided = |sprt: &Sprt| sprt.result() != Err(NotPassed::Undecided);
        self.printed == self.plan.count() || self.standings.sprt.as_ref().is_some_and(has_decided)
    }

    pub fn say(&self, line: String) {
        self.bar.suspend(|| say(line));
    }

    pub fn add(&mut self, outcome: GameOutcome) -> io::Result<()> {
        // The outcome may come from a journal that was edited by hand, so it is checked.
        let is_entered = |seat: &SeatOutcome| seat.entrant < self.plan.entrants.len();
        if self.has(outcome.game)
            || outcome.game >= self.plan.first() + self.plan.count()
            || !outcome.seats.iter().all(is_entered)
        {
            return Ok(());
        }
        self.waiting.insert(outcome.game, outcome);
        self.bar.inc(1);
        while !self.is_complete()
            && let Some(next) = self.waiting.remove(&(self.plan.first() + self.printed))
        {
            self.print(&next)?;
        }
        self.show_table();
        if let Some(sprt) = &self.standings.sprt {
            let threshold = Sprt::threshold();
            self.bar
                .set_message(format!(", log-likelihood ratio {:.2} of ±{threshold:.2}", sprt.llr));
        }
        if self.bar.is_hidden() && self.progress_printed_at.elapsed() >= PROGRESS_EVERY {
            self.progress_printed_at = Instant::now();
            say(format!(
                "{} of {} games{}",
                self.bar.position(),
                self.plan.count(),
                self.bar.message()
            ));
        }
        Ok(())
    }

    /// Prints the remaining games and the tables, and writes the report.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        self.bar.finish_and_clear();
        let is_complete = self.is_complete();
        // The test must see the games in their order, because short games end sooner than long ones.
        let sprt = self.standings.sprt.take();
        while let Some((game, outcome)) = self.waiting.pop_first() {
            if is_complete {
                folders::discard(self.plan, game);
            } else {
                self.print(&outcome)?;
            }
        }
        self.standings.sprt = sprt;

        let report = Report::new(self.plan, &self.standings, self.printed, is_complete);
        if self.printed > 0 {
            say(report.to_string());
        }
        let jobs = self.plan.args.jobs.map_or(1, u64::from).min(self.plan.count());
        let is_http = |entrant: &Entrant| matches!(entrant.program, Program::Http(_));
        let mut entrants = self.plan.entrants.iter().zip(&self.standings.all);
        if jobs > 1 && entrants.any(|(bot, own)| is_http(bot) && own.totals.conduct.timeouts() > 0)
        {
            say(format!(
                "\n{jobs} games ran at once. If a bot answers one request at a time, give --jobs 1."
            ));
        }
        let Some(path) = &self.plan.args.report else { return Ok(()) };
        let written = fs::write(path, serde_json::to_string_pretty(&report)? + "\n");
        written.with_context(|| format!("{} can't be written", path.display()))
    }

    fn print(&mut self, outcome: &GameOutcome) -> io::Result<()> {
        self.printed += 1;
        self.standings.add(outcome);
        let name = |seat: &SeatOutcome| self.plan.entrants[seat.entrant].name.as_str();
        let seats = || outcome.seats.iter().map(|seat| (name(seat), seat));
        let dead = || seats().filter_map(|(name, seat)| Some((name, seat, seat.death.as_ref()?)));
        let line = serde_json::to_string(&GameLine {
            game: outcome.game,
            seed: self.plan.format.seed_of(outcome.game),
            turns: outcome.turns,
            seats: seats().map(|(name, _)| name).collect(),
            places: seats().map(|(name, seat)| (name, seat.finish.place)).collect(),
            winners: seats().filter(|(_, seat)| seat.finish.won).map(|(name, _)| name).collect(),
            deaths: dead().map(|(name, _, death)| (name, &*death.cause)).collect(),
            died_at: dead().map(|(name, seat, _)| (name, seat.finish.turns)).collect(),
            killed_by: dead()
                .filter_map(|(victim, _, death)| {
                    Some((victim, name(outcome.seats.get(death.by_seat?)?)))
                })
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
