//! The button, and lines of buttons.

use eframe::egui::{
    Color32, CursorIcon, Id, Key, Rect, Response, Role, Sense, Stroke, StrokeKind, Vec2,
    WidgetInfo, vec2,
};

use crate::input;
use crate::ui::{Lettering, prelude::*};

/// On a line of buttons, a wider label shrinks or wraps rather than push a button to the next line.
const LINE_WIDTHS: (f32, f32) = (80.0, 150.0);

#[derive(Clone, Copy, PartialEq)]
enum ButtonStyle {
    Plain,
    Primary,
    /// One of several choices, which is the selected one or not.
    Choice(bool),
}

/// A button that gives a value when it is pressed.
pub struct Button<T> {
    label: String,
    /// What a screen reader says, if that is not the label.
    name: Option<String>,
    icon: Option<Icon>,
    /// Small text below the label.
    note: &'static str,
    style: ButtonStyle,
    takes_focus: bool,
    takes_escape: bool,
    /// `None` if the button is disabled.
    value: Option<T>,
}

pub fn button<T>(label: impl Into<String>, value: T) -> Button<T> {
    optional_button(label, Some(value))
}

/// Without a value the button is disabled. It keeps its place, so that no other button moves.
pub fn optional_button<T>(label: impl Into<String>, value: Option<T>) -> Button<T> {
    Button {
        label: label.into(),
        name: None,
        icon: None,
        note: "",
        style: ButtonStyle::Plain,
        takes_focus: false,
        takes_escape: false,
        value,
    }
}

/// `name` is the tooltip and the accessible name.
pub fn icon_button<T>(icon: Icon, name: impl Into<String>, value: T) -> Button<T> {
    button("", value).icon(icon).named(name)
}

