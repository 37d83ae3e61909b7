//! Runs the server, which is what the program does when no subcommand is given.

use std::{
    io::{self, IsTerminal, Write},
    net::SocketAddr,
    path::PathBuf,
};

use anyhow::Context;
use futures_util::FutureExt;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::{filter::Targets, layer::SubscriberExt, util::SubscriberInitExt};

use super::{signals, values::address};
use crate::{
    ServeArgs, Server,
    api::{self, Access, Announcement, Site, Tls},
    server::{Hosting, lan_address},
    store::Location,
};

/// The flags for the network, metrics and logs, which the launcher does not have.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct HostArgs {
    /// The address to serve on; 0.0.0.0:50051 lets other machines in
    #[arg(long, env = "SNAKEPIT_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:50051", value_parser = address)]
    listen: SocketAddr,
    /// Where the other nodes on the same PostgreSQL reach this one [default: where it listens]
    #[arg(long, env = "SNAKEPIT_ADVERTISE", value_name = "ADDR", value_parser = host_and_port)]
    advertise: Option<String>,
    /// A PEM certificate chain, which turns TLS on
    #[arg(long, env = "SNAKEPIT_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// The certificate's PEM private key
    #[arg(long, env = "SNAKEPIT_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// Lets in only the clients that know it. Prefer the variable: other users can read a flag
    #[arg(long, env = "SNAKEPIT_PASSWORD", hide_env_values = true)]
    password: Option<String>,
    /// Lets the windows on the local network list this server, under this name
    #[arg(long, env = "SNAKEPIT_ANNOUNCE", value_name = "NAME")]
    announce: Option<String>,
    /// An address on which to serve Prometheus metrics, at /metrics
    #[arg(long, env = "SNAKEPIT_METRICS", value_name = "ADDR", value_parser = address)]
    metrics: Option<SocketAddr>,
    /// How to write logs, which go to standard error
    #[arg(long, env = "SNAKEPIT_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
    /// off, error, warn, info or debug
    #[arg(long, env = "SNAKEPIT_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    log_level: LevelFilter,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

/// Checks the form of `--advertise`. The host name is not resolved here, because it only has to
/// resolve on the other nodes.
fn host_and_port(text: &str) -> Result<String, String> {
    let is_valid = text.parse::<http::uri::Authority>().is_ok_and(|address| {
        !address.host().is_empty() && !text.contains('@') && address.port_u16() > Some(0)
    });
    is_valid.then(|| text.into()).ok_or("expected a host and a port, such as 10.0.0.5:50051".into())
}

/// Serves until the process receives a signal to stop.
pub async fn run(args: HostArgs, files: &ServeArgs, database: &Location) -> anyhow::Result<()> {
    start_logging(args.log_format, args.log_level);
    // Many systems allow a process only 1,024 open files, far below the server's connection limit.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let (stop, reloads) = signals::of_a_server().context("Signals can't be caught")?;

    let certificate = args.tls_cert.zip(args.tls_key);
    let tls = certificate.map(|(chain, key)| Tls::read(chain, key).map(Into::into)).transpose()?;
    let password = args.password.filter(|password| !password.is_empty());
    anyhow::ensure!(
        password
            .iter()
            .all(|text| text.trim() == text && text.bytes().all(|byte| matches!(byte, b' '..=b'~'))),
        "A password travels in a gRPC header, so it must be printable ASCII with no space at either end."
    );
    let site = Site::read(files.web.as_deref())?;
    // The ports are bound first, so that the database is not created or migrated if a port is in use.
    let listener = api::listen(args.listen)?;
    let metrics = args.metrics.map(api::listen).transpose()?;

    let address = listener.local_addr()?;
    let announce = |name: String| Announcement::start(&name, address, tls.is_some());
    let _announcement = args.announce.map(announce).transpose()?;
    let advertised = args.advertise.unwrap_or_else(|| own_address(address));
    let server = Server::open_at(database, files, Some(advertised)).await?;
    if password.is_some() && tls.is_none() && !address.ip().is_loopback() {
        tracing::warn!("Without TLS the password crosses the network in the clear");
    }
    tracing::info!(%address, tls = tls.is_some(), "Serving");
    // Write errors are ignored, because the server must also run with its standard output closed.
    if let Some(metrics) = &metrics {
        let _ = writeln!(io::stdout(), "Metrics on {}", metrics.local_addr()?);
    }
    let _ = writeln!(io::stdout(), "Listening on {address}");
    let access = Access { password, by_address_only: false };
    let hosting = Hosting { tls, access, site, metrics, reloads, ..Hosting::default() };
    server.host(listener, hosting, stop.boxed()).await
}

/// Returns the address that a node advertises by default. A node that listens on every interface
/// advertises its address on the local network.
fn own_address(listening: SocketAddr) -> String {
    let on_network = listening.ip().is_unspecified().then(lan_address).flatten();
    on_network.map_or(listening, |ip| (ip, listening.port()).into()).to_string()
}

fn start_logging(format: LogFormat, level: LevelFilter) {
    // Libraries log only warnings and errors, because their debug logs may show a password header.
    let filter = Targets::new()
        .with_default(level.min(LevelFilter::WARN))
        // h2 warns about each client that misbehaves, which would let any client flood the log.
        .with_target("h2", level.min(LevelFilter::ERROR))
        // sqlx would log a malformed line of the PostgreSQL password file, with its password.
        .with_target("sqlx_postgres::options", LevelFilter::OFF)
        .with_target(env!("CARGO_CRATE_NAME"), level);
    let logs = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_target(false)
        .log_internal_errors(false);
    let registry = tracing_subscriber::registry().with(filter);
    match format {
        LogFormat::Text => registry.with(logs.with_ansi(io::stderr().is_terminal())).init(),
        LogFormat::Json => registry.with(logs.json().flatten_event(true)).init(),
    }
}
