//! The player's name and server, the appearance, the sound and the keys.

use eframe::egui::{Key, ViewportCommand};

use super::{Go, Intent, dialogs::switch_player, key_guide, start::server_status};
use crate::{
    connection::{Modes, Queries, calls, model::Entrant},
    input,
    platform::{IN_BROWSER, Platform},
    profile::{
        Profile,
        settings::{Bindings, Control, OtherPlayer, Settings, Theme, key_name},
        shown_name,
    },
    text::{Language, format},
    ui::{
        apply_theme,
        prelude::*,
        scripts::can_show,
        sound::{self, Cue},
    },
};

const VOLUME_STEP: i32 = 10;
const MIN_LANGUAGE_WIDTH: f32 = 130.0;

#[derive(Default)]
pub struct SettingsScreen {
    /// The control and the slot that the next key goes to.
    listening: Option<(Control, usize)>,
    lists_languages: bool,
}

impl SettingsScreen {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        modes: &Modes,
        profile: &mut Profile,
        queries: &mut Queries,
    ) -> Option<Go> {
        let platform = profile.server().platform().clone();
        if let Some(((control, slot), key)) = next_key(ui.ctx(), &mut self.listening) {
            profile.settings.keys.bind(control, slot, key);
        }
        if self.lists_languages && languages(ui.ctx(), &mut profile.settings, &*platform).is_some()
        {
            self.lists_languages = false;
        }
        Page::new(ui, tr!("settings"), Go::Back).show(ui, |ui| {
            columns(ui, 0.52, |columns| {
                let go = card(columns.left(), |ui| player(ui, profile, queries));
                let settings = &mut profile.settings;
                card(columns.left(), |ui| self.appearance(ui, settings, &*platform));
                card(columns.right(), |ui| self.keys(ui, &mut settings.keys, modes));
                go
            })
        })
    }

    fn appearance(&mut self, ui: &mut Ui, settings: &mut Settings, platform: &dyn Platform) {
        heading(ui, tr!("settings-looks"));
        let language = Language::spoken().name;
        let name = format::named(tr!("settings-language"), language);
        self.lists_languages |= value_button(ui, tr!("settings-language"), language, name);
        let themes = Theme::ALL.map(|theme| (theme.label(), theme));
        if choose(ui, tr!("settings-theme"), &mut settings.theme, &themes) {
            apply_theme(ui.ctx(), settings.theme);
        }
        switch(ui, tr!("settings-less-motion"), &mut settings.less_motion);
        if platform.can_go_full_screen()
            && switch(ui, tr!("settings-full-screen"), &mut settings.full_screen)
        {
            ui.ctx().send_viewport_cmd(ViewportCommand::Fullscreen(settings.full_screen));
        }
        let label = tr!("settings-volume");
        let shown = tr!("percent", value = settings.volume);
        let enabled = [settings.volume > 0, settings.volume < 100];
        if let Some(step) = stepper(&mut setting(ui, label), label, &shown, enabled) {
            settings.volume = (i32::from(settings.volume) + step * VOLUME_STEP).clamp(0, 100) as u8;
            sound::play(ui.ctx(), [Cue::Eat]);
        }
        if !IN_BROWSER {
            caption(ui, tr!("settings-f11"));
        }
    }

    fn keys(&mut self, ui: &mut Ui, bindings: &mut Bindings, modes: &Modes) {
        heading(ui, tr!("keys"));
        for control in Control::STEERING.into_iter().chain(Control::OTHERS) {
            let own = modes.all().into_iter().find_map(|mode| key_guide::own_label(mode, control));
            let label = own.unwrap_or(control.label());
            let line = &mut setting(ui, label);
            let keys = bindings.keys(control);
            let width = cell_width(line, keys.len());
            for (slot, key) in keys.into_iter().enumerate() {
                let is_listening = self.listening == Some((control, slot));
                let key = key.map_or(tr!("keys-none"), key_name);
                let key = if is_listening { tr!("keys-press") } else { key };
                let name = tr!("keys-slot", control = label, number = slot + 1, key);
                let slot = button(key, (control, slot)).named(name).selected(is_listening);
                self.listening = slot.show_wide(line, width).or(self.listening);
            }
        }
        caption(ui, tr!("keys-layout"));
        if button(tr!("keys-reset"), ()).show_wide(ui, ui.available_width()).is_some() {
            *bindings = Bindings::default();
        }
    }
}

