//! The dialogs that can lie over any screen. A dialog closes when it returns a `Go`.

mod error;
mod invite;
mod name;
mod nearby;
mod server;

pub use self::{
    error::{ErrorDialog, LostMatch},
    invite::InviteDialog,
    name::{MAX_NAME_CODE_POINTS, NameDialog},
    server::ServerDialog,
};
use super::{Go, Intent};
use crate::{profile::Profile, ui::prelude::*};

pub enum AppDialog {
    Error(ErrorDialog),
    Name(NameDialog),
    Server(Box<ServerDialog>),
    Invite(InviteDialog),
    /// Asks before a save is loaded over an unfinished game.
    LoadQuestion,
}

impl AppDialog {
    pub fn show(&mut self, ctx: &Context, profile: &mut Profile) -> Option<Go> {
        match self {
            Self::Error(dialog) => dialog.show(ctx, profile.server().address()),
            Self::Name(dialog) => dialog.show(ctx, profile),
            Self::Server(dialog) => dialog.show(ctx, profile),
            Self::Invite(dialog) => dialog.show(ctx, profile),
            Self::LoadQuestion => ask_before_loading(ctx),
        }
    }
}

/// Enter and Esc both keep the unfinished game.
pub fn ask_before_loading(ctx: &Context) -> Option<Go> {
    let answers = [
        button(tr!("cancel"), Go::Stay).escape(),
        button(tr!("load-confirm"), Intent::LoadSave.into()),
    ];
    Dialog::new("load", tr!("load-question")).buttons(answers).show_text(ctx, tr!("load-warning"))
}

/// Says what is being waited for. Tells whether the player gives up.
pub fn waiting(ctx: &Context, title: &str, text: &str, give_up: &str) -> bool {
    let dialog = Dialog::new("waiting", title).plain_buttons([button(give_up, ())]);
    dialog.show_text(ctx, text).is_some()
}

fn then(intent: Option<Intent>) -> Go {
    intent.map_or(Go::Stay, Go::from)
}
