//! Joining the party by a key or a gamepad's button, and leaving it.

use eframe::egui::{Context, Event};

use crate::{
    input::{
        self,
        gamepad::{self, PadPress},
    },
    platform::PadButton,
    profile::settings::Control,
    shared::{Device, Party, Person, Shared},
    ui::sound::Cue,
};

pub fn take_presses(ctx: &Context, shared: &mut Shared) {
    if !ctx.text_edit_focused() {
        take_keys(ctx, shared);
    }
    // Once a pad has joined it works the menu, but B takes it out again.
    gamepad::take_presses(ctx, |PadPress { pad, button, down }| {
        match (shared.party.index_of(Device::Pad(pad)), button) {
            _ if !down || gamepad::direction(button).is_some() => return false,
            (Some(index), PadButton::East) => drop(shared.party.people.remove(index)),
            (Some(_), _) | (None, PadButton::East | PadButton::Select) => return false,
            (None, _) => join(shared, Device::Pad(pad)),
        }
        true
    });
}

/// Once the arrows have joined, they move the focus again. A key that is held does not.
fn take_keys(ctx: &Context, shared: &mut Shared) {
    let repeats = ctx.input(|input| {
        input.events.iter().any(|event| matches!(event, Event::Key { repeat: true, .. }))
    });
    let strokes = input::take_control_events(ctx, |key| {
        let (set, control) = shared.settings.key_sets.find(key)?;
        let is_arrow = Control::STEERING.map(Control::usual_key).contains(&key);
        let has_joined = shared.party.index_of(Device::Keys(set)).is_some();
        (!(is_arrow && has_joined) || repeats).then_some(control)
    });
    for stroke in strokes.into_iter().filter(|stroke| stroke.down) {
        if let Some((set, _)) = shared.settings.key_sets.find(stroke.key) {
            join(shared, Device::Keys(set));
        }
    }
}

pub fn join(shared: &mut Shared, device: Device) {
    let people = &shared.party.people;
    if people.len() == Party::LARGEST || shared.party.index_of(device).is_some() {
        return;
    }
    let own = people.is_empty().then_some(&shared.name);
    let known = own.into_iter().chain(shared.settings.friends.iter().filter(|_| own.is_none()));
    let numbered = (people.len() + 1..).map(|number| tr!("sofa-player", number));
    let is_free =
        |name: &String| !name.trim().is_empty() && people.iter().all(|person| person.name != *name);
    let name = known.cloned().chain(numbered).find(is_free).unwrap_or_default();
    let joined_first = people.is_empty();
    shared.party.people.push(Person { name, device, wins: 0, last_win: None, joined_first });
    shared.play(&[Cue::Eat]);
}

/// The friends of today come first, and those of other days keep what room is left.
pub fn remember_names(shared: &mut Shared) {
    let party = &shared.party;
    let guests = party.people.iter().filter(|person| !party.is_owner(person, &shared.name));
    let today: Vec<_> = guests.map(|guest| guest.name.clone()).collect();
    let friends = &mut shared.settings.friends;
    friends.retain(|name| !today.contains(name));
    friends.splice(..0, today);
    friends.truncate(Party::LARGEST - 1);
}