impl<T> Button<T> {
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub fn note(self, note: &'static str) -> Self {
        Self { note, ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { value: self.value.filter(|_| is_enabled), ..self }
    }

    pub fn selected(self, is_selected: bool) -> Self {
        Self { style: ButtonStyle::Choice(is_selected), ..self }
    }

    /// Makes it the main button of its screen.
    pub fn primary(self) -> Self {
        Self { style: ButtonStyle::Primary, ..self.default_focus() }
    }

    /// Gives it the focus until the player moves that.
    pub fn default_focus(self) -> Self {
        Self { takes_focus: true, ..self }
    }

    /// Lets Esc press it. Of several such buttons, Esc presses the first.
    pub fn escape(self) -> Self {
        Self { takes_escape: true, ..self }
    }

    /// The width that the label and the icon need.
    pub fn width(&self, ui: &Ui) -> f32 {
        let text = text_width(ui, &self.label, font::BODY) + self.icon_width();
        let padding = if self.label.is_empty() { 0.0 } else { 2.0 * space::MEDIUM };
        (text + padding).max(control_height(ui.ctx())).ceil()
    }

    fn icon_width(&self) -> f32 {
        let gap = if self.label.is_empty() { 0.0 } else { space::SMALL };
        self.icon.map_or(0.0, |_| size::ICON + gap)
    }

    /// Shows it as wide as its label. A very long label shrinks, to leave room for its neighbours.
    pub fn show(self, ui: &mut Ui) -> Option<T> {
        let width = self.width(ui).min(ui.ctx().content_rect().width() * 0.42);
        self.show_wide(ui, width.max(control_height(ui.ctx())))
    }

    pub fn show_wide(self, ui: &mut Ui, width: f32) -> Option<T> {
        self.show_sized(ui, vec2(width, control_height(ui.ctx())))
    }

    pub fn show_in(self, ui: &mut Ui, rect: Rect) -> Option<T> {
        self.show_sized(&mut row(ui, rect), rect.size())
    }

    fn show_sized(self, ui: &mut Ui, size: Vec2) -> Option<T> {
        let shown = ui.add_enabled_ui(self.value.is_some(), |ui| {
            let (_, response) = ui.allocate_exact_size(size.max(Vec2::ZERO), Sense::click());
            self.paint(ui, &response);
            response
        });
        let response = shown.inner.on_hover_cursor(CursorIcon::PointingHand);
        let name = self.name.as_ref().unwrap_or(&self.label);
        response.widget_info(|| match self.style {
            ButtonStyle::Choice(is_selected) => {
                WidgetInfo::selected(Role::Button, response.enabled(), is_selected, name)
            }
            _ => WidgetInfo::labeled(Role::Button, response.enabled(), name),
        });
        if self.takes_focus {
            offer_focus(&response);
        }
        let is_clicked = is_deliberate_click(&response);
        if self.label.is_empty() {
            response.on_hover_text(name).on_disabled_hover_text(name);
        }
        let is_escaped = self.takes_escape && input::take_key(ui.ctx(), Key::Escape);
        self.value.filter(|_| is_clicked || is_escaped)
    }

    fn paint(&self, ui: &Ui, response: &Response) {
        let palette = Palette::of(ui.ctx());
        let border = Stroke::new(1.0, palette.line);
        let (fill, edge, ink) = match self.style {
            ButtonStyle::Plain | ButtonStyle::Choice(false) => {
                (palette.raised, border, palette.text)
            }
            ButtonStyle::Primary => (palette.accent, Stroke::NONE, palette.on_accent),
            ButtonStyle::Choice(true) => {
                (palette.selected(), Stroke::new(2.0, palette.accent), palette.text)
            }
        };
        let fill = if response.hovered() { fill.lerp_to_gamma(ink, 0.12) } else { fill };
        ui.painter().rect(response.rect, radius::CONTROL, fill, edge, StrokeKind::Inside);
        let mut label = response.rect;
        if !self.note.is_empty() {
            let room = label.shrink2(vec2(space::SMALL, 0.0)).size() - Vec2::Y * size::LINE;
            let size = if label.height() > 2.0 * size::FINGER { font::SMALL } else { font::NOTE };
            let note = fit(ui, self.note, size, room).centred(ui);
            let height = (label.height() * 0.3).clamp(size::ICON, size::FINGER);
            let top = label.center().y - (height + note.size().y) / 2.0;
            label = label.with_min_y(top).with_max_y(top + height);
            ui.painter().galley(label.center_bottom(), note, ink.lerp_to_gamma(fill, 0.25));
        }
        let is_large = self.style == ButtonStyle::Primary || !self.note.is_empty();
        self.paint_label(ui, label, ink, is_large && response.rect.height() > size::FINGER);
    }

    /// Paints the icon and the label side by side, in the middle of `rect`.
    fn paint_label(&self, ui: &Ui, rect: Rect, ink: Color32, is_large: bool) {
        let room = rect.size() - vec2(space::SMALL, 2.0);
        // The icon gives way to a label that needs the room.
        let has_room = text_width(ui, &self.label, font::BODY - 2.0) + self.icon_width() <= room.x;
        let icon_width = if has_room { self.icon_width() } else { 0.0 };
        let room = room - Vec2::X * icon_width;
        let centre = rect.center() + Vec2::X * icon_width / 2.0;
        let width = if is_large {
            let text = Lettering::within(ui.painter(), &self.label, font::HEADING + 1.0, room.x);
            text.bold(ui.painter(), centre, ink);
            text.size().x
        } else {
            let text = fit(ui, &self.label, font::BODY, room).centred(ui);
            let size = text.size();
            ui.painter().galley(centre - Vec2::Y * size.y / 2.0, text, ink);
            size.x
        };
        if let Some(icon) = self.icon.filter(|_| has_room) {
            let middle = centre - Vec2::X * (width / 2.0 + icon_width - size::ICON / 2.0);
            paint_icon(
                ui.painter(),
                Rect::from_center_size(middle, Vec2::splat(size::ICON)),
                icon,
                ink,
            );
        }
    }
}

/// Shows buttons that fill the width, on as many lines as they need. Gives the value of the one
/// that is pressed.
pub fn buttons<T>(ui: &mut Ui, all: impl IntoIterator<Item = Button<T>>) -> Option<T> {
    let all = Vec::from_iter(all);
    let across = buttons_per_line(ui, &all);
    let mut all = all.into_iter();
    let mut pressed = None;
    while all.len() > 0 {
        // The first line is the shorter one, so that the main button is the widest.
        let count = (all.len() - 1) % across + 1;
        let line = &mut line(ui, control_height(ui.ctx()));
        let width = cell_width(line, count);
        for button in all.by_ref().take(count) {
            pressed = button.show_wide(line, width).or(pressed);
        }
    }
    pressed
}

/// Shows a line with a button for each item, and gives the item whose button is pressed.
pub fn button_list<T>(ui: &mut Ui, items: impl Iterator<Item = (String, T)>) -> Option<T> {
    items.fold(None, |picked, (label, item)| buttons(ui, [button(label, item)]).or(picked))
}

/// The height that `buttons` takes.
pub fn buttons_height<T>(ui: &Ui, all: &[Button<T>]) -> f32 {
    let lines = all.len().div_ceil(buttons_per_line(ui, all)) as f32;
    let gap = ui.spacing().item_spacing.y;
    (lines * (control_height(ui.ctx()) + gap) - gap).max(0.0)
}

fn buttons_per_line<T>(ui: &Ui, all: &[Button<T>]) -> usize {
    let label_width =
        |button: &Button<T>| text_width(ui, &button.label, font::SMALL) + space::SMALL;
    let widest = all.iter().map(label_width).fold(0.0, f32::max);
    cells_per_line(ui, all.len(), widest.clamp(LINE_WIDTHS.0, LINE_WIDTHS.1))
}

#[derive(Clone, Default)]
struct ClickHistory {
    last_pressed: Option<Id>,
    ignored: u8,
}

/// Whether a control was clicked on purpose. The first click of a double click may bring another
/// control under the pointer, and the later clicks must not press that one. A player who goes on
/// clicking does mean it, so at most two clicks in a row are ignored.
pub fn is_deliberate_click(control: &Response) -> bool {
    if !control.clicked() {
        return false;
    }
    let is_second = control.double_clicked();
    // egui reports every click after the second as a triple click.
    let is_later = control.triple_clicked();
    control.ctx.data_mut(|data| {
        let history: &mut ClickHistory = data.get_temp_mut_or_default(Id::NULL);
        history.ignored = match history.ignored {
            _ if history.last_pressed == Some(control.id) => 0,
            _ if is_second => 1,
            count @ 0..2 if is_later => count + 1,
            _ => 0,
        };
        history.last_pressed = (history.ignored == 0).then_some(control.id);
        history.ignored == 0
    })
}
