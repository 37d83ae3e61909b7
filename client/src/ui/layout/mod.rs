//! The one layout. Content flows from the top down, and the number of columns follows the width.

mod dialog;
mod match_layout;
pub mod notices;
mod page;

use eframe::egui::{
    Align, Layout, Rect, ScrollArea, Ui, UiBuilder, Vec2, emath::GuiRounding,
    scroll_area::ScrollSource, vec2,
};

pub use self::{
    dialog::{Dialog, banner},
    match_layout::{MatchLayout, MatchNeeds, PadSpace},
    page::{Page, canvas},
};
use super::{
    Palette,
    tokens::{gap, padding, space},
};

/// From this width on there are two columns.
const TWO_COLUMNS_WIDTH: f32 = 560.0;
/// The scroll bar lies in the margin beside the content.
const SCROLL_BAR_WIDTH: f32 = 8.0;

/// A `Ui` that fills `rect` from the top down.
pub fn region(ui: &mut Ui, rect: Rect) -> Ui {
    child(ui, rect, Layout::top_down(Align::Min))
}

/// A `Ui` that fills `rect` from left to right.
pub fn row(ui: &mut Ui, rect: Rect) -> Ui {
    child(ui, rect, Layout::left_to_right(Align::Center))
}

fn child(ui: &mut Ui, mut rect: Rect, layout: Layout) -> Ui {
    // In a tiny window a rectangle may be inside out, which egui does not accept.
    rect.max = rect.max.max(rect.min);
    ui.new_child(UiBuilder::new().max_rect(rect.round_ui()).layout(layout))
}

/// Takes the next `height` of `ui`, across its whole width.
pub fn next_rect(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_space(vec2(ui.available_width(), height).max(Vec2::ZERO)).1
}

/// The next line of `ui`, which is filled from left to right.
pub fn line(ui: &mut Ui, height: f32) -> Ui {
    let rect = next_rect(ui, height);
    row(ui, rect)
}

/// The next line of `ui`, which is filled from right to left. [`rest_of`] gives what remains.
pub fn line_from_right(ui: &mut Ui, height: f32) -> Ui {
    let rect = next_rect(ui, height);
    child(ui, rect, Layout::right_to_left(Align::Center))
}

/// What remains of a line, filled from left to right. A long text there is the part that is cut.
pub fn rest_of(line: &mut Ui) -> Ui {
    row(line, line.available_rect_before_wrap())
}

/// A rounded panel, as wide as `ui` and as tall as its content.
pub fn card<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Palette::of(ui.ctx()).card().inner_margin(padding(ui.ctx()));
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width().max(0.0));
        ui.spacing_mut().item_spacing.y = space::SMALL;
        content(ui)
    });
    shown.inner
}

/// Two columns. Where the width is too small for two, both are the same column.
pub struct Columns<'a> {
    left: &'a mut Ui,
    right: Option<&'a mut Ui>,
}

impl Columns<'_> {
    pub fn are_two(&self) -> bool {
        self.right.is_some()
    }

    pub fn left(&mut self) -> &mut Ui {
        self.left
    }

    pub fn right(&mut self) -> &mut Ui {
        self.right.as_deref_mut().unwrap_or(self.left)
    }
}

/// If there are two columns, the left one takes `left_share` of the width.
pub fn columns<R>(ui: &mut Ui, left_share: f32, content: impl FnOnce(&mut Columns) -> R) -> R {
    let area = ui.available_rect_before_wrap();
    if area.width() < TWO_COLUMNS_WIDTH {
        return content(&mut Columns { left: ui, right: None });
    }
    let half_gap = gap(ui.ctx()) / 2.0;
    let border = (area.left() + area.width() * left_share).round();
    let mut left = child(ui, area.with_max_x(border - half_gap), *ui.layout());
    let mut right = child(ui, area.with_min_x(border + half_gap), *ui.layout());
    let shown = content(&mut Columns { left: &mut left, right: Some(&mut right) });
    let height = left.min_rect().height().max(right.min_rect().height());
    next_rect(ui, height);
    shown
}

