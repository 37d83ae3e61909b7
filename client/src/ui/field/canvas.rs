//! What every part of the field is painted with.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, Vec2};

use super::{
    FieldOptions,
    camera::{Camera, Framing},
    motion::Motion,
};
use crate::{
    connection::model::{Entity, EntityKind, Frame, Player},
    session::grid::Grid,
    ui::{Palette, SeatMark, palette::BODY},
};

/// One moment of the game, and the part of the screen that shows it.
pub struct Canvas<'a> {
    pub painter: Painter,
    pub camera: Camera,
    pub palette: &'static Palette,
    pub grid: &'a Grid,
    pub motion: &'a Motion,
    pub frame: &'a Frame,
    pub options: &'a FieldOptions<'a>,
}

impl<'a> Canvas<'a> {
    pub fn new(
        ui: &Ui,
        camera: Camera,
        grid: &'a Grid,
        motion: &'a Motion,
        frame: &'a Frame,
        options: &'a FieldOptions,
    ) -> Self {
        // Gates on an outer wall, and a tongue, reach a little over the edge of a whole field.
        let overhangs = camera.framing == Framing::Whole && !grid.wraps;
        let overhang = if overhangs { 0.4 * camera.cell } else { 0.0 };
        let painter = ui.painter_at(camera.window.expand(overhang));
        Self { painter, camera, palette: Palette::of(ui.ctx()), grid, motion, frame, options }
    }

    /// Whether something at this place could reach into the window.
    pub fn sees(&self, place: Pos2) -> bool {
        self.camera.window.expand(2.0 * self.camera.cell).contains(self.camera.to_screen(place))
    }

    pub fn entities(&self, kind: EntityKind) -> impl Iterator<Item = &'a Entity> {
        self.frame.entities.iter().filter(move |entity| entity.kind() == kind)
    }

    pub fn player(&self, seat: u32) -> Option<&'a Player> {
        self.frame.players.iter().find(|player| player.seat == seat)
    }

    /// Whether several seats share the field, so that they must be told apart.
    pub fn is_shared(&self) -> bool {
        self.frame.players.len() > 1
            || self.frame.snakes.iter().filter(|snake| !snake.ghost).count() > 1
    }

    pub fn is_own(&self, seat: u32) -> bool {
        self.options.seat == Some(seat) || self.options.together.contains(&seat)
    }

    pub fn seat_color(&self, seat: u32) -> Color32 {
        if self.is_shared() { self.mark(seat).colour } else { BODY }
    }

    pub fn mark(&self, seat: u32) -> SeatMark {
        SeatMark::of(self.options.seats, seat)
    }

    /// The clock of animations that only decorate. With less motion it stands at 0.
    pub fn looping_seconds(&self) -> f32 {
        if self.options.less_motion { 0.0 } else { self.motion.seconds() }
    }

    /// Swings between -1 and 1 this often a second.
    pub fn wave(&self, hertz: f32) -> f32 {
        (self.looping_seconds() * hertz * TAU).sin()
    }

    pub fn pen(&self, place: Pos2) -> Pen<'_> {
        Pen {
            painter: &self.painter,
            centre: self.camera.to_screen(place),
            unit: self.camera.cell,
            right: Vec2::RIGHT,
        }
    }

    /// Where a line of text hides least: at the top, unless the reader is near there.
    pub fn message_spot(&self) -> Pos2 {
        let window = self.camera.window;
        let reader = self.options.seat.and_then(|seat| self.motion.position_of(seat, self.grid));
        let is_high = |place| self.camera.to_screen(place).y < window.top() + window.height() / 4.0;
        if reader.is_some_and(is_high) {
            window.center_bottom() + Vec2::UP * 22.0
        } else {
            window.center_top() + Vec2::DOWN * 22.0
        }
    }

    /// Frames a window that shows only a part of the field.
    pub fn paint_window_edge(&self) {
        if self.camera.framing != Framing::Whole {
            let (window, radius) = (self.camera.window, 10);
            let mask = Stroke::new(8.0, self.palette.background);
            self.painter.rect_stroke(window, radius, mask, StrokeKind::Outside);
            let edge = Stroke::new(1.5, self.palette.line);
            self.painter.rect_stroke(window, radius, edge, StrokeKind::Inside);
        }
    }
}

/// Draws one thing in its own coordinates: the origin is its centre and the unit is a cell.
#[derive(Clone, Copy)]
pub struct Pen<'a> {
    painter: &'a Painter,
    centre: Pos2,
    unit: f32,
    right: Vec2,
}

impl Pen<'_> {
    pub fn scaled(self, factor: f32) -> Self {
        Self { unit: self.unit * factor, ..self }
    }

    /// Turned so that x runs along `direction`.
    pub fn facing(self, direction: Vec2) -> Self {
        Self { right: direction, ..self }
    }

    /// Whether fine detail would be more than a smudge.
    pub fn is_large(self) -> bool {
        self.unit * self.painter.pixels_per_point() >= 11.0
    }

    pub fn at(self, [x, y]: [f32; 2]) -> Pos2 {
        self.centre + (self.right * x - self.right.rot90() * y) * self.unit
    }

    pub fn square(self, side: f32) -> Rect {
        Rect::from_center_size(self.centre, Vec2::splat(side * self.unit))
    }

    pub fn disc(self, centre: [f32; 2], radius: f32, color: Color32) {
        self.painter.circle_filled(self.at(centre), radius * self.unit, color);
    }

    /// A part of a ring, clockwise; `from` and `sweep` are in whole turns from the top.
    pub fn arc(self, radius: f32, from: f32, sweep: f32, width: f32, color: Color32) {
        let steps = (sweep * 28.0).ceil().clamp(1.0, 28.0);
        let point = |step: u8| {
            let turn = from + sweep * f32::from(step) / steps - 0.25;
            self.at((Vec2::angled(turn * TAU) * radius).into())
        };
        self.painter.line((0..=steps as u8).map(point).collect(), self.stroke(width, color));
    }

    pub fn line(self, points: &[[f32; 2]], width: f32, color: Color32) {
        self.painter.line(self.all_at(points), self.stroke(width, color));
    }

    /// A convex shape, given clockwise.
    pub fn polygon(self, points: &[[f32; 2]], color: Color32) {
        self.painter.add(Shape::convex_polygon(self.all_at(points), color, Stroke::NONE));
    }

    pub fn oval(self, centre: [f32; 2], radii: [f32; 2], color: Color32) {
        self.painter.add(Shape::ellipse_filled(
            self.at(centre),
            Vec2::from(radii) * self.unit,
            color,
        ));
    }

    /// An upright box with round corners.
    pub fn slab(self, centre: [f32; 2], size: [f32; 2], corner: f32, color: Color32) {
        let rect = Rect::from_center_size(self.at(centre), Vec2::from(size) * self.unit);
        let shape = eframe::epaint::RectShape::filled(rect, corner * self.unit, color);
        self.painter.add(shape.with_round_to_pixels(false));
    }

    fn all_at(self, points: &[[f32; 2]]) -> Vec<Pos2> {
        points.iter().map(|&point| self.at(point)).collect()
    }

    fn stroke(self, width: f32, color: Color32) -> Stroke {
        Stroke::new((width * self.unit).max(1.0), color)
    }
}
