//! Statements that are written once, and run on SQLite or PostgreSQL.
//!
//! `$1` is a bound value, `{rows}` is a list for `VALUES`, and `{now}` is the database's time in
//! milliseconds since 1970. Flags are the integers 0 and 1.

use std::{borrow::Cow, fmt::Write, sync::Arc};

use futures_util::future::BoxFuture;
use sqlx::{Sqlite, SqlitePool};

use super::{
    database::{Result, StoreError},
    postgres, sqlite,
    value::{FromRow, Row, ToRow, ToValue, Value},
};
use crate::limits::{DatabaseTimer, Peer};

/// One statement for many rows costs far less than one for each. With many more, SQLite would
/// spend the gain on looking up its parameters.
pub const ROWS_IN_A_STATEMENT: usize = 64;

pub fn sql(text: &'static str) -> Statement {
    Statement { text: text.into(), values: Vec::new(), rows: None }
}

/// For text that is put together at run time. Only the schema's own names may be in it.
pub fn built_sql(text: String) -> Statement {
    Statement { text: text.into(), values: Vec::new(), rows: None }
}

#[must_use]
pub struct Statement {
    text: Cow<'static, str>,
    values: Vec<Value>,
    rows: Option<Vec<Vec<Value>>>,
}

impl Statement {
    pub fn bind(self, value: impl ToValue) -> Self {
        self.bind_all([value.to_value()])
    }

    pub fn bind_all(mut self, values: impl IntoIterator<Item = Value>) -> Self {
        self.values.extend(values);
        self
    }

    /// The statement runs once for each batch of these, and so not at all for none.
    pub fn rows(mut self, rows: impl IntoIterator<Item = impl ToRow>) -> Self {
        self.rows = Some(rows.into_iter().map(ToRow::to_row).collect());
        self
    }

    /// Gives how many rows it changed.
    pub async fn run(self, database: impl Into<Executor<'_>>) -> Result<u64> {
        Ok(self.answer(database.into()).await?.changed)
    }

    pub async fn all<T: FromRow>(self, database: impl Into<Executor<'_>>) -> Result<Vec<T>> {
        self.answer(database.into()).await?.rows.into_iter().map(T::from_row).collect()
    }

    pub async fn optional<T: FromRow>(
        self,
        database: impl Into<Executor<'_>>,
    ) -> Result<Option<T>> {
        self.answer(database.into()).await?.rows.into_iter().next().map(T::from_row).transpose()
    }

    pub async fn one<T: FromRow>(self, database: impl Into<Executor<'_>>) -> Result<T> {
        self.optional(database).await?.ok_or(StoreError::Sql(sqlx::Error::RowNotFound))
    }

    /// Boxed, so that the drivers' futures are compiled once and not into each query.
    fn answer(self, mut database: Executor<'_>) -> BoxFuture<'_, Result<Answer>> {
        Box::pin(async move {
            let mut answer = Answer::default();
            for query in self.queries() {
                let part = database.run(query).await?;
                answer.rows.extend(part.rows);
                answer.changed += part.changed;
            }
            Ok(answer)
        })
    }

    fn queries(self) -> Vec<Query> {
        let Self { text, values, rows } = self;
        let Some(mut rows) = rows else { return vec![Query { text, values, recurs: true }] };
        let query = |batch: &mut [Vec<Value>]| {
            let (mut list, mut values) = (String::new(), values.clone());
            for row in &mut *batch {
                list.push_str(if list.is_empty() { "(" } else { ", (" });
                for (column, value) in row.drain(..).enumerate() {
                    values.push(value);
                    let _ =
                        write!(list, "{}${}", if column == 0 { "" } else { ", " }, values.len());
                }
                list.push(')');
            }
            let recurs = batch.len() <= 2 || batch.len() == ROWS_IN_A_STATEMENT;
            Query { text: text.replace("{rows}", &list).into(), values, recurs }
        };
        rows.chunks_mut(ROWS_IN_A_STATEMENT).map(query).collect()
    }
}

/// What a back end is asked to run.
pub struct Query {
    text: Cow<'static, str>,
    pub values: Vec<Value>,
    /// The same text will come again, so it is worth keeping prepared.
    pub recurs: bool,
}

impl Query {
    /// `now` is the back end's expression for the time.
    pub fn text(&self, now: &str) -> sqlx::AssertSqlSafe<String> {
        sqlx::AssertSqlSafe(self.text.replace("{now}", now))
    }
}

#[derive(Default)]
pub struct Answer {
    pub rows: Vec<Row>,
    pub changed: u64,
}

impl Answer {
    /// Adds a driver's row, of which `value` reads a column.
    pub fn push<R: sqlx::Row>(
        &mut self,
        row: &R,
        value: fn(&R, usize) -> sqlx::Result<Value>,
    ) -> sqlx::Result<()> {
        let names = || row.columns().iter().map(|column| sqlx::Column::name(column).to_owned());
        let columns =
            self.rows.first().map_or_else(|| names().collect(), |row| row.columns.clone());
        let values = (0..row.len()).map(|index| value(row, index)).collect::<sqlx::Result<_>>()?;
        self.rows.push(Row { columns, values });
        Ok(())
    }
}

/// A connection pool. Each statement that runs on it is a transaction of its own.
#[derive(Clone)]
pub struct Pool {
    backend: Backend,
    /// The peer that is charged for the database's time.
    payer: Option<Peer>,
}

#[derive(Clone)]
pub enum Backend {
    Sqlite(SqlitePool),
    Postgres(postgres::Pool),
}

impl Pool {
    pub fn new(backend: Backend) -> Self {
        Self { backend, payer: None }
    }

