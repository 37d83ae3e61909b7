//! Controls that choose a value. None can be dragged, so a scroll that begins on one changes nothing.

use std::ops::RangeInclusive;

use eframe::egui::{Align, Layout, TextEdit, vec2};

use crate::{
    connection::{
        chosen, holds,
        model::{BotStrength, Direction, Mode, ModeOption, Options},
    },
    text::format,
    ui::{palette::player_colour, prelude::*},
};

/// The label of a setting takes this share of its line, within the limits.
const LABEL_SHARE: f32 = 0.25;
const LABEL_WIDTHS: (f32, f32) = (66.0, 120.0);
const MIN_TAB_WIDTH: f32 = 84.0;

/// Shows a label, and gives the rest of its line for the controls.
pub fn setting(ui: &mut Ui, label: &str) -> Ui {
    let height = control_height(ui.ctx());
    let mut line = line(ui, height);
    let width = (line.available_width() * LABEL_SHARE).clamp(LABEL_WIDTHS.0, LABEL_WIDTHS.1);
    let room = vec2(width.round(), height);
    line.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(room.x);
        fit(ui, label, font::SMALL, room).show(ui, Palette::of(ui.ctx()).weak);
    });
    line.spacing_mut().item_spacing.x = space::TIGHT;
    line
}

/// A labelled line that chooses one of `offered`. Gives the new value when the player changes it.
pub fn choice<T: PartialEq + Clone>(
    ui: &mut Ui,
    label: &str,
    value: &T,
    offered: &[(&str, T)],
) -> Option<T> {
    segments(&mut setting(ui, label), label, value, offered)
}

/// Like `choice`, but it changes `value` itself. Tells whether it did.
pub fn choose<T: PartialEq + Clone>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    offered: &[(&str, T)],
) -> bool {
    choice(ui, label, value, offered).map(|new| *value = new).is_some()
}

pub fn switch(ui: &mut Ui, label: &str, value: &mut bool) -> bool {
    choose(ui, label, value, &[(tr!("off"), false), (tr!("on"), true)])
}

/// Fills the rest of a line with the values side by side, or with a stepper if they don't fit.
pub fn segments<T: PartialEq + Clone>(
    line: &mut Ui,
    name: &str,
    value: &T,
    offered: &[(&str, T)],
) -> Option<T> {
    let width = cell_width(line, offered.len());
    let mut words = offered.iter().flat_map(|(label, _)| label.split(' '));
    let is_legible =
        words.all(|word| text_width(line, word, font::NOTE - 1.0) + space::SMALL <= width);
    if offered.len() > 2 && (width < size::FINGER || !is_legible) {
        let index = offered.iter().position(|(_, choice)| choice == value).unwrap_or(0);
        let step = stepper(line, name, offered[index].0, [true, true])?;
        let next = (index as i32 + step).rem_euclid(offered.len() as i32);
        return Some(offered[next as usize].1.clone());
    }
    let pressed = offered.iter().fold(None, |pressed, (label, choice)| {
        let segment = button(*label, choice).selected(choice == value);
        segment.named(format::named(name, label)).show_wide(line, width).or(pressed)
    });
    pressed.filter(|&choice| choice != value).cloned()
}

/// Fills the rest of a line with a value between two arrows. Gives -1 or 1 when one is pressed.
pub fn stepper(line: &mut Ui, name: &str, shown: &str, enabled: [bool; 2]) -> Option<i32> {
    let back = icon_button(Icon::Arrow(Direction::Left), tr!("previous-of", name), -1);
    let next = icon_button(Icon::Arrow(Direction::Right), tr!("next-of", name), 1);
    let back = back.enabled(enabled[0]).show(line);
    let width = line.available_width() - next.width(line) - line.spacing().item_spacing.x;
    let room = vec2(width.max(0.0), control_height(line.ctx()));
    let text = centred_text(line, shown, font::BODY, Palette::of(line.ctx()).text, room);
    read_as(&text, &format::named(name, shown));
    next.enabled(enabled[1]).show(line).or(back)
}

