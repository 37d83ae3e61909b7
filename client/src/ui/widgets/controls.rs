//! Buttons, choices and text fields, and where the focus rests.

use eframe::egui::{
    Align, Button, Context, Event, FontId, Id, Key, Label, Layout, Margin, Rect, Response,
    RichText, Role, Slider, Stroke, TextEdit, Ui, Vec2, WidgetInfo,
    text::{CCursor, CCursorRange},
    vec2,
};

use super::{
    Edge, FINGER, Form, fit, fit_button,
    layout::cut,
    stepper::{are_too_many, step_through},
};
use crate::{
    connection::model::{Mode, ModeOption, Options},
    shared::chosen,
    ui::Palette,
};

const ROW_HEIGHT: f32 = 34.0;
/// With less, a label stands above its controls.
const LEAST_ROW_WIDTH: f32 = 240.0;
/// Between options that share a line.
const OPTION_GAP: f32 = 30.0;

pub fn button(ui: &mut Ui, label: &str, size: Vec2) -> Response {
    sized_button(ui, label, size, |button| button)
}

/// A button that stays lit while `is_on`.
pub fn toggle(ui: &mut Ui, label: &str, size: Vec2, is_on: bool) -> Response {
    sized_button(ui, label, size, |button| button.selected(is_on))
}

