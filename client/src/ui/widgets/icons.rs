//! Painted arrows, ticks and key caps, which the font lacks.

use std::f32::consts::TAU;

use eframe::egui::{
    Button, Color32, FontId, Painter, Pos2, Rect, Response, Role, Sense, Shape, Stroke, StrokeKind,
    Ui, Vec2, WidgetInfo, vec2,
};

use super::Form;
use crate::{connection::model::Direction, session::grid::step, ui::Palette};

const CAP_SIDE: f32 = 22.0;

/// A small painted sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    /// Points this way.
    Arrow(Direction),
    /// Done, or yes.
    Tick,
    /// Failed, or no.
    Cross,
    /// Starts a replay.
    Play,
    /// Stops a replay.
    Pause,
    /// One turn back.
    StepBack,
    /// One turn on.
    StepForward,
    /// A best, or a winner.
    Star,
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
    match icon {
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
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
    paint_icon(ui.painter(), rect, icon, color);
    response
}

/// A button that shows an icon. `name` is its tooltip and its accessible name.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let size = Form::of(ui.ctx()).pick(vec2(40.0, 32.0), Vec2::splat(super::FINGER));
    let response = ui.add(Button::new("").min_size(size));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    let rect = Rect::from_center_size(response.rect.center(), Vec2::splat(16.0));
    paint_icon(ui.painter(), rect, icon, Palette::of(ui.ctx()).text);
    response.on_hover_text(name)
}

/// A key of the keyboard with this legend.
pub fn key_cap(ui: &mut Ui, legend: &str) -> Response {
    let color = Palette::of(ui.ctx()).text;
    let galley = ui.painter().layout_no_wrap(legend.to_owned(), FontId::proportional(13.0), color);
    let (face, response) = blank_cap(ui, (galley.size().x + 12.0).max(CAP_SIDE), legend);
    ui.painter().galley(face.center() - galley.size() / 2.0, galley, color);
    response
}

/// An arrow key.
pub fn arrow_cap(ui: &mut Ui, direction: Direction) -> Response {
    let name = match direction {
        Direction::Up => tr!("key-arrow-up"),
        Direction::Left => tr!("key-arrow-left"),
        Direction::Down => tr!("key-arrow-down"),
        Direction::Right | Direction::Unspecified => tr!("key-arrow-right"),
    };
    let (face, response) = blank_cap(ui, CAP_SIDE, name);
    paint_icon(ui.painter(), face.shrink(4.0), Icon::Arrow(direction), Palette::of(ui.ctx()).text);
    response
}

fn blank_cap(ui: &mut Ui, width: f32, name: &str) -> (Rect, Response) {
    let palette = Palette::of(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(width, CAP_SIDE + 1.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, name));
    let edge = palette.line.lerp_to_gamma(palette.weak, 0.3);
    let face = rect.with_max_y(rect.max.y - 2.0);
    ui.painter().rect_filled(rect, 5, edge);
    ui.painter().rect(face, 5, palette.raised, Stroke::new(1.0, edge), StrokeKind::Inside);
    (face, response)
}
