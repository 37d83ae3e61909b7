//! A seat's input queue, which decides on which turn each input is played.

use std::{collections::VecDeque, time::Duration};

use snakepit_rules::{Direction, Input, Keys};

use super::command::Press;
use crate::error::{Error, Result};

/// The most unscheduled taps that can be queued.
const MAX_QUEUED_TAPS: usize = 2;
/// The most late inputs that are kept. An input is late if its turn has already passed.
const MAX_LATE_INPUTS: usize = 4;
const MIN_LEAD: u32 = 8;

/// Returns how many turns a client may be ahead of the newest frame: 8, or a second's worth if that
/// is more.
pub fn max_lead(interval: Duration) -> u32 {
    (Duration::from_secs(1).div_duration_f64(interval).round() as u32).max(MIN_LEAD)
}

#[derive(Default)]
pub struct Controls {
    /// The taps that are not scheduled for a turn, each with its sequence number.
    taps: VecDeque<(Input, u32)>,
    /// The inputs that are scheduled for a turn, sorted by that turn.
    schedule: VecDeque<ScheduledInput>,
    /// The turn of the last scheduled input that was played.
    last_scheduled_turn: u32,
    held: Input,
    /// The keys that were pressed since the last tick. They count even if they have been released
    /// again.
    pressed: Input,
    newest_sequence: u32,
    /// The sequence number of the newest input that has been played.
    pub applied_sequence: u32,
}

/// An input that is meant for a certain turn.
#[derive(Clone, Copy)]
struct ScheduledInput {
    turn: u32,
    input: Input,
    sequence: u32,
    in_order: bool,
    /// True if this input was due at a tick that played an earlier input instead.
    was_skipped: bool,
}

impl Controls {
    /// Returns the last queued direction that will be played before `press`, or `Input::NONE`.
    pub fn input_before(&self, press: &Press, present: u32) -> Input {
        let Some(turn) = press.turn else {
            let last_turn = self.taps.iter().rfind(|(input, _)| input.direction().is_some());
            return last_turn.map_or(Input::NONE, |&(input, _)| input);
        };
        let replaces_late_inputs = turn == present && !press.in_order;
        let earlier =
            |entry: &&ScheduledInput| entry.turn < turn && entry.input.direction().is_some();
        let before = self.schedule.iter().rfind(earlier).filter(|_| !replaces_late_inputs);
        before.map_or(Input::NONE, |entry| entry.input)
    }

    /// Queues an input. `present` is the turn of the newest frame.
    pub fn press(&mut self, keys: Keys, input: Input, press: &Press, present: u32) -> Result<()> {
        let Press { sequence, in_order, .. } = *press;
        match (keys, press.turn) {
            (Keys::Tapped, None) if input == Input::NONE => {}
            (Keys::Tapped, None) if self.taps.len() == MAX_QUEUED_TAPS => {
                return Err(Error::InputQueueFull);
            }
            (Keys::Tapped, None) => self.taps.push_back((input, sequence)),
            (Keys::Held, turn) if turn.is_none_or(|turn| turn < present) => self.hold(input),
            (_, turn) => {
                let turn = turn.unwrap_or(present);
                let new = ScheduledInput { turn, input, sequence, in_order, was_skipped: false };
                self.insert(new, present);
                return Ok(());
            }
        }
        self.newest_sequence = sequence;
        Ok(())
    }

