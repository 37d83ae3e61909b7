//! A PostgreSQL connection pool in which every operation has a timeout.
//!
//! We don't use sqlx's pool, because it retries a refused connection until its timeout. While
//! PostgreSQL is stopped, that makes an address's first call fail after 5 s and its second after 13
//! s, with an error that doesn't name the cause. With this pool, a call fails in under 1 ms.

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
        driver::{Query, QueryOutput},
    },
    thread::Thread,
};

/// The longest wait for a working connection.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// The longest wait for the ping that checks an idle connection before it is reused.
const PING_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct ConnectionPool(Arc<PoolState>);

struct PoolState {
    options: PgConnectOptions,
    /// The `SET` statements that run on each new connection.
    settings: String,
    statement_timeout: Duration,
    permits: Arc<Semaphore>,
    idle: Mutex<Vec<PgConnection>>,
    /// The thread that opens and uses all connections. A socket only works while the runtime that
    /// opened it runs, and a caller's runtime may be busy or may stop.
    thread: Arc<Thread>,
}

impl ConnectionPool {
    pub(super) fn new(
        options: PgConnectOptions,
        settings: &str,
        connections: usize,
        statement_timeout: Duration,
        thread: Arc<Thread>,
    ) -> Self {
        let settings =
            format!("SET statement_timeout = {}; {settings}", statement_timeout.as_millis());
        let permits = Semaphore::new(connections).into();
        let idle = Mutex::default();
        Self(Arc::new(PoolState { options, settings, statement_timeout, permits, idle, thread }))
    }

    /// Begins a transaction with these statements.
    pub async fn begin(&self, statements: &'static str) -> Result<Session> {
        let mut session = self.session().await?;
        session.is_in_transaction = true;
        session.work(move |connection| connection.execute(statements)).await?;
        Ok(session)
    }

    pub async fn close(&self) {
        self.0.permits.close();
        let idle = std::mem::take(&mut *self.0.idle.lock());
        let close_all = async {
            for connection in idle {
                let _ = connection.close().await;
            }
            Ok(())
        };
        let _ = self.with_timeout(PING_TIMEOUT, close_all).await;
    }

    pub async fn session(&self) -> Result<Session> {
        let pool = self.clone();
        self.with_timeout(CONNECT_TIMEOUT, async move {
            let permit = pool.0.permits.clone().acquire_owned().await;
            let permit = permit.map_err(|_| sqlx::Error::PoolClosed)?;
            let held = Some((pool.connection().await?, permit));
            Ok(Session { pool, held, is_in_transaction: false })
        })
        .await
    }

    async fn connection(&self) -> sqlx::Result<PgConnection> {
        let idle = self.0.idle.lock().pop();
        if let Some(mut connection) = idle {
            if matches!(timeout(PING_TIMEOUT, connection.ping()).await, Ok(Ok(()))) {
                return Ok(connection);
            }
            // The fault that broke this connection has most likely broken the other idle
            // connections too.
            self.0.idle.lock().clear();
        }
        let mut connection = self.0.options.connect().await?;
        connection.execute(AssertSqlSafe(self.0.settings.clone())).await?;
        Ok(connection)
    }

    /// Runs `work` on the pool's thread until it ends or times out, even if the caller is cancelled.
    async fn with_timeout<T: Send + 'static>(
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

/// A connection that is checked out of the pool. Dropping the session rolls back its transaction, if
/// it has one, and returns the connection.
pub struct Session {
    pool: ConnectionPool,
    /// `None` after any failure, which closes the connection.
    held: Option<(PgConnection, OwnedSemaphorePermit)>,
    is_in_transaction: bool,
}

impl Session {
    /// Runs `work` on the connection, within the statement timeout.
    pub(super) async fn work<T: Send + 'static>(
        &mut self,
        work: impl for<'a> FnOnce(&'a mut PgConnection) -> BoxFuture<'a, sqlx::Result<T>>
        + Send
        + 'static,
    ) -> Result<T> {
        let mut held = self.held.take().ok_or(sqlx::Error::PoolClosed)?;
        let working = async move { Ok((work(&mut held.0).await?, held)) };
        let (outcome, held) =
            self.pool.with_timeout(self.pool.0.statement_timeout, working).await?;
        self.held = Some(held);
        Ok(outcome)
    }

    pub async fn run(&mut self, query: Query) -> Result<QueryOutput> {
        self.work(|connection| query.run(connection)).await
    }

    pub async fn commit(self) -> Result<()> {
        self.end_transaction("COMMIT").await
    }

    async fn end_transaction(mut self, statement: &'static str) -> Result<()> {
        self.work(move |connection| connection.execute(statement)).await?;
        self.is_in_transaction = false;
        Ok(())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let Some((connection, permit)) = self.held.take() else { return };
        if self.is_in_transaction {
            // The new session has the flag cleared, so that dropping it starts no second rollback.
            let held = Some((connection, permit));
            let session = Self { pool: self.pool.clone(), held, is_in_transaction: false };
            self.pool.0.thread.runtime.spawn(session.end_transaction("ROLLBACK"));
        } else {
            self.pool.0.idle.lock().push(connection);
        }
    }
}
