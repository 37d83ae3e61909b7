//! The table of results that is printed at the end of a tournament.

use std::{
    cmp::{Ordering, Reverse},
    collections::BTreeMap,
    fmt,
    time::Duration,
};

use snakepit_battlesnake::Fault;

use super::{plan::GameOutcome, verdict::Duel};
use crate::{
    cli::table::{Align, format_table},
    entrant::Entrant,
    referee::{Rating, rate},
};

const COLUMNS: [(&str, Align); 10] = [
    ("Bot", Align::Left),
    ("Rating", Align::Right),
    ("Games", Align::Right),
    ("Wins", Align::Right),
    ("Draws", Align::Right),
    ("Turns", Align::Right),
    ("p50 ms", Align::Right),
    ("p99 ms", Align::Right),
    ("Timeouts", Align::Right),
    ("Errors", Align::Right),
];

/// The totals of a tournament so far. Each list is indexed by entrant.
pub struct ResultsTable {
    names: Vec<String>,
    standings: Vec<Rating>,
    deaths: Vec<BTreeMap<String, u64>>,
    /// How many games were played again because the entrant gave no move.
    absences: Vec<u64>,
    duel: Duel,
}

impl ResultsTable {
    pub fn new(entrants: &[Entrant]) -> Self {
        Self {
            standings: vec![Rating::default(); entrants.len()],
            deaths: vec![BTreeMap::new(); entrants.len()],
            absences: vec![0; entrants.len()],
            duel: Duel::default(),
            names: entrants.iter().map(|entrant| entrant.name.clone()).collect(),
        }
    }

    pub fn add(&mut self, GameOutcome { seats, .. }: &GameOutcome) {
        rate(
            &mut self.standings,
            &Vec::from_iter(seats.iter().map(|seat| (seat.entrant, &seat.finish))),
        );
        for (seat, death) in seats.iter().filter_map(|seat| Some((seat, seat.death.clone()?))) {
            *self.deaths[seat.entrant].entry(death).or_default() += 1;
        }
        let place_of = |entrant| {
            seats.iter().find(|seat| seat.entrant == entrant).map(|seat| seat.finish.place)
        };
        if let (Some(first), Some(second)) = (place_of(0), place_of(1)) {
            self.duel.add(first, second);
        }
    }

    /// Counts a game that must be played again because this entrant never made a move.
    pub fn add_absence(&mut self, entrant: usize) {
        self.absences[entrant] += 1;
    }

    /// Returns a text that says which bot is better, if there are exactly two bots and they have
    /// played each other.
    pub fn verdict(&self) -> Option<String> {
        let [first, second] = &self.names[..] else { return None };
        (self.duel.games() > 0).then(|| self.duel.verdict([first, second]))
    }

    /// Returns the entrants' indices, best first. With exactly two entrants, the head-to-head score
    /// decides, as in the verdict. With more, the win rate decides. The rating only breaks ties,
    /// because it depends on the order in which the games were played.
    fn order(&self) -> Vec<usize> {
        let ahead =
            |entrant| if self.names.len() == 2 { self.duel.times_ahead(entrant) } else { 0 };
        let compare = |one: usize, other: usize| -> Ordering {
            let a = &self.standings[one];
            let b = &self.standings[other];
            let per_game = |total: u64, of: &Rating| total as f64 / of.games.max(1) as f64;
            ((a.games > 0).cmp(&(b.games > 0)))
                .then(ahead(one).cmp(&ahead(other)))
                .then(per_game(a.wins, a).total_cmp(&per_game(b.wins, b)))
                .then(a.rating.total_cmp(&b.rating))
                .then(per_game(a.turns, a).total_cmp(&per_game(b.turns, b)))
        };
        let mut order = Vec::from_iter(0..self.names.len());
        order.sort_by(|&one, &other| compare(other, one));
        order
    }

    pub fn timeouts(&self) -> impl Iterator<Item = u64> {
        self.standings.iter().map(|standing| standing.conduct.timeouts())
    }

    fn row(&self, entrant: usize) -> [String; 10] {
        let Rating { rating, uncertainty, games, wins, draws, turns, conduct } =
            &self.standings[entrant];
        [
            self.names[entrant].clone(),
            if *games == 0 { "-".into() } else { format!("{rating:.1} ± {uncertainty:.1}") },
            games.to_string(),
            wins.to_string(),
            draws.to_string(),
            turns.checked_div(*games).map_or("-".into(), |mean| mean.to_string()),
            millis(conduct.times.percentile(50)),
            millis(conduct.times.percentile(99)),
            conduct.timeouts().to_string(),
            conduct.errors().to_string(),
        ]
    }

    /// Lists an entrant's causes of death with their counts, the most frequent first.
    fn deaths_of(&self, entrant: usize) -> String {
        let mut deaths = Vec::from_iter(&self.deaths[entrant]);
        deaths.sort_by_key(|&(_, count)| Reverse(count));
        let deaths = deaths.iter().map(|(cause, count)| format!("{cause} {count}"));
        if deaths.len() == 0 { "none".into() } else { Vec::from_iter(deaths).join(", ") }
    }
}

fn millis(time: Option<Duration>) -> String {
    match time.map(|time| time.as_secs_f64() * 1000.0) {
        None => "-".into(),
        Some(millis) if millis < 10.0 => format!("{millis:.2}"),
        Some(millis) => format!("{millis:.0}"),
    }
}

impl fmt::Display for ResultsTable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let order = self.order();
        let rows = order.iter().map(|&entrant| self.row(entrant));
        write!(out, "\n{}", format_table(COLUMNS, rows))?;

        // Deaths get their own table, because one more column would not fit in 80 characters.
        let columns = [("Bot", Align::Left), ("Deaths", Align::Left)];
        let rows =
            order.iter().map(|&entrant| [self.names[entrant].clone(), self.deaths_of(entrant)]);
        write!(out, "\n\n{}", format_table(columns, rows))?;

        let mut gap = "\n\n";
        for &entrant in &order {
            let name = &self.names[entrant];
            let faults = self.standings[entrant].conduct.faults.iter();
            let faults = faults
                .map(|(&kind, (count, detail))| (*count, Fault::new(kind, detail).to_string()));
            let absences =
                (self.absences[entrant], "It gave no move, so the game did not count.".into());
            for (count, text) in faults.chain([absences]).filter(|&(count, _)| count > 0) {
                write!(out, "{}{name}, {count} x: {text}", std::mem::replace(&mut gap, "\n"))?;
            }
        }
        Ok(())
    }
}
