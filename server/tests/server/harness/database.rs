//! A site's database, reached from outside as a host might.

use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection, Executor, PgConnection, Row, SqliteConnection,
    sqlite::SqliteConnectOptions,
};

use super::{PATIENCE, Site};

/// Holds a lock until it is dropped.
#[allow(dead_code, reason = "only its end matters")]
pub enum Locked {
    Sqlite(SqliteConnection),
    Postgres(PgConnection),
}

impl Site {
    async fn connect_to_file(&self) -> SqliteConnection {
        let options = SqliteConnectOptions::new().filename(self.database()).busy_timeout(PATIENCE);
        options.create_if_missing(true).connect().await.unwrap()
    }

    /// Runs SQL that both back ends take, and gives the first column of its rows.
    pub async fn sql(&self, statement: &str) -> Vec<i64> {
        let statement = AssertSqlSafe(statement);
        let Some(url) = self.url() else {
            let mut database = self.connect_to_file().await;
            let rows = sqlx::query_scalar(statement).fetch_all(&mut database).await.unwrap();
            database.close().await.unwrap();
            return rows;
        };
        let mut database = PgConnection::connect(url).await.unwrap();
        // Without parameters the answer comes as text, whatever the width of the numbers.
        let rows = database.fetch_all(statement).await.unwrap();
        database.close().await.unwrap();
        rows.iter().map(|row| row.get_unchecked::<&str, _>(0).parse().unwrap()).collect()
    }

    /// Counts rows, as in `count("results WHERE score > 0")`.
    pub async fn count(&self, rows: &str) -> i64 {
        self.sql(&format!("SELECT count(*) FROM {rows}")).await[0]
    }

    /// Bytes as this back end's SQL writes them.
    pub fn blob(&self, bytes: &[u8]) -> String {
        let hex = hex::encode(bytes);
        if self.url().is_some() { format!("'\\x{hex}'") } else { format!("x'{hex}'") }
    }

    /// Keeps out every write, and no read.
    pub async fn lock_database(&self) -> Locked {
        let Some(url) = self.url() else {
            let mut database = self.connect_to_file().await;
            database.execute("BEGIN IMMEDIATE").await.unwrap();
            return Locked::Sqlite(database);
        };
        let mut database = PgConnection::connect(url).await.unwrap();
        let lock = "BEGIN; SELECT pg_advisory_xact_lock(1399745392, 1);
            DO $$ BEGIN EXECUTE (
                SELECT 'LOCK ' || string_agg(tablename, ', ') || ' IN EXCLUSIVE MODE'
                FROM pg_tables WHERE schemaname = current_schema());
            END $$";
        database.execute(lock).await.unwrap();
        Locked::Postgres(database)
    }
}
