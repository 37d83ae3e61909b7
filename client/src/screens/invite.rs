//! The dialog that opens the launcher's server to friends, and shows its link.

use std::net::SocketAddr;

use eframe::egui::{Context, RichText, Ui};

use crate::{
    place,
    platform::Pending,
    shared::Shared,
    ui::{
        Palette,
        widgets::{Form, caption, choices, dialog, heading, qr_code},
    },
};

pub struct InviteDialog {
    /// The room that the link leads into, or else it leads to the start screen.
    code: Option<String>,
    opening: Option<Pending<Result<SocketAddr, String>>>,
    fault: Option<String>,
}

#[derive(Clone, Copy)]
enum Pick {
    Open,
    Copy,
    Stop,
    Close,
}

impl InviteDialog {
    pub fn new(code: Option<String>) -> Self {
        Self { code, opening: None, fault: None }
    }

    /// Tells whether it stays open.
    pub fn show(&mut self, ctx: &Context, shared: &mut Shared) -> bool {
        let Some(hosting) = &mut shared.hosting else { return false };
        if let Some(opened) = self.opening.as_ref().and_then(Pending::take) {
            self.opening = None;
            (hosting.address, self.fault) = (opened.clone().ok().map(Into::into), opened.err());
        }
        let path = self.code.as_deref().map_or("/".into(), place::room_path);
        let link = hosting.address.as_ref().map(|address| address.link(&path));
        let picked = dialog(ctx, "invite", 480.0, |ui| {
            heading(ui, tr!("invite"));
            match &link {
                Some(link) => show_link(ui, link, hosting.server.has_page()),
                None => self.ask(ui),
            }
        });
        match picked {
            None => {}
            Some(Pick::Open) if self.opening.is_none() => {
                let name =
                    Some(shared.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Snakepit");
                self.opening =
                    Some(Pending::of(&shared.platform, hosting.server.invite(name.into())));
            }
            Some(Pick::Open) => {}
            Some(Pick::Copy) => {
                ctx.copy_text(link.unwrap_or_default());
                shared.toasts.tell(tr!("link-copied"));
            }
            Some(Pick::Close) if link.is_some() => return false,
            // Cancelling must also close a port that is just being opened.
            Some(Pick::Stop | Pick::Close) => {
                hosting.server.stop_inviting();
                hosting.address = None;
                return false;
            }
        }
        true
    }

    fn ask(&self, ui: &mut Ui) -> Option<Pick> {
        ui.label(tr!("invite-question"));
        caption(ui, tr!("invite-warning"));
        if let Some(fault) = &self.fault {
            ui.colored_label(Palette::of(ui.ctx()).danger, fault);
        }
        choices(ui, &[(tr!("open"), Pick::Open), (tr!("cancel"), Pick::Close)])
    }
}

fn show_link(ui: &mut Ui, link: &str, has_page: bool) -> Option<Pick> {
    ui.label(RichText::new(link).monospace().size(17.0).color(Palette::of(ui.ctx()).accent));
    if has_page {
        qr_code(ui, link, Form::of(ui.ctx()).pick(230.0, 150.0));
        caption(ui, tr!("invite-with-page"));
    } else {
        caption(ui, tr!("invite-without-page"));
        caption(ui, tr!("invite-make-page"));
    }
    choices(
        ui,
        &[
            (tr!("copy-link"), Pick::Copy),
            (tr!("invite-stop"), Pick::Stop),
            (tr!("done"), Pick::Close),
        ],
    )
}
