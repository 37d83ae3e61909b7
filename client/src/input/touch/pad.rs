//! The touch pad and the action button.

use eframe::egui::{Pos2, Rect, Vec2, vec2};

use super::direction_along;
use crate::{
    connection::model::{Keys, Mode},
    profile::settings::Control,
};

const PAD_RADIUS: f32 = 66.0;
const ACTION_BUTTON_RADIUS: f32 = 42.0;
const MARGIN: f32 = 6.0;
/// The side of the square that the pad needs.
pub const PAD_SIZE: f32 = 2.0 * PAD_RADIUS + MARGIN;
pub const ACTION_BUTTON_SIZE: f32 = 2.0 * ACTION_BUTTON_RADIUS + MARGIN;
/// Thumbs aim without looking, so a touch counts up to this many radii from the centre.
const HIT_AREA: f32 = 1.35;
/// A thumb that is within this many radii of the centre holds no direction.
const DEAD_ZONE: f32 = 0.18;
/// A touch is diagonal when its smaller axis is at least this fraction of the larger.
const DIAGONAL: f32 = 0.6;

pub(super) enum PadPart {
    Directions,
    Button,
}

pub struct TouchPad {
    pub centre: Pos2,
    pub radius: f32,
    /// The centre and the radius of the action button. A game without an action has none.
    pub button: Option<(Pos2, f32)>,
    /// With tapped keys, a diagonal would be two turns.
    has_diagonals: bool,
}

impl TouchPad {
    /// Puts the pad and the button into the lower corners of `area`.
    pub fn new(area: Rect, mode: &Mode) -> Self {
        let centre = area.left_bottom() + vec2(1.0, -1.0) * (PAD_RADIUS + MARGIN);
        let button = area.right_bottom() - Vec2::splat(ACTION_BUTTON_RADIUS + MARGIN);
        let button = Some((button, ACTION_BUTTON_RADIUS));
        Self { centre, radius: PAD_RADIUS, button, has_diagonals: mode.keys() == Keys::Held }
    }

    /// Fills `area`, which has no field to show.
    pub fn filling(area: Rect, mode: &Mode) -> Self {
        let has_diagonals = mode.keys() == Keys::Held;
        let has_button = has_diagonals || !mode.action_label.is_empty();
        let circle = |part: Rect| (part.center(), (part.size().min_elem() / 2.0 - MARGIN).max(1.0));
        let (pad, button) = match area.width() > area.height() {
            _ if !has_button => (area, area),
            true => area.split_left_right_at_fraction(0.6),
            false => area.split_top_bottom_at_fraction(0.65),
        };
        let (centre, radius) = circle(pad);
        Self { centre, radius, button: has_button.then(|| circle(button)), has_diagonals }
    }

    /// Whether a finger that comes down here presses the button or the pad. The nearer one wins.
    pub(super) fn part_at(&self, pos: Pos2) -> Option<PadPart> {
        let on_pad = pos.distance(self.centre) / self.radius;
        let on_button =
            self.button.map_or(f32::MAX, |(centre, radius)| pos.distance(centre) / radius);
        let part = if on_button < on_pad { PadPart::Button } else { PadPart::Directions };
        (on_pad.min(on_button) <= HIT_AREA).then_some(part)
    }

    /// What a finger holds that came down on the pad, however far it has slid off.
    pub(super) fn directions(&self, pos: Pos2) -> Vec<Control> {
        let offset = pos - self.centre;
        if offset.length() < self.radius * DEAD_ZONE {
            return Vec::new();
        }
        let least = offset.abs().max_elem() * if self.has_diagonals { DIAGONAL } else { 1.0 };
        let parts = [(true, offset.x), (false, offset.y)].into_iter();
        let counted = parts.filter(|(_, length)| length.abs() >= least);
        counted.map(|(is_horizontal, length)| direction_along(is_horizontal, length)).collect()
    }
}

#[cfg(test)]
mod tests {
    use Control::{Down, Left, Right, Up};

    use super::*;

    #[test]
    fn the_pad_has_a_dead_zone_four_wide_directions_and_narrow_diagonals() {
        let mode = Mode { keys: Keys::Held.into(), ..Mode::default() };
        let pad = TouchPad::new(Rect::from_min_size(Pos2::ZERO, vec2(360.0, 640.0)), &mode);
        let at = |x, y| pad.directions(pad.centre + vec2(x, y));
        assert_eq!(at(5.0, -5.0), []);
        assert_eq!(at(40.0, 20.0), [Right]);
        assert_eq!(at(-30.0, -35.0), [Left, Up]);
        assert_eq!(at(10.0, 300.0), [Down]);
    }
}
