//! The `scores` command, which lists, exports, renames and removes results. It also works while a
//! server runs.

mod report;

use std::io::{self, BufWriter, Write};

use anyhow::{Context, anyhow, bail, ensure};
use snakepit_rules::Mode;

use self::report::{Format, Report};
use crate::{
    api, identity,
    store::{Change, Location, ResultFilter, ResultRow, Store},
};

const EXPORTED_AT_ONCE: u32 = 2000;

#[derive(clap::Subcommand)]
pub enum Scores {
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
    key: Option<KeyPrefix>,
}

#[derive(clap::Args)]
pub struct Filter {
    /// Only those under exactly this name
    #[arg(long)]
    name: Option<String>,
    /// Only those of a player's key, as the list shows it
    #[arg(long, value_name = "HEX", value_parser = key)]
    key: Option<KeyPrefix>,
    /// Only those of one game, such as classic
    #[arg(long, value_name = "ID")]
    mode: Option<String>,
    /// Only those of one room
    #[arg(long, value_name = "CODE")]
    room: Option<String>,
    /// Only those that count
    #[arg(long)]
    ranked: bool,
    /// Only those that ran much faster or slower than their clock
    #[arg(long)]
    off_pace: bool,
}

/// A prefix of the hash of a player key.
#[derive(Clone)]
struct KeyPrefix(Vec<u8>);

fn key(text: &str) -> Result<KeyPrefix, &'static str> {
    let bytes = hex::decode(text).ok().filter(|bytes| (6..=32).contains(&bytes.len()));
    bytes
        .map(KeyPrefix)
        .ok_or("expected the 12 hex digits that `scores list` shows, or up to all 64")
}

impl Filter {
    fn checked(self) -> anyhow::Result<ResultFilter> {
        let Self { name, key, mode, room, ranked, off_pace } = self;
        mode.as_deref().map(Mode::find).transpose()?;
        let key = key.map(|key| key.0);
        let room_code = room.map(|code| code.to_ascii_uppercase());
        Ok(ResultFilter { id: None, name, key, mode, room_code, ranked, off_pace })
    }
}

pub async fn run(command: Scores, database: &Location) -> anyhow::Result<()> {
    let store = if matches!(command, Scores::List { .. } | Scores::Export { .. }) {
        Store::open_to_query(database).await?
    } else {
        Store::open_existing(database).await?
    };
    let outcome = carry_out(command, &store).await;
    store.close().await;
    outcome
}

async fn carry_out(command: Scores, store: &Store) -> anyhow::Result<()> {
    let unreadable = "The results can't be read";
    let report = |format| Report::new(format, BufWriter::new(io::stdout()));
    match command {
        Scores::List { filter, limit, format } => {
            let rows = store.latest_results(&filter.checked()?, limit).await.context(unreadable)?;
            let mut report = report(format);
            report.add(&rows)?;
            Ok(report.finish()?)
        }
        Scores::Export { filter, format } => {
            let filter = filter.checked()?;
            let mut report = report(format);
            let mut last = 0;
            loop {
                let rows = store.results_after(last, &filter, EXPORTED_AT_ONCE).await;
                let rows = rows.context(unreadable)?;
                let Some(row) = rows.last() else { return Ok(report.finish()?) };
                last = row.id;
                report.add(&rows)?;
            }
        }
        Scores::Rename { whose, to } => {
            let to = identity::check_name(&to).map_err(|error| anyhow!(api::sentence(&error)))?;
            ensure!(!to.is_empty(), "The new name is empty.");
            change(store, whose, Change::Rename(to)).await
        }
        Scores::Remove { whose } => change(store, whose, Change::Remove).await,
    }
}

async fn change(store: &Store, whose: Whose, change: Change<'_>) -> anyhow::Result<()> {
    let Whose { id, name, key } = whose;
    let mut last = None;
    let filter = ResultFilter { id, name, key: key.map(|key| key.0), ..ResultFilter::default() };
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
                Change::Rename(to) => {
                    writeln!(io::stdout(), "Renamed result {id}: {name:?} to {to:?}.")
                }
                Change::Remove => {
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
