//! The dialog for what went wrong, "Server unavailable" above all.

use eframe::egui::RichText;

use super::then;
use crate::{
    connection::{Address, Failure},
    platform::IN_BROWSER,
    screens::{Go, Intent},
    ui::prelude::*,
};

pub enum ErrorDialog {
    /// Something that the player should know at the start. Afterwards the intent is carried out.
    Notice { text: String, next: Option<Intent> },
    /// `intent` has failed, or is the way back into a match that has been lost.
    Failed { intent: Intent, failure: Failure, lost: Option<LostMatch> },
}

#[derive(Clone, Copy)]
pub enum LostMatch {
    /// A game for one, which the server keeps.
    Resumable,
    SharedRoom,
}

impl ErrorDialog {
    pub fn of_request(intent: Intent, failure: Failure) -> Self {
        Self::Failed { intent, failure, lost: None }
    }

    pub fn show(&self, ctx: &Context, address: &Address) -> Option<Go> {
        let (intent, failure, lost) = match self {
            Self::Failed { intent, failure, lost } => (intent, failure, *lost),
            Self::Notice { text, next } => {
                let ok = button(tr!("ok"), then(next.clone()));
                return Dialog::new("error", tr!("error-note")).buttons([ok]).show_text(ctx, text);
            }
        };
        let retry = button(tr!("retry"), intent.clone().into());
        let back = button(tr!("back"), Go::Stay);
        let next = Some(intent.clone().into());
        let (title, buttons) = match failure {
            // A page can reach only the server that it came from.
            Failure::Unavailable(_) if IN_BROWSER => (tr!("error-unavailable"), vec![retry, back]),
            Failure::Unavailable(_) => {
                let other = button(tr!("change-server"), Go::ChooseServer(next));
                (tr!("error-unavailable"), vec![retry, other, back])
            }
            Failure::Busy(_) => (intent.refusal_title(), vec![retry, back]),
            Failure::NeedsPassword(_) => (
                tr!("error-password"),
                vec![button(tr!("error-enter-password"), Go::EnterPassword(next)), back],
            ),
            Failure::NotFound(_) | Failure::Refused(_) => {
                let title = match lost {
                    Some(LostMatch::Resumable) => tr!("error-ended"),
                    Some(LostMatch::SharedRoom) => tr!("error-out-of-room"),
                    None => intent.refusal_title(),
                };
                let dialog = Dialog::new("error", title).buttons([button(tr!("ok"), Go::Stay)]);
                return dialog.show_text(ctx, &failure.to_string());
            }
        };
        Dialog::new("error", title).buttons(buttons).show(ctx, |ui| {
            ui.label(RichText::new(address.to_string()).monospace().color(Palette::of(ctx).accent));
            ui.label(failure.to_string());
            match lost {
                Some(LostMatch::Resumable) => caption(ui, tr!("error-resume-later")),
                Some(LostMatch::SharedRoom) => caption(ui, tr!("error-left-room")),
                None => {}
            }
            None
        })
    }
}
