//! The parts of a page, cut from the window.

use eframe::egui::{Align, Key, Layout, Rect, Ui, UiBuilder, Vec2, emath::GuiRounding, vec2};

use super::{Form, button, fit_rest};
use crate::{
    input,
    ui::{Palette, big_text},
};

pub const GAP: f32 = 14.0;
const LARGEST_PAGE: Vec2 = vec2(1100.0, 700.0);

#[derive(Clone, Copy)]
pub enum Edge {
    Top,
    Bottom,
    Left,
    Right,
}

/// What a screen may fill.
pub fn canvas(ui: &Ui) -> Rect {
    let least = Form::of(ui.ctx()).least_size();
    Rect::from_min_size(ui.max_rect().min, ui.max_rect().size().max(least))
}

/// The part of the window that a menu fills.
pub fn page(ui: &Ui) -> Rect {
    let form = Form::of(ui.ctx());
    let window = ui.max_rect().shrink(form.pick(22.0, 10.0));
    form.pick(Rect::from_center_size(window.center(), window.size().min(LARGEST_PAGE)), window)
}

/// Shows a title and Back. Gives the rest of the page, and whether the player wants to go back.
pub fn titled_page(ui: &mut Ui, title: &str) -> (Rect, bool) {
    let (form, mut page) = (Form::of(ui.ctx()), page(ui));
    let mut top = form.cut(&mut page, Edge::Top, 44.0);
    let size = vec2(form.pick(110.0, 84.0), 38.0);
    let back = row(ui, cut_right(&mut top, size.x), |ui| button(ui, tr!("back"), size));
    super::controls::offer_focus(&back);
    row(ui, top, |ui| big_text(ui, title, form.pick(30.0, 26.0), Palette::of(ui.ctx()).text));
    (page, back.clicked() || input::take_key(ui.ctx(), Key::Escape))
}

/// Takes a strip and a gap off `rest`, and gives the strip. Neither is ever inside out.
pub(super) fn cut(rest: &mut Rect, edge: Edge, size: f32, gap: f32) -> Rect {
    let (mut strip, size) = (*rest, size.max(0.0));
    let axis = usize::from(matches!(edge, Edge::Top | Edge::Bottom));
    if matches!(edge, Edge::Top | Edge::Left) {
        strip.max[axis] = rest.min[axis] + size;
        rest.min[axis] = (strip.max[axis] + gap).min(rest.max[axis]);
    } else {
        strip.min[axis] = rest.max[axis] - size;
        rest.max[axis] = (strip.min[axis] - gap).max(rest.min[axis]);
    }
    strip
}

pub fn cut_top(rest: &mut Rect, height: f32) -> Rect {
    cut(rest, Edge::Top, height, GAP)
}

pub fn cut_bottom(rest: &mut Rect, height: f32) -> Rect {
    cut(rest, Edge::Bottom, height, GAP)
}

pub fn cut_left(rest: &mut Rect, width: f32) -> Rect {
    cut(rest, Edge::Left, width, GAP)
}

pub fn cut_right(rest: &mut Rect, width: f32) -> Rect {
    cut(rest, Edge::Right, width, GAP)
}

/// Lays `content` out from left to right in `rect`.
pub fn row<R>(ui: &mut Ui, rect: Rect, content: impl FnOnce(&mut Ui) -> R) -> R {
    let layout = Layout::left_to_right(Align::Center);
    content(&mut ui.new_child(UiBuilder::new().max_rect(rect.round_ui()).layout(layout)))
}

/// Lays what is added to it out from right to left in `rect`.
pub fn from_right(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)))
}

/// A line whose right end is laid out first, so that a long text on the left is the part cut short.
pub fn split_row(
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

/// A few small words in the top right corner of a card, beside a title of this width.
pub fn corner_note(ui: &mut Ui, card: Rect, title_width: f32, text: &str) {
    let mut line = card.shrink(16.0).with_max_y(card.top() + 44.0);
    line.min.x += title_width + 4.0;
    let ui = &mut from_right(ui, line);
    fit_rest(ui, text, 13.0).weak().show(ui);
}
