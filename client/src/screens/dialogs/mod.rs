//! The dialogs that can lie over any screen. A dialog closes when it returns a `Go`.

mod error;
mod link;
mod name;
mod nearby;
mod server;

pub use self::{
    error::{ErrorDialog, LostMatch},
    link::LinkDialog,
    name::{MAX_NAME_CODE_POINTS, NameDialog},
    server::ServerDialog,
};
use super::{Go, Intent};
use crate::{
    connection::model::Entrant,
    profile::{Profile, shown_name},
    ui::prelude::*,
};

pub enum AppDialog {
    Error(ErrorDialog),
    Name(NameDialog),
    Server(Box<ServerDialog>),
    Link(LinkDialog),
    /// Asks before this device becomes the player of a transfer link.
    Transfer(Entrant),
    /// Asks before a save is loaded over an unfinished game.
    LoadQuestion,
}

impl AppDialog {
    pub fn show(&mut self, ctx: &Context, profile: &mut Profile) -> Option<Go> {
        match self {
            Self::Error(dialog) => dialog.show(ctx, profile.server().address()),
            Self::Name(dialog) => dialog.show(ctx, profile),
            Self::Server(dialog) => dialog.show(ctx, profile),
            Self::Link(dialog) => dialog.show(ctx, profile),
            Self::Transfer(player) => ask_before_transfer(ctx, player, profile),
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

fn ask_before_transfer(ctx: &Context, player: &Entrant, profile: &mut Profile) -> Option<Go> {
    let name = shown_name(&player.player_name);
    let replaces = profile.is_in_use() && profile.login.key() != player.player_key;
    let answers = [button(tr!("transfer-confirm"), true), button(tr!("cancel"), false)];
    let title = tr!("transfer-question", name);
    let agrees = Dialog::new("transfer", &title).buttons(answers).show(ctx, |ui| {
        ui.label(tr!("transfer-shares"));
        if replaces {
            caption(ui, tr!("transfer-keeps", name = shown_name(&profile.name)));
        }
        None
    })?;
    if agrees {
        switch_player(ctx, player.clone(), profile);
    }
    Some(Go::Stay)
}

/// Makes `player` the owner of the profile, and says so.
pub fn switch_player(ctx: &Context, player: Entrant, profile: &mut Profile) {
    profile.switch_player(player, Vec::new());
    notices::info(ctx, tr!("transfer-done", name = shown_name(&profile.name)));
}

/// Says what is being waited for. Tells whether the player gives up.
pub fn waiting(ctx: &Context, title: &str, text: &str, give_up: &str) -> bool {
    let dialog = Dialog::new("waiting", title).plain_buttons([button(give_up, ())]);
    dialog.show_text(ctx, text).is_some()
}

fn then(intent: Option<Intent>) -> Go {
    intent.map_or(Go::Stay, Go::from)
}
