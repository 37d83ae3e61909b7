//! Which keys a game is played with, for Help and for the strip under the field.

use eframe::egui::Key;

use crate::{
    connection::model::{Clock, Keys, Mode},
    profile::{
        Device,
        settings::{Bindings, Control, KeySets},
    },
    ui::widgets::Hint,
};

/// Who else has a seat in the match.
#[derive(Clone, Copy, PartialEq)]
pub enum Rivals {
    None,
    /// Only bots, and people at this screen.
    Local,
    Remote,
}

/// What this mode calls a control, if it has a word of its own.
pub fn own_label(mode: &Mode, control: Control) -> Option<&str> {
    let label = match control {
        Control::Action => &mode.action_label,
        Control::Restart => &mode.restart_label,
        _ => return None,
    };
    Some(label.as_str()).filter(|label| !label.is_empty())
}

pub fn label(mode: &Mode, control: Control) -> &str {
    own_label(mode, control).unwrap_or(control.label())
}

/// What restarting is called, if a player who plays alone may restart in mid-match.
pub fn restart_label(mode: &Mode) -> Option<&str> {
    own_label(mode, Control::Restart).filter(|_| mode.clock() == Clock::Server)
}

/// The keys of a single player at this screen.
pub fn key_hints(mode: &Mode, rivals: Rivals, bindings: &Bindings) -> Vec<Hint> {
    let is_held = mode.keys() == Keys::Held;
    let is_alone = rivals == Rivals::None;
    let steering = |slot: usize| Control::STEERING.map(|control| bindings.keys(control)[slot]);
    let keys: Vec<_> = steering(0).into_iter().chain(steering(1)).flatten().collect();
    let mut hints =
        vec![Hint::new(keys, if is_held { tr!("hint-walk") } else { tr!("hint-steer") })];
    let others = [
        (Control::Action, own_label(mode, Control::Action).is_some()),
        (Control::Pause, rivals != Rivals::Remote),
        (Control::Save, is_alone && mode.can_save),
        (Control::Restart, is_alone && restart_label(mode).is_some()),
    ];
    for (control, _) in others.into_iter().filter(|&(_, is_offered)| is_offered) {
        hints.extend(bindings.first_key(control).map(|key| Hint::new([key], label(mode, control))));
    }
    hints.push(Hint::new([Key::Escape], tr!("play-finish")));
    hints
}

/// What one of several players at this screen plays with.
pub fn device_hint(device: Device, mode: &Mode, sets: &KeySets) -> Hint {
    let Device::Keys(set) = device else { return Hint::new([], tr!("hint-gamepad")) };
    let (count, action) = match own_label(mode, Control::Action) {
        Some(action) => (Control::PLAYING.len(), action),
        None => (Control::STEERING.len(), ""),
    };
    Hint::new(sets.all().get(set).map_or(&[][..], |keys| &keys[..count]), action)
}
