//! One of many values, with an arrow on either side.

use eframe::egui::{Ui, vec2};

use super::{Form, Icon, controls::share, fit, icon_button, read_as};
use crate::connection::model::Direction;

/// Fills the rest of a line. Gives -1 or 1 when an arrow is pressed.
pub fn stepper(ui: &mut Ui, name: &str, shown: &str, can_go_on: bool) -> Option<i32> {
    ui.spacing_mut().item_spacing.x = 4.0;
    let back = icon_button(ui, Icon::Arrow(Direction::Left), &tr!("previous-of", name));
    let width = (ui.available_width() - back.rect.width() - 4.0).max(0.0);
    let size = vec2(width.min(240.0), Form::of(ui.ctx()).target(32.0));
    let label = fit(ui, shown, 16.0, size).label();
    read_as(&ui.add_sized(size, label), &tr!("named-value", name, value = shown));
    let on = ui.add_enabled_ui(can_go_on, |ui| {
        icon_button(ui, Icon::Arrow(Direction::Right), &tr!("next-of", name))
    });
    back.clicked().then_some(-1).or(on.inner.clicked().then_some(1))
}

/// A number that stops at both ends of its range. Gives the next one when an arrow is pressed.
pub fn number_stepper(ui: &mut Ui, name: &str, number: u32, most: u32) -> Option<u32> {
    stepper(ui, name, &number.to_string(), number < most)
        .and_then(|step| number.checked_add_signed(step))
}

/// Whether this many choices would be too narrow to read side by side in the rest of a line.
pub(super) fn are_too_many(ui: &Ui, choices: usize) -> bool {
    let least_width = match choices {
        ..=3 => 0.0,
        4 => 50.0,
        _ => 80.0,
    };
    share(ui, ui.available_width(), choices) < least_width
}

/// Goes round the values. Tells whether the player changed it.
pub(super) fn step_through<'a>(
    ui: &mut Ui,
    name: &str,
    value: &mut &'a str,
    offered: &[(&str, &'a str)],
) -> bool {
    let index = offered.iter().position(|(_, choice)| choice == value).unwrap_or(0);
    let label = offered.get(index).map_or("", |(label, _)| label);
    let step = stepper(ui, name, &format!("{label}  {}/{}", index + 1, offered.len()), true);
    let next = step.and_then(|step| (index as i32 + step).checked_rem_euclid(offered.len() as i32));
    next.map(|next| *value = offered[next as usize].1).is_some()
}
