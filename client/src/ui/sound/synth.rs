//! Turns notes into samples.

use std::f32::consts::TAU;

use crate::platform::SAMPLE_RATE;

const ATTACK_SECONDS: f32 = 0.004;
const NOTE_LEVEL: f32 = 0.4;

#[derive(Clone, Copy)]
pub enum Wave {
    Sine,
    /// A soft square wave.
    Reed,
    /// Its pitch is how often it takes a new random level.
    Noise,
}

/// A tone that slides from one pitch to another, in hertz, as it dies away.
pub struct Note {
    pub wave: Wave,
    pub start: f32,
    pub seconds: f32,
    pub from: f32,
    pub to: f32,
}

pub fn render(notes: &[Note]) -> Vec<f32> {
    let count = |seconds: f32| (seconds * SAMPLE_RATE) as usize;
    let length = notes.iter().map(|note| count(note.start) + count(note.seconds)).max();
    let mut samples = vec![0.0; length.unwrap_or(0)];
    for note in notes {
        let mut cycles = 0.0;
        let span = samples.iter_mut().skip(count(note.start)).take(count(note.seconds));
        for (index, sample) in span.enumerate() {
            let time = index as f32 / SAMPLE_RATE;
            let share = time / note.seconds;
            cycles += note.from * (note.to / note.from).powf(share) / SAMPLE_RATE;
            let envelope = (time / ATTACK_SECONDS).min(1.0) * (1.0 - share).powi(2);
            *sample += NOTE_LEVEL * envelope * level(note.wave, cycles);
        }
    }
    samples
}

fn level(wave: Wave, cycles: f32) -> f32 {
    let angle = cycles.fract() * TAU;
    match wave {
        Wave::Sine => angle.sin(),
        Wave::Reed => 0.8 * (angle.sin() + (3.0 * angle).sin() / 3.0 + (5.0 * angle).sin() / 5.0),
        Wave::Noise => {
            let [this, next] = [0, 1].map(|ahead| scatter(cycles as u32 + ahead));
            1.4 * (this + (next - this) * cycles.fract())
        }
    }
}

/// A level from -1 to 1 that shows no pattern from one number to the next.
fn scatter(number: u32) -> f32 {
    let mixed = number.wrapping_mul(0x9e37_79b9);
    (mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b).cast_signed() as f32 / i32::MAX as f32
}
