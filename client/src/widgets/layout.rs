//! Screens are laid out for one least size, and the whole window is zoomed to fit that.

use eframe::egui::{
    Align, Context, Key, Layout, Rect, RichText, Ui, UiBuilder, Vec2, emath::GuiRounding, vec2,
};

use super::button;
use crate::{
    input,
    view::{Palette, big_text},
};

pub const GAP: f32 = 14.0;
const LEAST_SIZE: Vec2 = vec2(1000.0, 700.0);
const LARGEST_PAGE: Vec2 = vec2(1100.0, 700.0);
const MARGIN: f32 = 22.0;
/// Each zoom needs its own glyphs, so a resize goes through few of them.
const ZOOM_STEPS: f32 = 20.0;

pub fn fit_zoom(ctx: &Context) {
    let window = ctx.content_rect().size() * ctx.zoom_factor();
    let steps = ((window / LEAST_SIZE).min_elem() * ZOOM_STEPS + 0.05).floor();
    ctx.set_zoom_factor((steps / ZOOM_STEPS).clamp(0.5, 4.0));
}

/// What a screen may fill. It is too large for the one frame by which the zoom lags a resize.
pub fn canvas(ui: &Ui) -> Rect {
    Rect::from_min_size(ui.max_rect().min, ui.max_rect().size().max(LEAST_SIZE * 0.99))
}

/// The part of the window that a menu fills.
pub fn page(ui: &Ui) -> Rect {
    let window = ui.max_rect().shrink(MARGIN);
    Rect::from_center_size(window.center(), window.size().min(LARGEST_PAGE))
}

/// Shows a title and Back. Gives the rest of the page, and whether the player wants to go back.
pub fn titled_page(ui: &mut Ui, title: &str) -> (Rect, bool) {
    let mut page = page(ui);
    let mut top = cut_top(&mut page, 44.0);
    let back = row(ui, cut_right(&mut top, 110.0), |ui| button(ui, "Back", vec2(110.0, 38.0)));
    super::controls::offer_focus(&back);
    row(ui, top, |ui| big_text(ui, title, 30.0, Palette::of(ui.ctx()).text));
    (page, back.clicked() || input::take_key(ui.ctx(), Key::Escape))
}

/// Takes a strip and a gap off `rest`, and gives the strip.
pub fn cut_top(rest: &mut Rect, height: f32) -> Rect {
    let strip = rest.with_max_y(rest.top() + height);
    rest.min.y = strip.bottom() + GAP;
    strip
}

pub fn cut_bottom(rest: &mut Rect, height: f32) -> Rect {
    let strip = rest.with_min_y(rest.bottom() - height);
    rest.max.y = strip.top() - GAP;
    strip
}

pub fn cut_left(rest: &mut Rect, width: f32) -> Rect {
    let strip = rest.with_max_x(rest.left() + width);
    rest.min.x = strip.right() + GAP;
    strip
}

pub fn cut_right(rest: &mut Rect, width: f32) -> Rect {
    let strip = rest.with_min_x(rest.right() - width);
    rest.max.x = strip.left() - GAP;
    strip
}

/// Lays `content` out from left to right in `rect`.
pub fn row<R>(ui: &mut Ui, rect: Rect, content: impl FnOnce(&mut Ui) -> R) -> R {
    let layout = Layout::left_to_right(Align::Center);
    content(&mut ui.new_child(UiBuilder::new().max_rect(rect.round_ui()).layout(layout)))
}

/// Paints a panel over `rect`, and lays `content` out in it from the top down.
pub fn card<R>(ui: &mut Ui, rect: Rect, content: impl FnOnce(&mut Ui) -> R) -> R {
    ui.painter().add(Palette::of(ui.ctx()).card().inner_margin(0).paint(rect.shrink(1.0)));
    let inside = UiBuilder::new().max_rect(rect.shrink(16.0)).layout(Layout::top_down(Align::Min));
    content(&mut ui.new_child(inside))
}

/// A line whose right end is laid out first, so that a long text on the left is the part cut short.
pub(super) fn split_row(
    ui: &mut Ui,
    height: f32,
    left: impl FnOnce(&mut Ui),
    right: impl FnOnce(&mut Ui),
) {
    let size = vec2(ui.available_width(), height);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        right(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), left);
    });
}

/// A few small words in the top right corner of a card.
pub fn corner_note(ui: &mut Ui, card: Rect, text: &str) {
    let line = card.shrink(16.0).with_max_y(card.top() + 44.0);
    let corner = UiBuilder::new().max_rect(line).layout(Layout::right_to_left(Align::Center));
    ui.new_child(corner).label(RichText::new(text).small().weak());
}
