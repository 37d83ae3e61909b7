//! The server's Prometheus metrics.

use prometheus_client::{
    encoding::text,
    metrics::{counter::Counter, gauge::Gauge, histogram::Histogram},
    registry::Registry,
};

use crate::resource::Resource;

const LATENESS_BUCKETS: [f64; 11] =
    [0.001, 0.002, 0.003, 0.005, 0.0075, 0.01, 0.02, 0.05, 0.1, 0.3, 1.0];

pub struct Metrics {
    registry: Registry,
    pub turns: Counter,
    pub results: Counter,
    pub storage_errors: Counter,
    pub refusals: Counter,
    pub pending_results: Gauge,
    pub tick_lateness: Histogram,
    /// How much of each resource clients hold, in the order of `Resource::ALL`.
    pub in_use: [Gauge; Resource::ALL.len()],
}

impl Default for Metrics {
    fn default() -> Self {
        let mut registry = Registry::with_prefix("snakepit");
        let mut counter = |name, help| {
            let counter = Counter::default();
            registry.register(name, help, counter.clone());
            counter
        };
        let turns = counter("turns", "Turns played, in games and in rooms");
        let results = counter("results", "Results stored");
        let storage_errors = counter("storage_errors", "Writes to the database that failed");
        let refusals = counter("refusals", "Requests turned down by a limit");

        let mut gauge = |name: &str, help: &str| {
            let gauge = Gauge::default();
            registry.register(name, help, gauge.clone());
            gauge
        };
        let pending_results = gauge("pending_results", "Results that wait for the disk");
        let in_use = Resource::ALL.map(|resource| gauge(resource.id(), "Held by clients now"));

        let tick_lateness = Histogram::new(LATENESS_BUCKETS);
        let help = "How long after its time a room's frame was ready";
        registry.register("tick_lateness_seconds", help, tick_lateness.clone());
        Self {
            registry,
            turns,
            results,
            storage_errors,
            refusals,
            pending_results,
            tick_lateness,
            in_use,
        }
    }
}

impl Metrics {
    pub fn to_text(&self) -> String {
        let mut page = String::new();
        // Writing to a `String` can't fail.
        let _ = text::encode(&mut page, &self.registry);
        page
    }
}
