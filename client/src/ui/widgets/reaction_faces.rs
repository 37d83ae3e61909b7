//! The pictures of the six reactions. They have the same colours in every theme.

use std::f32::consts::PI;

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use crate::{connection::model::Reaction, ui::INK};

const SKIN: Color32 = Color32::from_rgb(0xff, 0xc9, 0x3c);
const RED: Color32 = Color32::from_rgb(0xf5, 0x5a, 0x50);
const TEAR: Color32 = Color32::from_rgb(0x2f, 0x9b, 0xf0);

pub(super) fn paint_reaction(painter: &Painter, centre: Pos2, radius: f32, reaction: Reaction) {
    let at = |x: f32, y: f32| centre + vec2(x, y) * radius;
    let dot = |x, y, size: f32, colour| _ = painter.circle_filled(at(x, y), size * radius, colour);
    let line = |points: Vec<Pos2>| _ = painter.line(points, Stroke::new(radius * 0.15, INK));
    let fill =
        |points, colour| _ = painter.add(Shape::convex_polygon(points, colour, Stroke::NONE));
    let block =
        |from, to| _ = painter.rect_filled(Rect::from_two_pos(from, to), radius * 0.2, SKIN);
    // The lower half of an ellipse round (x, y), or with a negative height the upper half.
    let arc = |x: f32, y: f32, size: Vec2| {
        let point = |step: u8| at(x, y) + Vec2::angled(PI * f32::from(step) / 8.0) * size * radius;
        Vec::from_iter((0..=8).map(point))
    };
    let face = |colour| {
        dot(0.0, 0.0, 1.0, colour);
        [-0.36, 0.36].into_iter().for_each(|x| dot(x, -0.22, 0.13, INK));
    };
    match reaction {
        Reaction::ThumbsUp => {
            block(at(-0.9, -0.15), at(-0.55, 0.85));
            block(at(-0.45, -0.2), at(0.85, 0.85));
            fill(vec![at(-0.45, 0.0), at(-0.05, -0.95), at(0.3, -0.85), at(0.15, 0.0)], SKIN);
        }
        Reaction::Laugh => {
            face(SKIN);
            fill(arc(0.0, 0.12, vec2(0.6, 0.58)), INK);
        }
        Reaction::Wow => {
            face(SKIN);
            dot(0.0, 0.42, 0.3, INK);
        }
        Reaction::Sad => {
            face(SKIN);
            line(arc(0.0, 0.6, vec2(0.36, -0.26)));
            dot(0.55, 0.16, 0.2, TEAR);
        }
        Reaction::Angry => {
            face(RED);
            line(arc(0.0, 0.55, vec2(0.36, -0.18)));
            [-1.0, 1.0]
                .into_iter()
                .for_each(|side| line(vec![at(0.62 * side, -0.56), at(0.12 * side, -0.32)]));
        }
        Reaction::Heart => {
            [-0.44, 0.44].into_iter().for_each(|x| dot(x, -0.32, 0.52, RED));
            fill(vec![at(-0.82, 0.03), at(0.0, -0.3), at(0.82, 0.03), at(0.0, 0.92)], RED);
        }
        Reaction::Unspecified => {}
    }
}
