//! The `scores` command, which lists, exports, renames and removes results. It also works while a
//! server runs.

mod columns;

use std::io::{self, Write};

use anyhow::{Context, bail, ensure};
use snakepit_rules::Mode;

use super::report::{Format, Report};
use crate::{
    identity,
    store::{ResultChange, ResultFilter, ResultRow, Store},
};

const EXPORTED_AT_ONCE: u32 = 2000;

#[derive(clap::Subcommand)]
pub enum ScoresCommand {
    /// Shows the latest results
    List {
        #[command(flatten)]
        filter: Filter,
        /// How many
        #[arg(long, default_value = "30", value_name = "N")]
        limit: u32,
        #[arg(long, default_value = "table")]
        format: Format,
    },
    /// Prints all results, oldest first
    Export {
        #[command(flatten)]
        filter: Filter,
        #[arg(long, default_value = "json", value_parser = Format::for_programs(), value_name = "FORMAT")]
        format: Format,
    },
    /// Gives one result, or all of a player's, another name. Their replays get it too
    Rename {
        #[command(flatten)]
        whose: Whose,
        /// The new name
        #[arg(long, value_name = "NAME")]
        to: String,
    },
    /// Takes out one result, or all of a player's
    Remove {
        #[command(flatten)]
        whose: Whose,
    },
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
pub struct Whose {
    /// One result, by the id that `scores list`, TopScores and verify give
    id: Option<i64>,
    /// The results under exactly this name
    #[arg(long)]
    name: Option<String>,
    /// The results of a player's key, as `scores list` shows it
    #[arg(long, value_name = "HEX", value_parser = key)]
    key: Option<Box<[u8]>>,
}

#[derive(clap::Args)]
pub struct Filter {
    /// Only results under exactly this name
    #[arg(long)]
    name: Option<String>,
    /// Only results of this player key, as `scores list` shows it
    #[arg(long, value_name = "HEX", value_parser = key)]
    key: Option<Box<[u8]>>,
    /// Only results of one game, such as classic
    #[arg(long, value_name = "ID")]
    mode: Option<String>,
    /// Only results of one room
    #[arg(long, value_name = "CODE")]
    room: Option<String>,
    /// Only results that count
    #[arg(long)]
    ranked: bool,
    /// Only results that ran much faster or slower than their clock
    #[arg(long)]
    off_pace: bool,
}

/// Parses a prefix of the hash of a player key.
fn key(text: &str) -> Result<Box<[u8]>, &'static str> {
    let bytes = hex::decode(text).ok().filter(|bytes| (6..=32).contains(&bytes.len()));
    bytes
        .map(Box::from)
        .ok_or("expected the 12 hex digits that `scores list` shows, or up to all 64")
}

impl Filter {
    fn checked(self) -> anyhow::Result<ResultFilter> {
        let Self { name, key, mode, room, ranked, off_pace } = self;
        mode.as_deref().map(Mode::find).transpose()?;
        let key = key.map(Vec::from);
        let room_code = room.map(|code| code.to_ascii_uppercase());
        Ok(ResultFilter { id: None, name, key, mode, room_code, ranked, off_pace })
    }
}

pub async fn run(command: ScoresCommand, store: &Store) -> anyhow::Result<()> {
    let unreadable = "The results can't be read";
    match command {
        ScoresCommand::List { filter, limit, format } => {
            let rows = store.latest_results(&filter.checked()?, limit).await.context(unreadable)?;
            let mut report = Report::new(format);
            report.add(&rows)?;
            Ok(report.finish()?)
        }
        ScoresCommand::Export { filter, format } => {
            let filter = filter.checked()?;
            let mut report = Report::new(format);
            let mut last = 0;
            loop {
                let rows = store.results_after(last, &filter, EXPORTED_AT_ONCE).await;
                let rows = rows.context(unreadable)?;
                let Some(row) = rows.last() else { return Ok(report.finish()?) };
                last = row.id;
                report.add(&rows)?;
            }
        }
        ScoresCommand::Rename { whose, to } => {
            let to = identity::check_name(&to)?;
            ensure!(!to.is_empty(), "The new name is empty.");
            change(store, whose, ResultChange::Rename(to)).await
        }
        ScoresCommand::Remove { whose } => change(store, whose, ResultChange::Remove).await,
    }
}

async fn change(store: &Store, whose: Whose, change: ResultChange<'_>) -> anyhow::Result<()> {
    let Whose { id, name, key } = whose;
    let mut last = None;
    let filter = ResultFilter { id, name, key: key.map(Vec::from), ..ResultFilter::default() };
    if let Some(key) = &filter.key {
        let keys = store.count_keys(key).await.context("The results can't be read")?;
        ensure!(keys <= 1, "{keys} keys begin so; give the whole one from `scores export`.");
    }
    loop {
        let rows = store.change_results(last.unwrap_or(0), &filter, change).await;
        let rows = rows.context("The results can't all be changed; run this again for the rest")?;
        if rows.is_empty() {
            break;
        }
        for ResultRow { id, name, score, .. } in rows {
            // Write errors are ignored, so that every result is changed even if the output has closed.
            let _ = match change {
                ResultChange::Rename(to) => {
                    writeln!(io::stdout(), "Renamed result {id}: {name:?} to {to:?}.")
                }
                ResultChange::Remove => {
                    writeln!(io::stdout(), "Removed result {id}: {name:?} with {score} points.")
                }
            };
            last = Some(id);
        }
    }
    match (last, id) {
        (Some(_), _) => Ok(()),
        (None, Some(id)) if filter.name.is_none() && filter.key.is_none() => {
            bail!("There is no result {id}.")
        }
        (None, _) => bail!("There is no such result; `scores list` shows names and keys."),
    }
}
