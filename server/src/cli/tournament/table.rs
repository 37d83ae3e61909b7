//! The table at the end.

use std::{
    cmp::{Ordering, Reverse},
    collections::BTreeMap,
    fmt,
    time::Duration,
};

use snakepit_battlesnake::Fault;
use unicode_width::UnicodeWidthStr;

use super::{plan::Outcome, verdict::Duel};
use crate::referee::{Standing, rate};

const HEADINGS: [&str; 10] =
    ["Bot", "Rating", "Games", "Wins", "Draws", "Turns", "p50 ms", "p99 ms", "Timeouts", "Errors"];

/// Each list is in the order of the entrants.
pub struct Table {
    names: Vec<String>,
    standings: Vec<Standing>,
    deaths: Vec<BTreeMap<String, u64>>,
    /// How many games were played again because the entrant gave no move.
    absences: Vec<u64>,
    duel: Duel,
}

impl Table {
    pub fn new(names: Vec<String>) -> Self {
        Self {
            standings: vec![Standing::default(); names.len()],
            deaths: vec![BTreeMap::new(); names.len()],
            absences: vec![0; names.len()],
            duel: Duel::default(),
            names,
        }
    }

    pub fn add(&mut self, Outcome { seats, .. }: &Outcome) {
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

    pub fn add_absence(&mut self, entrant: usize) {
        self.absences[entrant] += 1;
    }

    /// Which bot is better, if there are just two and they have met.
    pub fn verdict(&self) -> Option<String> {
        let [first, second] = &self.names[..] else { return None };
        (self.duel.games() > 0).then(|| self.duel.verdict([first, second]))
    }

    /// The entrants, the best first. Two are in the verdict's order, and more in that of their share
    /// of wins. The rating only breaks ties, since it depends on the order of the games.
    fn order(&self) -> Vec<usize> {
        let ahead =
            |entrant| if self.names.len() == 2 { self.duel.times_ahead(entrant) } else { 0 };
        let compare = |one: usize, other: usize| -> Ordering {
            let (a, b) = (&self.standings[one], &self.standings[other]);
            let per_game = |total: u64, of: &Standing| total as f64 / of.games.max(1) as f64;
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
        let Standing { rating, uncertainty, games, wins, draws, turns, conduct } =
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

    /// The commonest cause first.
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

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let order = self.order();
        let mut rows = vec![HEADINGS.map(String::from)];
        rows.extend(order.iter().map(|&entrant| self.row(entrant)));
        let widths: [usize; 10] = std::array::from_fn(|column| {
            rows.iter().map(|row| row[column].width()).max().unwrap_or(0)
        });
        let padded = |name: &str| name.to_owned() + &" ".repeat(widths[0] - name.width());
        for [name, numbers @ ..] in &rows {
            write!(out, "\n{}", padded(name))?;
            for (number, width) in numbers.iter().zip(&widths[1..]) {
                write!(out, "  {number:>width$}")?;
            }
        }
        // As one more column they would not fit a terminal of 80.
        write!(out, "\n\n{}  Deaths", padded(HEADINGS[0]))?;
        for &entrant in &order {
            write!(out, "\n{}  {}", padded(&self.names[entrant]), self.deaths_of(entrant))?;
        }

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