/// How many of `count` cells go on one line, so that each is at least `min_width` wide and the lines
/// are about equally full.
pub fn cells_per_line(ui: &Ui, count: usize, min_width: f32) -> usize {
    let gap = ui.spacing().item_spacing.x;
    let fitting = ((ui.available_width() + gap) / (min_width + gap)) as usize;
    let lines = count.div_ceil(fitting.max(1));
    count.div_ceil(lines.max(1)).max(1)
}

/// The width of each of `count` cells that fill the available width.
pub fn cell_width(ui: &Ui, count: usize) -> f32 {
    let gap = ui.spacing().item_spacing.x;
    ((ui.available_width() + gap) / count.max(1) as f32 - gap).floor().max(1.0)
}

/// Takes the next lines of `ui` for `count` cells of one size, and gives the cells in reading order.
pub fn grid(ui: &mut Ui, count: usize, min_width: f32, height: f32) -> Vec<Rect> {
    let across = cells_per_line(ui, count, min_width);
    let size = vec2(cell_width(ui, across), height);
    let step = size.x + ui.spacing().item_spacing.x;
    let mut line = Rect::NOTHING;
    let cell = |index: usize| {
        if index.is_multiple_of(across) {
            line = next_rect(ui, height);
        }
        Rect::from_min_size(line.min + Vec2::X * step * (index % across) as f32, size)
    };
    (0..count).map(cell).collect()
}

/// Lays `content` out from the top of `rect` down, and scrolls if it is taller.
pub fn scrolled<R>(ui: &mut Ui, rect: Rect, content: impl FnOnce(&mut Ui) -> R) -> R {
    let with_bar = rect.with_max_x(rect.right() + SCROLL_BAR_WIDTH);
    let area = scroll_area(ui).auto_shrink(false).min_scrolled_height(0.0);
    let shown = area.show(&mut region(ui, with_bar), |ui| {
        ui.set_max_width(rect.width().max(0.0));
        keep_focus_in_view(ui, content)
    });
    shown.inner
}

/// By default egui scrolls by dragging only after it has seen a touch, and loses the first swipe.
/// A mouse keeps that default, because a hasty click would otherwise set the content moving.
fn scroll_area(ui: &Ui) -> ScrollArea {
    let has_pointer = ui.input(|input| input.pointer.has_pointer());
    let source = if has_pointer { ScrollSource::default() } else { ScrollSource::ALL };
    ScrollArea::vertical().scroll_source(source)
}

/// Scrolls to a control that Tab reaches, or to a text field that a phone's keyboard would cover.
fn keep_focus_in_view<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = content(ui);
    let ctx = ui.ctx();
    let window = ctx.content_rect().size();
    let id = ui.scope_id().with("window size");
    let before = ctx.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), window));
    let focused = ctx.memory(|memory| memory.focused()).and_then(|id| ctx.read_response(id));
    if let Some(focused) = focused
        && focused.layer_id == ui.layer_id()
        && ui.min_rect().contains(focused.rect.center())
        && (focused.gained_focus() || (before != window && ctx.text_edit_focused()))
    {
        ui.scroll_to_rect(focused.rect, None);
    }
    shown
}

#[derive(Clone, Copy)]
enum Edge {
    Top,
    Bottom,
    Left,
    Right,
}

/// Takes a strip and a gap off `rest`, and gives the strip. Neither is ever inside out.
fn cut(rest: &mut Rect, edge: Edge, size: f32, gap: f32) -> Rect {
    let mut strip = *rest;
    let axis = usize::from(matches!(edge, Edge::Top | Edge::Bottom));
    if matches!(edge, Edge::Top | Edge::Left) {
        strip.max[axis] = rest.min[axis] + size.max(0.0);
        rest.min[axis] = (strip.max[axis] + gap).min(rest.max[axis]);
    } else {
        strip.min[axis] = rest.max[axis] - size.max(0.0);
        rest.max[axis] = (strip.min[axis] - gap).max(rest.min[axis]);
    }
    strip
}
