//! Where games are played: on one server, or with `--postgres` on nodes, and what that costs.

use std::net::SocketAddr;

use anyhow::{Result, ensure};
use serde_json::Value;
use sqlx::{Connection, PgConnection, query_as, query_scalar};

use crate::{
    Args,
    report::round,
    scratch_database::ScratchDatabase,
    server::{Folder, Server, cpu},
};

pub struct Site {
    /// Has every game.
    pub owner: Server,
    /// Takes every stream, and forwards it.
    forwarder: Option<Server>,
    database: Option<ScratchDatabase>,
}

/// Running totals at one moment.
#[derive(Default)]
pub struct Totals {
    forwarder_us: f64,
    forwarder_kib: f64,
    commits: f64,
    rows: f64,
    log_bytes: f64,
    /// Of the sessions that are open, which a node's stay. 0 if PostgreSQL is on another machine.
    database_us: f64,
}

impl Site {
    pub async fn start(args: &Args, config: &str) -> Result<Self> {
        let database = args.postgres.clone().map(ScratchDatabase::beside);
        let start = async || {
            let url = database.as_ref().map(|database| database.url.as_str());
            Server::start_on(Folder::new()?, &args.program, config, url).await
        };
        let owner = start().await?;
        let forwarder = if args.forward { Some(start().await?) } else { None };
        Ok(Self { owner, forwarder, database })
    }

    /// Where streams go.
    pub fn entrance(&self) -> SocketAddr {
        self.forwarder.as_ref().unwrap_or(&self.owner).address
    }

    pub async fn totals(&self) -> Result<Totals> {
        let mut totals = Totals::default();
        if let Some(forwarder) = &self.forwarder {
            let owns = |(name, count): &(String, f64)| {
                ["snakepit_games", "snakepit_rooms"].contains(&name.as_str()) && *count > 0.0
            };
            ensure!(!forwarder.metrics().await?.iter().any(owns), "Some games have moved");
            let sample = forwarder.sample()?;
            (totals.forwarder_us, totals.forwarder_kib) = (sample.server.total_us, sample.rss_kib);
        }
        let Some(database) = &self.database else { return Ok(totals) };
        let mut session = PgConnection::connect(&database.url).await?;
        // The first and the last count for the whole of PostgreSQL, so it should have no other use.
        (totals.commits, totals.rows, totals.log_bytes) = query_as(
            "SELECT txid_current()::float8, (tup_inserted + tup_updated + tup_deleted)::float8,
                 (pg_current_wal_lsn() - '0/0')::float8
             FROM pg_stat_database WHERE datname = current_database()",
        )
        .fetch_one(&mut session)
        .await?;
        let sessions = "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()
            AND (datname = current_database() OR datname IS NULL) AND inet_server_addr() = inet_client_addr()";
        let pids: Vec<i32> = query_scalar(sessions).fetch_all(&mut session).await?;
        let times = pids.iter().filter_map(|pid| cpu(&pid.to_string()).ok());
        totals.database_us = times.map(|time| time.total_us).sum();
        session.close().await?;
        Ok(totals)
    }

    /// Adds what has happened since `before`, in which `answers` turns or frames reached clients.
    pub async fn report(
        &self,
        figures: &mut Value,
        before: &Totals,
        seconds: f64,
        answers: f64,
    ) -> Result<()> {
        let now = self.totals().await?;
        if self.forwarder.is_some() {
            let micros = now.forwarder_us - before.forwarder_us;
            figures["forwarder_cpu_us_each"] = round(micros / answers, 1);
            figures["forwarder_rss_mib"] = round(now.forwarder_kib / 1024.0, 1);
        }
        if self.database.is_some() {
            figures["db_commits_per_s"] = round((now.commits - before.commits) / seconds, 1);
            figures["db_rows_per_s"] = round((now.rows - before.rows) / seconds, 0);
            let log_kib = (now.log_bytes - before.log_bytes) / 1024.0;
            figures["db_log_kib_per_s"] = round(log_kib / seconds, 1);
            figures["db_cores"] = round((now.database_us - before.database_us) / 1e6 / seconds, 3);
        }
        Ok(())
    }
}
