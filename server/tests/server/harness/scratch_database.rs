//! An empty PostgreSQL database that lasts for one test.

use std::{env, thread};

use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};

/// Names a database of a user who may create others. The tests then run on PostgreSQL.
const SWITCH: &str = "SNAKEPIT_TEST_DATABASE_URL";

pub struct ScratchDatabase {
    pub url: String,
    name: String,
    /// The database from which this one is dropped.
    parent: Option<String>,
}

impl ScratchDatabase {
    pub fn if_chosen() -> Option<Self> {
        env::var(SWITCH).ok().map(Self::beside)
    }

    pub fn beside(parent: String) -> Self {
        let mut database = Self::until_the_cluster_ends(&parent);
        database.parent = Some(parent);
        database
    }

    pub fn until_the_cluster_ends(parent: &str) -> Self {
        let name = format!("snakepit_test_{:016x}", fastrand::u64(..));
        execute(parent, format!("CREATE DATABASE {name}")).unwrap();
        let url = format!("{parent}{}dbname={name}", if parent.contains('?') { '&' } else { '?' });
        Self { url, name, parent: None }
    }
}

impl Drop for ScratchDatabase {
    fn drop(&mut self) {
        if let Some(parent) = &self.parent {
            let _ = execute(parent, format!("DROP DATABASE {} WITH (FORCE)", self.name));
        }
    }
}

/// On a thread of its own, since the caller may be inside a runtime.
fn execute(url: &str, statement: String) -> sqlx::Result<()> {
    let run = || {
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let mut connection = PgConnection::connect(url).await?;
            connection.execute(AssertSqlSafe(statement)).await?;
            connection.close().await
        })
    };
    thread::scope(|scope| scope.spawn(run).join().unwrap())
}
