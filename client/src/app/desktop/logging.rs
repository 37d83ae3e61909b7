//! Writes the client's log to standard error.

use std::{env, io};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::{filter::Targets, layer::SubscriberExt};

/// `SNAKEPIT_LOG_LEVEL` sets the level. A program that has a subscriber already keeps its own.
pub fn start() {
    let level = env::var("SNAKEPIT_LOG_LEVEL").ok().and_then(|level| level.parse().ok());
    let filter = Targets::new().with_target("snakepit", level.unwrap_or(LevelFilter::WARN));
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_ansi(false)
        .log_internal_errors(false);
    let subscriber = tracing_subscriber::registry().with(filter).with(lines);
    _ = tracing::subscriber::set_global_default(subscriber);
}
