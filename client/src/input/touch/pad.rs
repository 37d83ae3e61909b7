//! The pad and the action button, for games in which keys are held.

use eframe::egui::{Color32, Pos2, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};

use super::way;
use crate::{
    profile::settings::Control,
    session::grid::step,
    ui::{
        Lettering, Palette,
        widgets::{Icon, paint_icon},
    },
};

/// In points at zoom 1.
const PAD_RADIUS: f32 = 68.0;
const BUTTON_RADIUS: f32 = 42.0;
const MARGIN: f32 = 8.0;
/// From the corner that the pad lies in to its far side.
pub const PAD_SIZE: f32 = 2.0 * PAD_RADIUS + MARGIN;
/// Thumbs aim without looking, so each takes touches from this many radii away.
const CATCH: f32 = 1.35;
/// A thumb this near the middle rests, in radii.
const DEAD_ZONE: f32 = 0.18;
/// The lesser way counts from this share of the greater on, which leaves diagonals the narrower.
const DIAGONAL: f32 = 0.6;

pub struct Pad {
    centre: Pos2,
    button: Pos2,
    /// Thumbs don't shrink with the zoom.
    scale: f32,
}

impl Pad {
    pub fn new(area: Rect, zoom: f32) -> Self {
        let scale = 1.0 / zoom.min(1.0);
        let [pad, button] = [PAD_RADIUS, BUTTON_RADIUS].map(|radius| (radius + MARGIN) * scale);
        let centre = area.left_bottom() + vec2(pad, -pad);
        Self { centre, button: area.right_bottom() - Vec2::splat(button), scale }
    }

    pub fn takes(&self, pos: Pos2) -> bool {
        pos.distance(self.centre) <= PAD_RADIUS * self.scale * CATCH
    }

    pub fn button_takes(&self, pos: Pos2) -> bool {
        pos.distance(self.button) <= BUTTON_RADIUS * self.scale * CATCH
    }

    /// What a finger holds that came down on the pad, however far it has slid off.
    pub fn directions(&self, pos: Pos2) -> Vec<Control> {
        let offset = pos - self.centre;
        if offset.length() < PAD_RADIUS * self.scale * DEAD_ZONE {
            return Vec::new();
        }
        let least = offset.abs().max_elem() * DIAGONAL;
        let parts = [(true, offset.x), (false, offset.y)].into_iter();
        let counted = parts.filter(|(_, length)| length.abs() >= least);
        counted.map(|(is_level, length)| way(is_level, length)).collect()
    }

    pub fn show(&self, ui: &Ui, held: &[Control], action: &str) {
        let (painter, palette) = (ui.painter(), Palette::of(ui.ctx()));
        let disc = |name: &str, centre: Pos2, radius: f32, fill: Color32| {
            painter.circle(centre, radius, fill, Stroke::new(1.5, palette.weak));
            let rect = Rect::from_center_size(centre, Vec2::splat(2.0 * radius));
            ui.interact(rect, ui.scope_id().with(("pad", name)), Sense::hover())
                .widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
        };
        let radius = PAD_RADIUS * self.scale;
        disc(tr!("touch-pad"), self.centre, radius, palette.panel.gamma_multiply(0.55));
        for control in Control::STEERING {
            let Some(direction) = control.direction() else { continue };
            let at = self.centre + step(direction).unwrap_or_default() * radius * 0.6;
            let (fill, ink) = match held.contains(&control) {
                true => (palette.accent, palette.on_accent),
                false => (palette.raised.gamma_multiply(0.8), palette.text),
            };
            painter.circle_filled(at, radius * 0.32, fill);
            let arrow = Rect::from_center_size(at, Vec2::splat(radius * 0.34));
            paint_icon(painter, arrow, Icon::Arrow(direction), ink);
        }
        let opacity = if held.contains(&Control::Action) { 1.0 } else { 0.75 };
        let radius = BUTTON_RADIUS * self.scale;
        disc(action, self.button, radius, palette.accent.gamma_multiply(opacity));
        Lettering::within(painter, action, 20.0 * self.scale, 1.7 * radius).bold(
            painter,
            self.button,
            palette.on_accent,
        );
    }
}

#[cfg(test)]
mod tests {
    use Control::{Down, Left, Right, Up};

    use super::*;

    #[test]
    fn the_pad_has_a_rest_four_wide_ways_and_diagonals_between() {
        let pad = Pad::new(Rect::from_min_size(Pos2::ZERO, vec2(360.0, 640.0)), 1.0);
        let at = |x, y| pad.directions(pad.centre + vec2(x, y));
        assert_eq!(at(5.0, -5.0), []);
        assert_eq!(at(40.0, 20.0), [Right]);
        assert_eq!(at(-30.0, -35.0), [Left, Up]);
        assert_eq!(at(10.0, 300.0), [Down]);
    }
}
