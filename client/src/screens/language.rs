//! The choice of a language, in which each is named in its own words.

use eframe::egui::{Context, Ui, vec2};

use crate::{
    platform::IN_BROWSER,
    shared::Shared,
    text::Language,
    ui::{
        scripts::{has_hangul, has_korean_font},
        widgets::{Form, button, choices, dialog, heading, long_part, setting_row, toggle},
    },
};

/// Says whether the list is asked for.
pub fn row(ui: &mut Ui) -> bool {
    setting_row(ui, tr!("settings-language"), |ui| {
        let (name, size) = (Language::spoken().name, vec2(ui.available_width().min(246.0), 32.0));
        let whole = tr!("named-value", name = tr!("settings-language"), value = name);
        button(ui, name, size).accessible_name(whole).clicked()
    })
}

/// Says whether the list stays open.
pub fn list(ctx: &Context, shared: &mut Shared) -> bool {
    let named = Language::all().iter().map(|language| match is_readable(ctx, language) {
        true => (language.name, language.code),
        false => (tr!("settings-korean"), language.code),
    });
    let offered = [(tr!("settings-system-language"), "")].into_iter().chain(named);
    dialog(ctx, "language", 300.0, |ui| {
        heading(ui, tr!("settings-language"));
        let size = vec2(ui.available_width(), Form::of(ctx).target(36.0));
        long_part(ui, 400.0, 150.0, |ui| {
            for (name, code) in offered {
                let response = toggle(ui, name, size, shared.settings.language == code);
                if response.gained_focus() {
                    response.scroll_to_me(None);
                }
                if response.clicked() {
                    shared.settings.language = code.into();
                    shared.platform.speak(Language::best(code, &shared.platform.locales()));
                    ctx.request_repaint();
                }
            }
        });
        choices(ui, &[(tr!("done"), ())]).is_none()
    })
}

/// Without its font, Korean would leave nothing to read, not even why.
pub fn keep_readable(ctx: &Context, shared: &mut Shared) {
    if !is_readable(ctx, Language::spoken()) {
        shared.platform.speak(Language::best("", &[]));
        shared.modes.follow_language();
        shared.toasts.warn(tr!("error-no-korean-font"));
    }
}

/// The page fetches a Korean font of its own.
fn is_readable(ctx: &Context, language: &Language) -> bool {
    IN_BROWSER || !has_hangul(language.name) || has_korean_font(ctx)
}
