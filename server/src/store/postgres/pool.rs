//! Connections that outlive no fault, and keep nobody waiting for ever.
//!
//! sqlx's pool hides why it can't connect, and waits without a deadline on a connection that comes
//! back from a database that hangs.

use std::{sync::Arc, time::Duration};

use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection, Executor, PgConnection, postgres::PgConnectOptions,
};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

use crate::{
    store::{
        database::{Result, StoreError},
        sql::{Answer, Query},
    },
    thread::Thread,
};

/// How long it may take to get a connection that answers.
const CONNECT_TIME: Duration = Duration::from_secs(5);
/// One that has lain idle may have lost its peer without a word.
const PING_TIME: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Pool(Arc<Shared>);

struct Shared {
    options: PgConnectOptions,
    /// What each new session is told first.
    settings: String,
    statement_time: Duration,
    places: Arc<Semaphore>,
    idle: Mutex<Vec<PgConnection>>,
    /// A socket works only while the runtime that made it runs, so all are made and used here.
    thread: Arc<Thread>,
}

impl Pool {
    pub(super) fn new(
        options: PgConnectOptions,
        settings: &str,
        connections: usize,
        statement_time: Duration,
        thread: Arc<Thread>,
    ) -> Self {
        let settings =
            format!("SET statement_timeout = {}; {settings}", statement_time.as_millis());
        let (places, idle) = (Semaphore::new(connections).into(), Mutex::default());
        Self(Arc::new(Shared { options, settings, statement_time, places, idle, thread }))
    }

    pub async fn run(&self, query: Query) -> Result<Answer> {
        let mut session = self.session().await?;
        let answer = session.work(|connection| Box::pin(super::run(connection, query))).await?;
        session.give_back();
        Ok(answer)
    }

    pub async fn begin(&self, statements: &'static str) -> Result<Transaction> {
        let mut transaction = Transaction(self.session().await?);
        transaction.0.work(move |connection| connection.execute(statements)).await?;
        Ok(transaction)
    }

    pub async fn close(&self) {
        self.0.places.close();
        let idle = std::mem::take(&mut *self.0.idle.lock());
        let goodbyes = async {
            for connection in idle {
                let _ = connection.close().await;
            }
            Ok(())
        };
        let _ = self.within(PING_TIME, goodbyes).await;
    }

    pub(super) async fn session(&self) -> Result<Session> {
        let pool = self.clone();
        self.within(CONNECT_TIME, async move {
            let place = pool.0.places.clone().acquire_owned().await;
            let _place = place.map_err(|_| sqlx::Error::PoolClosed)?;
            Ok(Session { held: Some((pool.connection().await?, _place)), pool })
        })
        .await
    }

    async fn connection(&self) -> sqlx::Result<PgConnection> {
        let idle = self.0.idle.lock().pop();
        if let Some(mut connection) = idle {
            if matches!(timeout(PING_TIME, connection.ping()).await, Ok(Ok(()))) {
                return Ok(connection);
            }
            // Whatever ended it has ended the others too.
            self.0.idle.lock().clear();
        }
        let mut connection = self.0.options.connect().await?;
        connection.execute(AssertSqlSafe(self.0.settings.clone())).await?;
        Ok(connection)
    }

    /// Runs on the pool's thread, to its end or its deadline, even if the caller goes away.
    async fn within<T: Send + 'static>(
        &self,
        time: Duration,
        work: impl Future<Output = sqlx::Result<T>> + Send + 'static,
    ) -> Result<T> {
        match self.0.thread.runtime.spawn(async move { timeout(time, work).await }).await {
            Ok(Ok(outcome)) => Ok(outcome?),
            Ok(Err(_)) => Err(StoreError::Silent),
            Err(_) => Err(sqlx::Error::WorkerCrashed.into()),
        }
    }
}

/// A connection in use. Any failure closes it, as does dropping this, and PostgreSQL then rolls
/// back what it had begun.
pub(super) struct Session {
    pool: Pool,
    held: Option<(PgConnection, OwnedSemaphorePermit)>,
}

impl Session {
    pub(super) async fn work<T: Send + 'static>(
        &mut self,
        work: impl for<'a> FnOnce(&'a mut PgConnection) -> BoxFuture<'a, sqlx::Result<T>>
        + Send
        + 'static,
    ) -> Result<T> {
        let mut held = self.held.take().ok_or(sqlx::Error::PoolClosed)?;
        let working = async move { Ok((work(&mut held.0).await?, held)) };
        let (outcome, held) = self.pool.within(self.pool.0.statement_time, working).await?;
        self.held = Some(held);
        Ok(outcome)
    }

    fn give_back(&mut self) {
        if let Some((connection, _place)) = self.held.take() {
            self.pool.0.idle.lock().push(connection);
        }
    }
}

pub struct Transaction(Session);

impl Transaction {
    pub async fn run(&mut self, query: Query) -> Result<Answer> {
        self.0.work(|connection| Box::pin(super::run(connection, query))).await
    }

    pub async fn commit(mut self) -> Result<()> {
        self.0.work(|connection| connection.execute("COMMIT")).await?;
        self.0.give_back();
        Ok(())
    }
}

/// Keeps the connection of a transaction that its owner has merely given up.
impl Drop for Transaction {
    fn drop(&mut self) {
        if let Some(held) = self.0.held.take() {
            let mut session = Session { pool: self.0.pool.clone(), held: Some(held) };
            self.0.pool.0.thread.runtime.spawn(async move {
                let _ = session.work(|connection| connection.execute("ROLLBACK")).await;
                session.give_back();
            });
        }
    }
}