fn player(ui: &mut Ui, profile: &mut Profile, queries: &mut Queries) -> Option<Go> {
    heading(ui, tr!("player"));
    let rename =
        value_button(ui, tr!("name"), shown_name(&profile.name), tr!("change-name").into());
    let reply = queries.poll(calls::menu()).map(|reply| reply.map(drop));
    let status = server_status(ui, &profile.login, reply.as_ref());
    // A page can reach only the server that it came from.
    let moves = !IN_BROWSER && value_button(ui, tr!("server"), &status.place, status.description);
    let transfer = button(tr!("transfer"), Intent::CreateTransfer(profile.owner()).into());
    let transfer = transfer.show_wide(ui, ui.available_width());
    other_players(ui, profile);
    rename.then_some(Go::Rename).or(moves.then_some(Go::ChooseServer(None))).or(transfer)
}

/// A button for each player whom a transfer has replaced on this device.
fn other_players(ui: &mut Ui, profile: &mut Profile) {
    for OtherPlayer { key, name, colour } in profile.login.other_players().to_vec() {
        let switch = button(tr!("transfer-switch", name = shown_name(&name)), ());
        if switch.show_wide(ui, ui.available_width()).is_some() {
            let player = Entrant { player_name: name, player_key: key, bot: false, colour };
            switch_player(ui.ctx(), player, profile);
        }
    }
}

/// A setting whose value is changed in a dialog. Tells whether the player asks for that.
fn value_button(ui: &mut Ui, label: &str, value: &str, name: String) -> bool {
    let line = &mut setting(ui, label);
    button(value, ()).named(name).show_wide(line, line.available_width()).is_some()
}

/// The dialog that lists the languages, each in its own words. Gives `Some` when it is closed.
fn languages(ctx: &Context, settings: &mut Settings, platform: &dyn Platform) -> Option<()> {
    let named = Language::all().iter().map(|language| match can_show(ctx, language) {
        true => (language.name, language.code),
        false => (tr!("settings-korean"), language.code),
    });
    let offered = Vec::from_iter([(tr!("settings-system-language"), "")].into_iter().chain(named));
    let dialog = Dialog::new("language", tr!("settings-language"));
    dialog.buttons([button(tr!("done"), ())]).show(ctx, |ui| {
        let cells = grid(ui, offered.len(), MIN_LANGUAGE_WIDTH, control_height(ctx));
        for ((name, code), cell) in offered.into_iter().zip(cells) {
            if button(name, ()).selected(settings.language == code).show_in(ui, cell).is_some() {
                settings.language = code.into();
                platform.speak(Language::best(code, &platform.locales()));
                ctx.request_repaint();
            }
        }
        None
    })
}

/// Gives the key that is pressed for the place that is `listening`. Esc or a click ends the wait.
pub fn next_key<T>(ctx: &Context, listening: &mut Option<T>) -> Option<(T, Key)> {
    listening.as_ref()?;
    let key = input::take_all_keys(ctx);
    let is_clicked = ctx.input(|input| input.pointer.any_pressed());
    let place = listening.take_if(|_| key.is_some() || is_clicked)?;
    let key = key.filter(|&key| key != Key::Escape)?;
    if Bindings::RESERVED.contains(&key) {
        notices::warn(ctx, tr!("keys-reserved", key = key.name()));
        return None;
    }
    Some((place, key))
}
