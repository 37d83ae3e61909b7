//! Which part of the field is shown, and how large. Cells are whole pixels, so no seams appear.

use eframe::egui::{Pos2, Rect, Vec2, emath::GuiRounding, pos2};

/// Room for the line round the field, in points.
pub const RIM: f32 = 4.0;
/// The smallest cells in which one can still steer among others, and still see, in points.
const LEAST_TO_COMPETE: f32 = 10.0;
const LEAST_TO_SEE: f32 = 5.0;
const FOLLOWING_CELL: f32 = 18.0;
const LARGEST_CELL: f32 = 96.0;
/// How many cells a centred view shows along its shorter side.
const CENTRED_SPAN: f32 = 11.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// All of the field.
    Whole,
    /// The part round the focus, stopping at the field's edges.
    Following,
    /// The focus exactly in the middle.
    Centred,
}

impl Framing {
    pub fn for_field(field: Vec2, room: Vec2, competes: bool) -> Self {
        let least = if competes { LEAST_TO_COMPETE } else { LEAST_TO_SEE };
        if fitting_cell(field, room) >= least { Self::Whole } else { Self::Following }
    }
}

fn fitting_cell(field: Vec2, room: Vec2) -> f32 {
    ((room - Vec2::splat(2.0 * RIM)) / field.max(Vec2::ONE)).min_elem()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub framing: Framing,
    /// The part of the screen that is painted.
    pub window: Rect,
    /// Where the field's top left corner lies on the screen.
    pub origin: Pos2,
    /// The side of a cell, in points.
    pub cell: f32,
}

impl Camera {
    pub fn new(
        framing: Framing,
        field: Vec2,
        room: Rect,
        focus: Pos2,
        pixels_per_point: f32,
    ) -> Self {
        let wanted = match framing {
            Framing::Whole => fitting_cell(field, room.size()).min(LARGEST_CELL),
            Framing::Following => FOLLOWING_CELL,
            Framing::Centred => (room.size().min_elem() / CENTRED_SPAN).max(FOLLOWING_CELL),
        };
        // The small extra keeps a cell's size when it is fitted again into its own window.
        let cell = (wanted * pixels_per_point + 0.01).floor().max(1.0) / pixels_per_point;
        let size = match framing {
            Framing::Whole => field * cell + Vec2::splat(2.0 * RIM),
            Framing::Following | Framing::Centred => room.size().max(Vec2::ZERO),
        };
        let half_view = size / cell / 2.0;
        let middle = match framing {
            Framing::Whole => (field / 2.0).to_pos2(),
            Framing::Centred => focus,
            Framing::Following => pos2(
                stop_at_edges(focus.x, half_view.x, field.x),
                stop_at_edges(focus.y, half_view.y, field.y),
            ),
        };
        let origin = (room.center() - middle.to_vec2() * cell).round_to_pixels(pixels_per_point);
        Self { framing, window: Rect::from_center_size(room.center(), size), origin, cell }
    }

    pub fn to_screen(self, place: Pos2) -> Pos2 {
        self.origin + place.to_vec2() * self.cell
    }

    /// The part of the field in the window, in cells.
    pub fn visible(self) -> Rect {
        let corner = |at: Pos2| ((at - self.origin) / self.cell).to_pos2();
        Rect::from_min_max(corner(self.window.min), corner(self.window.max))
    }
}

/// Lets the view run a little past the edge, so that the edge is seen as one.
fn stop_at_edges(focus: f32, half_view: f32, side: f32) -> f32 {
    let reach = (side / 2.0 - half_view + 1.5).max(0.0);
    side / 2.0 + (focus - side / 2.0).clamp(-reach, reach)
}

#[cfg(test)]
mod tests {
    use super::*;
    use eframe::egui::vec2;

    fn room(width: f32, height: f32) -> Rect {
        Rect::from_min_size(pos2(13.3, 7.7), vec2(width, height))
    }

    #[test]
    fn cells_start_and_end_on_whole_pixels_at_every_scale() {
        for scale in [1.0, 1.25, 1.5, 2.0] {
            for width in (300..1400).step_by(37) {
                let room = room(width as f32, 555.5);
                let camera = Camera::new(Framing::Whole, vec2(21.0, 21.0), room, Pos2::ZERO, scale);
                for length in [camera.cell, camera.origin.x, camera.origin.y] {
                    let pixels = length * scale;
                    assert!((pixels - pixels.round()).abs() < 1e-3, "{pixels} at {scale}");
                }
                assert!(room.expand(0.25).contains_rect(camera.window));
                let again =
                    Camera::new(Framing::Whole, vec2(21.0, 21.0), camera.window, Pos2::ZERO, scale);
                assert_eq!(again.cell, camera.cell);
            }
        }
    }

    #[test]
    fn a_wide_stage_fits_a_small_window_and_a_huge_arena_is_followed() {
        let small = vec2(480.0, 400.0);
        assert_eq!(Framing::for_field(vec2(62.0, 32.0), small, false), Framing::Whole);
        assert_eq!(Framing::for_field(vec2(36.0, 36.0), small, true), Framing::Whole);
        assert_eq!(Framing::for_field(vec2(72.0, 72.0), small, true), Framing::Following);
        assert_eq!(Framing::for_field(vec2(234.0, 234.0), small, false), Framing::Following);
    }

    #[test]
    fn following_stops_at_the_edge_and_centring_does_not() {
        let (field, room, corner) = (vec2(200.0, 200.0), room(600.0, 400.0), pos2(0.5, 0.5));
        let following = Camera::new(Framing::Following, field, room, corner, 1.0);
        assert!((following.visible().min - pos2(-1.5, -1.5)).length() < 0.1);
        let centred = Camera::new(Framing::Centred, field, room, corner, 1.0);
        assert!(centred.to_screen(corner).distance(room.center()) < 1.0);
    }
}
