//! The results of a tournament as one value, from which the printed tables and the JSON report are
//! both made.

use std::{collections::BTreeMap, time::Duration};

use serde::Serialize;
use snakepit_battlesnake::Fault;

use super::{
    plan::Plan,
    sprt::{Bounds, NotPassed},
    standings::{Standing, Standings},
    verdict::{Duel, Verdict},
};
use crate::referee::{Totals, elo::Elo};

#[derive(Serialize)]
pub struct Report<'a> {
    mode: &'a str,
    options: &'a BTreeMap<String, String>,
    seed: u64,
    paired: bool,
    games: u64,
    complete: bool,
    /// The best comes first.
    pub bots: Vec<BotReport<'a>>,
    sprt: Option<SprtReport>,
    /// A tournament that was stopped early has none.
    pub verdict: Option<Verdict<'a>>,
}

#[derive(Serialize)]
pub struct BotReport<'a> {
    pub name: &'a str,
    pub elo: Option<f64>,
    /// Half the width of the 95% interval of `elo`.
    pub elo_margin: Option<f64>,
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub mean_turns: f64,
    pub p50_ms: Option<f64>,
    pub p99_ms: Option<f64>,
    pub timeouts: u64,
    pub errors: u64,
    pub deaths: &'a BTreeMap<String, u64>,
    /// How often each kind of failure occurred, by its first example.
    pub failures: BTreeMap<String, u64>,
    pub against: BTreeMap<&'a str, Duel>,
}

#[derive(Serialize)]
struct SprtReport {
    #[serde(flatten)]
    bounds: Bounds,
    llr: f64,
    result: &'static str,
}

impl<'a> Report<'a> {
    pub fn new(plan: &'a Plan, standings: &'a Standings, games: u64, complete: bool) -> Self {
        let bot = |(entrant, elo)| BotReport::new(plan, entrant, &standings.all[entrant], elo);
        let sprt = standings.sprt.as_ref().map(|sprt| SprtReport {
            bounds: sprt.bounds,
            llr: sprt.llr,
            result: match sprt.result() {
                Ok(()) => "passed",
                Err(NotPassed::Failed) => "failed",
                Err(NotPassed::Undecided) => "undecided",
            },
        });
        Self {
            mode: &plan.setup.mode,
            options: &plan.setup.options,
            seed: plan.format.seed,
            paired: plan.format.is_paired,
            games,
            complete,
            bots: standings.ranking().into_iter().map(bot).collect(),
            sprt,
            verdict: (complete && plan.args.only.is_none()).then(|| Verdict::of(plan, standings)),
        }
    }
}

impl<'a> BotReport<'a> {
    fn new(plan: &'a Plan, entrant: usize, standing: &'a Standing, elo: Option<Elo>) -> Self {
        let name = |entrant: usize| plan.entrants[entrant].name.as_str();
        let Totals { games, wins, draws, ref conduct, .. } = standing.totals;
        let millis = |time: Duration| time.as_micros() as f64 / 1000.0;
        // Adding zero turns a negative zero into a plain one.
        let tenths = |number: f64| (number * 10.0).round() / 10.0 + 0.0;
        let faults = conduct.faults.iter();
        let faults =
            faults.map(|(&kind, (count, detail))| (Fault::new(kind, detail).to_string(), *count));
        let absences = ("It gave no move, so the game did not count.".into(), standing.absences);
        Self {
            name: name(entrant),
            elo: elo.map(|elo| tenths(elo.value)),
            elo_margin: elo.map(|elo| tenths(elo.margin())),
            games,
            wins,
            draws,
            mean_turns: tenths(standing.turns().0),
            p50_ms: conduct.times.percentile(50).map(millis),
            p99_ms: conduct.times.percentile(99).map(millis),
            timeouts: conduct.timeouts(),
            errors: conduct.errors(),
            deaths: &standing.deaths,
            failures: faults.chain([absences]).filter(|&(_, count)| count > 0).collect(),
            against: standing.duels.iter().map(|(&other, &duel)| (name(other), duel)).collect(),
        }
    }
}
