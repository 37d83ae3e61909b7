//! The dialog that opens the launcher's server to friends, and shows its link.

use std::net::SocketAddr;

use eframe::egui::RichText;

use crate::{
    platform::Pending,
    profile::Profile,
    screens::{Go, place::room_path},
    ui::prelude::*,
};

pub struct InviteDialog {
    /// The room that the link leads into.
    code: String,
    opening: Option<Pending<Result<SocketAddr, String>>>,
    fault: Option<String>,
}

enum InviteAnswer {
    Open,
    Copy,
    Stop,
    Done,
}

impl InviteDialog {
    pub fn new(code: String) -> Self {
        Self { code, opening: None, fault: None }
    }

    pub fn show(&mut self, ctx: &Context, profile: &mut Profile) -> Option<Go> {
        let platform = profile.server().platform().clone();
        let Some(hosting) = &mut profile.login.hosting else { return Some(Go::Stay) };
        if let Some(opened) = self.opening.as_ref().and_then(Pending::take) {
            self.opening = None;
            hosting.address = opened.clone().ok().map(Into::into);
            self.fault = opened.err();
        }
        let link = hosting.address.as_ref().map(|address| address.link(&room_path(&self.code)));
        let answers = match link {
            Some(_) => vec![
                button(tr!("copy-link"), InviteAnswer::Copy),
                button(tr!("invite-stop"), InviteAnswer::Stop),
                button(tr!("done"), InviteAnswer::Done),
            ],
            // Cancelling must also close a port that is just being opened.
            None => vec![
                button(tr!("open"), InviteAnswer::Open),
                button(tr!("cancel"), InviteAnswer::Stop),
            ],
        };
        let answer = Dialog::new("invite", tr!("invite")).buttons(answers).show(ctx, |ui| {
            match &link {
                Some(link) => show_link(ui, link, hosting.server.has_page()),
                None => self.ask(ui),
            }
            None
        })?;
        match answer {
            InviteAnswer::Open => {
                let name = if profile.name.is_empty() { "Snakepit" } else { &profile.name };
                self.opening.get_or_insert_with(|| {
                    Pending::of(&platform, hosting.server.invite(name.into()))
                });
                None
            }
            InviteAnswer::Copy => {
                ctx.copy_text(link?);
                notices::info(ctx, tr!("link-copied"));
                None
            }
            InviteAnswer::Stop => {
                hosting.server.stop_inviting();
                hosting.address = None;
                Some(Go::Stay)
            }
            InviteAnswer::Done => Some(Go::Stay),
        }
    }

    fn ask(&self, ui: &mut Ui) {
        ui.label(tr!("invite-question"));
        caption(ui, tr!("invite-warning"));
        if let Some(fault) = &self.fault {
            ui.colored_label(Palette::of(ui.ctx()).danger, fault);
        }
    }
}

fn show_link(ui: &mut Ui, link: &str, has_page: bool) {
    ui.label(RichText::new(link).monospace().color(Palette::of(ui.ctx()).accent));
    if has_page {
        qr_code(ui, link, ui.ctx().content_rect().height().min(ui.available_width()) * 0.45);
        caption(ui, tr!("invite-with-page"));
    } else {
        caption(ui, tr!("invite-without-page"));
        caption(ui, tr!("invite-make-page"));
    }
}
