//! The `ladder` command, which lists, exports and resets the ladder's table, and removes bots from it.
//! It also works while a server runs.

use std::io::{self, Write};

use anyhow::{Context, ensure};
use serde_json::{Value, json};

use super::{
    report::{ExportField, Format, Report, Reported},
    table::{Align, format_table},
    text::in_terminal,
};
use crate::{
    identity::Tag,
    ladder::{LadderTable, Standing, standings},
    store::{LadderEntry, Store, StoreError},
};

#[derive(clap::Subcommand)]
pub enum LadderCommand {
    /// Shows the table, with each entered bot's key and address as `bans add` takes them
    List,
    /// Prints the table for a program or a spreadsheet
    Export {
        #[arg(long, default_value = "json", value_parser = Format::for_programs(), value_name = "FORMAT")]
        format: Format,
    },
    /// Forgets one bot's rating and totals, or everybody's. Entered bots keep their names
    Reset {
        /// The bot's exact name
        #[arg(required_unless_present = "all")]
        name: Option<String>,
        /// Every bot
        #[arg(long, conflicts_with = "name")]
        all: bool,
    },
    /// Disconnects an entered bot, forgets its rating, and frees its name
    Remove {
        /// The bot's exact name
        name: String,
    },
}

pub async fn run(command: LadderCommand, store: &Store) -> anyhow::Result<()> {
    let unchanged = "The ladder can't be changed";
    let unknown = |name: &str| {
        format!(
            "The ladder has no bot {name:?} with a rating or an entry; `ladder list` shows the names."
        )
    };
    let done = match command {
        LadderCommand::List => return print(store, Format::Table).await,
        LadderCommand::Export { format } => return print(store, format).await,
        LadderCommand::Reset { name: None, .. } => {
            store.reset_ladders().await.context(unchanged)?;
            "Reset every rating.".into()
        }
        LadderCommand::Reset { name: Some(name), .. } => {
            ensure!(store.reset_ladder_bot(&name).await.context(unchanged)?, unknown(&name));
            format!("Reset the rating of {name:?}.")
        }
        LadderCommand::Remove { name } => {
            let entries = store.ladder_entries().await.context(unchanged)?;
            ensure!(store.remove_ladder_bot(&name).await.context(unchanged)?, unknown(&name));
            if entries.iter().any(|entry| entry.name == name) {
                format!("Removed {name:?} from the ladder.")
            } else {
                format!(
                    "Reset the rating of {name:?}. It plays on for as long as the config lists it."
                )
            }
        }
    };
    Ok(writeln!(io::stdout(), "{done}")?)
}

async fn print(store: &Store, format: Format) -> anyhow::Result<()> {
    let mut report = Report::new(format);
    report.add(&read_rows(store).await.context("The ladder can't be read")?)?;
    Ok(report.finish()?)
}

struct Row {
    /// The mode and options. This and `rank` are `None` for an entered bot that has played no match.
    table: Option<String>,
    rank: Option<usize>,
    standing: Standing,
    entry: Option<LadderEntry>,
}

/// Returns the rows of each mode and set of options, best first, and then the bots without a match.
async fn read_rows(store: &Store) -> Result<Vec<Row>, StoreError> {
    let entries = store.ladder_entries().await?;
    let mut rows = Vec::new();
    for key in store.ladder_keys().await? {
        let rated = standings(&store.ladder(&key).await?);
        let mut table = LadderTable { rows: rated, ..LadderTable::default() };
        table.sort();
        for (rank, standing) in (1..).zip(table.rows) {
            let entry = entries.iter().find(|entry| entry.name == standing.name).cloned();
            rows.push(Row { table: Some(key.clone()), rank: Some(rank), standing, entry });
        }
    }
    for entry in entries {
        if rows.iter().all(|row| row.standing.name != entry.name) {
            let standing = Standing::unrated(&entry.name);
            rows.push(Row { table: None, rank: None, standing, entry: Some(entry) });
        }
    }
    Ok(rows)
}

impl Row {
    fn elo(&self) -> Option<i64> {
        self.rank.map(|_| self.standing.elo.value.round() as i64)
    }

    fn margin(&self) -> Option<i64> {
        self.rank.map(|_| self.standing.elo.margin().round() as i64)
    }

    fn address(&self) -> Option<String> {
        self.entry.as_ref()?.address_tag.clone()
    }

    fn answer_millis(&self, percent: u64) -> Value {
        let time = self.standing.totals.conduct.times.percentile(percent);
        json!(time.map(|time| time.as_micros() as f64 / 1000.0))
    }
}

impl Reported for Row {
    const FIELDS: &[ExportField<Self>] = &[
        ("table", |row| json!(row.table)),
        ("rank", |row| json!(row.rank)),
        ("name", |row| json!(row.standing.name)),
        ("elo", |row| json!(row.elo())),
        ("margin", |row| json!(row.margin())),
        ("matches", |row| json!(row.standing.totals.games)),
        ("wins", |row| json!(row.standing.totals.wins)),
        ("draws", |row| json!(row.standing.totals.draws)),
        ("timeouts", |row| json!(row.standing.totals.conduct.timeouts())),
        ("errors", |row| json!(row.standing.totals.conduct.errors())),
        ("p50_ms", |row| row.answer_millis(50)),
        ("p99_ms", |row| row.answer_millis(99)),
        ("key", |row| json!(row.entry.as_ref().map(|entry| hex::encode(entry.key.0)))),
        ("address", |row| json!(row.address())),
    ];

    fn table(rows: &[Self]) -> String {
        if rows.is_empty() {
            return "No bot has entered the ladder or played on it.".into();
        }
        let columns = [
            ("TABLE", Align::Left),
            ("RANK", Align::Right),
            ("ELO", Align::Right),
            ("±", Align::Right),
            ("MATCHES", Align::Right),
            ("WINS", Align::Right),
            ("KEY", Align::Left),
            ("ADDRESS", Align::Left),
            ("NAME", Align::Left),
        ];
        let cells = |row: &Self| {
            [
                row.table.clone(),
                row.rank.map(|rank| rank.to_string()),
                row.elo().map(|elo| elo.to_string()),
                row.margin().map(|margin| margin.to_string()),
                Some(row.standing.totals.games.to_string()),
                Some(row.standing.totals.wins.to_string()),
                row.entry.as_ref().map(|entry| Tag::from(entry.key).to_string()),
                row.address(),
                Some(row.standing.name.clone()),
            ]
            .map(|cell| cell.map_or("-".into(), |text| in_terminal(&text)))
        };
        format_table(columns, rows.iter().map(cells))
    }
}
