//! Converts control events to the inputs of a match, for both tapped and held keys.

mod hold_schedule;
mod tap_queue;

pub use self::{hold_schedule::HoldSchedule, tap_queue::TapQueue};
use crate::{
    connection::{
        Press, RoomInput,
        model::{Direction, Keys},
    },
    input::{ControlEvent, HeldKeys},
    profile::settings::Control,
    session::prediction::is_reversal,
};

/// The turns of a room that an input made now may name.
#[derive(Clone, Copy, Debug)]
pub struct InputTurns {
    /// The turn that is accepting input now.
    pub open: u32,
    /// The turn that begins on the cell where the player was last drawn. It is at most `open`.
    pub drawn: u32,
    /// The last turn that the room accepts.
    pub last: u32,
}

/// The state of the match at the moment of a control event.
#[derive(Clone, Copy)]
pub struct InputContext {
    /// The heading of the player's snake in the frame on screen.
    pub heading: Direction,
    /// Whether the rules would carry out a reversal. If so, no reversal is sent to a room.
    pub reversal_kills: bool,
    pub can_dash: bool,
    pub paused: bool,
    /// `None` on the client's clock, where the turn timer assigns the turns.
    pub turns: Option<InputTurns>,
}

/// Numbers one player's inputs, and remembers those that a room has not applied yet.
#[derive(Default)]
pub struct Steering {
    keys: Keys,
    held: HeldKeys,
    /// The held directions that the server knows of, or `None` if it may have forgotten them.
    sent: Option<Vec<Direction>>,
    taps: TapQueue,
    holds: HoldSchedule,
    sequence: u32,
}

impl Steering {
    pub fn new(keys: Keys) -> Self {
        Self { keys, ..Self::default() }
    }

    /// For another game in the same room. The numbering goes on, since the stream does.
    pub fn use_keys(&mut self, keys: Keys) {
        *self = Self { sequence: self.sequence, ..Self::new(keys) };
    }

    pub fn taps(&self) -> &TapQueue {
        &self.taps
    }

    pub fn holds(&self) -> &HoldSchedule {
        &self.holds
    }

    /// Returns the inputs to send for a control event.
    pub fn inputs(&mut self, event: ControlEvent, context: InputContext) -> Vec<RoomInput> {
        let is_press = event.down && !context.paused;
        if self.keys != Keys::Held && is_press && event.control == Control::Action {
            return Vec::from_iter(self.dash(context));
        }
        if self.keys != Keys::Held {
            let direction = event.control.direction().filter(|_| is_press);
            return Vec::from_iter(direction.and_then(|direction| self.tap(direction, context)));
        }
        self.held.apply(event);
        match context.turns {
            Some(turns) if is_press && event.control == Control::Action => {
                let presses = self.holds.press_action(turns.drawn);
                self.number_all(presses)
            }
            _ => self.sync_held_keys(context),
        }
    }

    /// Returns the inputs that bring a room up to date on the held keys. A pause releases them all.
    pub fn sync_held_keys(&mut self, context: InputContext) -> Vec<RoomInput> {
        let directions = if context.paused { Vec::new() } else { self.held.directions() };
        let has_changed = self.keys == Keys::Held && self.sent.as_ref() != Some(&directions);
        let Some(turns) = context.turns.filter(|_| has_changed) else { return Vec::new() };
        self.sent = Some(directions.clone());
        let presses = self.holds.hold(directions, turns.open);
        self.number_all(presses)
    }

    /// Returns a latency probe: an empty input, for which the room reports how early it arrived.
    pub fn probe(&mut self, turn: u32) -> RoomInput {
        self.number(None, Some(turn))
    }

    /// Forgets the inputs that the frame of `turn` has applied.
    pub fn acknowledge(&mut self, turn: u32, heading: Direction, applied_sequence: u32) {
        self.taps.acknowledge(turn, heading, applied_sequence);
        self.holds.forget_before(turn);
    }

    /// Empties the input queue, as a room does when it is paused.
    pub fn clear_taps(&mut self) {
        self.taps.clear();
    }

    pub fn release_keys(&mut self) {
        self.held.release_all();
    }

    /// Forgets everything that was sent, for a new match or a new stream.
    pub fn reset(&mut self) {
        (self.sent, self.taps, self.holds) = Default::default();
    }

    fn tap(&mut self, direction: Direction, context: InputContext) -> Option<RoomInput> {
        let press = Some(Press::Tap(direction));
        let Some(turns) = context.turns else { return Some(self.number(press, None)) };
        let heading = self.taps.final_heading(context.heading);
        let reverses = is_reversal(heading, direction);
        if direction == heading || (reverses && context.reversal_kills) {
            return None;
        }
        let turn = self.taps.free_turn(turns.drawn..=turns.last)?;
        let input = self.number(press, Some(turn));
        // A harmless reversal is sent so that the room explains its refusal, but it takes no turn.
        if !reverses {
            self.taps.push(turn, direction, input.sequence);
        }
        Some(input)
    }

