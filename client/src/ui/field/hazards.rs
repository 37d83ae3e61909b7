//! Cells that cost health.

use eframe::egui::{Mesh, Rect, Vec2, vec2};

use super::canvas::Canvas;
use crate::{connection::model::EntityKind, ui::palette::HAZARD};

/// A wash with diamonds on it, which tell in grey too. There may be hundreds, so all are one mesh.
pub fn paint(canvas: &Canvas) {
    let (mut mesh, side) = (Mesh::default(), canvas.camera.cell);
    for hazard in canvas.entities(EntityKind::Hazard) {
        let centre = canvas.camera.to_screen(canvas.grid.place(hazard));
        let color = HAZARD.gamma_multiply(0.42 * canvas.motion.arrival(hazard));
        mesh.add_colored_rect(Rect::from_center_size(centre, Vec2::splat(side)), color);
        for spot in [vec2(-0.25, -0.25), vec2(0.25, 0.25)] {
            let first = mesh.vertices.len() as u32;
            for corner in [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT] {
                mesh.colored_vertex(centre + (spot + corner * 0.13) * side, color);
            }
            mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        }
    }
    canvas.painter.add(mesh);
}