    fn insert(&mut self, new: ScheduledInput, present: u32) {
        if new.turn < present {
            if new.turn < self.last_scheduled_turn || new.input == Input::NONE {
                return;
            }
            // Skipped inputs are dropped, or a bot that is always late would fall further and
            // further behind.
            self.schedule.retain(|entry| entry.in_order || !entry.was_skipped);
        }
        match self.schedule.binary_search_by_key(&new.turn, |entry| entry.turn) {
            Ok(index) => self.schedule[index] = new,
            Err(index) => self.schedule.insert(index, new),
        }
        if self.schedule.get(MAX_LATE_INPUTS).is_some_and(|entry| entry.turn < present) {
            self.schedule.pop_front();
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

    /// Takes the input for the tick that follows the frame of `turn`.
    pub fn take(&mut self, keys: Keys, turn: u32) -> Input {
        let entry = self.take_scheduled(turn);
        if let Some(entry) = entry {
            self.newest_sequence = entry.sequence;
            self.last_scheduled_turn = entry.turn;
        }
        let (input, sequence) = match (keys, entry) {
            (Keys::Tapped, Some(entry)) => (entry.input, entry.sequence),
            (Keys::Tapped, None) => {
                self.taps.pop_front().unwrap_or((Input::NONE, self.newest_sequence))
            }
            (Keys::Held, entry) => {
                if let Some(entry) = entry {
                    // An input for this turn replaces the directions that arrived late, but never a
                    // press of the action key.
                    if !entry.in_order {
                        let acts = self.pressed.holds(Input::ACTION);
                        self.pressed = if acts { Input::ACTION } else { Input::NONE };
                    }
                    self.hold(entry.input);
                }
                (self.held.with(std::mem::take(&mut self.pressed)), self.newest_sequence)
            }
        };
        self.applied_sequence = sequence;
        input
    }

    /// Takes the input that is scheduled for this turn, or else the oldest input that arrived late.
    fn take_scheduled(&mut self, turn: u32) -> Option<ScheduledInput> {
        if self.schedule.iter().any(|entry| entry.turn == turn && !entry.in_order) {
            self.schedule.retain(|entry| entry.turn >= turn);
        }
        let taken = self.schedule.pop_front_if(|entry| entry.turn <= turn);
        self.schedule.iter_mut().for_each(|entry| entry.was_skipped = entry.turn <= turn);
        taken
    }

    /// Releases all keys, and drops the queued inputs.
    pub fn release(&mut self) {
        self.taps.clear();
        self.schedule.clear();
        self.held = Input::NONE;
        self.pressed = Input::NONE;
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

        fn press_for(&mut self, input: impl Into<Input>, turn: u32) {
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
        seat.press_for(Up, 12);
        seat.press_for(Left, 11);
        seat.press_for(Down, 12);
        assert_eq!(seat.ticks(), [NONE, Left.into(), Down.into(), NONE]);
    }

    #[test]
    fn a_late_input_is_used_only_if_the_next_turn_has_none_of_its_own() {
        let mut seat = Seat::at_turn_10(Keys::Tapped);
        seat.press_for(Up, 9);
        assert_eq!(seat.ticks(), [Up.into(), NONE]);
        seat.press_for(Left, 11);
        seat.press_for(Down, 12);
        assert_eq!(seat.ticks(), [Down.into(), NONE]);
        seat.press_for(Left, 11);
        assert_eq!(seat.ticks(), [NONE], "a later input has been used");
    }

    #[test]
    fn a_bot_that_is_always_late_is_one_turn_behind_even_after_a_stall() {
        let mut seat = Seat::at_turn_10(Keys::Tapped);
        (5..10).for_each(|turn| seat.press_for(Up, turn));
        seat.ticks::<1>();
        seat.press_for(Left, 10);
        assert_eq!(seat.ticks(), [Left.into(), NONE]);
    }

    #[test]
    fn every_tap_of_a_person_counts_however_late() {
        let mut seat = Seat { in_order: true, ..Seat::at_turn_10(Keys::Tapped) };
        seat.press_for(Up, 8);
        seat.press_for(Left, 9);
        seat.press_for(Down, 10);
        assert_eq!(seat.ticks(), [Up.into(), Left.into(), Down.into(), NONE]);
    }

    #[test]
    fn held_keys_change_on_their_turn_and_a_late_action_is_never_lost() {
        let mut seat = Seat::at_turn_10(Keys::Held);
        seat.press_for(Right, 11);
        seat.press_for(NONE, 13);
        assert_eq!(seat.ticks(), [NONE, Right.into(), Right.into(), NONE]);
        seat.press_for(Input::ACTION.with(Up), 12);
        seat.press_for(Left, 14);
        assert_eq!(seat.ticks(), [Input::ACTION.with(Left), Left.into()]);
    }

    #[test]
    fn a_client_may_lead_by_8_turns_or_by_a_second() {
        let leads = [300, 110].map(Duration::from_millis).map(max_lead);
        assert_eq!((leads, max_lead(Duration::from_secs(1) / 30)), ([8, 9], 30));
    }
}