    /// A dash takes a turn of its own, like a tap. A second waits until the first has been played.
    fn dash(&mut self, context: InputContext) -> Option<RoomInput> {
        let turns = context.turns.filter(|_| context.can_dash && !self.taps.has_dash())?;
        let turn = self.taps.free_turn(turns.drawn..=turns.last)?;
        let input = self.number(Some(Press::Dash), Some(turn));
        self.taps.push_dash(turn, input.sequence);
        Some(input)
    }

    fn number_all(&mut self, presses: Vec<(u32, Press)>) -> Vec<RoomInput> {
        presses.into_iter().map(|(turn, press)| self.number(Some(press), Some(turn))).collect()
    }

    fn number(&mut self, press: Option<Press>, turn: Option<u32>) -> RoomInput {
        self.sequence = self.sequence.wrapping_add(1);
        RoomInput { press, turn, sequence: self.sequence, by_bot: false }
    }
}

#[cfg(test)]
mod tests {
    use Control::{Action, Down, Left, Right, Up};

    use super::*;

    /// A room at `turn`, in which the snake heads right.
    fn at(turn: u32) -> InputContext {
        let turns = Some(InputTurns { open: turn, drawn: turn, last: turn + 8 });
        InputContext {
            heading: Direction::Right,
            reversal_kills: false,
            can_dash: false,
            paused: false,
            turns,
        }
    }

    /// Presses a key, and returns the turn of the input that is sent for it.
    fn tap(steering: &mut Steering, control: Control, context: InputContext) -> Option<u32> {
        steering.inputs(ControlEvent::without_key(control, true), context).pop()?.turn
    }

    fn send(steering: &mut Steering, control: Control, down: bool) -> Option<Press> {
        steering.inputs(ControlEvent::without_key(control, down), at(5)).pop()?.press
    }

    fn hold(directions: &[Direction], action: bool) -> Option<Press> {
        Some(Press::Hold { directions: directions.to_vec(), action })
    }

    #[test]
    fn a_tap_shorter_than_a_tick_is_sent_as_two_changes() {
        let mut steering = Steering::new(Keys::Held);
        let sent = [true, false].map(|down| send(&mut steering, Up, down));
        assert_eq!(sent, [hold(&[Direction::Up], false), hold(&[], false)]);
    }

    #[test]
    fn the_action_does_not_stop_the_walk_but_leaving_the_window_does() {
        let mut steering = Steering::new(Keys::Held);
        send(&mut steering, Up, true);
        assert_eq!(send(&mut steering, Action, true), hold(&[Direction::Up], true));
        steering.release_keys();
        assert_eq!(steering.sync_held_keys(at(6))[0].press, hold(&[], false));
    }

    #[test]
    fn a_reversal_that_would_kill_is_not_sent_even_if_a_pause_has_dropped_the_tap_before_it() {
        let mut steering = Steering::new(Keys::Tapped);
        let context = InputContext { reversal_kills: true, ..at(5) };
        let turns = [Left, Up, Down, Left].map(|control| tap(&mut steering, control, context));
        assert_eq!(turns, [None, Some(5), None, Some(6)]);
        steering.clear_taps();
        let turns = [Left, Down].map(|control| tap(&mut steering, control, context));
        assert_eq!(turns, [None, Some(5)]);
    }

    #[test]
    fn only_a_change_of_direction_takes_a_place_in_the_queue() {
        let mut steering = Steering::new(Keys::Tapped);
        let turns = [Right, Up, Up, Right].map(|control| tap(&mut steering, control, at(5)));
        assert_eq!(turns, [None, Some(5), None, Some(6)]);
    }

    #[test]
    fn a_u_turn_takes_two_turns_in_a_row_and_a_reversal_takes_none() {
        let mut steering = Steering::new(Keys::Tapped);
        let turns = [Left, Right, Up, Left].map(|control| tap(&mut steering, control, at(12)));
        assert_eq!(turns, [Some(12), None, Some(12), Some(13)]);
        let none = Direction::Unspecified;
        assert_eq!(steering.taps().plan(10).taps, [none, none, Direction::Up, Direction::Left]);
    }

    #[test]
    fn a_dash_follows_the_queued_turn_and_needs_a_snake_that_can_dash() {
        let mut steering = Steering::new(Keys::Tapped);
        assert_eq!(tap(&mut steering, Action, at(5)), None);
        let context = InputContext { can_dash: true, ..at(5) };
        let turns = [Up, Action, Action].map(|control| tap(&mut steering, control, context));
        assert_eq!(turns, [Some(5), Some(6), None]);
        assert_eq!(steering.taps().plan(4).dash, Some(2));
    }
}
