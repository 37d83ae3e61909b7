//! The dialog that chooses a server and its password. In a browser it asks only for the password.

use eframe::egui::TextEdit;

use super::{nearby::Nearby, then};
use crate::{
    platform::IN_BROWSER,
    profile::{Login, Profile},
    screens::{Go, Intent, SharedLink},
    ui::prelude::*,
};

#[derive(Clone, Copy, PartialEq)]
enum ServerField {
    Address,
    Password,
}

#[derive(Clone, Copy)]
enum ServerAnswer {
    Connect,
    OwnServer,
    Cancel,
}

pub struct ServerDialog {
    address: String,
    password: String,
    /// Unless the player has edited the password, each server gets the one that is stored for it.
    is_password_edited: bool,
    fault: Option<String>,
    to_focus: Option<ServerField>,
    nearby: Nearby,
    /// What is carried out afterwards, unless a pasted link names something else.
    next: Option<Intent>,
}

impl ServerDialog {
    pub fn new(profile: &Profile, next: Option<Intent>) -> Self {
        let Profile { login, settings, .. } = profile;
        let address =
            if login.is_on_own_server() { &settings.server } else { login.server().address() };
        Self {
            address: address.to_string(),
            password: login.password(address).into(),
            is_password_edited: false,
            fault: None,
            to_focus: Some(if IN_BROWSER { ServerField::Password } else { ServerField::Address }),
            nearby: Nearby::default(),
            next,
        }
    }

    /// Starts in an empty password field. `fault` says why the last password was refused.
    pub fn for_password(self, fault: Option<String>) -> Self {
        Self { password: String::new(), to_focus: Some(ServerField::Password), fault, ..self }
    }

    pub fn show(&mut self, ctx: &Context, profile: &mut Profile) -> Option<Go> {
        let Profile { login, settings, .. } = profile;
        let own =
            login.own_server().map(|_| button(tr!("start-this-computer"), ServerAnswer::OwnServer));
        let answers =
            [button(tr!("address-connect"), ServerAnswer::Connect)].into_iter().chain(own);
        let answers = answers.chain([button(tr!("cancel"), ServerAnswer::Cancel)]);
        let title = if IN_BROWSER { tr!("password") } else { tr!("server") };
        let answer =
            Dialog::new("server", title).buttons(answers).show(ctx, |ui| self.form(ui, login))?;
        let (link, password) = match (answer, login.own_server()) {
            (ServerAnswer::Cancel, _) => return Some(Go::Stay),
            (ServerAnswer::OwnServer, Some(own)) => {
                (Ok(SharedLink { address: own.clone(), intent: None }), None)
            }
            _ => (self.address.parse(), self.is_password_edited.then_some(self.password.as_str())),
        };
        let switched = link.and_then(|SharedLink { address, intent }| {
            // A token or a key is for one server only.
            let stays = address == *login.server().address();
            let next = self.next.clone().filter(|next| stays || !next.holds_secret());
            login.switch_to(address, password, settings)?;
            Ok(then(intent.or(next)))
        });
        self.to_focus = Some(ServerField::Address);
        switched.map_err(|fault| self.fault = Some(fault.to_string())).ok()
    }

    fn form(&mut self, ui: &mut Ui, login: &Login) -> Option<ServerAnswer> {
        caption(ui, if IN_BROWSER { tr!("password-advice") } else { tr!("address-advice") });
        let to_focus = self.to_focus.take_if(|_| !ui.is_sizing_pass());
        let mut connects = false;
        let mut has_moved = false;
        if !IN_BROWSER {
            let field = TextEdit::singleline(&mut self.address).char_limit(SharedLink::MAX_LENGTH);
            let field =
                text_field(&mut setting(ui, tr!("address")), tr!("address-field"), "", field);
            if to_focus == Some(ServerField::Address) {
                focus_and_select(&field.response);
            }
            connects = field.is_entered;
            has_moved = field.response.changed();
        }
        let field = TextEdit::singleline(&mut self.password).password(true);
        let hint = if IN_BROWSER { "" } else { tr!("password-hint") };
        let field =
            text_field(&mut setting(ui, tr!("password")), tr!("password-field"), hint, field);
        if to_focus == Some(ServerField::Password) {
            focus_and_select(&field.response);
        }
        self.is_password_edited |= field.response.changed();
        if let Some(fault) = &self.fault {
            ui.colored_label(Palette::of(ui.ctx()).danger, fault);
        }
        if !IN_BROWSER && let Some(address) = self.nearby.show(ui, login.server().platform()) {
            self.address = address.to_string();
            (connects, has_moved) = (true, true);
        }
        if has_moved {
            // One server's password must not go to another.
            let link = self.address.parse::<SharedLink>();
            self.password =
                link.map(|link| login.password(&link.address).into()).unwrap_or_default();
            self.is_password_edited = false;
        }
        (connects || field.is_entered).then_some(ServerAnswer::Connect)
    }
}
