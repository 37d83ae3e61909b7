//! What a room's host can do: choose the next game, change the settings, and remove somebody.

use super::{PlayAction, Question};
use crate::{
    connection::{
        Modes,
        model::{Options, RoomChange},
    },
    profile::settings::Settings,
    screens::Go,
    session::{RoomMembership, Session, link::Command},
    ui::prelude::*,
};

const GOALS: [(&str, u32); 3] = [("10", 10), ("20", 20), ("40", 40)];

pub enum HostDialog {
    Room,
    NextGame,
    /// Asks first, since a removal can't be undone.
    Remove {
        member: u64,
        name: String,
    },
}

/// Somebody whom the host can remove.
struct Guest<'a> {
    member: u64,
    name: &'a str,
    seat: Option<SeatMark>,
    note: &'static str,
}

pub fn change(change: RoomChange) -> PlayAction {
    PlayAction::Send(Command::Change(change))
}

pub fn open(dialog: HostDialog) -> PlayAction {
    PlayAction::Ask(Question::Host(dialog))
}

/// The button that opens the dialog during and after a match, if there is anybody to remove.
pub fn manage_button(session: &Session) -> Option<Button<PlayAction>> {
    let has_guests = session.is_host() && !guests(session).is_empty();
    has_guests.then(|| button(tr!("host-manage"), open(HostDialog::Room)))
}

/// The button that opens the choice of the next game, between matches.
pub fn game_button(session: &Session) -> Option<Button<PlayAction>> {
    // In a public room, strangers have come for this game.
    let is_private = session.shared_room()?.room.private;
    let can_change =
        is_private && session.is_host() && (session.is_in_lobby() || session.is_over());
    can_change.then(|| button(tr!("host-change-game"), open(HostDialog::NextGame)))
}

impl HostDialog {
    pub(super) fn show(
        &self,
        ctx: &Context,
        session: &Session,
        modes: &Modes,
        chosen: &Settings,
    ) -> Option<PlayAction> {
        let close = PlayAction::Go(Go::Stay);
        let Some(shared) = session.shared_room().filter(|_| session.is_host()) else {
            return Some(close);
        };
        match self {
            Self::Room => {
                let dialog = Dialog::new("manage", tr!("host-title"));
                dialog.buttons([button(tr!("done"), close)]).show(ctx, |ui| {
                    let changed = settings(ui, session, shared).map(change);
                    guests(session)
                        .iter()
                        .fold(changed, |action, guest| guest_row(ui, guest).or(action))
                })
            }
            Self::NextGame => {
                let draw = button(tr!("host-draw-game"), change(RoomChange::Mode(None)));
                let dialog = Dialog::new("next game", tr!("host-change-game"));
                dialog.buttons([draw, button(tr!("cancel"), close)]).show(ctx, |ui| {
                    let pressed = mode_cards(ui, &modes.multiplayer(), &session.mode.id, &[]);
                    caption(ui, tr!("host-game-advice"));
                    Some(match pressed? {
                        mode if mode.id == session.mode.id => PlayAction::Go(Go::Stay),
                        mode => change(RoomChange::Mode(Some(chosen.setup(mode)))),
                    })
                })
            }
            Self::Remove { member, name } => {
                let remove = PlayAction::Send(Command::Remove { member: *member });
                let answers = [button(tr!("host-remove"), remove), button(tr!("cancel"), close)];
                let dialog = Dialog::new("remove", tr!("host-remove-question")).subtitle(name);
                dialog.buttons(answers).show_text(ctx, tr!("host-remove-warning"))
            }
        }
    }
}

/// Each control shows what the room has, and not what was asked for.
fn settings(ui: &mut Ui, session: &Session, shared: &RoomMembership) -> Option<RoomChange> {
    let room = &shared.room;
    let doors = [(tr!("host-open"), false), (tr!("host-locked"), true)];
    let starts = [(tr!("host-by-itself"), false), (tr!("host-when-i-say"), true)];
    let mut changes = vec![
        choice(ui, tr!("host-room"), &room.locked, &doors).map(RoomChange::Locked),
        choice(ui, tr!("host-start"), &room.held, &starts).map(RoomChange::Held),
    ];
    if session.is_in_lobby() {
        let goal = room.evening.as_ref().map_or(0, |evening| evening.goal);
        let goals = [&[(tr!("off"), 0)][..], &GOALS].concat();
        changes.push(choice(ui, tr!("evening-goal"), &goal, &goals).map(RoomChange::Goal));
        let option = option_lines(ui, &session.mode.options, &room.options);
        changes.push(option.map(|option| RoomChange::Options(Options::from([option]))));
        if session.mode.contest {
            changes.push(
                number(ui, tr!("bots"), shared.bots(), 0..=shared.max_bots()).map(RoomChange::Bots),
            );
            changes.push(
                strength_choice(ui, &session.mode, room.bot_strength())
                    .map(RoomChange::BotStrength),
            );
        }
    } else {
        caption(ui, tr!("host-only-in-lobby"));
    }
    changes.into_iter().flatten().next()
}

fn guests(session: &Session) -> Vec<Guest<'_>> {
    let own = session.own_seats();
    let seated =
        session.seats().iter().filter(|seat| seat.member != 0 && !own.contains(&seat.seat));
    let seated = seated.map(|seat| Guest {
        member: seat.member,
        name: &seat.player_name,
        seat: Some(SeatMark::new(seat.seat, seat.colour)),
        note: if seat.connected { "" } else { tr!("seat-away") },
    });
    let watchers = session.room.iter().flat_map(|own| &own.room.watchers).map(|watcher| Guest {
        member: watcher.member,
        name: if watcher.player_name.is_empty() {
            tr!("host-no-name")
        } else {
            &watcher.player_name
        },
        seat: None,
        note: if watcher.plays_next { tr!("host-plays-next") } else { tr!("host-watching") },
    });
    seated.chain(watchers).collect()
}

fn guest_row(ui: &mut Ui, &Guest { member, name, seat, note }: &Guest) -> Option<PlayAction> {
    let remove = button(tr!("host-remove"), open(HostDialog::Remove { member, name: name.into() }));
    let title = |ui: &mut Ui| {
        seat.map(|seat| seat_badge(ui, seat));
        truncated(ui, name, font::BODY, Palette::of(ui.ctx()).text);
    };
    list_row(note).show(ui, |ui| remove.named(tr!("host-remove-name", name)).show(ui), title)
}
