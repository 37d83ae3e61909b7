//! How health looks, on the field and beside it.

use eframe::egui::Color32;

use super::palette::{FRUIT, GROWTH, HEAD};

const FULL: u32 = 100;

/// The share of a gauge that this much health fills, and in which colour.
pub fn health_gauge(health: u32) -> (f32, Color32) {
    let color = match health {
        ..=25 => FRUIT,
        26..=50 => HEAD,
        _ => GROWTH,
    };
    (health.min(FULL) as f32 / FULL as f32, color)
}
