//! Whose key or gamepad was pressed in a match, and what that means.

use eframe::egui::Context;

use crate::{
    input::{
        self, ControlEvent,
        gamepad::{self, PadPress},
    },
    platform::PadButton,
    profile::settings::{Control, Settings},
    shared::{Device, Party},
};

/// A stroke, and the place in the party of the one who made it.
pub type OwnStroke = (usize, ControlEvent);

/// Without a party, every key is the one player's.
pub fn of_keys(ctx: &Context, settings: &Settings, party: Option<&Party>) -> Vec<OwnStroke> {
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
    let strokes = input::take_control_events(ctx, |key| Some(meaning(key)?.1)).into_iter();
    strokes.filter_map(|stroke| Some((meaning(stroke.key)?.0?, stroke))).collect()
}

/// Select stays Esc. In a pause the pads work the dialog, but B resumes rather than finishes.
pub fn of_pads(ctx: &Context, party: Option<&Party>, paused: bool) -> Vec<OwnStroke> {
    let presses = gamepad::take_presses(ctx, |press| match press.button {
        PadButton::Select => false,
        PadButton::Start | PadButton::East => true,
        _ => !paused || !press.down,
    });
    let meaning = |PadPress { pad, button, down }| {
        let control = match button {
            PadButton::Start => Control::Pause,
            PadButton::East if paused => Control::Pause,
            PadButton::South | PadButton::East => Control::Action,
            button => gamepad::direction(button)?,
        };
        let who = party.map_or(Some(0), |party| party.index_of(Device::Pad(pad)))?;
        Some((who, ControlEvent::without_key(control, down)))
    };
    presses.into_iter().filter_map(meaning).collect()
}
