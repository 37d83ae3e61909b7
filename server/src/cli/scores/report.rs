//! Prints results as a table, as JSON or as CSV.

use std::io::{self, Write};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::{Value, json};

use crate::{
    cli::{
        table::{Align, format_table},
        text::{in_json, in_spreadsheet, in_terminal, time},
    },
    identity::Tag,
    store::{Pace, ResultRow, Unranked},
};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Table,
    Json,
    Csv,
}

impl Format {
    /// Returns a parser that accepts only the machine-readable formats.
    pub fn for_programs() -> impl TypedValueParser<Value = Self> {
        let format = |name: String| if name == "csv" { Self::Csv } else { Self::Json };
        PossibleValuesParser::new(["json", "csv"]).map(format)
    }
}

/// The name of a field in JSON and CSV, and the function that computes its value.
type ExportField = (&'static str, fn(&ResultRow) -> Value);

/// The fields of an exported result. Users' programs read them, so never remove or rename one.
const FIELDS: [ExportField; 18] = [
    ("id", |row| json!(row.id)),
    ("date", |row| json!(time(row.ended_at))),
    ("mode", |row| json!(row.leaderboard.split('/').next())),
    ("table", |row| json!(row.leaderboard)),
    ("name", |row| json!(row.name)),
    ("key", |row| json!(row.key.map(|key| hex::encode(key.0)))),
    ("score", |row| json!(row.score)),
    ("length", |row| json!(row.length)),
    ("duration_ms", |row| json!(row.duration_ms)),
    ("wall_ms", |row| json!(row.wall_ms)),
    ("pace", |row| json!(pace(row))),
    ("ranked", |row| json!(row.ranked)),
    ("unranked", |row| json!(unranked(row))),
    ("seats", |row| json!(Some(row.seats).filter(|&seats| seats > 0))),
    ("place", |row| json!(row.place)),
    ("won", |row| json!(row.won)),
    ("room", |row| json!(row.room_code)),
    ("address", |row| json!(row.address)),
];

/// Writes results in batches as they are read, so that an export of any size needs little memory.
pub struct Report<W> {
    format: Format,
    out: W,
    has_begun: bool,
}

impl<W: Write> Report<W> {
    pub fn new(format: Format, out: W) -> Self {
        Self { format, out, has_begun: false }
    }

    pub fn add(&mut self, rows: &[ResultRow]) -> io::Result<()> {
        match self.format {
            Format::Table => self.add_table(rows),
            Format::Json => rows.iter().try_for_each(|row| self.add_object(row)),
            Format::Csv => self.add_records(rows),
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        match self.format {
            Format::Table => {}
            Format::Json => writeln!(self.out, "{}]", if self.has_begun { "\n" } else { "[" })?,
            Format::Csv => self.add_records(&[])?,
        }
        self.out.flush()
    }

    fn is_first(&mut self) -> bool {
        !std::mem::replace(&mut self.has_begun, true)
    }

    fn add_object(&mut self, row: &ResultRow) -> io::Result<()> {
        let fields = FIELDS.map(|(name, value)| format!("\"{name}\":{}", value(row)));
        let before = if self.is_first() { '[' } else { ',' };
        write!(self.out, "{before}\n{{{}}}", in_json(&fields.join(",")))
    }

    fn add_records(&mut self, rows: &[ResultRow]) -> io::Result<()> {
        let mut records = csv::Writer::from_writer(Vec::new());
        if self.is_first() {
            records.write_record(FIELDS.map(|(name, _)| name))?;
        }
        for row in rows {
            records.write_record(FIELDS.map(|(_, value)| match value(row) {
                Value::Null => String::new(),
                Value::String(text) => in_spreadsheet(&text),
                other => other.to_string(),
            }))?;
        }
        self.out.write_all(&records.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }

    /// Prints the rows as a table. The player's name is the last column, so that a terminal that
    /// draws it wider than expected can't misalign another column.
    fn add_table(&mut self, rows: &[ResultRow]) -> io::Result<()> {
        if rows.is_empty() {
            return writeln!(self.out, "There are no such results.");
        }
        let titles = [
            "ID", "DATE", "TABLE", "SCORE", "TIME", "WALL", "PLACE", "ROOM", "NOTE", "KEY",
            "ADDRESS", "NAME",
        ];
        let seconds = |millis: i64| format!("{:.1}s", millis as f64 / 1000.0);
        let cells = |row: &ResultRow| {
            [
                Some(row.id.to_string()),
                Some(time(row.ended_at)),
                Some(row.leaderboard.clone()),
                Some(row.score.to_string()),
                Some(seconds(row.duration_ms)),
                row.wall_ms.map(seconds),
                row.place.map(|place| format!("{place}/{}", row.seats)),
                row.room_code.clone(),
                unranked(row).or(pace(row)).map(String::from),
                row.key.map(|key| Tag::from(key).to_string()),
                row.address.clone(),
                Some(row.name.clone()),
            ]
            .map(|cell| cell.map_or("-".into(), |text| in_terminal(&text)))
        };
        let columns = titles.map(|title| (title, Align::Left));
        writeln!(self.out, "{}", format_table(columns, rows.iter().map(cells)))
    }
}

fn pace(row: &ResultRow) -> Option<&'static str> {
    row.pace.map(|pace| match pace {
        Pace::Fast => "fast",
        Pace::Slow => "slow",
    })
}

fn unranked(row: &ResultRow) -> Option<&'static str> {
    let reason = row.unranked.map(|reason| match reason {
        Unranked::NoPoints => "no_points",
        Unranked::ChosenSeed => "chosen_seed",
        Unranked::LoadedSave => "loaded_save",
        Unranked::Bot => "bot",
        Unranked::Race => "race",
        Unranked::Practice => "practice",
        Unranked::OwnMap => "own_map",
        Unranked::EarlierDay => "earlier_day",
        Unranked::Lockstep => "lockstep",
        Unranked::DayClosed => "day_closed",
        Unranked::TooFast => "too_fast",
        Unranked::TooSlow => "too_slow",
        Unranked::AfterRemoval => "after_removal",
    });
    reason.or(row.outdone.then_some("outdone"))
}
