//! Runs one query through sqlx's driver for either back end.

use std::borrow::Cow;

use futures_util::{TryStreamExt, future::BoxFuture};
use sqlx::{
    AssertSqlSafe, Column, Either, Encode, IntoArguments, Row, Type, database::HasStatementCache,
};

use super::value::Value;

/// One batch of a statement, ready for a back end to run.
pub struct Query {
    pub text: Cow<'static, str>,
    pub values: Vec<Value>,
    /// Whether the same text is likely to run again, which makes it worth caching as a prepared
    /// statement.
    pub is_repeated: bool,
}

#[derive(Default)]
pub struct QueryOutput {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Value>>,
    pub changed: u64,
}

/// What differs between sqlx's drivers for the two back ends.
pub trait Driver: sqlx::Database<Arguments: IntoArguments<Self>> + HasStatementCache {
    /// The SQL expression for the time in milliseconds since 1970.
    const NOW: &str;

    /// Returns the query in the form that this back end runs fastest.
    fn adapt(query: Query) -> Query {
        query
    }

    fn value(row: &Self::Row, index: usize) -> sqlx::Result<Value>;

    fn rows_changed(result: Self::QueryResult) -> u64;
}

impl Query {
    pub fn run<'a, D: Driver>(
        self,
        connection: impl sqlx::Executor<'a, Database = D>,
    ) -> BoxFuture<'a, sqlx::Result<QueryOutput>>
    where
        Option<i64>: Encode<'a, D> + Type<D>,
        Option<f64>: Encode<'a, D> + Type<D>,
        Option<String>: Encode<'a, D> + Type<D>,
        Option<Vec<u8>>: Encode<'a, D> + Type<D>,
    {
        let Self { text, values, is_repeated } = D::adapt(self);
        let text = AssertSqlSafe(text.replace("{now}", D::NOW));
        let mut query = sqlx::query(text).persistent(is_repeated);
        for value in values {
            query = match value {
                Value::Integer(number) => query.bind(number),
                Value::Real(number) => query.bind(number),
                Value::Text(text) => query.bind(text),
                Value::Bytes(bytes) => query.bind(bytes),
            };
        }
        let mut parts = connection.fetch_many(query);
        Box::pin(async move {
            let mut output = QueryOutput::default();
            while let Some(part) = parts.try_next().await? {
                match part {
                    Either::Left(result) => output.changed += D::rows_changed(result),
                    Either::Right(row) => output.push::<D>(&row)?,
                }
            }
            Ok(output)
        })
    }
}

impl QueryOutput {
    fn push<D: Driver>(&mut self, row: &D::Row) -> sqlx::Result<()> {
        if self.rows.is_empty() {
            self.columns = row.columns().iter().map(|column| column.name().to_owned()).collect();
        }
        let values = (0..row.len()).map(|index| D::value(row, index));
        self.rows.push(values.collect::<sqlx::Result<_>>()?);
        Ok(())
    }
}
