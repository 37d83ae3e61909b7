//! The PostgreSQL back end.

mod copy_in;
mod open;
mod pool;
mod url;

use sqlx::{
    Postgres, Row, TypeInfo, ValueRef,
    postgres::{PgQueryResult, PgRow},
};

pub use self::{
    pool::{ConnectionPool, Session},
    url::Url,
};
use super::{driver::Driver, value::Value};

impl Driver for Postgres {
    const NOW: &str = "CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT)";

    fn value(row: &PgRow, index: usize) -> sqlx::Result<Value> {
        Ok(match row.try_get_raw(index)?.type_info().name() {
            "INT8" => Value::Integer(row.try_get(index)?),
            "INT4" => Value::Integer(row.try_get::<Option<i32>, _>(index)?.map(i64::from)),
            "BOOL" => Value::Integer(row.try_get::<Option<bool>, _>(index)?.map(i64::from)),
            "FLOAT8" => Value::Real(row.try_get(index)?),
            "BYTEA" => Value::Bytes(row.try_get(index)?),
            _ => Value::Text(row.try_get(index)?),
        })
    }

    fn rows_changed(result: PgQueryResult) -> u64 {
        result.rows_affected()
    }
}
