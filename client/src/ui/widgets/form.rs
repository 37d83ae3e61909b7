//! The three shapes of window that screens are laid out for.

use eframe::egui::{Context, Rect, Vec2, vec2};

use super::layout::{Edge, GAP, cut};

/// The least side of a control on a phone, in points.
pub const FINGER: f32 = 44.0;
const DESKTOP_SIZE: Vec2 = vec2(1000.0, 700.0);
/// Just under the least size of a native window, which rounding must not make a phone.
const LEAST_DESKTOP: Vec2 = vec2(748.0, 523.0);
/// An upright phone is wider than tall while its keyboard is up, and must keep its layout.
const LEAST_SIDEWAYS_WIDTH: f32 = 560.0;
/// Each zoom needs its own glyphs, so a resize goes through few of them.
const ZOOM_STEPS: f32 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Laid out for one size, and zoomed to fit the window.
    Desktop,
    /// A phone, with one column.
    Upright,
    /// A phone, with two columns.
    Sideways,
}

impl Form {
    pub fn of(ctx: &Context) -> Self {
        Self::for_window(unzoomed_size(ctx))
    }

    fn for_window(size: Vec2) -> Self {
        if size.x >= LEAST_DESKTOP.x && size.y >= LEAST_DESKTOP.y {
            Self::Desktop
        } else if size.x >= LEAST_SIDEWAYS_WIDTH.max(size.y) {
            Self::Sideways
        } else {
            Self::Upright
        }
    }

    pub fn is_phone(self) -> bool {
        self != Self::Desktop
    }

    pub fn pick<T>(self, on_desktop: T, on_phone: T) -> T {
        if self.is_phone() { on_phone } else { on_desktop }
    }

    /// The side of a control, which on a phone is at least a finger wide.
    pub fn target(self, side: f32) -> f32 {
        self.pick(side, side.max(FINGER))
    }

    pub fn gap(self) -> f32 {
        self.pick(GAP, 8.0)
    }

    /// Takes a strip and this form's gap off `rest`, and gives the strip.
    pub fn cut(self, rest: &mut Rect, edge: Edge, size: f32) -> Rect {
        cut(rest, edge, size, self.gap())
    }

    /// A smaller window shows only a part of the screen.
    pub(super) fn least_size(self) -> Vec2 {
        match self {
            // For one frame after a resize the zoom lags, and the window seems smaller.
            Self::Desktop => DESKTOP_SIZE * 0.99,
            Self::Upright => vec2(300.0, 240.0),
            Self::Sideways => vec2(LEAST_SIDEWAYS_WIDTH, 160.0),
        }
    }
}

fn unzoomed_size(ctx: &Context) -> Vec2 {
    ctx.content_rect().size() * ctx.zoom_factor()
}

pub fn fit_zoom(ctx: &Context) {
    let steps = ((unzoomed_size(ctx) / DESKTOP_SIZE).min_elem() * ZOOM_STEPS + 0.05).floor();
    ctx.set_zoom_factor(Form::of(ctx).pick((steps / ZOOM_STEPS).clamp(0.5, 4.0), 1.0));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phone_keeps_its_form_when_the_keyboard_takes_half_of_it() {
        for (width, height, form) in [
            (750.0, 525.0, Form::Desktop),
            (360.0, 640.0, Form::Upright),
            (360.0, 300.0, Form::Upright),
            (640.0, 360.0, Form::Sideways),
            (932.0, 170.0, Form::Sideways),
            (600.0, 960.0, Form::Upright),
        ] {
            assert_eq!(Form::for_window(vec2(width, height)), form, "{width} x {height}");
        }
    }
}
