//! The PostgreSQL back end.

mod open;
mod pool;
mod url;

use futures_util::TryStreamExt;
use sqlx::{Either, Executor, PgConnection, Row, TypeInfo, ValueRef, postgres::PgRow};

pub use self::{
    pool::{ConnectionPool, Session},
    url::Url,
};
use super::{
    sql::{Query, QueryOutput},
    value::{Kind, Value},
};

/// The SQL expression for the time in milliseconds since 1970.
const NOW: &str = "CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT)";

async fn run(connection: &mut PgConnection, query: Query) -> sqlx::Result<QueryOutput> {
    let mut bound = sqlx::query(query.text(NOW)).persistent(query.is_repeated);
    for value in query.values {
        bound = match value {
            Value::Null(Kind::Integer) => bound.bind(None::<i64>),
            Value::Null(Kind::Real) => bound.bind(None::<f64>),
            Value::Null(Kind::Text) => bound.bind(None::<String>),
            Value::Null(Kind::Bytes) => bound.bind(None::<Vec<u8>>),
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

fn value(row: &PgRow, index: usize) -> sqlx::Result<Value> {
    let raw = row.try_get_raw(index)?;
    Ok(match raw.type_info().name() {
        _ if raw.is_null() => Value::Null(Kind::Integer),
        "INT8" => Value::Integer(row.try_get(index)?),
        "INT4" => Value::Integer(row.try_get::<i32, _>(index)?.into()),
        "BOOL" => Value::Integer(row.try_get::<bool, _>(index)?.into()),
        "FLOAT8" => Value::Real(row.try_get(index)?),
        "BYTEA" => Value::Bytes(row.try_get(index)?),
        _ => Value::Text(row.try_get(index)?),
    })
}
