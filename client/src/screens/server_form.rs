//! The dialog that chooses a server.

use eframe::egui::{Context, TextEdit, Ui};

use super::nearby::Nearby;
use crate::{
    intent::Intent,
    link::Link,
    platform::IN_BROWSER,
    shared::Shared,
    ui::{
        Palette,
        widgets::{caption, choices, dialog, fit_hint, heading, setting_row, text_field},
    },
};

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Address,
    Password,
}

#[derive(Clone, Copy)]
enum Pick {
    Connect,
    OwnServer,
    Cancel,
}

pub struct ServerForm {
    address: String,
    password: String,
    /// Unless the player has edited the password, each server gets the one that is stored for it.
    is_password_edited: bool,
    fault: Option<String>,
    to_focus: Option<Field>,
    nearby: Nearby,
    /// What the link that was pasted leads to.
    pub linked: Option<Intent>,
}

impl ServerForm {
    pub fn new(shared: &Shared) -> Self {
        let own = shared.is_on_own_server();
        let address = if own { &shared.settings.server } else { shared.server.address() };
        Self {
            address: address.to_string(),
            password: shared.password(address).into(),
            is_password_edited: false,
            fault: None,
            nearby: Nearby::default(),
            linked: None,
            to_focus: Some(if IN_BROWSER { Field::Password } else { Field::Address }),
        }
    }

    pub fn for_password(shared: &Shared) -> Self {
        Self { password: String::new(), to_focus: Some(Field::Password), ..Self::new(shared) }
    }

    /// Once the dialog is closed, tells whether a server was chosen.
    pub fn show(&mut self, ctx: &Context, shared: &mut Shared) -> Option<bool> {
        let pick = dialog(ctx, "server", 440.0, |ui| {
            let (title, advice) = match IN_BROWSER {
                true => (tr!("password"), tr!("password-advice")),
                false => (tr!("server"), tr!("address-advice")),
            };
            heading(ui, title);
            caption(ui, advice);
            let mut entered = self.fields(ui, shared);
            if let Some(address) = (!IN_BROWSER).then(|| self.nearby.show(ui, shared)).flatten() {
                self.address = address.to_string();
                self.password = stored_password(&self.address, shared);
                self.is_password_edited = false;
                entered = true;
            }
            if let Some(fault) = &self.fault {
                ui.colored_label(Palette::of(ctx).danger, fault);
            }
            let mut offered = vec![(tr!("address-connect"), Pick::Connect)];
            offered.extend(
                shared.own_server.as_ref().map(|_| (tr!("start-this-computer"), Pick::OwnServer)),
            );
            offered.push((tr!("cancel"), Pick::Cancel));
            choices(ui, &offered).or(entered.then_some(Pick::Connect))
        })?;
        let (address, password) = match (pick, &shared.own_server) {
            (Pick::Cancel, _) => return Some(false),
            (Pick::OwnServer, Some(own)) => (Ok(own.clone()), None),
            _ => {
                let address = self.address.parse().map(|Link { address, intent }| {
                    self.linked = intent;
                    address
                });
                (address, self.is_password_edited.then(|| self.password.clone()))
            }
        };
        let switched = address.and_then(|to| shared.switch_server(to, password));
        self.fault = switched.err().map(|fault| fault.to_string());
        self.to_focus = Some(Field::Address);
        self.fault.is_none().then_some(true)
    }

    /// Tells whether Enter was pressed in one.
    fn fields(&mut self, ui: &mut Ui, shared: &Shared) -> bool {
        let mut field = |label, name, hint, which, edit: TextEdit<'_>| {
            let (response, entered) = setting_row(ui, label, |ui| {
                let width = ui.available_width();
                text_field(ui, name, width, edit.hint_text(fit_hint(ui, hint, width)))
            });
            if self.to_focus == Some(which) && !ui.is_sizing_pass() {
                self.to_focus = None;
                crate::ui::widgets::focus_and_select(&response);
            }
            (response.changed(), entered)
        };
        let address = TextEdit::singleline(&mut self.address).char_limit(300);
        // A page can reach only the server that it came from.
        let (moved, entered) = match IN_BROWSER {
            true => (false, false),
            false => field(tr!("address"), tr!("address-field"), "", Field::Address, address),
        };
        if moved {
            // One server's password must not go to another.
            self.password = stored_password(&self.address, shared);
            self.is_password_edited = false;
        }
        let password = TextEdit::singleline(&mut self.password).password(true);
        let hint = tr!("password-hint");
        let (edited, entered_password) =
            field(tr!("password"), tr!("password-field"), hint, Field::Password, password);
        self.is_password_edited |= edited;
        entered || entered_password
    }
}

fn stored_password(address: &str, shared: &Shared) -> String {
    address.parse().map(|link: Link| shared.password(&link.address).into()).unwrap_or_default()
}
