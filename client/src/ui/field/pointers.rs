//! Arrows at the edge of the view, which lead to the exit and to the last enemies of a floor.

use eframe::egui::{Color32, Vec2};

use super::canvas::{Canvas, Pen};
use crate::{
    connection::model::{Entity, EntityKind},
    ui::palette::{GATE, INK, MARK},
};

/// With more enemies than this, a player meets them without a search.
const FEW_ENEMIES: usize = 2;

pub fn paint(canvas: &Canvas) {
    if !canvas.grid.is_in_campaign {
        return;
    }
    let exits = canvas.entities(EntityKind::Exit).filter(|exit| exit.value == 1);
    exits.chain(canvas.entities(EntityKind::Mark)).for_each(|exit| point_at(canvas, exit, MARK));
    if canvas.entities(EntityKind::Enemy).count() <= FEW_ENEMIES {
        canvas.entities(EntityKind::Enemy).for_each(|enemy| point_at(canvas, enemy, GATE));
    }
}

fn point_at(canvas: &Canvas, target: &Entity, colour: Color32) {
    let view = canvas.camera.visible();
    let place = canvas.motion.place(target, canvas.grid);
    if view.contains(place) {
        return;
    }
    let towards = place - view.center();
    let reach = (view.size() / 2.0 - Vec2::splat(0.5)) / towards.abs().max(Vec2::splat(0.01));
    let pen = canvas.pen(view.center() + towards * reach.min_elem()).facing(towards.normalized());
    arrow(pen, colour);
}

/// Paints an outlined arrowhead that points the way that `pen` faces.
pub fn arrow(pen: Pen, colour: Color32) {
    for (size, colour) in [(1.4, INK), (1.0, colour)] {
        pen.scaled(size).polygon(&[[0.3, 0.0], [-0.15, 0.24], [-0.15, -0.24]], colour);
    }
}
