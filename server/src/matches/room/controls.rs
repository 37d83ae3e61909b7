//! What a seat has pressed, and which turn each input goes to.

use std::{collections::VecDeque, time::Duration};

use snakepit_rules::{Direction, Input, Keys};

use super::command::Press;
use crate::error::{Error, Result};

/// Directions that name no turn.
const QUEUED_TAPS: usize = 2;
/// Directions whose turn has passed.
const LATE_TAPS: usize = 4;
const LEAST_LEAD: u32 = 8;

/// How many turns a client may be ahead of the newest frame: 8, or a second's worth if that is more.
pub fn max_lead(interval: Duration) -> u32 {
    (Duration::from_secs(1).div_duration_f64(interval).round() as u32).max(LEAST_LEAD)
}

#[derive(Default)]
pub struct Controls {
    /// Directions that name no turn, each with its sequence number.
    taps: VecDeque<(Input, u32)>,
    /// Inputs that name their turn, in the order of those turns.
    named: VecDeque<Named>,
    /// The turn of the last such input that was used.
    last_named: u32,
    held: Input,
    /// Keys that went down since the last tick. They count even if they are up again.
    pressed: Input,
    newest_sequence: u32,
    pub applied_sequence: u32,
}

#[derive(Clone, Copy)]
struct Named {
    turn: u32,
    input: Input,
    sequence: u32,
    in_order: bool,
    /// It was due at a tick that used an earlier one.
    passed_over: bool,
}

impl Controls {
    /// The direction that will be played last before this one, if that is still to come.
    pub fn input_before(&self, press: &Press, present: u32) -> Input {
        let Some(turn) = press.turn else {
            return self.taps.back().map_or(Input::NONE, |&(input, _)| input);
        };
        let takes_the_place_of_late_ones = turn == present && !press.in_order;
        let earlier = |named: &&Named| named.turn < turn && named.input != Input::NONE;
        let before = self.named.iter().rfind(earlier).filter(|_| !takes_the_place_of_late_ones);
        before.map_or(Input::NONE, |named| named.input)
    }

    pub fn press(&mut self, keys: Keys, input: Input, press: &Press, present: u32) -> Result<()> {
        let Press { sequence, in_order, .. } = *press;
        match (keys, press.turn) {
            (Keys::Tapped, None) if input == Input::NONE => {}
            (Keys::Tapped, None) if self.taps.len() == QUEUED_TAPS => {
                return Err(Error::InputQueueFull);
            }
            (Keys::Tapped, None) => self.taps.push_back((input, sequence)),
            (Keys::Held, turn) if turn.is_none_or(|turn| turn < present) => self.hold(input),
            (_, turn) => {
                let turn = turn.unwrap_or(present);
                self.schedule(
                    Named { turn, input, sequence, in_order, passed_over: false },
                    present,
                );
                return Ok(());
            }
        }
        self.newest_sequence = sequence;
        Ok(())
    }

    fn schedule(&mut self, new: Named, present: u32) {
        if new.turn < present {
            if new.turn < self.last_named || new.input == Input::NONE {
                return;
            }
            // A bot that is late with every turn must not fall ever further behind.
            self.named.retain(|named| named.in_order || !named.passed_over);
        }
        match self.named.binary_search_by_key(&new.turn, |named| named.turn) {
            Ok(index) => self.named[index] = new,
            Err(index) => self.named.insert(index, new),
        }
        if self.named.get(LATE_TAPS).is_some_and(|named| named.turn < present) {
            self.named.pop_front();
        }
    }

    fn hold(&mut self, input: Input) {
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

    /// The input for the tick that follows the frame of `turn`.
    pub fn take(&mut self, keys: Keys, turn: u32) -> Input {
        let named = self.take_named(turn);
        if let Some(named) = named {
            (self.newest_sequence, self.last_named) = (named.sequence, named.turn);
        }
        let (input, sequence) = match (keys, named) {
            (Keys::Tapped, Some(named)) => (named.input, named.sequence),
            (Keys::Tapped, None) => {
                self.taps.pop_front().unwrap_or((Input::NONE, self.newest_sequence))
            }
            (Keys::Held, named) => {
                if let Some(named) = named {
                    // The turn's own keys take the place of late ones, but an action is never lost.
                    if !named.in_order {
                        let acts = self.pressed.holds(Input::ACTION);
                        self.pressed = if acts { Input::ACTION } else { Input::NONE };
                    }
                    self.hold(named.input);
                }
                (self.held.with(std::mem::take(&mut self.pressed)), self.newest_sequence)
            }
        };
        self.applied_sequence = sequence;
        input
    }

    /// The turn's own input, or else the oldest that came late.
    fn take_named(&mut self, turn: u32) -> Option<Named> {
        if self.named.iter().any(|named| named.turn == turn && !named.in_order) {
            self.named.retain(|named| named.turn >= turn);
        }
        let taken = self.named.pop_front_if(|named| named.turn <= turn);
        self.named.iter_mut().for_each(|named| named.passed_over = named.turn <= turn);
        taken
    }

    pub fn release(&mut self) {
        self.taps.clear();
        self.named.clear();
        (self.held, self.pressed) = (Input::NONE, Input::NONE);
    }
}

#[cfg(test)]
mod tests {
    use Direction::{Down, Left, Right, Up};

