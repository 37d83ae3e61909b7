//! Short sounds for a game's events, made from plain waves.

mod cue;
mod speaker;
mod synth;

use snakepit_proto::v1::Frame;

use self::{cue::Cue, speaker::Speaker};

/// Plays the events of frames. It starts with the volume at 0, and is silent without a device.
#[derive(Default)]
pub struct Sounds {
    volume: f32,
    /// The turn of the last frame, and the number of the last event up to it.
    heard: (u32, u32),
    speaker: Option<Speaker>,
}

impl Sounds {
    /// From 0, which never opens a device, to 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.volume = if volume.is_nan() { 0.0 } else { volume.clamp(0.0, 1.0) };
    }

    /// Plays what is new in this frame, as the player on `seat` hears it.
    pub fn play(&mut self, frame: &Frame, seat: Option<u32>) {
        let cues = self.new_cues(frame, seat);
        self.sound(&cues);
    }

    /// Takes a frame's events as heard: the first of a match, or one sought.
    pub fn skip(&mut self, frame: &Frame) {
        self.heard = (frame.turn, frame.events.last().map_or(0, |event| event.number));
        self.sound(&[]);
    }

    /// Plays one sound, to try the volume.
    pub fn preview(&mut self) {
        self.sound(&[Cue::Eat]);
    }

    fn new_cues(&mut self, frame: &Frame, seat: Option<u32>) -> Vec<Cue> {
        let (turn, number) = self.heard;
        let newest = frame.events.last().map(|event| event.number);
        if frame.turn < turn {
            self.heard = (frame.turn, newest.unwrap_or(0));
            return Vec::new();
        }
        self.heard = (frame.turn, newest.unwrap_or(number));
        let new = frame.events.iter().filter(|event| event.number > number);
        let mut cues: Vec<_> = new.filter_map(|event| Cue::of(event, seat)).collect();
        cues.sort();
        cues.dedup();
        cues
    }

    /// Opens the device even for no cues, so that it is ready for the first.
    fn sound(&mut self, cues: &[Cue]) {
        if self.volume > 0.0 {
            let speaker = self.speaker.get_or_insert_with(Speaker::open);
            for &cue in cues {
                // Loudness is heard on a curve, so this makes the slider feel even.
                speaker.play(cue, self.volume * self.volume);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use snakepit_proto::v1::{Event, EventKind};

    use super::*;

    fn frame(turn: u32, events: &[(u32, EventKind, u32)]) -> Frame {
        let event = |&(number, kind, seat): &(u32, EventKind, u32)| Event {
            number,
            kind: kind.into(),
            seat: Some(seat),
            ..Event::default()
        };
        Frame { turn, events: events.iter().map(event).collect(), ..Frame::default() }
    }

    #[test]
    fn an_event_sounds_once_though_later_frames_repeat_it() {
        let mut sounds = Sounds::default();
        let (ate, gate) = ((1, EventKind::Ate, 0), (2, EventKind::UsedGate, 0));
        assert_eq!(sounds.new_cues(&frame(1, &[ate]), Some(0)), [Cue::Eat]);
        assert_eq!(sounds.new_cues(&frame(2, &[ate]), Some(0)), []);
        assert_eq!(sounds.new_cues(&frame(3, &[ate, gate]), Some(0)), [Cue::Gate]);
    }

    #[test]
    fn a_seek_is_silent_and_a_new_match_is_heard_from_its_first_event() {
        let mut sounds = Sounds::default();
        let late = frame(90, &[(7, EventKind::Ate, 0)]);
        sounds.skip(&late);
        assert_eq!(sounds.new_cues(&late, Some(0)), []);
        assert_eq!(sounds.new_cues(&frame(0, &[]), Some(0)), []);
        assert_eq!(sounds.new_cues(&frame(4, &[(1, EventKind::Ate, 0)]), Some(0)), [Cue::Eat]);
    }

    #[test]
    fn rivals_eat_unheard_and_die_with_one_small_sound() {
        let events = [(1, EventKind::Ate, 1), (2, EventKind::Died, 2), (3, EventKind::Died, 3)];
        assert_eq!(Sounds::default().new_cues(&frame(1, &events), Some(0)), [Cue::Knockout]);
    }

    #[test]
    fn no_device_is_opened_at_volume_0() {
        let mut sounds = Sounds::default();
        sounds.set_volume(f32::NAN);
        sounds.preview();
        assert!(sounds.speaker.is_none());
    }
}
