//! Text and text fields. A label may be twice as long in another language, so text adapts to its room.

use std::sync::Arc;

use eframe::egui::{
    Align, Align2, Color32, FontId, Galley, Key, Label, Margin, Response, RichText, Role, Sense,
    TextEdit, TextWrapMode, Vec2, WidgetInfo,
    text::{CCursor, CCursorRange, LayoutJob, TextWrapping},
    vec2,
};

use crate::{input, text::format, ui::prelude::*};

/// Text gets smaller by up to this much before it takes a second line.
const SHRINK_BEFORE_WRAPPING: f32 = 2.0;

/// A text, at a size at which it fits.
pub struct FittedText {
    text: String,
    size: f32,
    width: f32,
    wrap: TextWrapMode,
}

pub fn text_width(ui: &Ui, text: &str, size: f32) -> f32 {
    measure(ui, text, size, f32::INFINITY).x
}

fn measure(ui: &Ui, text: &str, size: f32, width: f32) -> Vec2 {
    ui.painter().layout(text.into(), FontId::proportional(size), Color32::PLACEHOLDER, width).size()
}

/// At `size` or smaller, on as many lines as `room` has. It is cut short only if nothing else fits.
pub fn fit(ui: &Ui, text: &str, size: f32, room: Vec2) -> FittedText {
    let wrap_at = |smaller: f32| {
        let fits = |text| text_width(ui, text, smaller) <= room.x;
        if fits(text) {
            return Some(TextWrapMode::Truncate);
        }
        let wraps = smaller <= size - SHRINK_BEFORE_WRAPPING
            && text.split(' ').all(fits)
            && measure(ui, text, smaller, room.x).y <= room.y + 0.5;
        wraps.then_some(TextWrapMode::Wrap)
    };
    let sizes = (0..=u8::MAX).map(|less| size - f32::from(less));
    let mut sizes = sizes.take_while(|&smaller| smaller >= font::MIN);
    let found = sizes.find_map(|smaller| Some((smaller, wrap_at(smaller)?)));
    let (size, wrap) = found.unwrap_or((size.min(font::NOTE), TextWrapMode::Truncate));
    FittedText { text: text.into(), size, width: room.x, wrap }
}

impl FittedText {
    /// Lays it out with centred lines. Its origin is the middle of its top edge.
    pub fn centred(self, ui: &Ui) -> Arc<Galley> {
        let font = FontId::proportional(self.size);
        let mut job = LayoutJob::simple(self.text, font, Color32::PLACEHOLDER, self.width);
        job.wrap = TextWrapping::from_wrap_mode_and_width(self.wrap, self.width + 1.0);
        job.halign = Align::Center;
        ui.painter().layout_job(job)
    }

    pub fn show(self, ui: &mut Ui, colour: Color32) -> Response {
        let text = RichText::new(self.text).size(self.size).color(colour);
        ui.add(Label::new(text).wrap_mode(self.wrap))
    }
}

/// Shows a text in what remains of a line.
pub fn fitted(ui: &mut Ui, text: &str, size: f32, colour: Color32) -> Response {
    let room = vec2(ui.available_width(), ui.max_rect().height().min(size::FINGER));
    fit(ui, text, size, room).show(ui, colour)
}

/// Takes `room` of `ui`, and shows a text in the middle of it.
pub fn centred_text(ui: &mut Ui, text: &str, size: f32, colour: Color32, room: Vec2) -> Response {
    let (rect, response) = ui.allocate_exact_size(room.max(Vec2::ZERO), Sense::hover());
    read_as(&response, text);
    let galley = fit(ui, text, size, rect.size()).centred(ui);
    ui.painter().galley(rect.center() - Vec2::Y * galley.size().y / 2.0, galley, colour);
    response
}

/// Shows a player's text on one line, cut short if need be.
pub fn truncated(ui: &mut Ui, text: &str, size: f32, colour: Color32) -> Response {
    ui.add(Label::new(RichText::new(text).size(size).color(colour)).truncate())
}

pub fn bold(ui: &mut Ui, text: &str, size: f32) -> Response {
    big_text(ui, text, size, Palette::of(ui.ctx()).text)
}

/// The heading of a card or of a part of one.
pub fn heading(ui: &mut Ui, text: &str) -> Response {
    bold(ui, text, font::HEADING)
}

/// A quiet line of explanation. An empty one takes no room.
pub fn caption(ui: &mut Ui, text: impl Into<String>) {
    let text = text.into();
    if !text.is_empty() {
        ui.add(Label::new(RichText::new(text).size(font::SMALL).weak()).wrap());
    }
}

/// A small word beside a name, such as "host".
pub fn tag(ui: &mut Ui, text: &str, colour: Color32) -> Response {
    ui.add(Label::new(RichText::new(text).size(font::NOTE).color(colour)).extend())
}

/// Joins the parts that are not empty into one line.
pub fn dotted<S: AsRef<str>>(parts: impl IntoIterator<Item = S>) -> String {
    let parts = Vec::from_iter(parts);
    let parts = parts.iter().map(AsRef::as_ref).filter(|part| !part.is_empty());
    Vec::from_iter(parts).join("  ·  ")
}

/// A line with a label on the left, and its value on the right.
pub fn figure(ui: &mut Ui, label: &str, value: &str) {
    let line = &mut line_from_right(ui, size::LINE);
    read_as(&bold(line, value, font::BODY), &format::named(label, value));
    fitted(&mut rest_of(line), label, font::SMALL, Palette::of(ui.ctx()).weak);
}

/// What a card says in place of an empty list.
pub fn placeholder(ui: &mut Ui, icon: Icon, title: &str, text: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space(space::LARGE);
        let rect = next_rect(ui, size::FINGER);
        paint_icon(ui.painter(), rect, icon, Palette::of(ui.ctx()).weak);
        heading(ui, title);
        caption(ui, text);
        ui.add_space(space::LARGE);
    });
}

/// Gives a text other words for a screen reader, where it makes no sense by itself.
pub fn read_as(text: &Response, words: &str) {
    text.widget_info(|| WidgetInfo::labeled(Role::Label, true, words));
}

pub struct FieldResponse {
    pub response: Response,
    /// The player has pressed Enter in the field. Nothing else sees that key.
    pub is_entered: bool,
}

/// Shows a text field that fills the available width.
pub fn text_field(ui: &mut Ui, name: &str, hint: &str, field: TextEdit<'_>) -> FieldResponse {
    let width = ui.available_width().max(0.0);
    let hint = fit(ui, hint, font::BODY, vec2(width - 2.0 * space::MEDIUM, 0.0));
    let field = field.hint_text(RichText::new(hint.text).size(hint.size));
    // With an id of its own, the field keeps the focus when the layout changes round it.
    let field = field.id(ui.layer_id().id.with(name)).margin(Margin::symmetric(10, 0));
    let field = field.align(Align2::LEFT_CENTER).desired_width(width);
    let field = field.min_size(vec2(0.0, control_height(ui.ctx())));
    let shown = ui.scope(|ui| {
        // egui frames a field that has the focus in the colour of selected text.
        ui.visuals_mut().selection.stroke.width = 0.0;
        ui.add(field).accessible_name(name)
    });
    let is_entered = shown.inner.lost_focus() && input::take_key(ui.ctx(), Key::Enter);
    FieldResponse { response: shown.inner, is_entered }
}

/// Puts the focus in a text field, so that typing replaces what it holds.
pub fn focus_and_select(field: &Response) {
    field.request_focus();
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(usize::MAX))));
    state.store(&field.ctx, field.id);
}
