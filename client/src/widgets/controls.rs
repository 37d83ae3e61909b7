//! Buttons, choices and text fields, and where the focus rests.

use crate::protocol::model::{Mode, ModeOption, Options};
use eframe::egui::{
    Align, Button, Context, Event, Id, Key, Label, Layout, Margin, Rect, Response, RichText, Role,
    Stroke, TextEdit, Ui, Vec2, WidgetInfo,
    text::{CCursor, CCursorRange},
    vec2,
};

use crate::{shared::chosen, view::Palette};

const ROW_HEIGHT: f32 = 34.0;
const LABEL_WIDTH: f32 = 104.0;

pub fn button(ui: &mut Ui, label: &str, size: Vec2) -> Response {
    ui.add_sized(size, Button::new(label).truncate())
}

/// The button that Enter presses, unless the player has moved the focus.
pub fn primary_button(ui: &mut Ui, label: &str, size: Vec2) -> Response {
    let palette = Palette::of(ui.ctx());
    let text = RichText::new(label).size((size.y * 0.42).max(16.0)).color(palette.on_accent);
    let response = ui.add_sized(size, Button::new(text).fill(palette.accent).stroke(Stroke::NONE));
    if response.hovered() {
        ui.painter().rect_filled(response.rect, 8, palette.on_accent.gamma_multiply(0.1));
    }
    offer_focus(&response);
    response
}

/// Buttons of one width that fill `rect`. Gives the value of the one that is clicked.
pub fn button_row<T: Clone>(ui: &mut Ui, rect: Rect, buttons: &[(&str, T)]) -> Option<T> {
    let size = vec2(share(ui, rect.width(), buttons.len()), rect.height());
    super::row(ui, rect, |ui| {
        let clicked = buttons.iter().filter(|(label, _)| button(ui, label, size).clicked());
        clicked.fold(None, |_, (_, value)| Some(value.clone()))
    })
}

/// The width of each of `count` controls that fill a line.
pub(super) fn share(ui: &Ui, width: f32, count: usize) -> f32 {
    let gap = ui.spacing().item_spacing.x;
    ((width + gap) / count.max(1) as f32 - gap).floor().max(1.0)
}

fn resting_place() -> Id {
    Id::unique("resting place of the focus")
}

/// Names a control that takes the focus while no other has it. The last one named wins.
pub fn offer_focus(response: &Response) {
    if response.enabled()
        && response.ctx.memory(|memory| memory.allows_interaction(response.layer_id))
    {
        response.ctx.data_mut(|data| data.insert_temp(resting_place(), Some(response.id)));
    }
}

/// Ends a frame, so that Enter and the arrows always have a control to work from.
pub fn settle_focus(ctx: &Context) {
    let offered = ctx.data_mut(|data| data.remove_temp::<Option<Id>>(resting_place())).flatten();
    // While Tab wraps round, nothing has the focus for one frame.
    let is_tab = |event: &Event| matches!(event, Event::Key { key: Key::Tab, pressed: true, .. });
    let tabbing = ctx.input(|input| input.raw.events.iter().any(is_tab));
    let focused = ctx.memory(|memory| memory.focused());
    let on_show = |id| ctx.viewport(|viewport| viewport.this_pass.widgets.contains(id));
    // A focus that the player has not moved passes on when a better place appears.
    let given = resting_place().with("given");
    let unmoved = focused == ctx.data(|data| data.get_temp(given));
    let free = unmoved || !focused.is_some_and(on_show);
    if let Some(id) = offered.filter(|&id| free && !tabbing && focused != Some(id)) {
        ctx.data_mut(|data| data.insert_temp(given, id));
        ctx.memory_mut(|memory| memory.request_focus(id));
        ctx.request_repaint();
    } else if !unmoved {
        ctx.data_mut(|data| data.remove::<Id>(given));
    }
}

pub fn caption(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).size(15.0).weak()).wrap())
}

/// Gives a text other words for a screen reader, where it makes no sense by itself.
pub fn read_as(text: &Response, words: &str) {
    text.widget_info(|| WidgetInfo::labeled(Role::Label, true, words));
}

/// A label, and beside it the controls that it names.
pub fn setting_row<R>(ui: &mut Ui, label: &str, content: impl FnOnce(&mut Ui) -> R) -> R {
    let layout = Layout::left_to_right(Align::Center);
    let line = ui.allocate_ui_with_layout(vec2(ui.available_width(), ROW_HEIGHT), layout, |ui| {
        ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, ROW_HEIGHT), layout, |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.add(Label::new(RichText::new(label).weak()).truncate());
        });
        ui.name_inputs(label, content)
    });
    line.inner
}

/// One of a few values, side by side. Tells whether the player changed it.
pub fn segments<T: PartialEq + Clone>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    offered: &[(&str, T)],
) -> bool {
    ui.spacing_mut().item_spacing.x = 6.0;
    ui.spacing_mut().button_padding.x = 1.0;
    let size = vec2(share(ui, ui.available_width(), offered.len()).min(120.0), ROW_HEIGHT - 2.0);
    let palette = Palette::of(ui.ctx());
    let before = value.clone();
    for (label, choice) in offered {
        let selected = *choice == before;
        let mut segment = Button::new(RichText::new(*label).color(palette.weak));
        if selected {
            segment = Button::new(RichText::new(*label).color(palette.text))
                .fill(palette.panel.lerp_to_gamma(palette.accent, 0.22))
                .stroke(Stroke::new(2.0, palette.accent));
        }
        let response = ui.add_sized(size, segment.selected(selected).truncate());
        if response.accessible_name(format!("{name}: {label}")).clicked() {
            *value = choice.clone();
        }
    }
    *value != before
}

/// A tab for each mode. Tells whether the player changed it.
pub fn mode_tabs(ui: &mut Ui, modes: &[Mode], id: &mut String) -> bool {
    let tabs: Vec<_> = modes.iter().map(|mode| (mode.title.as_str(), mode.id.clone())).collect();
    segments(ui, "Game", id, &tabs)
}

/// A row for each option. Tells whether the player changed any.
pub fn option_rows<'a>(
    ui: &mut Ui,
    offered: impl IntoIterator<Item = &'a ModeOption>,
    options: &mut Options,
) -> bool {
    let mut changed = false;
    for option in offered {
        let choices: Vec<_> = option
            .choices
            .iter()
            .map(|choice| (choice.label.as_str(), choice.id.as_str()))
            .collect();
        let mut value = chosen(option, options);
        if setting_row(ui, &option.label, |ui| segments(ui, &option.label, &mut value, &choices)) {
            options.insert(option.id.clone(), value.into());
            changed = true;
        }
    }
    changed
}

/// Shows a text field. Also tells whether the player pressed Enter in it.
pub fn text_field(ui: &mut Ui, name: &str, width: f32, field: TextEdit<'_>) -> (Response, bool) {
    let field = field.margin(Margin::symmetric(10, 8)).desired_width(width);
    let response = ui
        .scope(|ui| {
            // egui frames a field that has the focus in the colour of selected text.
            ui.visuals_mut().selection.stroke.width = 0.0;
            ui.add(field).accessible_name(name)
        })
        .inner;
    let entered = response.lost_focus() && crate::input::take_key(ui.ctx(), Key::Enter);
    (response, entered)
}

/// Puts the focus in a text field, so that typing replaces what it holds.
pub fn focus_and_select(field: &Response) {
    field.request_focus();
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(usize::MAX))));
    state.store(&field.ctx, field.id);
}
