//! What a room's host can do: the dialog with the room's settings and people, and removing somebody.

use eframe::egui::{Context, Label, RichText, Ui, vec2};

use super::{PlayScreen, actions::Action};
use crate::{
    connection::model::{RoomChange, RoomState, Seat},
    input,
    screens::rooms::strengths,
    session::link::Command,
    ui::widgets::{
        Edge, Form, button, caption, choices, dialog, from_right, heading, long_part,
        number_stepper, option_rows, row, seat_badge, segments, setting_row,
    },
};

#[derive(Clone)]
pub enum HostDialog {
    Room,
    /// Asks before it is done, since it can't be undone.
    Remove {
        member: u64,
        name: String,
    },
}

/// Somebody whom the host can remove.
struct Guest<'a> {
    member: u64,
    name: &'a str,
    seat: Option<u32>,
    note: &'static str,
}

pub fn change(change: RoomChange) -> Action {
    Action::Send(Command::Change(change))
}

impl PlayScreen {
    pub(super) fn is_host(&self) -> bool {
        self.players().any(|player| player.role.host)
    }

    pub(super) fn can_manage(&self) -> bool {
        self.is_host() && !self.room.alone
    }

    /// Whether this is the host of a room that others are in.
    pub(super) fn has_guests(&self) -> bool {
        self.can_manage() && self.guests().next().is_some()
    }

    /// How many built-in bots would play if the match began now.
    pub(super) fn bots(&self) -> u32 {
        match self.room.bots {
            Some(_) => self.room.seats.len() as u32 - self.people(),
            None => self.room.wanted_players.saturating_sub(self.people()),
        }
    }

    pub(super) fn most_bots(&self) -> u32 {
        self.room.max_players.saturating_sub(self.people())
    }

    fn people(&self) -> u32 {
        self.room.seats.iter().filter(|seat| seat.member != 0).count() as u32
    }

    /// What the cross on a seat of the lobby does.
    pub(super) fn removal_of(&self, seat: &Seat) -> Option<Action> {
        let (member, name) = (seat.member, seat.player_name.clone());
        (self.can_manage() && !self.is_own(seat.seat)).then(|| match member {
            0 => change(RoomChange::Bots(self.bots().saturating_sub(1))),
            _ => Action::Host(HostDialog::Remove { member, name }),
        })
    }

    fn guests(&self) -> impl Iterator<Item = Guest<'_>> {
        let seated =
            self.room.seats.iter().filter(|seat| seat.member != 0 && !self.is_own(seat.seat));
        let seated = seated.map(|seat| Guest {
            member: seat.member,
            name: &seat.player_name,
            seat: Some(seat.seat),
            note: if seat.connected { "" } else { tr!("seat-away") },
        });
        seated.chain(self.room.watchers.iter().map(|watcher| Guest {
            member: watcher.member,
            name: if watcher.player_name.is_empty() {
                tr!("host-no-name")
            } else {
                &watcher.player_name
            },
            seat: None,
            note: if watcher.plays_next { tr!("host-plays-next") } else { tr!("host-watching") },
        }))
    }

    /// While it is open, it has the keyboard to itself.
    pub(super) fn show_host_dialog(&mut self, ctx: &Context) -> Option<Action> {
        let shown = self.host_dialog.clone().filter(|_| self.can_manage());
        let (action, stays_open) = match shown {
            None => (None, false),
            Some(HostDialog::Room) => dialog(ctx, "manage", 490.0, |ui| self.manage(ui)),
            Some(HostDialog::Remove { member, name }) => {
                let answer = dialog(ctx, "remove", 420.0, |ui| {
                    heading(ui, tr!("host-remove-question"));
                    ui.add(Label::new(RichText::new(name).size(20.0)).truncate());
                    caption(ui, tr!("host-remove-warning"));
                    choices(ui, &[(tr!("host-remove"), true), (tr!("cancel"), false)])
                });
                let removal = Action::Send(Command::Remove { member });
                ((answer == Some(true)).then_some(removal), answer.is_none())
            }
        };
        if self.host_dialog.is_some() {
            input::hide_keys(ctx);
        }
        self.host_dialog.take_if(|_| !stays_open);
        action
    }

    /// Also tells whether the dialog stays open.
    fn manage(&self, ui: &mut Ui) -> (Option<Action>, bool) {
        heading(ui, tr!("host-title"));
        let mut action = None;
        long_part(ui, 500.0, Form::of(ui.ctx()).pick(200.0, 150.0), |ui| {
            action = self.settings(ui).map(change);
            if self.guests().next().is_some() {
                ui.separator();
            }
            for guest in self.guests() {
                action = guest_row(ui, &guest).or(action.take());
            }
        });
        (action, choices(ui, &[(tr!("done"), ())]).is_none())
    }

    /// Each control shows what the room has, and not what was asked for.
    fn settings(&self, ui: &mut Ui) -> Option<RoomChange> {
        let (room, mode) = (&self.room, &self.field.mode);
        let doors = [(tr!("host-open"), false), (tr!("host-locked"), true)];
        let starts = [(tr!("host-by-itself"), false), (tr!("host-when-i-say"), true)];
        let mut changed = choose(ui, tr!("host-room"), room.locked, &doors).map(RoomChange::Locked);
        changed =
            choose(ui, tr!("host-start"), room.held, &starts).map(RoomChange::Held).or(changed);
        if room.state() != RoomState::Waiting {
            caption(ui, tr!("host-only-in-lobby"));
            return changed;
        }
        let mut options = room.options.clone();
        if option_rows(ui, &mode.options, &mut options) {
            options.retain(|id, choice| room.options.get(id) != Some(choice));
            changed = Some(RoomChange::Options(options));
        }
        if mode.contest {
            let count =
                |ui: &mut Ui| number_stepper(ui, tr!("bots"), self.bots(), self.most_bots());
            changed = setting_row(ui, tr!("bots"), count).map(RoomChange::Bots).or(changed);
            let strength = choose(ui, tr!("sofa-strength"), room.bot_strength(), &strengths());
            changed = strength.map(RoomChange::BotStrength).or(changed);
        }
        changed
    }
}

fn choose<T: PartialEq + Clone>(
    ui: &mut Ui,
    label: &str,
    mut value: T,
    offered: &[(&str, T)],
) -> Option<T> {
    setting_row(ui, label, |ui| segments(ui, label, &mut value, offered)).then_some(value)
}

fn guest_row(ui: &mut Ui, guest: &Guest) -> Option<Action> {
    let form = Form::of(ui.ctx());
    let size = vec2(form.pick(96.0, 76.0), form.target(32.0));
    let (_, mut line) = ui.allocate_space(vec2(ui.available_width(), size.y));
    let corner = form.cut(&mut line, Edge::Right, size.x);
    if !guest.note.is_empty() {
        let note = Label::new(RichText::new(guest.note).small().weak()).extend();
        line.max.x = from_right(ui, line).add(note).rect.left() - form.gap();
    }
    row(ui, line, |ui| {
        guest.seat.map(|seat| seat_badge(ui, seat));
        ui.add(Label::new(guest.name).truncate());
    });
    let remove = row(ui, corner, |ui| button(ui, tr!("host-remove"), size));
    let (member, name) = (guest.member, guest.name.to_owned());
    let is_pressed = remove.accessible_name(tr!("host-remove-name", name)).clicked();
    is_pressed.then_some(Action::Host(HostDialog::Remove { member, name }))
}
