//! The sounds, as notes, and the events that they stand for.

use crate::connection::model::{Event, EventKind};

use super::synth::{Note, Wave, render};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    Eat,
    Poison,
    Gate,
    Call,
    Reward,
    Miss,
    Die,
    Knockout,
    Win,
    Drop,
    Blast,
    Alarm,
    Thud,
    PowerUp,
    Kick,
    Bell,
    Fanfare,
}

impl Cue {
    /// One channel at 44,100 samples a second.
    pub fn samples(self, gain: f32) -> Vec<f32> {
        render(&self.notes()).into_iter().map(|sample| sample * gain).collect()
    }

    /// What the player on `seat` hears of an event. One who watches hears everybody.
    pub fn of(event: &Event, seat: Option<u32>) -> Option<Self> {
        let own = event.seat.is_none() || event.seat == seat;
        Some(match event.kind() {
            EventKind::Died if own => Self::Die,
            EventKind::Died | EventKind::EnemyDestroyed => Self::Knockout,
            EventKind::BombDropped => Self::Drop,
            EventKind::Blast => Self::Blast,
            EventKind::ExitOpened => Self::Reward,
            EventKind::WallsComing => Self::Alarm,
            EventKind::WallFell => Self::Thud,
            EventKind::Kicked | EventKind::Dashed => Self::Kick,
            EventKind::RoundBegan => Self::Bell,
            EventKind::RoundEnded => Self::Fanfare,
            _ if !own && seat.is_some() => return None,
            EventKind::Ate => Self::Eat,
            EventKind::Poisoned | EventKind::Cut => Self::Poison,
            EventKind::PoweredUp => Self::PowerUp,
            EventKind::UsedGate => Self::Gate,
            EventKind::TaskSet => Self::Call,
            EventKind::GoalMet | EventKind::TaskDone => Self::Reward,
            EventKind::TaskMissed => Self::Miss,
            EventKind::StageCleared | EventKind::Won => Self::Win,
            EventKind::BoxDestroyed | EventKind::Unspecified => return None,
        })
    }

    fn notes(self) -> Vec<Note> {
        use Wave::{Noise, Reed, Sine};
        let slide = |wave, seconds, from, to| Note { wave, start: 0.0, seconds, from, to };
        match self {
            Self::Eat => tune(Sine, 0.05, 0.1, &[659.3, 987.8]),
            Self::Poison => tune(Reed, 0.09, 0.14, &[233.1, 164.8]),
            Self::Gate => vec![slide(Sine, 0.3, 220.0, 1320.0), slide(Sine, 0.3, 331.0, 1990.0)],
            Self::Call => tune(Sine, 0.11, 0.12, &[784.0, 784.0]),
            Self::Reward => tune(Sine, 0.07, 0.22, &[784.0, 987.8, 1318.5]),
            Self::Miss => tune(Sine, 0.1, 0.16, &[392.0, 329.6]),
            Self::Die => vec![slide(Reed, 0.6, 392.0, 65.0), slide(Noise, 0.18, 2500.0, 300.0)],
            Self::Knockout => vec![slide(Reed, 0.16, 520.0, 150.0)],
            Self::Win => tune(Reed, 0.11, 0.36, &[523.3, 659.3, 784.0, 1046.5, 784.0, 1046.5]),
            Self::Drop => vec![slide(Sine, 0.1, 260.0, 110.0)],
            Self::Blast => vec![slide(Noise, 0.6, 2200.0, 90.0), slide(Sine, 0.4, 110.0, 38.0)],
            Self::Alarm => tune(Reed, 0.15, 0.17, &[880.0, 659.3, 880.0, 659.3, 880.0]),
            Self::Thud => vec![slide(Sine, 0.14, 130.0, 50.0), slide(Noise, 0.07, 700.0, 200.0)],
            Self::PowerUp => tune(Reed, 0.045, 0.09, &[523.3, 784.0, 1046.5, 1568.0]),
            Self::Kick => vec![slide(Sine, 0.13, 150.0, 620.0), slide(Noise, 0.04, 1800.0, 900.0)],
            Self::Bell => vec![slide(Sine, 0.8, 1046.5, 1046.5), slide(Sine, 0.45, 2890.0, 2890.0)],
            Self::Fanfare => tune(Reed, 0.13, 0.24, &[392.0, 392.0, 523.3, 659.3]),
        }
    }
}

/// Notes of these pitches, one each `beat` seconds.
fn tune(wave: Wave, beat: f32, seconds: f32, pitches: &[f32]) -> Vec<Note> {
    let note = |(index, &hertz): (usize, &f32)| Note {
        wave,
        start: index as f32 * beat,
        seconds,
        from: hertz,
        to: hertz,
    };
    pitches.iter().enumerate().map(note).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{platform::SAMPLE_RATE, ui::sound::synth::render};

    #[test]
    fn every_sound_is_short_audible_unclipped_and_free_of_clicks() {
        let kinds = (0..).map_while(|kind| EventKind::try_from(kind).ok());
        let cues = kinds
            .filter_map(|kind| Cue::of(&Event { kind: kind.into(), ..Event::default() }, None));
        for cue in cues {
            let samples = render(&cue.notes());
            let peak = samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
            assert!(samples.len() <= SAMPLE_RATE as usize, "{cue:?} lasts over a second");
            assert!((0.15..=1.0).contains(&peak), "{cue:?} peaks at {peak}");
            assert!(samples[0].abs() + samples[samples.len() - 1].abs() < 0.01, "{cue:?} clicks");
        }
    }
}
