//! Short sounds for a game's events, made from plain waves.

mod cue;
mod synth;

pub use cue::Cue;

use eframe::egui::{Context, Id};

use crate::connection::model::Frame;

/// Queues sounds, which are played at the end of the frame. With none, it only readies the device.
pub fn play(ctx: &Context, cues: impl IntoIterator<Item = Cue>) {
    ctx.data_mut(|data| data.get_temp_mut_or_default::<Vec<Cue>>(Id::NULL).extend(cues));
}

/// Takes the queued sounds. It gives `None` if `play` has not been called.
pub fn take_queued(ctx: &Context) -> Option<Vec<Cue>> {
    ctx.data_mut(|data| data.remove_temp(Id::NULL))
}

/// Picks the sounds for a match's frames, so that each event is heard once.
#[derive(Default)]
pub struct Sounds {
    /// The turn of the last frame, and the number of the last event up to it.
    heard: (u32, u32),
}

impl Sounds {
    /// Takes a frame's events as heard: the first of a match, or one sought.
    pub fn skip(&mut self, frame: &Frame) {
        self.heard = (frame.turn, frame.events.last().map_or(0, |event| event.number));
    }

    /// What is new in this frame, as the player on `seat` hears it.
    pub fn new_cues(&mut self, frame: &Frame, seat: Option<u32>) -> Vec<Cue> {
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
}

#[cfg(test)]
mod tests {
    use crate::connection::model::{Event, EventKind};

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
}
