//! SQL statements that are written once, and run on either SQLite or PostgreSQL.
//!
//! In a statement, `$1` is a bound value, `{rows}` is a list of rows for `VALUES`, and `{now}` is
//! the database's time in milliseconds since 1970. Booleans are the integers 0 and 1.

use std::{borrow::Cow, fmt::Write, sync::Arc};

use futures_util::future::BoxFuture;
use serde::de::DeserializeOwned;
use sqlx::{Sqlite, SqlitePool};

use super::{
    database::{Result, StoreError},
    deserializer::RowDeserializer,
    driver::{Query, QueryOutput},
    postgres,
    value::{ToRow, ToValue, Value},
};
use crate::limits::{Peer, Timer};

/// The most rows in one `{rows}` list. A batch costs far less than a statement for each row.
const ROWS_IN_A_STATEMENT: usize = 64;

/// The SQL comment that marks where `Statement::filter` adds its conditions.
const FILTERS: &str = "/* filters */";

pub fn sql(text: &'static str) -> Statement {
    Statement { text: text.into(), values: Vec::new(), rows: None }
}

/// Like `sql`, for text that is built at run time. The text must never contain user input.
pub fn built_sql(text: String) -> Statement {
    Statement { text: text.into(), values: Vec::new(), rows: None }
}

#[derive(Clone)]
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

    /// Adds `condition` at the place of the comment `/* filters */`, if `applies` is true. Leaving
    /// unused conditions out of the text lets the database pick the right index.
    pub fn filter_if(mut self, applies: bool, condition: &str) -> Self {
        if applies {
            self.text = self.text.replace(FILTERS, &format!("AND {condition} {FILTERS}")).into();
        }
        self
    }

    /// Adds `condition` if `value` is set. In the condition, `?` stands for the value. Call this
    /// after all calls of `bind`.
    pub fn filter(self, condition: &str, value: &Option<impl ToValue>) -> Self {
        let parameter = format!("${}", self.values.len() + 1);
        self.filter_if(value.is_some(), &condition.replace('?', &parameter)).bind(value)
    }

    pub async fn run(self, database: impl Executor) -> Result<()> {
        self.execute(database).await.map(drop)
    }

    /// Runs the statement, and returns how many rows it changed.
    pub async fn count_changes(self, database: impl Executor) -> Result<u64> {
        Ok(self.execute(database).await?.changed)
    }

    /// Runs the statement, and deserializes each row into a `T`. `deserializer.rs` maps the columns.
    pub async fn all<T: DeserializeOwned>(self, database: impl Executor) -> Result<Vec<T>> {
        let QueryOutput { columns, rows, .. } = self.execute(database).await?;
        rows.into_iter().map(|row| T::deserialize(RowDeserializer::new(&columns, &row))).collect()
    }

    pub async fn optional<T: DeserializeOwned>(self, database: impl Executor) -> Result<Option<T>> {
        Ok(self.all(database).await?.into_iter().next())
    }

    pub async fn one<T: DeserializeOwned>(self, database: impl Executor) -> Result<T> {
        self.optional(database).await?.ok_or(StoreError::Sql(sqlx::Error::RowNotFound))
    }

    /// Runs every batch. The future is boxed so that the drivers' code is not compiled into each
    /// caller.
    pub fn execute<'a>(
        self,
        mut database: impl Executor + 'a,
    ) -> BoxFuture<'a, Result<QueryOutput>> {
        Box::pin(async move {
            let mut output = QueryOutput::default();
            for query in self.queries() {
                let part = database.run(query).await?;
                if output.rows.is_empty() {
                    output.columns = part.columns;
                }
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

/// The pool or the transaction in which a statement runs.
pub trait Executor: Send {
    fn run(&mut self, query: Query) -> impl Future<Output = Result<QueryOutput>> + Send;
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

    async fn start_timer(&self) -> Option<Arc<Timer>> {
        self.payer.as_ref()?.start_database_timer().await.map(Arc::new)
    }

    pub async fn close(&self) {
        match &self.backend {
            Backend::Sqlite(pool) => pool.close().await,
            Backend::Postgres(pool) => pool.close().await,
        }
    }
}

impl Executor for &Pool {
    async fn run(&mut self, query: Query) -> Result<QueryOutput> {
        let backend = self.backend.clone();
        let work = async move {
            match backend {
                Backend::Sqlite(pool) => Ok(query.run(&mut *pool.acquire().await?).await?),
                Backend::Postgres(pool) => pool.session().await?.run(query).await,
            }
        };
        charged(self.start_timer().await, work).await
    }
}

/// Runs `work` and keeps the timer running until it ends, even if the caller is cancelled.
async fn charged<T: Send + 'static>(
    timer: Option<Arc<Timer>>,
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
/// If the transaction is charged to a peer, that peer's other statements wait until it ends. Code
/// that holds a transaction must therefore run all its statements in it, or it would deadlock.
pub struct Transaction {
    /// `None` while a statement runs, and after a statement has been cancelled.
    open: Option<OpenTransaction>,
    timer: Option<Arc<Timer>>,
}

enum OpenTransaction {
    Sqlite(sqlx::Transaction<'static, Sqlite>),
    Postgres(postgres::Session),
}

impl Transaction {
    pub fn is_postgres(&self) -> bool {
        matches!(self.open, Some(OpenTransaction::Postgres(_)))
    }

    /// Inserts rows in the back end's fastest way. `target` is a table's name followed by its list
    /// of columns.
    pub async fn insert_all(&mut self, target: &str, rows: Vec<Vec<Value>>) -> Result<()> {
        if let Some(OpenTransaction::Postgres(session)) = &mut self.open {
            return session.copy_in(target, rows).await;
        }
        built_sql(format!("INSERT INTO {target} VALUES {{rows}}")).rows(rows).run(self).await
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

impl Executor for &mut Transaction {
    async fn run(&mut self, query: Query) -> Result<QueryOutput> {
        let mut open = self.open.take().ok_or(sqlx::Error::PoolClosed)?;
        let work = async move {
            let output = match &mut open {
                OpenTransaction::Sqlite(transaction) => {
                    query.run(&mut **transaction).await.map_err(Into::into)
                }
                OpenTransaction::Postgres(session) => session.run(query).await,
            };
            Ok((output, open))
        };
        let (output, open) = charged(self.timer.clone(), work).await?;
        self.open = Some(open);
        output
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
