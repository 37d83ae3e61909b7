//! What a seat has pressed since the last tick.

use std::collections::VecDeque;

use snakepit_rules::{Direction, Input, Keys};
use tonic::Status;

const QUEUED_TAPS: usize = 2;

#[derive(Default)]
pub struct Controls {
    /// Directions for the coming turns, each with its sequence number.
    taps: VecDeque<(Input, u32)>,
    held: Input,
    /// Keys that went down since the last tick. They count even if they are up again.
    pressed: Input,
    newest_sequence: u32,
    pub applied_sequence: u32,
}

impl Controls {
    /// The tap that the next one would follow.
    pub fn last_queued(&self) -> Input {
        self.taps.back().map_or(Input::NONE, |&(input, _)| input)
    }

    pub fn press(&mut self, keys: Keys, input: Input, sequence: u32) -> Result<(), Status> {
        match keys {
            Keys::Tapped if input == Input::NONE => {}
            Keys::Tapped if self.taps.len() == QUEUED_TAPS => {
                return Err(Status::resource_exhausted("Two directions are queued already."));
            }
            Keys::Tapped => self.taps.push_back((input, sequence)),
            Keys::Held => {
                let before = std::mem::take(&mut self.held);
                for way in Direction::ALL.into_iter().filter(|&way| input.holds(way)) {
                    self.held = self.held.with(way);
                    if !before.holds(way) {
                        self.pressed = self.pressed.with(way);
                    }
                }
                if input.holds(Input::ACTION) {
                    self.pressed = self.pressed.with(Input::ACTION);
                }
            }
        }
        self.newest_sequence = sequence;
        Ok(())
    }

    /// The input for this tick.
    pub fn take(&mut self) -> Input {
        let (input, sequence) = self.taps.pop_front().unwrap_or_else(|| {
            (self.held.with(std::mem::take(&mut self.pressed)), self.newest_sequence)
        });
        self.applied_sequence = sequence;
        input
    }

    pub fn release(&mut self) {
        self.taps.clear();
        (self.held, self.pressed) = (Input::NONE, Input::NONE);
    }
}

#[cfg(test)]
mod tests {
    use Direction::{Left, Right, Up};

    use super::*;

    #[test]
    fn two_taps_take_two_turns_and_a_third_is_refused() {
        let mut controls = Controls::default();
        controls.press(Keys::Tapped, Up.into(), 1).unwrap();
        controls.press(Keys::Tapped, Left.into(), 2).unwrap();
        assert!(controls.press(Keys::Tapped, Up.into(), 3).is_err());
        let turns = [(); 3].map(|()| (controls.take(), controls.applied_sequence));
        assert_eq!(turns, [(Up.into(), 1), (Left.into(), 2), (Input::NONE, 2)]);
    }

    #[test]
    fn a_tap_shorter_than_a_tick_counts_once_and_a_held_key_stays() {
        let mut controls = Controls::default();
        let all = Input::ACTION.with(Right).with(Up);
        controls.press(Keys::Held, all, 1).unwrap();
        controls.press(Keys::Held, Right.into(), 2).unwrap();
        assert_eq!([(); 3].map(|()| controls.take()), [all, Right.into(), Right.into()]);
        controls.press(Keys::Held, Input::NONE, 3).unwrap();
        assert_eq!((controls.take(), controls.applied_sequence), (Input::NONE, 3));
    }
}
