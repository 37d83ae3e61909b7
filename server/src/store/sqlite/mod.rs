//! The SQLite back end.

mod backup;
mod open;

use sqlx::{
    Row, Sqlite, TypeInfo, ValueRef,
    sqlite::{SqliteQueryResult, SqliteRow},
};

pub use self::backup::{restore, verified_copy};
use super::{driver::Driver, value::Value};

impl Driver for Sqlite {
    const NOW: &str = "CAST(unixepoch('subsec') * 1000 AS INTEGER)";

    fn value(row: &SqliteRow, index: usize) -> sqlx::Result<Value> {
        // For a null, sqlx reports the declared type of the column.
        Ok(match row.try_get_raw(index)?.type_info().name() {
            "INTEGER" => Value::Integer(row.try_get(index)?),
            "REAL" => Value::Real(row.try_get(index)?),
            "TEXT" => Value::Text(row.try_get(index)?),
            _ => Value::Bytes(row.try_get(index)?),
        })
    }

    fn rows_changed(result: SqliteQueryResult) -> u64 {
        result.rows_affected()
    }
}
