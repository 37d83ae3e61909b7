//! The browser's gamepads. The Gamepad API has no button events, so they are polled.

use std::collections::BTreeMap;

use futures_util::{
    StreamExt,
    stream::{self, BoxStream},
};
use gloo_timers::future::TimeoutFuture;
use js_sys::Reflect;
use send_wrapper::SendWrapper;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Gamepad, GamepadButton};

use crate::platform::{PadReading, PadState, browser_pad::BrowserPad};

const POLL_MILLIS: u32 = 8;
/// The polling interval while there is no pad. A browser lists a pad only after a button press.
const SEARCH_MILLIS: u32 = 250;

/// Each pad's state, by port.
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

/// Returns `None` in browsers that offer gamepads only over https.
fn read_all() -> Option<Pads> {
    let ports = web_sys::window()?.navigator().get_gamepads().ok()?;
    let pads = ports.iter().enumerate().filter(|(_, pad)| pad.is_object());
    Some(pads.map(|(port, pad)| (port, state_of(pad.unchecked_ref()))).collect())
}

fn state_of(pad: &Gamepad) -> PadState {
    let is_pressed =
        |button: JsValue| button.is_object() && button.unchecked_ref::<GamepadButton>().pressed();
    let pad = BrowserPad {
        is_standard: Reflect::get(pad, &"mapping".into()).is_ok_and(|name| name == "standard"),
        pressed: pad.buttons().iter().map(is_pressed).collect(),
        axes: pad.axes().iter().map(|axis| axis.as_f64().unwrap_or(0.0) as f32).collect(),
    };
    pad.state()
}
