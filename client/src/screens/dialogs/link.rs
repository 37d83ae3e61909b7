//! The dialog that shows a link and its QR code. If the link leads to the launcher's own server, it
//! first opens that server to the local network.

use std::{net::SocketAddr, time::Duration};

use eframe::egui::RichText;

use crate::{
    platform::Pending,
    profile::Profile,
    screens::{
        Go,
        place::{map_path, race_path, room_path, transfer_path},
    },
    ui::prelude::*,
};

const MAX_QR_SIDE: f32 = 240.0;

pub struct LinkDialog {
    title: &'static str,
    path: String,
    /// What the link does for whoever opens it.
    advice: &'static str,
    /// Present for a link that carries the player to another device.
    valid_for: Option<Duration>,
    opening: Option<Pending<Result<SocketAddr, String>>>,
    fault: Option<String>,
    /// Whether to offer closing the server again. Friends may be playing on one that was open before.
    offers_stop: bool,
}

enum LinkAnswer {
    Open,
    Copy(String),
    Stop,
    Done,
}

impl LinkDialog {
    fn new(title: &'static str, path: String, advice: &'static str) -> Self {
        Self {
            title,
            path,
            advice,
            valid_for: None,
            opening: None,
            fault: None,
            offers_stop: false,
        }
    }

    pub fn to_room(code: &str) -> Self {
        Self { offers_stop: true, ..Self::new(tr!("invite"), room_path(code), "") }
    }

    pub fn to_player(code: &str, valid_for: Duration) -> Self {
        Self { valid_for: Some(valid_for), ..Self::new(tr!("transfer"), transfer_path(code), "") }
    }

    pub fn to_race(result_id: u64) -> Self {
        Self::new(tr!("challenge"), race_path(result_id), tr!("challenge-advice"))
    }

    pub fn to_map(id: &str) -> Self {
        Self::new(tr!("shared-share"), map_path(id), tr!("shared-link-advice"))
    }

    pub fn show(&mut self, ctx: &Context, profile: &mut Profile) -> Option<Go> {
        let login = &mut profile.login;
        if let Some(opened) = self.opening.as_ref().and_then(Pending::take) {
            self.opening = None;
            login.hosting.as_mut()?.address = opened.clone().ok().map(Into::into);
            self.fault = opened.err();
        }
        let link = login.address_for_friends().map(|address| address.link(&self.path));
        let answers = match &link {
            Some(link) => vec![
                Some(button(tr!("copy-link"), LinkAnswer::Copy(link.clone()))),
                (login.can_invite() && self.offers_stop)
                    .then(|| button(tr!("invite-stop"), LinkAnswer::Stop)),
                Some(button(tr!("done"), LinkAnswer::Done)),
            ],
            // Cancelling must also close a port that is just being opened.
            None => vec![
                Some(button(tr!("open"), LinkAnswer::Open)),
                Some(button(tr!("cancel"), LinkAnswer::Stop)),
            ],
        };
        let dialog = Dialog::new("link", self.title).buttons(answers.into_iter().flatten());
        let answer = dialog.show(ctx, |ui| {
            match &link {
                Some(link) => self.show_link(ui, link, login.may_have_page()),
                None => self.ask(ui),
            }
            None
        })?;
        match answer {
            LinkAnswer::Open => {
                self.offers_stop = true;
                let name = if profile.name.is_empty() { "Snakepit" } else { &profile.name };
                let server = &login.hosting.as_ref()?.server;
                self.opening.get_or_insert_with(|| {
                    Pending::of(login.server().platform(), server.invite(name.into()))
                });
                None
            }
            LinkAnswer::Copy(link) => {
                ctx.copy_text(link);
                notices::info(ctx, tr!("link-copied"));
                None
            }
            LinkAnswer::Stop => {
                let hosting = login.hosting.as_mut()?;
                hosting.server.stop_inviting();
                hosting.address = None;
                Some(Go::Stay)
            }
            LinkAnswer::Done => Some(Go::Stay),
        }
    }

    fn ask(&self, ui: &mut Ui) {
        ui.label(tr!("invite-question"));
        caption(ui, tr!("invite-warning"));
        if let Some(fault) = &self.fault {
            ui.colored_label(Palette::of(ui.ctx()).danger, fault);
        }
    }

    fn show_link(&self, ui: &mut Ui, link: &str, has_page: bool) {
        let palette = Palette::of(ui.ctx());
        columns(ui, 0.5, |columns| {
            columns.left().vertical_centered(|ui| {
                if let Some(time) = self.valid_for {
                    ui.label(tr!("transfer-advice", minutes = time.as_secs() / 60));
                    ui.colored_label(palette.warning, tr!("transfer-warning"));
                } else {
                    ui.label(RichText::new(link).monospace().color(palette.accent));
                    caption(ui, self.advice);
                    if self.advice.is_empty() || !has_page {
                        caption(
                            ui,
                            if has_page {
                                tr!("invite-with-page")
                            } else {
                                tr!("invite-without-page")
                            },
                        );
                    }
                }
            });
            columns.right().vertical_centered(|ui| {
                if has_page {
                    let side = ui.available_width().min(ui.ctx().content_rect().height() * 0.55);
                    qr_code(ui, link, side.min(MAX_QR_SIDE));
                } else {
                    caption(ui, tr!("invite-make-page"));
                }
            });
        });
    }
}
