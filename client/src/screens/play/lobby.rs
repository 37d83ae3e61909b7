//! A room that waits for players.

use eframe::egui::{Stroke, StrokeKind};
use web_time::Instant;

use super::{
    PlayAction, evening,
    host::{self, HostDialog},
    invitation,
    reactions::{self, Reactions},
};
use crate::{
    connection::{
        describe_options,
        model::{RoomChange, Seat, Watcher},
    },
    input::touch,
    profile::Login,
    screens::{Go, Route, seconds_until},
    session::{RoomMembership, Session, link::Command},
    ui::prelude::*,
};

/// No more free seats than this are drawn, whatever a server sends.
const MAX_SEATS: u32 = 64;
const MIN_SEAT_WIDTH: f32 = 270.0;

pub struct Lobby<'a> {
    pub session: &'a Session,
    pub shared: &'a RoomMembership,
    pub last_outcome: Option<&'a str>,
    pub reactions: &'a Reactions,
    pub is_controller: bool,
    pub now: Instant,
}

impl Lobby<'_> {
    pub(super) fn show(&self, ui: &mut Ui, login: &Login) -> Option<PlayAction> {
        let title = tr!("lobby-of", title = self.session.mode.title);
        Page::new(ui, &title, PlayAction::Go(Go::Back)).footer(self.footer()).show(ui, |ui| {
            columns(ui, 0.4, |columns| {
                let has_room = columns.are_two();
                let invite = |ui: &mut Ui| {
                    let action =
                        invitation::show(ui, self.session, &self.shared.room, login, has_room);
                    self.start_note(ui);
                    action
                };
                let invite = card(columns.left(), |ui| ui.vertical_centered(invite).inner);
                let seat = card(columns.right(), |ui| self.seats(ui));
                if evening::of(self.session).is_some() {
                    card(columns.right(), |ui| evening::table(ui, self.session));
                }
                let has_company = reactions::has_audience(self.session);
                let own = has_company.then(|| card(columns.left(), |ui| self.preferences(ui)));
                invite.or(seat).or(own.flatten())
            })
        })
    }

    fn footer(&self) -> impl Iterator<Item = Button<PlayAction>> {
        let Self { session, shared, .. } = self;
        let own = session.first_player().role.member;
        let is_ready = shared
            .room
            .seats
            .iter()
            .find(|seat| own != 0 && seat.member == own)
            .map(|seat| seat.ready);
        let ready = is_ready.map(|is_ready| {
            let label = if is_ready { tr!("lobby-not-ready") } else { tr!("lobby-ready") };
            button(label, PlayAction::Send(Command::SetReady(!is_ready)))
        });
        let start =
            button(tr!("lobby-start"), PlayAction::Send(Command::StartMatch)).icon(Icon::Play);
        let manage = button(tr!("host-manage"), host::open(HostDialog::Room));
        let is_host = session.is_host();
        [is_host.then_some(start), ready, host::game_button(session), is_host.then_some(manage)]
            .into_iter()
            .flatten()
    }

    /// What each player chooses for their own screen, once there are other screens.
    fn preferences(&self, ui: &mut Ui) -> Option<PlayAction> {
        let can_be_pad = touch::is_in_use(ui.ctx()) && !self.session.is_spectator();
        let views = [(tr!("controller-field"), false), (tr!("controller-only"), true)];
        let view =
            can_be_pad.then(|| choice(ui, tr!("controller-screen"), &self.is_controller, &views));
        self.reactions.mute_switch(ui).or(view.flatten().map(PlayAction::UseAsController))
    }

    /// When and how the match will start.
    fn start_note(&self, ui: &mut Ui) {
        let (session, room) = (self.session, &self.shared.room);
        if room.starts_in.is_some() {
            let seconds = seconds_until(ui.ctx(), self.shared.starts_at, self.now);
            heading(ui, &tr!("lobby-starts-in", seconds));
        } else if room.bots.is_some() && (room.seats.len() as u32) < session.mode.min_players {
            heading(ui, tr!("lobby-no-opponent"));
        } else if room.held {
            heading(
                ui,
                if session.is_host() { tr!("lobby-held-by-you") } else { tr!("lobby-held") },
            );
        } else if room.party {
            caption(ui, tr!("lobby-when-ready"));
        }
        if room.starts_in.is_some() && !session.is_host() {
            caption(ui, tr!("lobby-host-may-start"));
        }
    }

    fn seats(&self, ui: &mut Ui) -> Option<PlayAction> {
        let palette = Palette::of(ui.ctx());
        let (session, room) = (self.session, &self.shared.room);
        let count = room.seats.len().max(room.wanted_players.min(MAX_SEATS) as usize);
        heading(ui, &tr!("lobby-players", count = room.seats.len(), seats = count));
        let last_outcome = self.last_outcome.filter(|_| !room.called_off);
        let notes = [
            Some(describe_options(&session.mode.options, &room.options)),
            last_outcome.map(|outcome| tr!("lobby-last-match", outcome)),
            (room.spectators > 0).then(|| tr!("lobby-spectators", count = room.spectators)),
            session.is_spectator().then(|| tr!("lobby-watching").into()),
        ];
        caption(ui, dotted(notes.into_iter().flatten()));
        if room.called_off {
            ui.colored_label(palette.warning, tr!("lobby-called-off"));
        }
        session.on_bench().map(|own| ui.colored_label(palette.accent, evening::bench_note(own)));
        let mut action = self.reactions.offer(ui, session);
        let cells = grid(ui, count + room.bench.len(), MIN_SEAT_WIDTH, control_height(ui.ctx()));
        for (index, cell) in cells.into_iter().enumerate() {
            let inner = cell.with_min_x(cell.left() + space::MEDIUM);
            if let Some(seat) = room.seats.get(index) {
                ui.painter().rect_filled(cell, radius::CONTROL, palette.raised);
                action = self.seat_line(&mut row_from_right(ui, inner), seat).or(action);
                continue;
            }
            let edge = Stroke::new(1.0, palette.line);
            ui.painter().rect_stroke(cell, radius::CONTROL, edge, StrokeKind::Inside);
            match index.checked_sub(count) {
                Some(waiting) => {
                    self.bench_line(&mut row_from_right(ui, inner), &room.bench[waiting])
                }
                None => {
                    _ = fitted(
                        &mut row(ui, inner),
                        tr!("lobby-free-seat"),
                        font::SMALL,
                        palette.weak,
                    )
                }
            }
        }
        self.additions(ui).or(action)
    }

    /// The buttons that add a bot, or people at this screen.
    fn additions(&self, ui: &mut Ui) -> Option<PlayAction> {
        let Self { session, shared, .. } = self;
        if session.mode.contest && shared.room.bots.is_none() && shared.bots() > 0 {
            caption(ui, tr!("lobby-bots-advice"));
        }
        let seated = shared.room.bots.map_or(0, |_| shared.bots());
        let add = button(tr!("host-add-bot"), host::change(RoomChange::Bots(seated + 1)));
        let add = add.enabled(shared.bots() < shared.max_bots());
        let bot = (session.is_host() && session.mode.contest).then_some(add);
        let can_share = !touch::is_in_use(ui.ctx())
            && !session.is_local_multiplayer()
            && !session.is_spectator();
        let people = button(tr!("local-add"), PlayAction::Go(Go::To(Route::LocalPlay(None))));
        buttons(ui, bot.into_iter().chain(can_share.then_some(people)))
    }

    fn seat_line(&self, line: &mut Ui, seat: &Seat) -> Option<PlayAction> {
        let (session, palette) = (self.session, Palette::of(line.ctx()));
        let is_own = session.own_seats().contains(&seat.seat);
        let name = &seat.player_name;
        let removal = if session.is_host() && !is_own {
            let action = match seat.member {
                0 => host::change(RoomChange::Bots(self.shared.bots().saturating_sub(1))),
                member => host::open(HostDialog::Remove { member, name: name.clone() }),
            };
            icon_button(Icon::Cross, tr!("host-remove-name", name), action).show(line)
        } else {
            line.add_space(space::MEDIUM);
            None
        };
        if seat.ready && seat.member != 0 {
            read_as(&icon(line, Icon::Tick, palette.good), &tr!("lobby-is-ready", name));
        }
        let tags = [
            (!seat.connected, tr!("seat-away")),
            (seat.bot, tr!("seat-bot")),
            (seat.host, tr!("seat-host")),
            (
                is_own,
                if session.is_local_multiplayer() { tr!("seat-here") } else { tr!("seat-you") },
            ),
        ];
        for (_, text) in tags.into_iter().filter(|&(applies, _)| applies) {
            tag(line, text, palette.accent);
        }
        self.reactions.show_of(line, seat.member);
        let left = &mut rest_of(line);
        seat_badge(left, SeatMark::new(seat.seat, seat.colour));
        truncated(left, name, font::BODY, palette.text);
        removal
    }

    fn bench_line(&self, line: &mut Ui, waiting: &Watcher) {
        let weak = Palette::of(line.ctx()).weak;
        line.add_space(space::MEDIUM);
        tag(line, if waiting.away { tr!("seat-away") } else { tr!("seat-sits-out") }, weak);
        self.reactions.show_of(line, waiting.member);
        let name =
            if waiting.player_name.is_empty() { tr!("host-no-name") } else { &waiting.player_name };
        truncated(&mut rest_of(line), name, font::BODY, weak);
    }
}

fn row_from_right(ui: &mut Ui, rect: eframe::egui::Rect) -> Ui {
    line_from_right(&mut region(ui, rect), rect.height())
}
