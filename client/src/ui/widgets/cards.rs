//! The cards of a page. On a desktop each has its place. On a phone they are as tall as their
//! content, and follow one another down columns that scroll.

use eframe::egui::{Align, Layout, Rect, ScrollArea, Ui, UiBuilder, Vec2, vec2};

use super::{Edge, Form, Icon, caption, paint_icon};
use crate::ui::{Palette, big_text};

/// The scroll bar lies in the margin beside a page.
const BAR_ROOM: f32 = 6.0;

/// Where cards go. The two sides are one, but on a phone held sideways.
pub struct Columns<'a> {
    left: &'a mut Ui,
    right: Option<&'a mut Ui>,
}

impl Columns<'_> {
    pub fn left(&mut self) -> &mut Ui {
        self.left
    }

    pub fn right(&mut self) -> &mut Ui {
        self.right.as_deref_mut().unwrap_or(self.left)
    }
}

/// Lets `content` fill `page` with cards. Of two columns, the left takes `left_share` of the width.
pub fn columns<R>(
    ui: &mut Ui,
    page: Rect,
    left_share: f32,
    content: impl FnOnce(&mut Columns) -> R,
) -> R {
    let form = Form::of(ui.ctx());
    match form {
        Form::Desktop => content(&mut Columns { left: ui, right: None }),
        Form::Upright => scrolled(ui, page, |ui| content(&mut Columns { left: ui, right: None })),
        Form::Sideways => scrolled(ui, page, |ui| {
            let mut rest = ui.available_rect_before_wrap();
            let first = form.cut(&mut rest, Edge::Left, (page.width() * left_share).round() - 4.0);
            let [mut left, mut right] =
                [first, rest].map(|rect| ui.new_child(UiBuilder::new().max_rect(rect)));
            let shown = content(&mut Columns { left: &mut left, right: Some(&mut right) });
            ui.advance_cursor_after_rect(left.min_rect().union(right.min_rect()));
            shown
        }),
    }
}

/// Lays `content` out from the top of `rect` down, and scrolls if it is taller.
pub fn scrolled<R>(ui: &mut Ui, rect: Rect, content: impl FnOnce(&mut Ui) -> R) -> R {
    let with_bar = UiBuilder::new().max_rect(rect.with_max_x(rect.right() + BAR_ROOM));
    let mut ui = ui.new_child(with_bar.layout(Layout::top_down(Align::Min)));
    let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    let shown = area.show(&mut ui, |ui| {
        ui.set_max_width(rect.width());
        let shown = content(ui);
        follow_focus(ui);
        shown
    });
    shown.inner
}

/// Scrolls to a control that Tab reaches, or to a text field that a phone's keyboard would cover.
pub(super) fn follow_focus(ui: &Ui) {
    let (ctx, id) = (ui.ctx(), ui.scope_id().with("size of the window"));
    let size = ctx.content_rect().size();
    let before =
        ctx.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default::<Vec2>(id), size));
    let focused = ctx.memory(|memory| memory.focused()).and_then(|id| ctx.read_response(id));
    if let Some(focused) = focused
        && focused.layer_id == ui.layer_id()
        && ui.min_rect().contains(focused.rect.center())
        && (focused.gained_focus() || (before != size && ctx.text_edit_focused()))
    {
        ui.scroll_to_rect(focused.rect, None);
    }
}

/// A panel with `content` laid out from the top down. `place` is where it is on a desktop.
pub fn card<R>(ui: &mut Ui, place: Rect, content: impl FnOnce(&mut Ui) -> R) -> R {
    let (frame, layout) = (Palette::of(ui.ctx()).card(), Layout::top_down(Align::Min));
    if Form::of(ui.ctx()).is_phone() {
        let shown = frame.inner_margin(10).show(ui, |ui| {
            ui.set_width(ui.available_width());
            content(ui)
        });
        return shown.inner;
    }
    ui.painter().add(frame.inner_margin(0).paint(place.shrink(1.0)));
    content(&mut ui.new_child(UiBuilder::new().max_rect(place.shrink(16.0)).layout(layout)))
}

/// What a card says in the place of a list.
pub fn placeholder(ui: &mut Ui, title: &str, text: &str) {
    let palette = Palette::of(ui.ctx());
    ui.add_space(Form::of(ui.ctx()).pick((ui.available_height() / 2.0 - 70.0).max(0.0), 0.0));
    ui.vertical_centered(|ui| {
        let (_, star) = ui.allocate_space(Vec2::splat(40.0));
        paint_icon(ui.painter(), star, Icon::Star, palette.line);
        big_text(ui, title, 19.0, palette.text);
        caption(ui, text);
    });
}

/// `place` on a desktop. On a phone, the next `height` of the column or card.
pub fn slot(ui: &mut Ui, place: Rect, height: f32) -> Rect {
    if Form::of(ui.ctx()).is_phone() {
        return ui.allocate_space(vec2(ui.available_width(), height)).1;
    }
    place
}

/// The foot of a card, for its main button.
pub fn foot(ui: &mut Ui, height: f32) -> Rect {
    let place = ui.max_rect().with_min_y(ui.max_rect().bottom() - height);
    slot(ui, place, height)
}

/// Fills the rest of a card, and scrolls. On a phone the page scrolls instead.
pub fn list<R>(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui) -> R) -> R {
    if Form::of(ui.ctx()).is_phone() {
        return content(ui);
    }
    ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, content).inner
}
