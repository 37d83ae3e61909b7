//! Looks, sound and keys.

use eframe::egui::{Context, Key, Slider, Ui, ViewportCommand, vec2};

use super::{Go, language, play::guide};
use crate::{
    connection::model::Mode,
    input,
    platform::IN_BROWSER,
    profile::settings::{Bindings, Control, key_name},
    shared::Shared,
    ui::{
        Palette, Theme, big_text,
        sound::Cue,
        widgets::{
            Form, GAP, button, caption, card, columns, cut_left, segments, setting_row, slider,
            titled_page, toggle,
        },
    },
};

#[derive(Default)]
pub struct SettingsScreen {
    /// The control and the slot that the next key goes to.
    listening: Option<(Control, usize)>,
    lists_languages: bool,
}

impl SettingsScreen {
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Go> {
        if let Some(((control, slot), key)) = next_key(ui.ctx(), &mut self.listening, shared) {
            shared.settings.keys.bind(control, slot, key);
        }
        if self.lists_languages {
            self.lists_languages = language::list(ui.ctx(), shared);
            input::hide_keys(ui.ctx());
        }
        let (page, back) = titled_page(ui, tr!("settings"));
        let mut right = page;
        let left = cut_left(&mut right, (page.width() - GAP) / 2.0 + 40.0);
        columns(ui, page, 0.5, |columns| {
            self.lists_languages |= card(columns.left(), left, |ui| looks_and_sound(ui, shared));
            let (bindings, modes) = (&mut shared.settings.keys, shared.modes.all());
            card(columns.right(), right, |ui| self.keys(ui, bindings, modes));
        });
        back.then_some(Go::Back)
    }

    fn keys(&mut self, ui: &mut Ui, bindings: &mut Bindings, modes: &[Mode]) {
        section(ui, tr!("keys"));
        for control in Control::STEERING.into_iter().chain(Control::OTHERS) {
            let named = modes.iter().find_map(|mode| guide::own_label(mode, control));
            let label = named.unwrap_or(control.label());
            setting_row(ui, label, |ui| {
                let size =
                    vec2((ui.available_width() - 8.0) / 2.0, Form::of(ui.ctx()).target(32.0));
                for (slot, key) in bindings.keys(control).into_iter().enumerate() {
                    let listening = self.listening == Some((control, slot));
                    let key = if listening {
                        tr!("keys-press")
                    } else {
                        key.map_or(tr!("keys-none"), key_name)
                    };
                    let name = tr!("keys-slot", control = label, number = slot + 1, key);
                    if toggle(ui, key, size, listening).accessible_name(name).clicked() {
                        self.listening = Some((control, slot));
                    }
                }
            });
        }
        caption(ui, tr!("keys-layout"));
        if button(ui, tr!("keys-reset"), vec2(140.0, 36.0)).clicked() {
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
        shared.toasts.warn(tr!("keys-reserved", key = key.name()));
        return None;
    }
    Some((place, key))
}

fn section(ui: &mut Ui, title: &str) {
    big_text(ui, title, 19.0, Palette::of(ui.ctx()).accent);
}

/// Says whether the list of languages is asked for.
fn looks_and_sound(ui: &mut Ui, shared: &mut Shared) -> bool {
    let settings = &mut shared.settings;
    section(ui, tr!("settings-looks"));
    let asks_for_languages = language::row(ui);
    let themes = Theme::ALL.map(|theme| (theme.label(), theme));
    if setting_row(ui, tr!("settings-theme"), |ui| {
        segments(ui, tr!("settings-theme"), &mut settings.theme, &themes)
    }) {
        crate::ui::apply_theme(ui.ctx(), settings.theme);
    }
    let mut switch = |name, value: &mut bool| {
        setting_row(ui, name, |ui| {
            segments(ui, name, value, &[(tr!("off"), false), (tr!("on"), true)])
        })
    };
    switch(tr!("settings-less-motion"), &mut settings.less_motion);
    if switch(tr!("settings-full-screen"), &mut settings.full_screen) {
        ui.ctx().send_viewport_cmd(ViewportCommand::Fullscreen(settings.full_screen));
    }
    if !IN_BROWSER {
        caption(ui, tr!("settings-f11"));
    }

    ui.add_space(16.0);
    section(ui, tr!("settings-sound"));
    let volume = setting_row(ui, tr!("settings-volume"), |ui| {
        let volume = Slider::new(&mut settings.volume, 0..=100).step_by(5.0);
        let response =
            slider(ui, ui.available_width() - Form::of(ui.ctx()).pick(70.0, 50.0), volume);
        ui.label(tr!("percent", value = settings.volume));
        response
    });
    if volume.drag_stopped() || (volume.changed() && !volume.dragged()) {
        shared.play(&[Cue::Eat]);
    }
    asks_for_languages
}
