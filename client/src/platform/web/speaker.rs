//! Plays sounds with Web Audio.

use std::cell::OnceCell;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextState};

use crate::platform::SAMPLE_RATE;

/// Opens the device when it is first needed. Without one, the game is silent.
#[derive(Default)]
pub struct Speaker(OnceCell<Option<AudioContext>>);

impl Speaker {
    pub fn play(&self, sounds: &[Vec<f32>]) {
        let Some(device) = self.0.get_or_init(open) else { return };
        // A suspended device would keep the sounds, and play them all at once later.
        if device.state() == AudioContextState::Running {
            sounds.iter().for_each(|samples| _ = start(device, samples));
        }
    }
}

fn open() -> Option<AudioContext> {
    let (device, window) = (AudioContext::new().ok()?, web_sys::window()?);
    // A browser starts sound only during a key press or a tap, also after a phone has slept.
    for event in ["keydown", "pointerup", "touchend"] {
        let (device, first) = (device.clone(), EventListenerOptions::run_in_capture_phase());
        EventListener::new_with_options(&window, event, first, move |_| _ = device.resume())
            .forget();
    }
    Some(device)
}

fn start(device: &AudioContext, samples: &[f32]) -> Result<(), JsValue> {
    let sound = device.create_buffer(1, samples.len() as u32, SAMPLE_RATE)?;
    sound.copy_to_channel(samples, 0)?;
    let source = device.create_buffer_source()?;
    source.set_buffer(Some(&sound));
    source.connect_with_audio_node(&device.destination())?;
    source.start()
}
