//! The short guide under the field, with the keys as they are bound.

use eframe::egui::{Align, Id, Key, Label, Layout, Rect, RichText, Ui, UiBuilder, vec2};
use snakepit_proto::v1::{Direction, Keys, Mode};

use crate::{
    settings::{Bindings, Control},
    view::{arrow_cap, key_cap},
    widgets::row,
};

/// Some keys, and what they do.
pub struct Hint {
    keys: Vec<Key>,
    does: &'static str,
}

impl Hint {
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

/// The keys of one who plays this mode, alone or with others.
pub fn hints(mode: &Mode, alone: bool, bindings: &Bindings) -> Vec<Hint> {
    let held = mode.keys() == Keys::Held;
    let steering = |slot: usize| Control::STEERING.map(|control| bindings.keys(control)[slot]);
    let keys = steering(0).into_iter().chain(steering(1)).flatten().collect();
    let mut hints = vec![Hint { keys, does: if held { "Walk" } else { "Steer" } }];
    let can_save = alone && mode.can_save;
    for (control, offered) in Control::OTHERS.into_iter().zip([held, alone, can_save, can_save]) {
        let key = bindings.first_key(control).filter(|_| offered);
        hints.extend(key.map(|key| Hint { keys: vec![key], does: control.label() }));
    }
    hints.push(Hint { keys: vec![Key::Escape], does: "Finish" });
    hints
}

pub fn watching() -> Vec<Hint> {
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
