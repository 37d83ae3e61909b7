//! Cells that are about to turn to wall.

use eframe::egui::{Color32, Mesh, Rect, Vec2, vec2};

use super::canvas::Canvas;
use crate::connection::model::EntityKind;

/// Each cell has one slanted stripe, and the stripes join. A ring has hundreds, so all are one mesh.
pub fn paint_stripes(canvas: &Canvas) {
    let mut mesh = Mesh::default();
    for warning in canvas.entities(EntityKind::Warning) {
        let place = canvas.grid.place(warning);
        if !canvas.sees(place) {
            continue;
        }
        let urgency = 1.0 - canvas.motion.time_left(warning).unwrap_or(0.0);
        let strength = 0.4 + 0.5 * urgency + 0.1 * canvas.wave(2.0);
        let color = canvas.palette.warning.gamma_multiply(strength);
        let cell =
            Rect::from_center_size(canvas.camera.to_screen(place), Vec2::splat(canvas.camera.cell));
        mesh.add_colored_rect(cell, color.gamma_multiply(0.25));
        let first = mesh.vertices.len() as u32;
        let band = [[0.0, 1.0], [1.0, 0.0], [1.0, 0.5], [0.5, 1.0]];
        for [x, y] in band.into_iter().chain([[0.0, 0.0], [0.5, 0.0], [0.0, 0.5]]) {
            mesh.colored_vertex(cell.lerp_inside(vec2(x, y)), color);
        }
        mesh.indices.extend([0, 1, 2, 0, 2, 3, 4, 5, 6].map(|corner| first + corner));
    }
    canvas.painter.add(mesh);
}

/// Among sprites a wall falls from above, and its shadow grows and darkens as it comes.
pub fn paint_shadows(canvas: &Canvas) {
    for warning in canvas.entities(EntityKind::Warning) {
        let nearness = 1.0 - canvas.motion.time_left(warning).unwrap_or(0.0);
        let color = Color32::BLACK.gamma_multiply(0.3 + 0.45 * nearness);
        let side = 0.5 + 0.5 * nearness;
        canvas.pen(canvas.grid.place(warning)).slab([0.0, 0.0], [side; 2], 0.14, color);
    }
}