/// A labelled line that steps through a range. Gives the new number when the player changes it.
pub fn number(ui: &mut Ui, label: &str, value: u32, range: RangeInclusive<u32>) -> Option<u32> {
    let enabled = [value > *range.start(), value < *range.end()];
    value.checked_add_signed(stepper(&mut setting(ui, label), label, &value.to_string(), enabled)?)
}

/// A labelled field for typing a number. A number outside the range is not taken.
pub fn number_field(ui: &mut Ui, label: &str, value: &mut u32, range: RangeInclusive<u32>) {
    let line = &mut setting(ui, label);
    let id = line.layer_id().id.with(("typed number", label));
    let mut text = line.data(|data| data.get_temp(id)).unwrap_or_else(|| value.to_string());
    let field = text_field(line, label, "", TextEdit::singleline(&mut text).char_limit(4)).response;
    let typed = text.trim().parse().ok().filter(|typed| field.changed() && range.contains(typed));
    *value = typed.unwrap_or(*value);
    let is_typing = field.has_focus();
    line.data_mut(|data| {
        if is_typing { _ = data.insert_temp(id, text) } else { data.remove::<String>(id) }
    });
}

/// A line for each option. Gives the option's id and the new choice when the player changes one.
pub fn option_lines<'a>(
    ui: &mut Ui,
    offered: impl IntoIterator<Item = &'a ModeOption>,
    options: &Options,
) -> Option<(String, String)> {
    let applying = offered.into_iter().filter(|option| holds(option.needs.as_ref(), options));
    applying.fold(None, |changed, option| {
        let choices = option.choices.iter().map(|own| (own.label.as_str(), own.id.as_str()));
        let new = choice(ui, &option.label, &chosen(option, options), &Vec::from_iter(choices));
        new.map(|new| (option.id.clone(), new.into())).or(changed)
    })
}

pub fn strength_choice(ui: &mut Ui, mode: &Mode, value: BotStrength) -> Option<BotStrength> {
    let mut offered = vec![
        (tr!("strength-easy"), BotStrength::Easy),
        (tr!("strength-medium"), BotStrength::Medium),
        (tr!("strength-hard"), BotStrength::Hard),
    ];
    offered.extend(mode.has_expert.then(|| (tr!("strength-expert"), BotStrength::Expert)));
    choice(ui, tr!("strength"), &value, &offered)
}

/// A swatch for each colour that a player can ask for. Pressing the chosen one again gives 0.
pub fn colour_choice(ui: &mut Ui, chosen: &mut u32) {
    let names = [
        tr!("colour-yellow"),
        tr!("colour-blue"),
        tr!("colour-pink"),
        tr!("colour-green"),
        tr!("colour-purple"),
        tr!("colour-orange"),
        tr!("colour-turquoise"),
        tr!("colour-white"),
    ];
    caption(ui, tr!("colour"));
    let cells = grid(ui, names.len(), size::FINGER, control_height(ui.ctx()));
    for ((number, name), cell) in (1..).zip(names).zip(cells) {
        let swatch = icon_button(Icon::Swatch(player_colour(number)), name, ());
        if swatch.selected(*chosen == number).show_in(ui, cell).is_some() {
            *chosen = if *chosen == number { 0 } else { number };
        }
    }
}

/// A tab for each game. Gives the game that the player changes to.
pub fn mode_tabs<'a>(ui: &mut Ui, modes: &[&'a Mode], chosen: &str) -> Option<&'a Mode> {
    let cells = grid(ui, modes.len(), MIN_TAB_WIDTH, control_height(ui.ctx()));
    let pressed = modes.iter().zip(cells).fold(None, |pressed, (&mode, cell)| {
        let tab = button(&mode.title, mode).selected(mode.id == chosen);
        tab.named(format::named(tr!("game"), &mode.title)).show_in(ui, cell).or(pressed)
    });
    pressed.filter(|mode| mode.id != chosen)
}
