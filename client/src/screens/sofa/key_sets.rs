//! Rebinds the four sets of keys.

use eframe::egui::{Ui, vec2};

use crate::{
    profile::settings::{Control, KeySets, key_name},
    screens::settings::next_key,
    shared::Shared,
    ui::widgets::{FINGER, Form, button, caption, card, fit, scrolled, titled_page, toggle},
};

#[derive(Default)]
pub struct KeySetsPage {
    /// The set and the place in it that the next key goes to.
    listening: Option<(usize, usize)>,
}

impl KeySetsPage {
    /// Tells whether the player wants to go back.
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> bool {
        if let Some(((set, place), key)) = next_key(ui.ctx(), &mut self.listening, shared) {
            shared.settings.key_sets.bind(set, place, key);
        }
        let (page, back) = titled_page(ui, tr!("sofa-key-sets"));
        let sets = &mut shared.settings.key_sets;
        let place = page.with_max_y(page.top() + 340.0);
        let table = |ui: &mut Ui| card(ui, place, |ui| self.table(ui, sets));
        scrolled(ui, page, table);
        back
    }

    fn table(&mut self, ui: &mut Ui, sets: &mut KeySets) {
        ui.spacing_mut().item_spacing.x = Form::of(ui.ctx()).pick(10.0, 4.0);
        let (count, gap) = (Control::PLAYING.len() as f32, ui.spacing().item_spacing.x);
        let width = ((ui.available_width() + gap) / count - gap).floor().max(1.0);
        ui.horizontal(|ui| {
            for control in Control::PLAYING {
                ui.add_sized(
                    [width, 20.0],
                    fit(ui, control.label(), 16.0, vec2(width, 0.0)).weak().label(),
                );
            }
        });
        for (set, keys) in sets.all().iter().enumerate() {
            ui.horizontal(|ui| {
                for (place, (key, control)) in keys.iter().zip(Control::PLAYING).enumerate() {
                    let listening = self.listening == Some((set, place));
                    let key = if listening {
                        Form::of(ui.ctx()).pick(tr!("keys-press"), tr!("keys-press-short"))
                    } else {
                        key_name(*key)
                    };
                    let name =
                        tr!("sofa-key-slot", number = set + 1, control = control.label(), key);
                    let button = toggle(ui, key, vec2(width, FINGER), listening);
                    if button.accessible_name(name).clicked() {
                        self.listening = Some((set, place));
                    }
                }
            });
        }
        caption(ui, tr!("sofa-key-advice"));
        if button(ui, tr!("keys-reset"), vec2(140.0, 36.0)).clicked() {
            *sets = KeySets::default();
        }
    }
}