fn sized_button(
    ui: &mut Ui,
    label: &str,
    size: Vec2,
    style: impl FnOnce(Button<'static>) -> Button<'static>,
) -> Response {
    let size = vec2(size.x, Form::of(ui.ctx()).target(size.y));
    let padding = ui.spacing().button_padding;
    let button = fit_button(ui, label, 16.0, size).button(ui);
    let response = ui.add_sized(size, style(button));
    ui.spacing_mut().button_padding = padding;
    response
}

/// The button that Enter presses, unless the player has moved the focus.
pub fn primary_button(ui: &mut Ui, label: &str, size: Vec2) -> Response {
    let palette = Palette::of(ui.ctx());
    let size = vec2(size.x, Form::of(ui.ctx()).target(size.y));
    let padding = ui.spacing().button_padding;
    let text = fit_button(ui, label, (size.y * 0.42).max(16.0), size).color(palette.on_accent);
    let button = text.button(ui).fill(palette.accent).stroke(Stroke::NONE);
    let response = ui.add_sized(size, button);
    ui.spacing_mut().button_padding = padding;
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

/// Buttons that take the next lines of `ui`, with at most `across` on each.
pub fn button_grid<T: Clone>(ui: &mut Ui, buttons: &[(&str, T)], across: usize) -> Option<T> {
    buttons.chunks(across).fold(None, |pressed, buttons| {
        let (_, line) = ui.allocate_space(vec2(ui.available_width(), FINGER));
        button_row(ui, line, buttons).or(pressed)
    })
}

pub fn slider(ui: &mut Ui, width: f32, slider: Slider<'_>) -> Response {
    let height = ui.spacing().interact_size.y;
    ui.spacing_mut().slider_width = width.max(FINGER);
    ui.spacing_mut().interact_size.y = Form::of(ui.ctx()).target(height);
    let response = ui.add(slider.show_value(false));
    ui.spacing_mut().interact_size.y = height;
    response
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
    let (form, layout) = (Form::of(ui.ctx()), Layout::left_to_right(Align::Center));
    let (width, height) = (ui.available_width(), form.target(ROW_HEIGHT));
    if width < LEAST_ROW_WIDTH {
        let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 4.0);
        caption(ui, label);
        ui.spacing_mut().item_spacing.y = form.pick(12.0, gap);
        let size = vec2(width, form.target(ROW_HEIGHT - 2.0));
        let line = ui.allocate_ui_with_layout(size, layout, |ui| ui.name_inputs(label, content));
        ui.spacing_mut().item_spacing.y = gap;
        return line.inner;
    }
    let line = ui.allocate_ui_with_layout(vec2(width, height), layout, |ui| {
        let label_width = form.pick(104.0, 74.0);
        ui.allocate_ui_with_layout(vec2(label_width, height), layout, |ui| {
            ui.set_min_width(label_width);
            fit(ui, label, form.pick(16.0, 15.0), vec2(label_width, height)).weak().show(ui);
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
    let form = Form::of(ui.ctx());
    let is_tight = form.is_phone() && offered.len() > 5 && ui.available_width() < 420.0;
    ui.spacing_mut().item_spacing.x = if is_tight { 3.0 } else { 6.0 };

    let width = share(ui, ui.available_width(), offered.len()).min(form.pick(120.0, 160.0));
    let size = vec2(width, form.target(ROW_HEIGHT - 2.0));

    let palette = Palette::of(ui.ctx());
    let before = value.clone();
    for (label, choice) in offered {
        let selected = *choice == before;
        let text = fit_button(ui, label, form.pick(16.0, 15.0), size);
        let segment = match selected {
            true => text
                .color(palette.text)
                .button(ui)
                .fill(palette.panel.lerp_to_gamma(palette.accent, 0.22))
                .stroke(Stroke::new(2.0, palette.accent)),
            false => text.color(palette.weak).button(ui),
        };
        let response = ui.add_sized(size, segment.selected(selected));
        if response.accessible_name(tr!("named-value", name, value = label)).clicked() {
            *value = choice.clone();
        }
    }
    *value != before
}

/// A tab for each mode, on lines cut from the top of `page`. Tells whether the player changed it.
pub fn mode_tabs(ui: &mut Ui, page: &mut Rect, modes: &[Mode], id: &mut String) -> bool {
    let form = Form::of(ui.ctx());
    let tabs: Vec<_> = modes.iter().map(|mode| (mode.title.as_str(), mode.id.clone())).collect();
    let lines = if form == Form::Upright && tabs.len() > 4 { 2 } else { 1 };
    let mut changed = false;
    for tabs in tabs.chunks(tabs.len().div_ceil(lines).max(1)) {
        let line = form.cut(page, Edge::Top, form.target(ROW_HEIGHT));
        changed |= super::row(ui, line, |ui| segments(ui, tr!("start-game-tabs"), id, tabs));
    }
    changed
}

/// A row for each option. Tells whether the player changed any.
pub fn option_rows<'a>(
    ui: &mut Ui,
    offered: impl IntoIterator<Item = &'a ModeOption>,
    options: &mut Options,
) -> bool {
    let mut changed = false;
    for option in offered {
        changed |= setting_row(ui, &option.label, |ui| option_choices(ui, option, options));
    }
    changed
}

/// Options side by side on the next line, with the same width for each choice.
pub fn option_line(ui: &mut Ui, offered: &[&ModeOption], options: &mut Options) {
    let (_, mut rest) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let weak = Palette::of(ui.ctx()).weak;
    let name = |option: &&ModeOption| {
        ui.painter().layout_no_wrap(option.label.clone(), FontId::proportional(16.0), weak)
    };
    let names = Vec::from_iter(offered.iter().map(name));
    let taken: f32 = names.iter().map(|name| name.size().x + 8.0 + OPTION_GAP).sum();
    let choices: usize = offered.iter().map(|option| option.choices.len()).sum();
    let each = ((rest.width() + OPTION_GAP - taken) / choices.max(1) as f32).min(126.0);
    for (option, name) in offered.iter().zip(names) {
        let width = name.size().x + 8.0 + each * option.choices.len() as f32;
        super::row(ui, cut(&mut rest, Edge::Left, width, OPTION_GAP), |ui| {
            ui.label(name);
            option_choices(ui, option, options);
        });
    }
}

/// Fills the rest of a line. Tells whether the player changed the option.
fn option_choices(ui: &mut Ui, option: &ModeOption, options: &mut Options) -> bool {
    let choices =
        Vec::from_iter(option.choices.iter().map(|own| (own.label.as_str(), own.id.as_str())));
    let mut value = chosen(option, options);
    let changed = match are_too_many(ui, choices.len()) {
        true => step_through(ui, &option.label, &mut value, &choices),
        false => segments(ui, &option.label, &mut value, &choices),
    };
    if changed {
        options.insert(option.id.clone(), value.into());
    }
    changed
}

/// Shows a text field. Also tells whether the player pressed Enter in it.
pub fn text_field(ui: &mut Ui, name: &str, width: f32, field: TextEdit<'_>) -> (Response, bool) {
    let margin = Margin::symmetric(10, Form::of(ui.ctx()).pick(8, 13));
    // The field keeps the focus, and so a phone its keyboard, when the layout changes round it.
    let field = field.id(ui.layer_id().id.with(name)).margin(margin).desired_width(width);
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
