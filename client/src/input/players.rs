//! Finds out whose key or gamepad was pressed in a match.

use eframe::egui::Context;

use super::{
    ControlEvent,
    gamepad::{self, PadPress},
    take_control_events,
};
use crate::{
    platform::PadButton,
    profile::{
        Device, Party,
        settings::{Control, Settings},
    },
};

/// An event, and the index in the party of the person who made it.
pub type PlayerEvent = (usize, ControlEvent);

/// Without a party, every key belongs to the one player.
pub fn from_keys(ctx: &Context, settings: &Settings, party: Option<&Party>) -> Vec<PlayerEvent> {
    let meaning = |key| {
        let usual = settings.keys.control(key);
        let Some(party) = party else { return Some((Some(0), usual?)) };
        // The keys of a set that nobody has are taken too, so that no arrow moves the focus.
        let in_set = settings.key_sets.find(key);
        let in_set = in_set.map(|(set, control)| (party.index_of(Device::Keys(set)), control));
        let pause =
            usual.filter(|&control| control == Control::Pause).map(|pause| (Some(0), pause));
        in_set.filter(|(who, _)| who.is_some()).or(pause).or(in_set)
    };
    let events = take_control_events(ctx, |key| Some(meaning(key)?.1)).into_iter();
    events.filter_map(|event| Some((meaning(event.key)?.0?, event))).collect()
}

/// Select stays Esc. In a pause the gamepads work the dialog, but B resumes rather than finishes.
pub fn from_gamepads(ctx: &Context, party: Option<&Party>, is_paused: bool) -> Vec<PlayerEvent> {
    let presses = gamepad::take_presses(ctx, |press| match press.button {
        PadButton::Select => false,
        PadButton::Start | PadButton::East => true,
        _ => !is_paused || !press.down,
    });
    let meaning = |PadPress { pad, button, down }| {
        let control = match button {
            PadButton::Start => Control::Pause,
            PadButton::East if is_paused => Control::Pause,
            PadButton::South | PadButton::East => Control::Action,
            button => gamepad::direction(button)?,
        };
        let who = party.map_or(Some(0), |party| party.index_of(Device::Pad(pad)))?;
        Some((who, ControlEvent::without_key(control, down)))
    };
    presses.into_iter().filter_map(meaning).collect()
}
