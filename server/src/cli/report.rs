//! Prints rows as a table, as JSON or as CSV.

use std::{
    io::{self, BufWriter, Stdout, Write},
    marker::PhantomData,
};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::Value;

use super::text::{in_json, in_spreadsheet};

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
pub type ExportField<Row> = (&'static str, fn(&Row) -> Value);

/// A row that a report can print.
pub trait Reported: Sized + 'static {
    /// The fields in JSON and CSV. Users' programs read them, so never remove or rename one.
    const FIELDS: &[ExportField<Self>];

    /// Lays the rows out for a terminal. A player's name must be the last column, so that a terminal
    /// that draws it wider than expected can't misalign another column.
    fn table(rows: &[Self]) -> String;
}

/// Writes rows in batches as they are read, so that an export of any size needs little memory.
pub struct Report<Row> {
    format: Format,
    out: BufWriter<Stdout>,
    has_begun: bool,
    row_type: PhantomData<Row>,
}

impl<Row: Reported> Report<Row> {
    pub fn new(format: Format) -> Self {
        Self { format, out: BufWriter::new(io::stdout()), has_begun: false, row_type: PhantomData }
    }

    pub fn add(&mut self, rows: &[Row]) -> io::Result<()> {
        match self.format {
            Format::Table => writeln!(self.out, "{}", Row::table(rows)),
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

    fn add_object(&mut self, row: &Row) -> io::Result<()> {
        let fields = Row::FIELDS.iter().map(|(name, value)| format!("\"{name}\":{}", value(row)));
        let before = if self.is_first() { '[' } else { ',' };
        write!(self.out, "{before}\n{{{}}}", in_json(&Vec::from_iter(fields).join(",")))
    }

    fn add_records(&mut self, rows: &[Row]) -> io::Result<()> {
        let mut records = csv::Writer::from_writer(Vec::new());
        if self.is_first() {
            records.write_record(Row::FIELDS.iter().map(|(name, _)| name))?;
        }
        for row in rows {
            records.write_record(Row::FIELDS.iter().map(|(_, value)| match value(row) {
                Value::Null => String::new(),
                Value::String(text) => in_spreadsheet(&text),
                other => other.to_string(),
            }))?;
        }
        self.out.write_all(&records.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }
}
