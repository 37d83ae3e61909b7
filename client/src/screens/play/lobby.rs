//! A room that waits for players.

use eframe::egui::{Stroke, StrokeKind};
use web_time::Instant;

use super::{
    PlayAction,
    host::{self, HostDialog},
};
use crate::{
    connection::{
        describe_options,
        model::{RoomChange, Seat},
    },
    profile::Login,
    screens::{Go, place::room_path, seconds_until},
    session::{RoomMembership, Session, link::Command},
    ui::prelude::*,
};

/// No more free seats than this are drawn, whatever a server sends.
const MAX_SEATS: u32 = 64;
const MIN_SEAT_WIDTH: f32 = 270.0;

pub(super) fn show(
    ui: &mut Ui,
    session: &Session,
    shared: &RoomMembership,
    last_outcome: Option<&str>,
    login: &Login,
    now: Instant,
) -> Option<PlayAction> {
    let mut footer = Vec::new();
    if session.is_host() {
        footer.push(
            button(tr!("lobby-start"), PlayAction::Send(Command::StartMatch)).icon(Icon::Play),
        );
        footer.push(button(tr!("host-manage"), host::open(HostDialog::Room)));
    }
    if session.is_host() && session.mode.contest {
        let seated = shared.room.bots.map_or(0, |_| shared.bots());
        let add = button(tr!("host-add-bot"), host::change(RoomChange::Bots(seated + 1)));
        footer.push(add.enabled(shared.bots() < shared.max_bots()));
    }
    let title = tr!("lobby-of", title = session.mode.title);
    Page::new(ui, &title, PlayAction::Go(Go::Back)).footer(footer).show(ui, |ui| {
        columns(ui, 0.4, |columns| {
            let invitation = |ui: &mut Ui| {
                let action = invitation(ui, shared, login);
                start_note(ui, session, shared, now);
                action
            };
            let action = card(columns.left(), |ui| ui.vertical_centered(invitation).inner);
            card(columns.right(), |ui| seats(ui, session, shared, last_outcome)).or(action)
        })
    })
}

fn invitation(
    ui: &mut Ui,
    RoomMembership { room, .. }: &RoomMembership,
    login: &Login,
) -> Option<PlayAction> {
    let kind = match (room.locked, room.private) {
        (true, _) => tr!("lobby-locked"),
        (false, true) => tr!("lobby-private-code"),
        (false, false) => tr!("room-code"),
    };
    caption(ui, kind);
    let code = big_text(ui, &room.code, font::HERO, Palette::of(ui.ctx()).accent);
    read_as(&code, &tr!("room-code-is", code = room.code));
    let (label, copied, text) = match login.public_address() {
        Some(address) => {
            (tr!("copy-link"), tr!("link-copied"), address.link(&room_path(&room.code)))
        }
        None => (tr!("lobby-copy-code"), tr!("lobby-code-copied"), room.code.clone()),
    };
    // With the focus here, one Enter too many does not leave the room.
    let copy = button(label, None).default_focus();
    let label = if login.public_address().is_some() { tr!("invite-show") } else { tr!("invite") };
    let invite =
        login.can_invite().then(|| button(label, Some(Go::Invite(Some(room.code.clone())))));
    let pressed = buttons(ui, [copy].into_iter().chain(invite));
    if login.is_on_own_server() && !login.can_invite() {
        caption(ui, tr!("lobby-unreachable"));
    }
    if pressed.as_ref()?.is_none() {
        ui.ctx().copy_text(text);
        notices::info(ui.ctx(), copied);
    }
    pressed?.map(PlayAction::Go)
}

/// When and how the match will start.
fn start_note(ui: &mut Ui, session: &Session, shared: &RoomMembership, now: Instant) {
    let room = &shared.room;
    if room.starts_in.is_some() {
        heading(
            ui,
            &tr!("lobby-starts-in", seconds = seconds_until(ui.ctx(), shared.starts_at, now)),
        );
    } else if room.bots.is_some() && (room.seats.len() as u32) < session.mode.min_players {
        heading(ui, tr!("lobby-no-opponent"));
    } else if room.held {
        heading(ui, if session.is_host() { tr!("lobby-held-by-you") } else { tr!("lobby-held") });
    }
    if room.starts_in.is_some() && !session.is_host() {
        caption(ui, tr!("lobby-host-may-start"));
    }
    if session.mode.contest && room.bots.is_none() {
        caption(ui, tr!("lobby-bots-advice"));
    }
}

fn seats(
    ui: &mut Ui,
    session: &Session,
    shared: &RoomMembership,
    last_outcome: Option<&str>,
) -> Option<PlayAction> {
    let palette = Palette::of(ui.ctx());
    let room = &shared.room;
    let count = room.seats.len().max(room.wanted_players.min(MAX_SEATS) as usize);
    heading(ui, &tr!("lobby-players", count = room.seats.len(), seats = count));
    let notes = [
        Some(describe_options(&session.mode.options, &room.options)),
        last_outcome.filter(|_| !room.called_off).map(|outcome| tr!("lobby-last-match", outcome)),
        (room.spectators > 0).then(|| tr!("lobby-spectators", count = room.spectators)),
        session.own_seats().is_empty().then(|| tr!("lobby-watching").into()),
    ];
    caption(ui, dotted(notes.into_iter().flatten()));
    if room.called_off {
        ui.colored_label(palette.warning, tr!("lobby-called-off"));
    }
    let mut action = None;
    let cells = grid(ui, count, MIN_SEAT_WIDTH, control_height(ui.ctx()));
    for (index, cell) in cells.into_iter().enumerate() {
        let inner = cell.with_min_x(cell.left() + space::MEDIUM);
        if let Some(seat) = room.seats.get(index) {
            ui.painter().rect_filled(cell, radius::CONTROL, palette.raised);
            action = seat_line(&mut region(ui, inner), session, shared, seat).or(action);
        } else {
            ui.painter().rect_stroke(
                cell,
                radius::CONTROL,
                Stroke::new(1.0, palette.line),
                StrokeKind::Inside,
            );
            fitted(&mut row(ui, inner), tr!("lobby-free-seat"), font::SMALL, palette.weak);
        }
    }
    action
}

fn seat_line(
    ui: &mut Ui,
    session: &Session,
    shared: &RoomMembership,
    seat: &Seat,
) -> Option<PlayAction> {
    let palette = Palette::of(ui.ctx());
    let line = &mut line_from_right(ui, ui.available_height());
    let is_own = session.own_seats().contains(&seat.seat);
    let name = &seat.player_name;
    let removal = if session.is_host() && !is_own {
        let action = match seat.member {
            0 => host::change(RoomChange::Bots(shared.bots().saturating_sub(1))),
            member => host::open(HostDialog::Remove { member, name: name.clone() }),
        };
        icon_button(Icon::Cross, tr!("host-remove-name", name), action).show(line)
    } else {
        line.add_space(space::MEDIUM);
        None
    };
    let tags = [
        (!seat.connected, tr!("seat-away")),
        (seat.bot, tr!("seat-bot")),
        (seat.host, tr!("seat-host")),
        (is_own, if session.is_local_multiplayer() { tr!("seat-here") } else { tr!("seat-you") }),
    ];
    for (_, text) in tags.into_iter().filter(|&(applies, _)| applies) {
        tag(line, text, palette.accent);
    }
    let left = &mut rest_of(line);
    seat_badge(left, seat.seat);
    truncated(left, name, font::BODY, palette.text);
    removal
}
