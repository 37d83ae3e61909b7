//! The whole field in a corner, where the window shows only a part.

use eframe::egui::{Mesh, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::{canvas::Canvas, ground::Ground};
use crate::{
    connection::model::EntityKind,
    ui::palette::{FRUIT, GATE, GROWTH, IMMUNE_WALL, INK, POISON, WALL},
};

const MARGIN: f32 = 12.0;

pub fn paint(canvas: &Canvas, ground: &Ground) {
    let (painter, palette, grid) = (&canvas.painter, canvas.palette, canvas.grid);
    let window = canvas.camera.window;
    let scale = (window.size().min_elem() * 0.27).clamp(80.0, 220.0) / grid.size().max_elem();
    let size = grid.size() * scale;
    let mut map = Rect::from_min_size(window.max - size - Vec2::splat(MARGIN), size);
    let own_head = canvas.options.seat.and_then(|seat| canvas.motion.position_of(seat, grid));
    // It gives way to the player rather than hide what lies ahead.
    if own_head.is_some_and(|head| map.expand(50.0).contains(canvas.camera.to_screen(head))) {
        map = map.translate(vec2(window.left() + MARGIN - map.left(), 0.0));
    }
    let to_map = |place: Pos2| map.min + place.to_vec2() * scale;
    let rect_to_map = |rect: Rect| Rect::from_min_max(to_map(rect.min), to_map(rect.max));

    painter.rect(map, 2, INK, Stroke::new(2.0, palette.rim), StrokeKind::Outside);

    let mut mesh = Mesh::default();
    for &run in &ground.obstacles {
        mesh.add_colored_rect(rect_to_map(run), IMMUNE_WALL);
    }
    let mut dot = |cell, least: f32, color| {
        let rect = Rect::from_center_size(to_map(grid.centre(cell)), Vec2::splat(scale.max(least)));
        mesh.add_colored_rect(rect, color);
    };
    for entity in &canvas.frame.entities {
        let color = match entity.kind() {
            EntityKind::Fruit => FRUIT,
            EntityKind::Growth => GROWTH,
            EntityKind::Poison => POISON,
            EntityKind::Gate => GATE,
            _ => IMMUNE_WALL,
        };
        dot(entity.cell, 2.0, color);
    }
    for snake in canvas.frame.snakes.iter().filter(|snake| !snake.ghost) {
        let color = canvas.seat_color(snake.seat);
        for (index, &cell) in snake.cells.iter().enumerate() {
            dot(cell, if index == 0 { 4.0 } else { 2.0 }, color);
        }
    }
    painter.add(mesh);

    let seen = rect_to_map(canvas.camera.visible()).intersect(map);
    painter.rect_stroke(seen, 0, Stroke::new(1.0, IMMUNE_WALL), StrokeKind::Inside);
    if let Some(head) = own_head {
        painter.circle_stroke(to_map(head), 5.0, Stroke::new(1.5, WALL));
    }
}
