//! A room that waits for players.

use eframe::egui::{FontId, Label, Rect, Stroke, StrokeKind, Ui, vec2};

use super::{PlayScreen, actions::Action, host::change, paint::seconds_until};
use crate::{
    connection::model::{RoomChange, Seat},
    session::link::Command,
    shared::{Shared, describe_options},
    ui::{
        Palette, big_text, paint_picture,
        widgets::{
            Edge, Form, Icon, button, button_row, caption, card, columns, cut_left, cut_right,
            foot, icon_button, offer_focus, primary_button, read_as, row, seat_badge, slot,
            titled_page,
        },
    },
};

/// More seats than this are shown in two columns.
const ONE_COLUMN: usize = 10;

impl PlayScreen {
    pub(super) fn lobby(&self, ui: &mut Ui, shared: &mut Shared) -> Option<Action> {
        let (page, back) = titled_page(ui, &tr!("lobby-of", title = self.field.mode.title));
        let mut seats = page;
        let invitation = cut_left(&mut seats, 340.0);
        let action = columns(ui, page, 0.5, |columns| {
            let action = card(columns.left(), invitation, |ui| self.invitation(ui, shared));
            card(columns.right(), seats, |ui| self.seat_list(ui)).or(action)
        });
        action.or(back.then_some(Action::Leave))
    }

