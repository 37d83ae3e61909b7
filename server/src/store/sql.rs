//! SQL statements that are written once, and run on either SQLite or PostgreSQL.
//!
//! In a statement, `$1` is a bound value, `{rows}` is a list of rows for `VALUES`, and `{now}` is
//! the database's time in milliseconds since 1970. Booleans are the integers 0 and 1.

use std::{borrow::Cow, fmt::Write, sync::Arc};

use futures_util::future::BoxFuture;
use sqlx::{Sqlite, SqlitePool};

use super::{
    database::{Result, StoreError},
    postgres, sqlite,
    value::{FromRow, Row, ToRow, ToValue, Value},
};
use crate::limits::{DatabaseTimer, Peer};

/// The most rows in one `{rows}` list. A batch costs far less than a statement for each row, but
/// with larger batches SQLite loses that gain in looking up its parameters.
pub const ROWS_IN_A_STATEMENT: usize = 64;

pub fn sql(text: &'static str) -> Statement {
    Statement { text: text.into(), values: Vec::new(), rows: None }
}

/// Like `sql`, for text that is built at run time. The text must never contain user input.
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

    /// Sets the rows for `{rows}`. The statement runs once for each batch of rows, and not at all
    /// if there are none.
    pub fn rows(mut self, rows: impl IntoIterator<Item = impl ToRow>) -> Self {
        self.rows = Some(rows.into_iter().map(ToRow::to_row).collect());
        self
    }

    /// Runs the statement, and returns how many rows it changed.
    pub async fn run(self, database: impl Into<Executor<'_>>) -> Result<u64> {
        Ok(self.execute(database.into()).await?.changed)
    }

    pub async fn all<T: FromRow>(self, database: impl Into<Executor<'_>>) -> Result<Vec<T>> {
        self.execute(database.into()).await?.rows.into_iter().map(T::from_row).collect()
    }

    pub async fn optional<T: FromRow>(
        self,
        database: impl Into<Executor<'_>>,
    ) -> Result<Option<T>> {
        self.execute(database.into()).await?.rows.into_iter().next().map(T::from_row).transpose()
    }

    pub async fn one<T: FromRow>(self, database: impl Into<Executor<'_>>) -> Result<T> {
        self.optional(database).await?.ok_or(StoreError::Sql(sqlx::Error::RowNotFound))
    }

    /// Runs every batch. The future is boxed so that the drivers' code is compiled once, and not
    /// into each caller.
    fn execute(self, mut database: Executor<'_>) -> BoxFuture<'_, Result<QueryOutput>> {
        Box::pin(async move {
            let mut output = QueryOutput::default();
            for query in self.queries() {
                let part = database.run(query).await?;
                output.rows.extend(part.rows);
                output.changed += part.changed;
            }
            Ok(output)
        })
    }

    fn queries(self) -> Vec<Query> {
        let Self { text, values, rows } = self;
        let Some(mut rows) = rows else { return vec![Query { text, values, is_repeated: true }] };
        let query = |batch: &mut [Vec<Value>]| {
            let mut list = String::new();
            let mut values = values.clone();
            for row in &mut *batch {
                list.push_str(if list.is_empty() { "(" } else { ", (" });
                for (column, value) in row.drain(..).enumerate() {
                    values.push(value);
                    let _ =
                        write!(list, "{}${}", if column == 0 { "" } else { ", " }, values.len());
                }
                list.push(')');
            }
            let is_repeated = batch.len() <= 2 || batch.len() == ROWS_IN_A_STATEMENT;
            Query { text: text.replace("{rows}", &list).into(), values, is_repeated }
        };
        rows.chunks_mut(ROWS_IN_A_STATEMENT).map(query).collect()
    }
}

/// One batch of a statement, ready for a back end to run.
pub struct Query {
    text: Cow<'static, str>,
    pub values: Vec<Value>,
    /// Whether the same text is likely to run again, which makes it worth caching as a prepared
    /// statement.
    pub is_repeated: bool,
}

impl Query {
    /// Returns the SQL, with `{now}` replaced by `now`, the back end's expression for the time.
    pub fn text(&self, now: &str) -> sqlx::AssertSqlSafe<String> {
        sqlx::AssertSqlSafe(self.text.replace("{now}", now))
    }
}

#[derive(Default)]
pub struct QueryOutput {
    pub rows: Vec<Row>,
    pub changed: u64,
}

impl QueryOutput {
    /// Appends a row from the driver. `value` converts one of its columns.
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
    Postgres(postgres::ConnectionPool),
}

