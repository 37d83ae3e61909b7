//! The lobby's way in for friends: the room's code, its link and its QR code.

use super::PlayAction;
use crate::{
    connection::model::Room,
    profile::Login,
    screens::{Go, dialogs::LinkDialog, place::room_path},
    session::Session,
    ui::prelude::*,
};

const MAX_QR_SIDE: f32 = 200.0;

/// Without `has_room`, the QR code makes way for the seats once a friend has come.
pub(super) fn show(
    ui: &mut Ui,
    session: &Session,
    room: &Room,
    login: &Login,
    has_room: bool,
) -> Option<PlayAction> {
    let kind = match (room.locked, room.private) {
        (true, _) => tr!("lobby-locked"),
        (false, true) => tr!("lobby-private-code"),
        (false, false) => tr!("room-code"),
    };
    caption(ui, kind);
    let code = big_text(ui, &room.code, font::HERO, Palette::of(ui.ctx()).accent);
    read_as(&code, &tr!("room-code-is", code = room.code));
    let link = login.public_address().map(|address| address.link(&room_path(&room.code)));
    let label = if link.is_some() { tr!("copy-link") } else { tr!("lobby-copy-code") };
    // With the focus here, one Enter too many does not leave the room.
    let copy = button(label, None).default_focus();
    let label = if link.is_some() { tr!("invite-show") } else { tr!("invite") };
    let invite = login
        .can_invite()
        .then(|| button(label, Some(Go::ShowLink(LinkDialog::to_room(&room.code).into()))));
    let pressed = buttons(ui, [copy].into_iter().chain(invite));
    if login.is_on_own_server() && !login.can_invite() {
        caption(ui, tr!("lobby-unreachable"));
    }
    let wants_code = !room.locked && login.may_have_page() && (has_room || session.has_only_bots());
    if let Some(link) = link.as_ref().filter(|_| wants_code) {
        let side = ui.available_width().min(ui.ctx().content_rect().height() * 0.3);
        qr_code(ui, link, side.min(MAX_QR_SIDE));
    }
    if pressed.as_ref()?.is_none() {
        let copied = if link.is_some() { tr!("link-copied") } else { tr!("lobby-code-copied") };
        notices::info(ui.ctx(), copied);
        ui.ctx().copy_text(link.unwrap_or(room.code.clone()));
    }
    pressed?.map(PlayAction::Go)
}
