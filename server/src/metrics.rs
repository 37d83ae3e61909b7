//! The server's Prometheus metrics.

use prometheus_client::{
    encoding::text,
    metrics::{counter::Counter, gauge::Gauge, histogram::Histogram},
    registry::Registry,
};
use smart_default::SmartDefault;

use crate::resource::Resource;

const LATENESS_BUCKETS: [f64; 11] =
    [0.001, 0.002, 0.003, 0.005, 0.0075, 0.01, 0.02, 0.05, 0.1, 0.3, 1.0];

#[derive(SmartDefault)]
pub struct Metrics {
    pub turns: Counter,
    pub results: Counter,
    pub storage_errors: Counter,
    pub refusals: Counter,
    pub pending_results: Gauge,
    #[default(Histogram::new(LATENESS_BUCKETS))]
    pub tick_lateness: Histogram,
    /// How much of each resource clients hold, in the order of `Resource::ALL`.
    pub in_use: [Gauge; Resource::ALL.len()],
}

impl Metrics {
    /// Returns the current values in the text format that Prometheus reads.
    pub fn to_text(&self) -> String {
        let mut registry = Registry::with_prefix("snakepit");
        for (name, help, counter) in [
            ("turns", "Turns played, in games and in rooms", &self.turns),
            ("results", "Results stored", &self.results),
            ("storage_errors", "Writes to the database that failed", &self.storage_errors),
            ("refusals", "Requests turned down by a limit", &self.refusals),
        ] {
            registry.register(name, help, counter.clone());
        }
        let help = "Results that wait for the disk";
        registry.register("pending_results", help, self.pending_results.clone());
        for (resource, gauge) in Resource::ALL.iter().zip(&self.in_use) {
            registry.register(<&str>::from(resource), "Held by clients now", gauge.clone());
        }
        let help = "How long after its time a room's frame was ready";
        registry.register("tick_lateness_seconds", help, self.tick_lateness.clone());

        let mut page = String::new();
        // Writing to a `String` can't fail.
        let _ = text::encode(&mut page, &registry);
        page
    }
}
