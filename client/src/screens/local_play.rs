//! Local multiplayer: up to four people at this screen join, and choose what to play.

use eframe::egui::{Event, Stroke, TextEdit};

use super::{Go, Intent, Route, dialogs::MAX_NAME_CODE_POINTS, key_guide, setup_lines};
use crate::{
    connection::{
        Modes, check_name,
        model::{Mode, NewRoom, Ticket},
    },
    input::{
        self,
        gamepad::{self, PadPress},
    },
    platform::PadButton,
    profile::{Device, Party, Person, Profile, settings::Control},
    ui::{
        prelude::*,
        sound::{self, Cue},
    },
};

/// With a `ticket`, the first person is in that room already, and the others join them there.
pub fn show(
    ui: &mut Ui,
    modes: &Modes,
    profile: &mut Profile,
    ticket: Option<&Ticket>,
) -> Option<Go> {
    let ctx = &ui.ctx().clone();
    if !ctx.text_edit_focused() {
        join_by_keys(ctx, profile);
    }
    join_by_gamepads(ctx, profile, u32::from(ticket.is_some()));
    let mode = modes.get_multiplayer(ticket.map_or(&profile.party.mode, |own| &own.room.mode));
    let (label, begin) = match ticket {
        Some(ticket) => (tr!("join"), Intent::AddPlayers(ticket.clone().into())),
        None => (tr!("local-start"), start(mode, profile)),
    };
    // With four gamepads moving the focus, Start must not depend on where the focus is.
    let starts = gamepad::take_presses(ctx, |press| press.button == PadButton::Start);
    let by_gamepad = starts.iter().any(|press| press.down).then(|| begin.clone().into());
    let elsewhere = [
        button(tr!("quick-join"), Intent::QuickJoin(profile.settings.setup(mode)).into()),
        button(tr!("rooms"), Go::To(Route::Rooms)),
    ];
    let footer = [button(label, begin.into())]
        .into_iter()
        .chain(elsewhere.into_iter().filter(|_| ticket.is_none()))
        .chain([button(tr!("keys"), Go::To(Route::KeySets))]);
    let go = if ticket.is_some() {
        Page::narrow(ui, tr!("local"), Go::Back).footer(footer).show(ui, |ui| {
            caption(ui, tr!("local-you-first"));
            people(ui, mode, profile, 1);
            None
        })
    } else {
        Page::new(ui, tr!("local"), Go::Back).footer(footer).show(ui, |ui| {
            columns(ui, 0.45, |columns| {
                people(columns.left(), mode, profile, 0);
                card(columns.right(), |ui| choose_game(ui, modes, mode, profile));
            });
            None
        })
    };
    let go = go.or(by_gamepad)?;
    if matches!(go, Go::Back | Go::To(Route::KeySets)) {
        return Some(go);
    }
    if let Some(fault) = party_fault(&profile.party) {
        notices::warn(ctx, fault);
        return None;
    }
    profile.party.remember_guests(&profile.name, &mut profile.settings.friends);
    Some(go)
}

/// Why the party can't play as it is.
fn party_fault(party: &Party) -> Option<String> {
    let bad_name = party.people.iter().find_map(|person| check_name(&person.name).err());
    let too_few = (party.people.len() < 2).then(|| tr!("local-too-few").into());
    too_few.or(bad_name.map(|fault| fault.to_string()))
}

fn start(mode: &Mode, profile: &Profile) -> Intent {
    let bots = if mode.contest { profile.party.bots } else { 0 };
    let room = NewRoom {
        setup: profile.settings.setup(mode),
        wanted_players: (profile.party.people.len() as u32 + bots).min(mode.max_players),
        private: true,
        party: true,
        bot_strength: profile.settings.bot_strength(mode),
        ..NewRoom::default()
    };
    Intent::CreateRoom { room, at_once: true }
}

fn choose_game(ui: &mut Ui, modes: &Modes, mode: &Mode, profile: &mut Profile) {
    let Profile { party, settings, .. } = profile;
    if let Some(pressed) = mode_tabs(ui, &modes.multiplayer(), &mode.id) {
        party.mode.clone_from(&pressed.id);
    }
    caption(ui, &mode.summary);
    setup_lines::options(ui, mode, &mode.options, settings);
    if mode.contest {
        let counts = [(tr!("local-no-bots"), 0), ("1", 1), ("2", 2), ("4", 4)];
        choose(ui, tr!("bots"), &mut party.bots, &counts);
        if party.bots > 0 {
            setup_lines::bot_level(ui, mode, settings);
        }
    }
}

