//! The SQLite back end.

mod backup;
mod damage;
mod open;

use sqlx::{
    Row, Sqlite, TypeInfo, ValueRef,
    sqlite::{SqliteQueryResult, SqliteRow},
};

pub use self::backup::{restore, verified_copy};
use super::{
    driver::{Driver, Query},
    value::Value,
};

impl Driver for Sqlite {
    const NOW: &str = "CAST(unixepoch('subsec') * 1000 AS INTEGER)";

    /// Replaces each `$n` with `?`, and puts the values in that order. SQLite looks up every named
    /// parameter in a list, which makes a batch of rows take quadratic time.
    fn adapt(query: Query) -> Query {
        let mut pieces = query.text.split('$');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        let mut values = Vec::with_capacity(query.values.len());
        for piece in pieces {
            let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
            let number = piece[..piece.len() - rest.len()].parse::<usize>().ok();
            match number.and_then(|number| query.values.get(number.checked_sub(1)?)) {
                Some(value) => {
                    values.push(value.clone());
                    text.extend(["?", rest]);
                }
                // This is not a parameter, but a JSON path such as `$.name`.
                None => text.extend(["$", piece]),
            }
        }
        Query { text: text.into(), values, is_repeated: query.is_repeated }
    }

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parameters_are_bound_in_the_order_of_the_text() {
        let query = Query {
            text: "SELECT $12, json_extract($1, '$.name') WHERE $12 > $2".into(),
            values: (1..=12).map(|number| Value::Integer(Some(number))).collect(),
            is_repeated: false,
        };
        let Query { text, values, .. } = Sqlite::adapt(query);
        assert_eq!(text, "SELECT ?, json_extract(?, '$.name') WHERE ? > ?");
        use Value::Integer;
        assert!(matches!(
            values[..],
            [Integer(Some(12)), Integer(Some(1)), Integer(Some(12)), Integer(Some(2))]
        ));
    }
}