    use super::*;

    struct Seat {
        controls: Controls,
        keys: Keys,
        turn: u32,
        sequence: u32,
        in_order: bool,
    }

    impl Seat {
        fn at_turn_10(keys: Keys) -> Self {
            Self { controls: Controls::default(), keys, turn: 10, sequence: 0, in_order: false }
        }

        fn press(&mut self, input: impl Into<Input>, turn: Option<u32>) -> Result<()> {
            self.sequence += 1;
            let Self { sequence, in_order, .. } = *self;
            let press = Press { input: None, sequence, turn, in_order };
            self.controls.press(self.keys, input.into(), &press, self.turn)
        }

        fn name(&mut self, input: impl Into<Input>, turn: u32) {
            self.press(input, Some(turn)).unwrap();
        }

        fn ticks<const N: usize>(&mut self) -> [Input; N] {
            [(); N].map(|()| {
                self.turn += 1;
                self.controls.take(self.keys, self.turn - 1)
            })
        }
    }

    const NONE: Input = Input::NONE;

    #[test]
    fn two_taps_take_two_turns_and_a_third_is_refused() {
        let mut seat = Seat::at_turn_10(Keys::Tapped);
        let outcomes = [Up, Left, Up].map(|way| seat.press(way, None));
        assert_eq!(outcomes, [Ok(()), Ok(()), Err(Error::InputQueueFull)]);
        let turns = [(); 3].map(|()| (seat.ticks::<1>()[0], seat.controls.applied_sequence));
        assert_eq!(turns, [(Up.into(), 1), (Left.into(), 2), (NONE, 2)]);
    }

    #[test]
    fn a_tap_shorter_than_a_tick_counts_once_and_a_held_key_stays() {
        let mut seat = Seat::at_turn_10(Keys::Held);
        let all = Input::ACTION.with(Right).with(Up);
        seat.press(all, None).unwrap();
        seat.press(Right, None).unwrap();
        assert_eq!(seat.ticks(), [all, Right.into(), Right.into()]);
        seat.press(NONE, None).unwrap();
        assert_eq!((seat.ticks(), seat.controls.applied_sequence), ([NONE], 3));
    }

    #[test]
    fn an_input_waits_for_its_turn_and_a_later_one_for_that_turn_replaces_it() {
        let mut seat = Seat::at_turn_10(Keys::Tapped);
        seat.name(Up, 12);
        seat.name(Left, 11);
        seat.name(Down, 12);
        assert_eq!(seat.ticks(), [NONE, Left.into(), Down.into(), NONE]);
    }

    #[test]
    fn a_late_input_is_used_only_if_the_next_turn_has_none_of_its_own() {
        let mut seat = Seat::at_turn_10(Keys::Tapped);
        seat.name(Up, 9);
        assert_eq!(seat.ticks(), [Up.into(), NONE]);
        seat.name(Left, 11);
        seat.name(Down, 12);
        assert_eq!(seat.ticks(), [Down.into(), NONE]);
        seat.name(Left, 11);
        assert_eq!(seat.ticks(), [NONE], "a later input has been used");
    }

    #[test]
    fn a_bot_that_is_always_late_is_one_turn_behind_even_after_a_stall() {
        let mut seat = Seat::at_turn_10(Keys::Tapped);
        (5..10).for_each(|turn| seat.name(Up, turn));
        seat.ticks::<1>();
        seat.name(Left, 10);
        assert_eq!(seat.ticks(), [Left.into(), NONE]);
    }

    #[test]
    fn every_tap_of_a_person_counts_however_late() {
        let mut seat = Seat { in_order: true, ..Seat::at_turn_10(Keys::Tapped) };
        seat.name(Up, 8);
        seat.name(Left, 9);
        seat.name(Down, 10);
        assert_eq!(seat.ticks(), [Up.into(), Left.into(), Down.into(), NONE]);
    }

    #[test]
    fn held_keys_change_on_their_turn_and_a_late_action_is_never_lost() {
        let mut seat = Seat::at_turn_10(Keys::Held);
        seat.name(Right, 11);
        seat.name(NONE, 13);
        assert_eq!(seat.ticks(), [NONE, Right.into(), Right.into(), NONE]);
        seat.name(Input::ACTION.with(Up), 12);
        seat.name(Left, 14);
        assert_eq!(seat.ticks(), [Input::ACTION.with(Left), Left.into()]);
    }

    #[test]
    fn a_client_may_lead_by_8_turns_or_by_a_second() {
        let leads = [300, 110].map(Duration::from_millis).map(max_lead);
        assert_eq!((leads, max_lead(Duration::from_secs(1) / 30)), ([8, 9], 30));
    }
}
