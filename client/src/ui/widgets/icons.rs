//! Painted icons, which the font lacks.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::reaction_faces::paint_reaction;
use crate::{
    connection::model::{Direction, Reaction},
    session::grid::step,
    ui::{INK, tokens::size},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Arrow(Direction),
    Tick,
    Cross,
    Play,
    Pause,
    StepBack,
    StepForward,
    Star,
    Trophy,
    Medal,
    Lock,
    Person,
    People,
    Gear,
    Reaction(Reaction),
    Swatch(Color32),
}

/// Paints an icon into the largest square in the middle of `rect`.
pub fn paint_icon(painter: &Painter, rect: Rect, icon: Icon, color: Color32) {
    let radius = rect.size().min_elem() / 2.0;
    let at = |x: f32, y: f32| rect.center() + vec2(x, y) * radius;
    let stroke = Stroke::new((radius * 0.26).max(1.5), color);
    let line = |points: &[Pos2]| painter.line(points.to_vec(), stroke);
    let fill =
        |points: &[Pos2]| painter.add(Shape::convex_polygon(points.to_vec(), color, Stroke::NONE));
    let bar = |x: f32| {
        painter.rect_filled(Rect::from_two_pos(at(x - 0.17, -0.7), at(x + 0.17, 0.7)), 1, color)
    };
    let person = |x: f32, scale: f32| {
        painter.circle_filled(at(x, 0.1 - 0.55 * scale), radius * 0.4 * scale, color);
        let shoulder = |step: u8| {
            let Vec2 { x: across, y: down } = Vec2::angled(-TAU * f32::from(step) / 16.0);
            at(x + across * 0.75 * scale, 0.85 + down * 0.75 * scale)
        };
        fill(&Vec::from_iter((0..=8).map(shoulder)));
    };
    match icon {
        Icon::Reaction(reaction) => paint_reaction(painter, rect.center(), radius * 1.3, reaction),
        Icon::Swatch(own) => _ = painter.circle(rect.center(), radius * 1.3, own, (1.0, INK)),
        Icon::Person => person(0.0, 1.0),
        Icon::People => {
            person(-0.55, 0.75);
            person(0.55, 0.75);
        }
        Icon::Trophy => {
            fill(&[at(-0.6, -0.9), at(0.6, -0.9), at(0.5, -0.1), at(0.0, 0.3), at(-0.5, -0.1)]);
            for side in [-1.0, 1.0] {
                let handle = [(0.55, -0.7), (0.95, -0.7), (0.85, -0.25), (0.45, -0.05)];
                let points = handle.map(|(x, y)| at(x * side, y));
                painter.line(points.to_vec(), Stroke::new(stroke.width * 0.6, color));
            }
            line(&[at(0.0, 0.1), at(0.0, 0.75)]);
            line(&[at(-0.5, 0.8), at(0.5, 0.8)]);
        }
        Icon::Medal => {
            let ribbon = color.gamma_multiply(0.6);
            for side in [-1.0, 1.0] {
                painter.line_segment(
                    [at(0.5 * side, -1.0), at(0.1 * side, -0.2)],
                    (radius * 0.4, ribbon),
                );
            }
            painter.circle(at(0.0, 0.3), radius * 0.68, color, (1.0, INK));
            painter.circle_stroke(
                at(0.0, 0.3),
                radius * 0.38,
                (radius * 0.1, INK.gamma_multiply(0.4)),
            );
        }
        Icon::Lock => {
            painter.circle_stroke(at(0.0, -0.3), radius * 0.36, stroke);
            painter.rect_filled(Rect::from_two_pos(at(-0.7, -0.2), at(0.7, 0.85)), 2, color);
        }
        Icon::Gear => {
            let thick = Stroke::new(radius * 0.4, color);
            painter.circle_stroke(rect.center(), radius * 0.34, thick);
            for tooth in 0..8_u8 {
                let out = Vec2::angled(TAU * f32::from(tooth) / 8.0) * radius;
                painter.line_segment([rect.center() + out * 0.6, rect.center() + out], thick);
            }
        }
        Icon::Arrow(direction) => {
            let ahead = step(direction).unwrap_or(Vec2::RIGHT) * radius;
            let at = |along: f32, aside: f32| rect.center() + ahead * along + ahead.rot90() * aside;
            line(&[at(-0.75, 0.0), at(0.6, 0.0)]);
            line(&[at(0.05, -0.6), at(0.65, 0.0), at(0.05, 0.6)]);
        }
        Icon::Tick => {
            line(&[at(-0.7, 0.05), at(-0.2, 0.55), at(0.75, -0.55)]);
        }
        Icon::Cross => {
            line(&[at(-0.55, -0.55), at(0.55, 0.55)]);
            line(&[at(-0.55, 0.55), at(0.55, -0.55)]);
        }
        Icon::Play => {
            fill(&[at(-0.55, -0.8), at(0.8, 0.0), at(-0.55, 0.8)]);
        }
        Icon::Pause => {
            bar(-0.38);
            bar(0.38);
        }
        Icon::StepBack | Icon::StepForward => {
            let side = if icon == Icon::StepBack { -1.0 } else { 1.0 };
            fill(&[at(-0.7 * side, -0.7), at(0.35 * side, 0.0), at(-0.7 * side, 0.7)]);
            bar(0.55 * side);
        }
        Icon::Star => {
            // A star is not convex, so it is laid from five kites.
            let point = |fifths: f32, reach: f32| {
                rect.center() + Vec2::angled((fifths / 5.0 - 0.25) * TAU) * radius * reach
            };
            for tip in [0.0, 1.0, 2.0, 3.0, 4.0] {
                fill(&[
                    point(tip, -0.2),
                    point(tip - 0.5, 0.45),
                    point(tip, 1.0),
                    point(tip + 0.5, 0.45),
                ]);
            }
        }
    }
}

/// An icon as high as a line of text.
pub fn icon(ui: &mut Ui, icon: Icon, color: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(size::ICON), Sense::hover());
    paint_icon(ui.painter(), rect, icon, color);
    response
}
