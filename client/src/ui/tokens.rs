//! The design tokens: every spacing, type size and control size. The colours are in `palette`.

use eframe::egui::{Context, Vec2, vec2};

use crate::input::touch;

pub mod space {
    pub const TIGHT: f32 = 4.0;
    pub const SMALL: f32 = 8.0;
    pub const MEDIUM: f32 = 12.0;
    pub const LARGE: f32 = 16.0;
}

pub mod font {
    /// Text that does not fit shrinks down to this size.
    pub const MIN: f32 = 10.0;
    pub const NOTE: f32 = 13.0;
    pub const SMALL: f32 = 15.0;
    pub const BODY: f32 = 16.0;
    pub const HEADING: f32 = 19.0;
    pub const TITLE: f32 = 26.0;
    pub const HERO: f32 = 42.0;
}

pub mod radius {
    pub const CONTROL: u8 = 10;
    pub const CARD: u8 = 14;
}

pub mod size {
    pub const ICON: f32 = 18.0;
    pub const BADGE: f32 = 20.0;
    /// The height of a line of text in a list.
    pub const LINE: f32 = 24.0;
    /// The smallest target that a finger can hit.
    pub const FINGER: f32 = 44.0;
}

/// Larger windows show the layout of this size, magnified.
const UNZOOMED_WINDOW: Vec2 = vec2(1000.0, 700.0);
/// Each zoom factor needs its own glyphs, so a resize goes through only a few of them.
const ZOOM_STEPS: f32 = 20.0;
const MAX_ZOOM: f32 = 4.0;
const COMPACT_BELOW: f32 = 520.0;

/// Magnifies everything in a large window.
pub fn fit_zoom(ctx: &Context) {
    let window = ctx.content_rect().size() * ctx.zoom_factor();
    let steps = ((window / UNZOOMED_WINDOW).min_elem() * ZOOM_STEPS + 0.05).floor();
    ctx.set_zoom_factor((steps / ZOOM_STEPS).clamp(1.0, MAX_ZOOM));
}

/// Whether the window is so small that spacing must be tight. Screens never ask this.
pub(super) fn is_compact(ctx: &Context) -> bool {
    ctx.content_rect().size().min_elem() < COMPACT_BELOW
}

/// The space between cards.
pub fn gap(ctx: &Context) -> f32 {
    if is_compact(ctx) { space::SMALL } else { space::MEDIUM }
}

/// The space inside a card, and between a page and the window's edge.
pub fn padding(ctx: &Context) -> f32 {
    if is_compact(ctx) { space::SMALL + 2.0 } else { space::LARGE }
}

/// The height of a button or a text field.
pub fn control_height(ctx: &Context) -> f32 {
    if touch::is_in_use(ctx) || is_compact(ctx) { size::FINGER } else { 40.0 }
}
