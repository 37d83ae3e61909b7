//! Maps gamepad buttons to keys, so that menus only need to handle keys.

use eframe::egui::{Context, Event, Key, Modifiers};

use crate::platform::PadButton;

/// The physical key of every button's event. No keyboard has it, so it matches no binding.
pub const PAD_PLACE: Key = Key::F35;

/// The press and the release of a button's key.
pub fn events(ctx: &Context, button: PadButton) -> [Event; 2] {
    // A text field keeps the arrows for itself, and a pad could never leave it.
    let in_text = ctx.text_edit_focused();
    let button = match button {
        PadButton::Up | PadButton::Left if in_text => PadButton::LeftShoulder,
        PadButton::Down | PadButton::Right if in_text => PadButton::RightShoulder,
        button => button,
    };
    let key = match button {
        PadButton::Up => Key::ArrowUp,
        PadButton::Left => Key::ArrowLeft,
        PadButton::Down => Key::ArrowDown,
        PadButton::Right => Key::ArrowRight,
        PadButton::South | PadButton::Start => Key::Enter,
        PadButton::East | PadButton::Select => Key::Escape,
        PadButton::North => Key::PageUp,
        PadButton::West => Key::PageDown,
        PadButton::LeftShoulder | PadButton::RightShoulder => Key::Tab,
    };
    let modifiers = Modifiers { shift: button == PadButton::LeftShoulder, ..Modifiers::NONE };
    let physical_key = Some(PAD_PLACE);
    [true, false].map(|pressed| Event::Key { key, physical_key, pressed, repeat: false, modifiers })
}
