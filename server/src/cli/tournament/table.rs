//! The tables that are printed at the end of a tournament.

use std::{cmp::Reverse, fmt};

use super::report::{BotReport, Report};
use crate::cli::table::{Align, format_table};

/// With more bots than this, the head-to-head table is too wide for a terminal.
const MAX_HEAD_TO_HEAD: usize = 12;
const COLUMNS: [(&str, Align); 10] = [
    ("Bot", Align::Left),
    ("Elo", Align::Right),
    ("Games", Align::Right),
    ("Wins", Align::Right),
    ("Draws", Align::Right),
    ("Turns", Align::Right),
    ("p50 ms", Align::Right),
    ("p99 ms", Align::Right),
    ("Timeouts", Align::Right),
    ("Errors", Align::Right),
];

fn row(bot: &BotReport) -> [String; 10] {
    let elo = bot.elo.zip(bot.elo_margin);
    [
        bot.name.into(),
        elo.map_or("-".into(), |(elo, margin)| format!("{:+} ± {margin:.0}", elo.round() as i64)),
        bot.games.to_string(),
        bot.wins.to_string(),
        bot.draws.to_string(),
        if bot.games == 0 { "-".into() } else { format!("{:.0}", bot.mean_turns) },
        millis(bot.p50_ms),
        millis(bot.p99_ms),
        bot.timeouts.to_string(),
        bot.errors.to_string(),
    ]
}

fn millis(time: Option<f64>) -> String {
    match time {
        None => "-".into(),
        Some(millis) if millis < 10.0 => format!("{millis:.2}"),
        Some(millis) => format!("{millis:.0}"),
    }
}

/// Lists a bot's causes of death with their counts, the most frequent first.
fn deaths(bot: &BotReport) -> String {
    let mut deaths = Vec::from_iter(bot.deaths);
    deaths.sort_by_key(|&(_, count)| Reverse(count));
    let deaths = deaths.iter().map(|(cause, count)| format!("{cause} {count}"));
    if deaths.len() == 0 { "none".into() } else { Vec::from_iter(deaths).join(", ") }
}

/// Returns a table of how often the bot of each row placed ahead of the bot of each column, behind
/// it, and level with it.
fn head_to_head(bots: &[BotReport]) -> String {
    let opponents = bots.iter().map(|bot| (bot.name, Align::Right));
    let columns = Vec::from_iter([("Won-lost-drawn", Align::Left)].into_iter().chain(opponents));
    let rows = bots.iter().map(|bot| {
        let cell = |other: &BotReport| match bot.against.get(other.name) {
            Some(duel) => format!("{}-{}-{}", duel.won, duel.lost, duel.drawn),
            None => "-".into(),
        };
        Vec::from_iter([bot.name.into()].into_iter().chain(bots.iter().map(cell)))
    });
    format_table(columns, rows)
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "\n{}", format_table(COLUMNS, self.bots.iter().map(row)))?;
        if (3..=MAX_HEAD_TO_HEAD).contains(&self.bots.len()) {
            write!(out, "\n\n{}", head_to_head(&self.bots))?;
        }

        // Deaths get their own table, because one more column would not fit in 80 characters.
        let columns = [("Bot", Align::Left), ("Deaths", Align::Left)];
        let rows = self.bots.iter().map(|bot| [bot.name.into(), deaths(bot)]);
        write!(out, "\n\n{}", format_table(columns, rows))?;

        let mut gap = "\n\n";
        for BotReport { name, failures, .. } in &self.bots {
            for (text, count) in failures {
                let times = if *count == 1 { "once".into() } else { format!("{count} times") };
                write!(out, "{}{name}, {times}: {text}", std::mem::replace(&mut gap, "\n"))?;
            }
        }
        match self.verdict.as_ref().filter(|verdict| !verdict.text.is_empty()) {
            Some(verdict) => write!(out, "\n\n{}", verdict.text),
            None => Ok(()),
        }
    }
}
