//! Mixes sounds and sends them to the system's sound device.

use std::{fs, sync::Arc};

use maudio::{
    MaResult,
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::ContextBuilder,
    device::device_builder::{DeviceBuilder, DeviceBuilderOps},
};
use parking_lot::Mutex;

/// How many sounds play at once. A fast replay produces more, and the oldest are then cut off.
const MAX_VOICES: usize = 6;

/// Plays each sound as it arrives, and closes the device when the iterator ends.
pub fn play(sounds: impl Iterator<Item = Vec<f32>>) -> MaResult<()> {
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
    for samples in sounds {
        mixer.lock().add(samples);
    }
    Ok(())
}

/// The audio backends to try. ALSA needs a sound card, or it floods the terminal with errors.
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

/// The sounds that are playing.
#[derive(Default)]
struct Mixer {
    voices: Vec<std::vec::IntoIter<f32>>,
}

impl Mixer {
    fn add(&mut self, samples: Vec<f32>) {
        self.voices.retain(|voice| voice.len() > 0);
        if self.voices.len() == MAX_VOICES {
            self.voices.remove(0);
        }
        self.voices.push(samples.into_iter());
    }

    fn fill(&mut self, output: &mut [f32]) {
        for sample in output {
            *sample =
                self.voices.iter_mut().filter_map(Iterator::next).sum::<f32>().clamp(-1.0, 1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mixer_adds_sounds_up_within_range_and_then_falls_silent() {
        let mut mixer = Mixer::default();
        mixer.add(vec![0.25, 0.75, 0.5]);
        mixer.add(vec![0.25, 0.75]);
        let mut output = [9.0; 4];
        mixer.fill(&mut output);
        assert_eq!(output, [0.5, 1.0, 0.5, 0.0]);
    }
}
