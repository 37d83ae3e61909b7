//! Falling confetti.

use std::f32::consts::TAU;

use eframe::egui::{Painter, Rect, Stroke, Vec2, vec2};

use crate::ui::palette::{BODY, GATE, GROWTH, HEAD, MARK};

/// Paints the confetti as it is at this share of its fall, from 0 to 1.
pub fn confetti(painter: &Painter, area: Rect, share: f32) {
    let strength = ((1.0 - share) * 4.0).min(1.0);
    for (piece, color) in (0..90u8).zip([BODY, HEAD, GROWTH, MARK, GATE].into_iter().cycle()) {
        // Multiples of irrational numbers scatter evenly without a random generator.
        let [across, delay, speed] =
            [0.618_034, 0.414_214, 0.732_051].map(|factor| (f32::from(piece) * factor).fract());
        let fall = share * (1.2 + speed) - 0.6 * delay;
        let sway = 0.02 * (share * 9.0 + delay * TAU).sin();
        let centre = area.lerp_inside(vec2(across + sway, fall));
        let half = Vec2::angled(share * 14.0 * (speed - 0.5) + delay * TAU) * 5.0;
        let stroke = Stroke::new(5.0, color.gamma_multiply(strength));
        painter.line_segment([centre - half, centre + half], stroke);
    }
}
