//! The dialog for what went wrong, "Server unavailable" above all.

use eframe::egui::{Context, RichText};

use super::{Go, server_form::ServerForm};
use crate::{
    connection::Failure,
    intent::Intent,
    shared::Shared,
    ui::{
        Palette,
        widgets::{caption, choices, dialog, heading, long_part},
    },
};

/// A longer text scrolls, so that the buttons stay in the window.
const TALLEST_TEXT: f32 = 380.0;

pub struct ErrorDialog {
    title: &'static str,
    text: String,
    remedy: Remedy,
    /// What became of the game that was being played.
    aftermath: Option<&'static str>,
    form: Option<ServerForm>,
}

enum Remedy {
    /// The player takes note, and then this is carried out.
    Accept(Option<Intent>),
    Retry(Intent),
    Password(Intent),
}

impl ErrorDialog {
    pub fn notice(text: String) -> Self {
        let remedy = Remedy::Accept(None);
        Self { title: tr!("error-note"), text, remedy, aftermath: None, form: None }
    }

    pub fn of_request(intent: Intent, failure: Failure) -> Self {
        let (title, remedy) = match failure {
            Failure::Unavailable(_) => (tr!("error-unavailable"), Remedy::Retry(intent)),
            Failure::Busy(_) => (intent.refusal_title(), Remedy::Retry(intent)),
            Failure::NeedsPassword(_) => (tr!("error-password"), Remedy::Password(intent)),
            _ => (intent.refusal_title(), Remedy::Accept(None)),
        };
        Self { title, remedy, ..Self::notice(failure.to_string()) }
    }

    /// Leaves a game whose server is lost. `way_back` is what Retry does.
    pub fn in_match(way_back: Intent, failure: Failure, resumable: bool) -> Go {
        let mut error = Self::of_request(way_back, failure);
        if let Remedy::Accept(_) = error.remedy {
            error.title = if resumable { tr!("error-ended") } else { tr!("error-out-of-room") };
        } else if resumable {
            error.aftermath = Some(tr!("error-resume-later"));
        } else {
            error.aftermath = Some(tr!("error-left-room"));
        }
        Go::Fail(Box::new(error))
    }

    /// Sets what follows a notice.
    pub fn then(&mut self, intent: Option<Intent>) {
        self.remedy = Remedy::Accept(intent);
    }

    /// Once the dialog is closed, gives what to try next, if anything.
    pub fn show(&mut self, ctx: &Context, shared: &mut Shared) -> Option<Option<Intent>> {
        if let (Some(form), Remedy::Password(intent)) = (&mut self.form, &self.remedy) {
            // The request may hold a token, which is for one server only.
            let before = shared.server.address().clone();
            let chosen = form.show(ctx, shared)?;
            return Some((chosen && *shared.server.address() == before).then(|| intent.clone()));
        }
        let picked = dialog(ctx, "error", 420.0, |ui| {
            heading(ui, self.title);
            if !matches!(self.remedy, Remedy::Accept(_)) {
                let address = RichText::new(shared.server.address().to_string());
                ui.label(address.monospace().color(Palette::of(ctx).accent));
            }
            long_part(ui, TALLEST_TEXT, 220.0, |ui| _ = ui.label(&self.text));
            self.aftermath.map(|aftermath| caption(ui, aftermath));
            match &self.remedy {
                Remedy::Accept(next) => choices(ui, &[(tr!("ok"), next.as_ref())]),
                Remedy::Retry(intent) => {
                    choices(ui, &[(tr!("retry"), Some(intent)), (tr!("back"), None)])
                }
                Remedy::Password(intent) => {
                    choices(ui, &[(tr!("error-enter-password"), Some(intent)), (tr!("back"), None)])
                }
            }
        })?;
        if let (Some(_), Remedy::Password(_)) = (picked, &self.remedy) {
            self.form = Some(ServerForm::for_password(shared));
            return None;
        }
        Some(picked.cloned())
    }
}
