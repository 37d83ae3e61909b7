//! The short guide under the field, with the keys as they are bound.

use crate::protocol::model::{Clock, Direction, Keys, Mode};
use eframe::egui::{Align, Id, Key, Label, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use crate::{
    settings::{Bindings, Control},
    widgets::{arrow_cap, key_cap, row},
};

/// Some keys, and what they do.
pub struct Hint<'a> {
    keys: Vec<Key>,
    does: &'a str,
}

impl Hint<'_> {
    pub fn show(&self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 2.0;
        for key in &self.keys {
            match key {
                Key::ArrowUp => arrow_cap(ui, Direction::Up),
                Key::ArrowLeft => arrow_cap(ui, Direction::Left),
                Key::ArrowDown => arrow_cap(ui, Direction::Down),
                Key::ArrowRight => arrow_cap(ui, Direction::Right),
                Key::Escape => key_cap(ui, "Esc"),
                key => key_cap(ui, key.name()),
            };
        }
        ui.add_space(3.0);
        ui.label(RichText::new(self.does).size(14.0).weak());
    }
}

/// What this mode calls a control, if it has a word of its own.
pub fn own_label(mode: &Mode, control: Control) -> Option<&str> {
    let label = match control {
        Control::Action => &mode.action_label,
        Control::Restart => &mode.restart_label,
        _ => return None,
    };
    Some(label.as_str()).filter(|label| !label.is_empty())
}

/// What starting afresh is called, where a player alone may do so in mid-match.
pub fn restart_label(mode: &Mode) -> Option<&str> {
    // An older server sends no label, but restarts the modes that it can save.
    let neutral = mode.can_save.then_some(Control::Restart.label());
    own_label(mode, Control::Restart).or(neutral).filter(|_| mode.clock() == Clock::Server)
}

/// The keys of one who plays this mode, alone or with others.
pub fn hints<'a>(mode: &'a Mode, alone: bool, bindings: &Bindings) -> Vec<Hint<'a>> {
    let held = mode.keys() == Keys::Held;
    let steering = |slot: usize| Control::STEERING.map(|control| bindings.keys(control)[slot]);
    let keys = steering(0).into_iter().chain(steering(1)).flatten().collect();
    let mut hints = vec![Hint { keys, does: if held { "Walk" } else { "Steer" } }];
    let offered = [held, alone, alone && mode.can_save, alone && restart_label(mode).is_some()];
    for (control, offered) in Control::OTHERS.into_iter().zip(offered) {
        let key = bindings.first_key(control).filter(|_| offered);
        let does = own_label(mode, control).unwrap_or(control.label());
        hints.extend(key.map(|key| Hint { keys: vec![key], does }));
    }
    hints.push(Hint { keys: vec![Key::Escape], does: "Finish" });
    hints
}

pub fn watching() -> Vec<Hint<'static>> {
    vec![Hint { keys: vec![Key::Escape], does: "Leave" }]
}

pub fn show(ui: &mut Ui, strip: Rect, text: RichText, hints: &[Hint]) {
    let (upper, lower) = strip.split_top_bottom_at_fraction(0.45);
    let centred = UiBuilder::new().max_rect(upper).layout(Layout::top_down(Align::Center));
    ui.new_child(centred).add(Label::new(text.size(15.0)).truncate());

    // The keys are centred by the width that they had in the last frame.
    let id = Id::unique("width of the guide");
    let known = ui.data(|data| data.get_temp(id)).unwrap_or(0.0_f32);
    let width =
        row(ui, Rect::from_center_size(lower.center(), vec2(known, lower.height())), |ui| {
            ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Extend);
            for (index, hint) in hints.iter().enumerate() {
                ui.add_space(if index == 0 { 0.0 } else { 12.0 });
                hint.show(ui);
            }
            ui.min_rect().width()
        });
    if (width - known).abs() > 1.0 {
        ui.data_mut(|data| data.insert_temp(id, width));
        ui.ctx().request_discard("the guide is not centred yet");
    }
}
