//! The browser's gamepads. It tells of no button, so they are asked again and again.

use std::collections::BTreeMap;

use futures_util::{
    StreamExt,
    stream::{self, BoxStream},
};
use gloo_timers::future::TimeoutFuture;
use send_wrapper::SendWrapper;
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton};

use crate::platform::{PadButton, PadReading, PadState};

const POLL_MILLIS: u32 = 8;
/// While there is no pad. A browser shows one only once a button on it has been pressed.
const SEARCH_MILLIS: u32 = 250;

/// By their numbers in the standard mapping.
const BUTTONS: [(u32, PadButton); 12] = [
    (0, PadButton::South),
    (1, PadButton::East),
    (2, PadButton::West),
    (3, PadButton::North),
    (4, PadButton::LeftShoulder),
    (5, PadButton::RightShoulder),
    (8, PadButton::Select),
    (9, PadButton::Start),
    (12, PadButton::Up),
    (13, PadButton::Down),
    (14, PadButton::Left),
    (15, PadButton::Right),
];

/// By port.
type Pads = BTreeMap<usize, PadState>;

pub fn watch() -> BoxStream<'static, PadReading> {
    let readings = stream::unfold(Pads::new(), |before| async move {
        let wait = if before.is_empty() { SEARCH_MILLIS } else { POLL_MILLIS };
        SendWrapper::new(TimeoutFuture::new(wait)).await;
        let pads = read_all().unwrap_or_default();
        let gone = before.keys().filter(|&port| !pads.contains_key(port));
        let reading = |&port: &usize| PadReading { port, state: pads.get(&port).cloned() };
        let readings: Vec<_> = gone.chain(pads.keys()).map(reading).collect();
        Some((stream::iter(readings), pads))
    });
    readings.flatten().boxed()
}

/// Some browsers refuse this to a page without https.
fn read_all() -> Option<Pads> {
    let ports = web_sys::window()?.navigator().get_gamepads().ok()?;
    let pads = ports.iter().enumerate().filter(|(_, pad)| pad.is_object());
    Some(pads.map(|(port, pad)| (port, state_of(pad.unchecked_ref()))).collect())
}

fn state_of(pad: &Gamepad) -> PadState {
    let (buttons, axes) = (pad.buttons(), pad.axes());
    let down = BUTTONS.into_iter().filter(|&(number, _)| {
        let button = buttons.get(number);
        button.is_object() && button.unchecked_ref::<GamepadButton>().pressed()
    });
    let stick = [0, 1].map(|axis| axes.get(axis).as_f64().unwrap_or(0.0) as f32);
    PadState { down: down.map(|(_, button)| button).collect(), stick }
}
