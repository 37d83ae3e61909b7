//! Looks, sound and keys.

use eframe::egui::{Button, Context, Key, Slider, Ui, ViewportCommand, vec2};

use super::{Go, play::guide};
use crate::{
    input,
    platform::IN_BROWSER,
    protocol::model::Mode,
    settings::{Bindings, Control},
    shared::Shared,
    sound::Cue,
    view::{Palette, Theme, big_text},
    widgets::{
        Form, GAP, button, caption, card, columns, cut_left, segments, setting_row, slider,
        titled_page,
    },
};

const OFF_AND_ON: [(&str, bool); 2] = [("Off", false), ("On", true)];

#[derive(Default)]
pub struct SettingsScreen {
    /// The control and the slot that the next key goes to.
    listening: Option<(Control, usize)>,
}

impl SettingsScreen {
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Go> {
        if let Some(((control, slot), key)) = next_key(ui.ctx(), &mut self.listening, shared) {
            shared.settings.keys.bind(control, slot, key);
        }
        let (page, back) = titled_page(ui, "Settings");
        let mut right = page;
        let left = cut_left(&mut right, (page.width() - GAP) / 2.0 + 40.0);
        columns(ui, page, 0.5, |columns| {
            card(columns.left(), left, |ui| looks_and_sound(ui, shared));
            let (bindings, modes) = (&mut shared.settings.keys, shared.modes.all());
            card(columns.right(), right, |ui| self.keys(ui, bindings, modes));
        });
        back.then_some(Go::Back)
    }

    fn keys(&mut self, ui: &mut Ui, bindings: &mut Bindings, modes: &[Mode]) {
        section(ui, "Keys");
        for control in Control::STEERING.into_iter().chain(Control::OTHERS) {
            let named = modes.iter().find_map(|mode| guide::own_label(mode, control));
            let label = named.unwrap_or(control.label());
            setting_row(ui, label, |ui| {
                let size =
                    vec2((ui.available_width() - 8.0) / 2.0, Form::of(ui.ctx()).target(32.0));
                ui.spacing_mut().button_padding.x = 2.0;
                for (slot, key) in bindings.keys(control).into_iter().enumerate() {
                    let listening = self.listening == Some((control, slot));
                    let key = if listening { "Press a key" } else { key.map_or("none", Key::name) };
                    let name = format!("{label}, key {}: {key}", slot + 1);
                    let response =
                        ui.add_sized(size, Button::new(key).selected(listening).truncate());
                    if response.accessible_name(name).clicked() {
                        self.listening = Some((control, slot));
                    }
                }
            });
        }
        caption(ui, "A key is a place on the keyboard, named as on a US layout.");
        if button(ui, "Reset keys", vec2(140.0, 36.0)).clicked() {
            *bindings = Bindings::default();
        }
    }
}

/// Gives the key that is pressed for the place that is `listening`. Esc or a click ends the wait.
pub fn next_key<T>(
    ctx: &Context,
    listening: &mut Option<T>,
    shared: &mut Shared,
) -> Option<(T, Key)> {
    listening.as_ref()?;
    let key = input::take_all_keys(ctx);
    let place =
        listening.take_if(|_| key.is_some() || ctx.input(|input| input.pointer.any_pressed()))?;
    let key = key.filter(|&key| key != Key::Escape)?;
    if Bindings::RESERVED.contains(&key) {
        shared.toasts.warn(format!("{} is kept for the menus.", key.name()));
        return None;
    }
    Some((place, key))
}

fn section(ui: &mut Ui, title: &str) {
    big_text(ui, title, 19.0, Palette::of(ui.ctx()).accent);
}

fn looks_and_sound(ui: &mut Ui, shared: &mut Shared) {
    let settings = &mut shared.settings;
    section(ui, "Looks");
    let themes = Theme::ALL.map(|theme| (theme.label(), theme));
    if setting_row(ui, "Theme", |ui| segments(ui, "Theme", &mut settings.theme, &themes)) {
        settings.theme.apply(ui.ctx());
    }
    let mut switch =
        |name, value: &mut bool| setting_row(ui, name, |ui| segments(ui, name, value, &OFF_AND_ON));
    switch("Less motion", &mut settings.less_motion);
    if switch("Full screen", &mut settings.full_screen) {
        ui.ctx().send_viewport_cmd(ViewportCommand::Fullscreen(settings.full_screen));
    }
    if !IN_BROWSER {
        caption(ui, "F11 switches full screen at any time.");
    }

    ui.add_space(16.0);
    section(ui, "Sound");
    let volume = setting_row(ui, "Volume", |ui| {
        let volume = Slider::new(&mut settings.volume, 0..=100).step_by(5.0);
        let response =
            slider(ui, ui.available_width() - Form::of(ui.ctx()).pick(70.0, 50.0), volume);
        ui.label(format!("{}%", settings.volume));
        response
    });
    if volume.drag_stopped() || (volume.changed() && !volume.dragged()) {
        shared.play(&[Cue::Eat]);
    }
}