/// A card for each person who has joined, and for each set of keys that is still free. The
/// first `seated` people are in a room already, and so can't be changed.
fn people(ui: &mut Ui, mode: &Mode, profile: &mut Profile, seated: u32) {
    let Profile { party, settings, .. } = profile;
    let hint = |device| key_guide::device_hint(device, mode, &settings.key_sets);
    let mut seats = 0..;
    party.people.retain_mut(|person| {
        let keys = hint(person.device);
        let seat = seats.next().unwrap_or_default();
        // With ids by device, a double click can't also remove the person who moves up.
        let id = format!("{:?}", person.device);
        !ui.push_id(id, |ui| person_card(ui, seat, person, &keys, seat < seated)).inner
    });
    let free =
        (0..Party::MAX_PEOPLE).map(Device::Keys).filter(|&keys| party.index_of(keys).is_none());
    for keys in free.take(Party::MAX_PEOPLE - party.people.len()) {
        let frame = Palette::of(ui.ctx()).card().fill(ui.visuals().panel_fill);
        frame.inner_margin(space::SMALL).show(ui, |ui| {
            bold(&mut line(ui, size::LINE), tr!("local-press"), font::BODY);
            Hint::new(hint(keys).keys, tr!("local-or-gamepad")).show(&mut line(ui, size::LINE));
        });
    }
}

/// Tells whether the person leaves.
fn person_card(ui: &mut Ui, seat: u32, person: &mut Person, keys: &Hint, is_seated: bool) -> bool {
    let palette = Palette::of(ui.ctx());
    let mark @ SeatMark { letter, colour } = SeatMark::new(seat, person.colour);
    let frame = palette.card().stroke(Stroke::new(2.0, colour));
    let shown = frame.inner_margin(space::SMALL).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = space::TIGHT;
        let upper = &mut line_from_right(ui, control_height(ui.ctx()));
        if is_seated {
            upper.disable();
        }
        let leaves = icon_button(Icon::Cross, tr!("local-remove", letter), ()).show(upper);
        let upper = &mut rest_of(upper);
        seat_badge(upper, mark);
        let field = TextEdit::singleline(&mut person.name).char_limit(MAX_NAME_CODE_POINTS);
        text_field(upper, &tr!("local-name-of", letter), "", field);
        match check_name(&person.name) {
            Ok(()) => keys.show(&mut line(ui, size::LINE)),
            Err(fault) => _ = ui.colored_label(palette.danger, fault.to_string()),
        }
        leaves.is_some()
    });
    shown.inner
}

/// Once the arrows have joined, they move the focus again. A key that is still held does not.
fn join_by_keys(ctx: &Context, profile: &mut Profile) {
    let is_repeat = |event: &Event| matches!(event, Event::Key { repeat: true, .. });
    let is_held = ctx.input(|input| input.events.iter().any(is_repeat));
    let events = input::take_control_events(ctx, |key| {
        let (set, control) = profile.settings.key_sets.find(key)?;
        let is_arrow = Control::STEERING.map(Control::usual_key).contains(&key);
        let has_joined = profile.party.index_of(Device::Keys(set)).is_some();
        (!(is_arrow && has_joined) || is_held).then_some(control)
    });
    for event in events.into_iter().filter(|event| event.down) {
        if let Some((set, _)) = profile.settings.key_sets.find(event.key) {
            join(ctx, profile, Device::Keys(set));
        }
    }
}

/// Once a gamepad has joined it works the menu, but B takes it out again.
fn join_by_gamepads(ctx: &Context, profile: &mut Profile, seated: u32) {
    let mut joining = Vec::new();
    gamepad::take_presses(ctx, |PadPress { pad, button, down }| {
        match (profile.party.index_of(Device::Pad(pad)), button) {
            _ if !down || gamepad::direction(button).is_some() => return false,
            (Some(index), PadButton::East) if index as u32 >= seated => {
                profile.party.people.remove(index);
            }
            (Some(_), _) | (None, PadButton::East | PadButton::Select) => return false,
            (None, _) => joining.push(Device::Pad(pad)),
        }
        true
    });
    joining.into_iter().for_each(|device| join(ctx, profile, device));
}

pub fn join(ctx: &Context, profile: &mut Profile, device: Device) {
    if profile.party.join(device, &profile.name, &profile.settings) {
        sound::play(ctx, [Cue::Eat]);
    }
}