    fn invitation(&self, ui: &mut Ui, shared: &mut Shared) -> Option<Action> {
        let (form, palette) = (Form::of(ui.ctx()), Palette::of(ui.ctx()));
        // A phone has no room to show all of this at once, so the button comes first.
        let start = form.is_phone() && self.start_button(ui);
        let mut invites = false;
        ui.vertical_centered(|ui| {
            if let Some(picture) = self.field.mode.picture.as_ref().filter(|_| !form.is_phone()) {
                let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 140.0));
                paint_picture(ui, rect, picture);
            }
            caption(
                ui,
                match (self.room.locked, self.room.private) {
                    (true, _) => tr!("lobby-locked"),
                    (false, true) => tr!("lobby-private-code"),
                    (false, false) => tr!("room-code"),
                },
            );
            let code = big_text(ui, &self.room.code, form.pick(48.0, 40.0), palette.accent);
            read_as(&code, &tr!("room-code-is", code = self.room.code));
            let link = shared.room_link(&self.room.code);
            let (label, copied, text) = match link {
                Some(link) => (tr!("copy-link"), tr!("link-copied"), link),
                None => (tr!("lobby-copy-code"), tr!("lobby-code-copied"), self.room.code.clone()),
            };
            let copy = button(ui, label, vec2(140.0, 34.0));
            // One Enter too many must not leave the room.
            offer_focus(&copy);
            if copy.clicked() {
                ui.ctx().copy_text(text);
                shared.toasts.tell(copied);
            }
            caption(ui, describe_options(&self.field.mode, &self.room.options));
            if self.room.starts_in.is_some() {
                let seconds = seconds_until(ui.ctx(), self.starts_at, shared.now);
                big_text(ui, &tr!("lobby-starts-in", seconds), 26.0, palette.text);
            } else if self.lacks_players() {
                big_text(ui, tr!("lobby-no-opponent"), 20.0, palette.text);
            } else if self.room.held {
                let text =
                    if self.is_host() { tr!("lobby-held-by-you") } else { tr!("lobby-held") };
                big_text(ui, text, 20.0, palette.text);
            }
            if self.field.mode.contest && self.room.bots.is_none() {
                caption(ui, tr!("lobby-bots-advice"));
            }
            if shared.can_invite() {
                let label =
                    if shared.invited_to().is_some() { tr!("invite-show") } else { tr!("invite") };
                invites = button(ui, label, vec2(140.0, 34.0)).clicked();
            } else if shared.is_on_own_server() {
                caption(ui, tr!("lobby-unreachable"));
            }
        });
        let start = start || (!form.is_phone() && self.start_button(ui));
        start.then_some(Action::Send(Command::StartMatch)).or(invites.then_some(Action::Invite))
    }

    fn lacks_players(&self) -> bool {
        self.room.bots.is_some() && (self.room.seats.len() as u32) < self.field.mode.min_players
    }

    fn start_button(&self, ui: &mut Ui) -> bool {
        if !self.is_host() && self.room.starts_in.is_none() {
            return false;
        }
        let foot =
            foot(ui, if self.is_host() { 50.0 } else { Form::of(ui.ctx()).pick(50.0, 20.0) });
        row(ui, foot, |ui| {
            if self.is_host() {
                return primary_button(ui, tr!("lobby-start"), foot.size()).clicked();
            }
            ui.centered_and_justified(|ui| caption(ui, tr!("lobby-host-may-start")));
            false
        })
    }

    /// Takes their line off `area`, the rest of the card.
    fn host_buttons(&self, ui: &mut Ui, area: &mut Rect) -> Option<Action> {
        let mut offers = vec![(tr!("host-manage"), Action::MANAGE)];
        if self.field.mode.contest && self.bots() < self.most_bots() {
            let seated = self.room.bots.map_or(0, |_| self.bots());
            offers.push((tr!("host-add-bot"), change(RoomChange::Bots(seated + 1))));
        }
        let form = Form::of(ui.ctx());
        let line = slot(ui, form.cut(area, Edge::Bottom, 40.0), form.target(40.0));
        button_row(ui, line, &offers)
    }

    fn seat_list(&self, ui: &mut Ui) -> Option<Action> {
        let room = &self.room;
        let shown = room.seats.len().max(room.wanted_players.min(64) as usize);
        let title = tr!("lobby-players", count = room.seats.len(), seats = shown);
        big_text(ui, &title, 19.0, Palette::of(ui.ctx()).text);
        let mut notes = Vec::new();
        let last_outcome = self.last_outcome.as_ref().filter(|_| !room.called_off);
        notes.extend(last_outcome.map(|outcome| tr!("lobby-last-match", outcome)));
        notes.extend(
            (room.spectators > 0).then(|| tr!("lobby-spectators", count = room.spectators)),
        );
        notes.extend(self.own.role.seat.is_none().then(|| tr!("lobby-watching").into()));
        if !notes.is_empty() {
            caption(ui, notes.join("  ·  "));
        }
        if room.called_off {
            let text = tr!("lobby-called-off");
            ui.colored_label(Palette::of(ui.ctx()).warning, text);
        }
        let (form, mut area) = (Form::of(ui.ctx()), ui.available_rect_before_wrap());
        let mut action = if self.can_manage() { self.host_buttons(ui, &mut area) } else { None };
        let columns = if shown > ONE_COLUMN && !form.is_phone() { 2 } else { 1 };
        let rows = shown.div_ceil(columns).max(1);
        let area = slot(ui, area, rows as f32 * if self.can_manage() { 50.0 } else { 40.0 });
        let cell = vec2(area.width() / columns as f32, (area.height() / rows as f32).min(52.0));
        for index in 0..shown {
            let corner = area.min + cell * vec2((index / rows) as f32, (index % rows) as f32);
            let rect = Rect::from_min_size(corner, cell)
                .shrink2(vec2(3.0, if rows > 11 { 1.0 } else { 3.0 }));
            action = self.seat(ui, rect, room.seats.get(index)).or(action);
        }
        action
    }

    fn seat(&self, ui: &mut Ui, rect: Rect, seat: Option<&Seat>) -> Option<Action> {
        let palette = Palette::of(ui.ctx());
        let mut line = rect.shrink2(vec2(12.0, 0.0));
        let Some(seat) = seat else {
            ui.painter().rect_stroke(rect, 10, Stroke::new(1.0, palette.line), StrokeKind::Inside);

            row(ui, line, |ui| caption(ui, tr!("lobby-free-seat")));
            return None;
        };
        ui.painter().rect_filled(rect, 10, palette.raised);
        let removal = self.removal_of(seat).filter(|_| {
            let name = tr!("host-remove-name", name = seat.player_name);
            line.max.x = rect.right() - Form::of(ui.ctx()).pick(6.0, 0.0);
            let corner = cut_right(&mut line, Form::of(ui.ctx()).target(40.0));
            row(ui, corner, |ui| icon_button(ui, Icon::Cross, &name)).clicked()
        });
        let own = self.is_own(seat.seat);
        let marks = [
            (own, if self.is_together() { tr!("seat-here") } else { tr!("seat-you") }),
            (seat.host, tr!("seat-host")),
            (seat.bot, tr!("seat-bot")),
            (!seat.connected, tr!("seat-away")),
        ];
        for (_, mark) in marks.into_iter().rev().filter(|mark| mark.0) {
            let text = ui.painter().layout_no_wrap(
                mark.into(),
                FontId::proportional(13.0),
                palette.accent,
            );
            row(ui, cut_right(&mut line, text.size().x.max(28.0)), |ui| ui.label(text));
        }
        row(ui, line, |ui| {
            seat_badge(ui, seat.seat);
            ui.add(Label::new(&seat.player_name).truncate());
        });
        removal
    }
}