    /// Returns the same pool, with its statements and transactions charged to `peer`.
    pub fn paid_by(&self, peer: &Peer) -> Self {
        Self { backend: self.backend.clone(), payer: Some(peer.clone()) }
    }

    async fn run(&self, query: Query) -> Result<Answer> {
        let backend = self.backend.clone();
        let work = async move {
            match backend {
                Backend::Sqlite(pool) => sqlite::run(&mut *pool.acquire().await?, query).await,
                Backend::Postgres(pool) => pool.run(query).await,
            }
        };
        charged(self.start_timer().await, work).await
    }

    /// Begins a transaction with the statement for this pool's back end.
    pub async fn begin(&self, sqlite: &'static str, postgres: &'static str) -> Result<Transaction> {
        let backend = self.backend.clone();
        let work = async move {
            Ok(match backend {
                Backend::Sqlite(pool) => Open::Sqlite(pool.begin_with(sqlite).await?),
                Backend::Postgres(pool) => Open::Postgres(pool.begin(postgres).await?),
            })
        };
        let timer = self.start_timer().await;
        Ok(Transaction { open: Some(charged(timer.clone(), work).await?), timer })
    }

    async fn start_timer(&self) -> Option<Arc<DatabaseTimer>> {
        self.payer.as_ref()?.start_database_timer().await.map(Arc::new)
    }

    pub async fn close(&self) {
        match &self.backend {
            Backend::Sqlite(pool) => pool.close().await,
            Backend::Postgres(pool) => pool.close().await,
        }
    }
}

/// Runs `work` and keeps the timer running until it ends, even if the caller has left by then.
async fn charged<T: Send + 'static>(
    timer: Option<Arc<DatabaseTimer>>,
    work: impl Future<Output = Result<T>> + Send + 'static,
) -> Result<T> {
    let Some(timer) = timer else { return work.await };
    let task = tokio::spawn(async move {
        let _timer = timer;
        work.await
    });
    task.await.map_err(|_| sqlx::Error::WorkerCrashed)?
}

/// A transaction, which is rolled back unless it is committed.
///
/// The payer's other statements wait until it ends. Code that holds a transaction must therefore
/// run all its statements in it.
pub struct Transaction {
    /// `None` while a statement runs, and after a statement has been cancelled.
    open: Option<Open>,
    timer: Option<Arc<DatabaseTimer>>,
}

enum Open {
    Sqlite(sqlx::Transaction<'static, Sqlite>),
    Postgres(postgres::Transaction),
}

impl Transaction {
    pub fn is_postgres(&self) -> bool {
        matches!(self.open, Some(Open::Postgres(_)))
    }

    async fn run(&mut self, query: Query) -> Result<Answer> {
        let mut open = self.open.take().ok_or(sqlx::Error::PoolClosed)?;
        let work = async move {
            let answer = match &mut open {
                Open::Sqlite(transaction) => sqlite::run(transaction, query).await,
                Open::Postgres(transaction) => transaction.run(query).await,
            };
            Ok((answer, open))
        };
        let (answer, open) = charged(self.timer.clone(), work).await?;
        self.open = Some(open);
        answer
    }

    pub async fn commit(self) -> Result<()> {
        let open = self.open.ok_or(sqlx::Error::PoolClosed)?;
        let work = async move {
            match open {
                Open::Sqlite(transaction) => Ok(transaction.commit().await?),
                Open::Postgres(transaction) => transaction.commit().await,
            }
        };
        charged(self.timer, work).await
    }
}

/// Where a statement runs.
pub enum Executor<'a> {
    Pool(&'a Pool),
    Transaction(&'a mut Transaction),
}

impl<'a> From<&'a Pool> for Executor<'a> {
    fn from(pool: &'a Pool) -> Self {
        Self::Pool(pool)
    }
}

impl<'a> From<&'a mut Transaction> for Executor<'a> {
    fn from(transaction: &'a mut Transaction) -> Self {
        Self::Transaction(transaction)
    }
}

impl Executor<'_> {
    async fn run(&mut self, query: Query) -> Result<Answer> {
        match self {
            Self::Pool(pool) => pool.run(query).await,
            Self::Transaction(transaction) => transaction.run(query).await,
        }
    }
}
