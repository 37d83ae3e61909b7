//! Rebinds the four sets of keys for local multiplayer.

use super::{Go, settings::next_key};
use crate::{
    profile::settings::{Control, KeySets, key_name},
    ui::prelude::*,
};

#[derive(Default)]
pub struct KeySetsScreen {
    /// The set and the place in it that the next key goes to.
    listening: Option<(usize, usize)>,
}

impl KeySetsScreen {
    pub fn show(&mut self, ui: &mut Ui, sets: &mut KeySets) -> Option<Go> {
        if let Some(((set, place), key)) = next_key(ui.ctx(), &mut self.listening) {
            sets.bind(set, place, key);
        }
        Page::narrow(ui, tr!("local-key-sets"), Go::Back).show(ui, |ui| {
            card(ui, |ui| self.table(ui, sets));
            None
        })
    }

    fn table(&mut self, ui: &mut Ui, sets: &mut KeySets) {
        ui.spacing_mut().item_spacing.x = space::TIGHT;
        let count = Control::PLAYING.len();
        for (control, cell) in Control::PLAYING.into_iter().zip(grid(ui, count, 0.0, size::LINE)) {
            let weak = Palette::of(ui.ctx()).weak;
            centred_text(&mut region(ui, cell), control.label(), font::SMALL, weak, cell.size());
        }
        for (set, keys) in sets.all().iter().enumerate() {
            for (place, cell) in
                grid(ui, count, 0.0, control_height(ui.ctx())).into_iter().enumerate()
            {
                let is_listening = self.listening == Some((set, place));
                let key = if is_listening { tr!("keys-press") } else { key_name(keys[place]) };
                let control = Control::PLAYING[place].label();
                let name = tr!("local-key-slot", number = set + 1, control, key);
                let slot = button(key, (set, place)).named(name).selected(is_listening);
                self.listening = slot.show_in(ui, cell).or(self.listening);
            }
        }
        caption(ui, tr!("local-key-advice"));
        if button(tr!("keys-reset"), ()).show_wide(ui, ui.available_width()).is_some() {
            *sets = KeySets::default();
        }
    }
}
