//! The sound device, on a thread of its own, since opening one can take seconds.

use std::{
    fs,
    sync::{
        Arc,
        mpsc::{self, Receiver, SyncSender},
    },
    thread,
};

use maudio::{
    MaResult,
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::ContextBuilder,
    device::device_builder::{DeviceBuilder, DeviceBuilderOps},
};
use parking_lot::Mutex;

use super::{
    cue::Cue,
    synth::{Mixer, render},
};

/// Sounds that wait for the device. More are dropped, since a late sound is worse than none.
const QUEUE: usize = 4;

/// Dropping it closes the device.
pub struct Speaker {
    queue: SyncSender<(Cue, f32)>,
}

impl Speaker {
    pub fn open() -> Self {
        let (queue, cues) = mpsc::sync_channel(QUEUE);
        // With no thread or no device the queue closes, and the game goes on in silence.
        thread::Builder::new().name("sound".into()).spawn(move || serve(&cues).ok()).ok();
        Self { queue }
    }

    pub fn play(&self, cue: Cue, gain: f32) {
        self.queue.try_send((cue, gain)).ok();
    }
}

fn serve(cues: &Receiver<(Cue, f32)>) -> MaResult<()> {
    let context = ContextBuilder::new().preferred_backends(backends()).build()?;
    let mixer = Arc::new(Mutex::new(Mixer::default()));
    let playing = mixer.clone();
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr44100)
        .with_callback(move |_, output| playing.lock().fill(output))?;
    device.device_start()?;
    for (cue, gain) in cues {
        let samples = render(&cue.notes()).into_iter().map(|sample| sample * gain).collect();
        mixer.lock().add(samples);
    }
    Ok(())
}

/// ALSA fills the terminal with complaints where it finds no card, so it is tried only with one.
fn backends() -> Vec<Backend> {
    let has_card = fs::read_dir("/dev/snd").is_ok_and(|mut nodes| {
        nodes.any(|node| {
            node.is_ok_and(|node| node.file_name().to_string_lossy().starts_with("pcm"))
        })
    });
    let mut backends =
        vec![Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio, Backend::Sndio];
    backends.extend(has_card.then_some(Backend::Alsa));
    backends
}
