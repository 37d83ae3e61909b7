//! Gamepads on Windows and macOS.

use std::time::Duration;

use gilrs::{Axis, Button, Gamepad, Gilrs};
use tokio::sync::mpsc::UnboundedSender;

use crate::platform::{PadButton, PadReading, PadState};

const BUTTONS: [(Button, PadButton); 12] = [
    (Button::DPadUp, PadButton::Up),
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadDown, PadButton::Down),
    (Button::DPadRight, PadButton::Right),
    (Button::South, PadButton::South),
    (Button::East, PadButton::East),
    (Button::West, PadButton::West),
    (Button::North, PadButton::North),
    (Button::LeftTrigger, PadButton::LeftShoulder),
    (Button::RightTrigger, PadButton::RightShoulder),
    (Button::Select, PadButton::Select),
    (Button::Start, PadButton::Start),
];

pub fn run(readings: UnboundedSender<PadReading>) {
    let mut pads = match Gilrs::new() {
        Ok(pads) => pads,
        Err(error) => return tracing::warn!(%error, "Can't look for gamepads"),
    };
    while !readings.is_closed() {
        if let Some(event) = pads.next_event_blocking(Some(Duration::from_secs(1))) {
            let state = pads.connected_gamepad(event.id).map(state_of);
            _ = readings.send(PadReading { port: event.id.into(), state });
        }
    }
}

fn state_of(pad: Gamepad) -> PadState {
    let down = BUTTONS.into_iter().filter(|&(button, _)| pad.is_pressed(button));
    let stick = [pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY)];
    PadState { down: down.map(|(_, button)| button).collect(), stick }
}
