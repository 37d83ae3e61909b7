//! The touch pad and the action button, for games in which keys are held.

use eframe::egui::{Pos2, Rect, Vec2, vec2};

use super::direction_along;
use crate::profile::settings::Control;

pub const PAD_RADIUS: f32 = 66.0;
pub const ACTION_BUTTON_RADIUS: f32 = 42.0;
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

pub struct TouchPad {
    pub centre: Pos2,
    /// The centre of the action button.
    pub button: Pos2,
}

impl TouchPad {
    /// Puts the pad and the button into the lower corners of `area`.
    pub fn new(area: Rect) -> Self {
        let centre = area.left_bottom() + vec2(1.0, -1.0) * (PAD_RADIUS + MARGIN);
        Self { centre, button: area.right_bottom() - Vec2::splat(ACTION_BUTTON_RADIUS + MARGIN) }
    }

    pub(super) fn is_on_pad(&self, pos: Pos2) -> bool {
        pos.distance(self.centre) <= PAD_RADIUS * HIT_AREA
    }

    pub(super) fn is_on_button(&self, pos: Pos2) -> bool {
        pos.distance(self.button) <= ACTION_BUTTON_RADIUS * HIT_AREA
    }

    /// What a finger holds that came down on the pad, however far it has slid off.
    pub(super) fn directions(&self, pos: Pos2) -> Vec<Control> {
        let offset = pos - self.centre;
        if offset.length() < PAD_RADIUS * DEAD_ZONE {
            return Vec::new();
        }
        let least = offset.abs().max_elem() * DIAGONAL;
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
        let pad = TouchPad::new(Rect::from_min_size(Pos2::ZERO, vec2(360.0, 640.0)));
        let at = |x, y| pad.directions(pad.centre + vec2(x, y));
        assert_eq!(at(5.0, -5.0), []);
        assert_eq!(at(40.0, 20.0), [Right]);
        assert_eq!(at(-30.0, -35.0), [Left, Up]);
        assert_eq!(at(10.0, 300.0), [Down]);
    }
}