impl Pool {
    pub fn new(backend: Backend) -> Self {
        Self { backend, payer: None }
    }

    /// Returns the same pool, with its statements and transactions charged to `peer`.
    pub fn paid_by(&self, peer: &Peer) -> Self {
        Self { backend: self.backend.clone(), payer: Some(peer.clone()) }
    }

    async fn run(&self, query: Query) -> Result<QueryOutput> {
        let backend = self.backend.clone();
        let work = async move {
            match backend {
                Backend::Sqlite(pool) => sqlite::run(&mut *pool.acquire().await?, query).await,
                Backend::Postgres(pool) => pool.session().await?.run(query).await,
            }
        };
        charged(self.start_timer().await, work).await
    }

    /// Begins a transaction with the statement for this pool's back end.
    pub async fn begin(&self, sqlite: &'static str, postgres: &'static str) -> Result<Transaction> {
        let backend = self.backend.clone();
        let work = async move {
            Ok(match backend {
                Backend::Sqlite(pool) => OpenTransaction::Sqlite(pool.begin_with(sqlite).await?),
                Backend::Postgres(pool) => OpenTransaction::Postgres(pool.begin(postgres).await?),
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
    open: Option<OpenTransaction>,
    timer: Option<Arc<DatabaseTimer>>,
}

enum OpenTransaction {
    Sqlite(sqlx::Transaction<'static, Sqlite>),
    Postgres(postgres::Session),
}

impl Transaction {
    pub fn is_postgres(&self) -> bool {
        matches!(self.open, Some(OpenTransaction::Postgres(_)))
    }

    async fn run(&mut self, query: Query) -> Result<QueryOutput> {
        let mut open = self.open.take().ok_or(sqlx::Error::PoolClosed)?;
        let work = async move {
            let output = match &mut open {
                OpenTransaction::Sqlite(transaction) => sqlite::run(transaction, query).await,
                OpenTransaction::Postgres(transaction) => transaction.run(query).await,
            };
            Ok((output, open))
        };
        let (output, open) = charged(self.timer.clone(), work).await?;
        self.open = Some(open);
        output
    }

    pub async fn commit(self) -> Result<()> {
        let open = self.open.ok_or(sqlx::Error::PoolClosed)?;
        let work = async move {
            match open {
                OpenTransaction::Sqlite(transaction) => Ok(transaction.commit().await?),
                OpenTransaction::Postgres(transaction) => transaction.commit().await,
            }
        };
        charged(self.timer, work).await
    }
}

/// The pool or the transaction in which a statement runs.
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
    async fn run(&mut self, query: Query) -> Result<QueryOutput> {
        match self {
            Self::Pool(pool) => pool.run(query).await,
            Self::Transaction(transaction) => transaction.run(query).await,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::future::pending;

    use futures_util::FutureExt;

    use super::*;
    use crate::{
        config::Config,
        limits::Limits,
        store::{Database, testing},
    };

    fn two_peers() -> [Peer; 2] {
        let limits = Limits::new(Config::parse("").unwrap().limits, Arc::default());
        [1, 2].map(|host| limits.peer([192, 0, 2, host].into()))
    }

    #[tokio::test]
    async fn a_transaction_holds_up_only_the_statements_of_its_own_address() {
        let (store, _guard) = testing::store().await;
        let database = Database::new(store);
        let [greedy, other] = two_peers();
        let greedy_store = database.paid_by(&greedy);
        let transaction = greedy_store.begin().await.unwrap();
        assert!(greedy.start_database_timer().now_or_never().is_none());

        let mut waiting = Box::pin(greedy_store.last_action_id());
        assert!((&mut waiting).now_or_never().is_none());
        assert_eq!(database.paid_by(&other).last_action_id().await.unwrap(), 0);
        greedy_store.commit(transaction).await.unwrap();
        // The statement that waited is next in the address's queue.
        assert!(greedy.start_database_timer().now_or_never().is_none());
        assert_eq!(waiting.await.unwrap(), 0);
        assert!(greedy.start_database_timer().await.is_some());
    }

    #[tokio::test]
    async fn a_statement_whose_caller_left_holds_up_only_its_own_address() {
        let [greedy, other] = two_peers();
        let timer = greedy.start_database_timer().await.map(Arc::new);
        assert!(charged(timer, pending::<Result<()>>()).now_or_never().is_none());
        assert!(greedy.start_database_timer().now_or_never().is_none());
        assert!(other.start_database_timer().now_or_never().is_some());
    }
}
