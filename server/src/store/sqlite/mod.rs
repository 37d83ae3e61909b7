//! The SQLite back end.

mod backup;
mod open;

use futures_util::TryStreamExt;
use sqlx::{Either, Executor, Row, SqliteConnection, TypeInfo, ValueRef, sqlite::SqliteRow};

pub use self::backup::{restore, verified_copy};
use super::{
    database::Result,
    sql::{Query, QueryOutput},
    value::{Kind, Value},
};

/// The SQL expression for the time in milliseconds since 1970.
const NOW: &str = "CAST(unixepoch('subsec') * 1000 AS INTEGER)";

pub async fn run(connection: &mut SqliteConnection, query: Query) -> Result<QueryOutput> {
    let mut bound = sqlx::query(query.text(NOW)).persistent(query.is_repeated);
    for value in query.values {
        bound = match value {
            Value::Null(_) => bound.bind(None::<i64>),
            Value::Integer(number) => bound.bind(number),
            Value::Real(number) => bound.bind(number),
            Value::Text(text) => bound.bind(text),
            Value::Bytes(bytes) => bound.bind(bytes),
        };
    }
    let mut output = QueryOutput::default();
    let mut parts = connection.fetch_many(bound);
    while let Some(part) = parts.try_next().await? {
        match part {
            Either::Left(done) => output.changed += done.rows_affected(),
            Either::Right(row) => output.push(&row, value)?,
        }
    }
    Ok(output)
}

fn value(row: &SqliteRow, index: usize) -> sqlx::Result<Value> {
    let raw = row.try_get_raw(index)?;
    Ok(match raw.type_info().name() {
        _ if raw.is_null() => Value::Null(Kind::Integer),
        "INTEGER" => Value::Integer(row.try_get(index)?),
        "REAL" => Value::Real(row.try_get(index)?),
        "TEXT" => Value::Text(row.try_get(index)?),
        _ => Value::Bytes(row.try_get(index)?),
    })
}
