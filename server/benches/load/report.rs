//! The measured stretch of a run, and the figures that every scenario prints.

use std::{fs, time::Duration};

use anyhow::{Result, bail};
use serde_json::{Value, json};
use tokio::{task::JoinSet, time::sleep};

use crate::server::Sample;

/// The tasks that load the server. None ends unless it fails.
pub type Players = JoinSet<Result<()>>;

/// Lets the players play, and fails as soon as one of them does.
pub async fn play_for(seconds: f64, players: &mut Players) -> Result<()> {
    tokio::select! {
        () = sleep(Duration::from_secs_f64(seconds)) => Ok(()),
        Some(ended) = players.join_next() => {
            ended??;
            bail!("A player stopped")
        }
    }
}

pub struct Stretch {
    pub idle: Sample,
    pub before: Sample,
    pub after: Sample,
}

impl Stretch {
    pub fn seconds(&self) -> f64 {
        (self.after.at - self.before.at).as_secs_f64()
    }

    /// How much a running total grew.
    pub fn growth(&self, total: impl Fn(&Sample) -> f64) -> f64 {
        total(&self.after) - total(&self.before)
    }

    /// Prints a scenario's own figures and the common ones as one line.
    pub fn print(&self, mut figures: Value) -> Result<()> {
        let cores = |micros: f64| round(micros / 1e6 / self.seconds(), 2);
        let loadavg = fs::read_to_string("/proc/loadavg")?;
        figures["seconds"] = round(self.seconds(), 1);
        figures["server_cores"] = cores(self.growth(|sample| sample.server.total_us));
        figures["client_cores"] = cores(self.growth(|sample| sample.client.total_us));
        figures["idle_rss_mib"] = round(self.idle.rss_kib / 1024.0, 1);
        figures["rss_mib"] = round(self.after.rss_kib / 1024.0, 1);
        figures["loadavg"] = round(loadavg.split(' ').next().unwrap_or_default().parse()?, 2);
        println!("{figures}");
        Ok(())
    }
}

pub fn round(number: f64, digits: i32) -> Value {
    let scale = 10f64.powi(digits);
    json!((number * scale).round() / scale)
}

/// The targets that a run has missed.
#[derive(Default)]
pub struct Misses(pub Vec<String>);

impl Misses {
    /// A figure that is missing misses its target.
    pub fn at_most(&mut self, figures: &Value, name: &str, most: f64) {
        if !figures[name].as_f64().is_some_and(|figure| figure <= most) {
            self.0.push(format!("{name} is {}, and may be {most}", figures[name]));
        }
    }

    pub fn at_least(&mut self, figures: &Value, name: &str, least: f64) {
        if !figures[name].as_f64().is_some_and(|figure| figure >= least) {
            self.0.push(format!("{name} is {}, and must be {least}", figures[name]));
        }
    }
}

/// Null if there are no times.
pub fn quantile_ms(times: &mut [Duration], share: f64) -> Value {
    times.sort_unstable();
    let place = (share * times.len().saturating_sub(1) as f64) as usize;
    times.get(place).map_or(Value::Null, |time| round(time.as_secs_f64() * 1000.0, 2))
}
