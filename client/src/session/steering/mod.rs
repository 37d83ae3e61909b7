//! Turns keys into the inputs of a match, whether they are tapped or held.

mod plan;

pub use plan::{InputTurns, Plan};

use crate::{
    connection::{
        Press, RoomInput,
        model::{Clock, Direction, Keys, Mode},
    },
    input::{HeldKeys, Stroke},
    profile::settings::Control,
    session::prediction::is_reversal,
};

/// How the match stands when a key comes.
#[derive(Clone, Copy, Default)]
pub struct Situation {
    /// Where the player's snake goes in the frame on show.
    pub heading: Direction,
    /// The rules would carry a reversal out, so none is sent.
    pub reversal_kills: bool,
    pub paused: bool,
    /// Present in a room whose inputs name their turns.
    pub turns: Option<InputTurns>,
}

pub struct Steering {
    keys: Keys,
    clock: Clock,
    held: HeldKeys,
    /// The held directions that the server knows of, or `None` if that is unsure.
    sent: Option<Vec<Direction>>,
    /// The last tap sent to a room that queues them, until the room has used it.
    queued: Option<Direction>,
    plan: Plan,
    sequence: u32,
}

impl Steering {
    pub fn new(mode: &Mode) -> Self {
        let (held, sent, plan) = Default::default();
        Self { keys: mode.keys(), clock: mode.clock(), held, sent, queued: None, plan, sequence: 0 }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// What to send for a key.
    pub fn inputs(&mut self, stroke: Stroke, situation: Situation) -> Vec<RoomInput> {
        let is_press = stroke.down && !situation.paused;
        if self.keys != Keys::Held {
            let direction = stroke.control.direction().filter(|_| is_press);
            return Vec::from_iter(direction.and_then(|direction| self.tap(direction, situation)));
        }
        self.held.apply(stroke);
        if stroke.control != Control::Action || !is_press {
            return self.held_change(situation);
        }
        match situation.turns {
            Some(turns) => {
                let planned = self.plan.act(turns);
                self.number_all(planned)
            }
            None => {
                let press = Press::Hold { directions: self.held.directions(), action: true };
                vec![self.number(Some(press), None)]
            }
        }
    }

    /// What to send if the server does not know the held directions. In a pause none is held.
    pub fn held_change(&mut self, situation: Situation) -> Vec<RoomInput> {
        let directions = if situation.paused { Vec::new() } else { self.held.directions() };
        if self.keys != Keys::Held || self.sent.as_ref() == Some(&directions) {
            return Vec::new();
        }
        self.sent = Some(directions.clone());
        match situation.turns {
            Some(turns) => {
                let planned = self.plan.hold(directions, turns);
                self.number_all(planned)
            }
            None => vec![self.number(Some(Press::Hold { directions, action: false }), None)],
        }
    }

    /// An input that presses nothing, and asks how punctual it is for this turn.
    pub fn probe(&mut self, turn: u32) -> RoomInput {
        self.number(None, Some(turn))
    }

    /// The frame of `turn` is on show, and has used the input with this sequence number.
    pub fn settle(&mut self, turn: u32, heading: Direction, applied_sequence: u32) {
        self.plan.settle(turn, heading, applied_sequence);
        if applied_sequence == self.sequence {
            self.queued = None;
        }
    }

    pub fn refused(&mut self) {
        self.queued = None;
    }

    /// A room drops the taps that are waiting when it is paused.
    pub fn forget_taps(&mut self) {
        self.queued = None;
        self.plan.forget_taps();
    }

    pub fn release_keys(&mut self) {
        self.held.release_all();
    }

    /// The server may have forgotten what it was sent.
    pub fn start_afresh(&mut self) {
        (self.sent, self.queued, self.plan) = Default::default();
    }

    fn tap(&mut self, direction: Direction, situation: Situation) -> Option<RoomInput> {
        let going = match situation.turns {
            Some(_) => self.plan.going(situation.heading),
            None => self.queued.unwrap_or(situation.heading),
        };
        if situation.reversal_kills && is_reversal(going, direction) {
            return None;
        }
        let turn = match situation.turns {
            Some(turns) => {
                let sequence = self.sequence.wrapping_add(1);
                Some(self.plan.tap(direction, situation.heading, turns, sequence)?)
            }
            // On the client's clock the turn timer gives each tap its turn.
            None if self.clock == Clock::Client => None,
            // A room queues few taps, so none is spent on the way that the snake goes anyway.
            None if direction == going => return None,
            None => None,
        };
        self.queued = Some(direction);
        Some(self.number(Some(Press::Tap(direction)), turn))
    }

    fn number_all(&mut self, planned: Vec<(u32, Press)>) -> Vec<RoomInput> {
        planned.into_iter().map(|(turn, press)| self.number(Some(press), Some(turn))).collect()
    }

    fn number(&mut self, press: Option<Press>, turn: Option<u32>) -> RoomInput {
        self.sequence = self.sequence.wrapping_add(1);
        RoomInput { press, turn, sequence: self.sequence, by_bot: false }
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::Key;

    use super::*;

    /// In a room of a server that takes no named turns.
    fn in_a_room(keys: Keys) -> Steering {
        Steering::new(&Mode { keys: keys.into(), clock: Clock::Server.into(), ..Mode::default() })
    }

    fn send(steering: &mut Steering, control: Control, key: Key, down: bool) -> Option<Press> {
        let situation = Situation { heading: Direction::Right, ..Situation::default() };
        steering.inputs(Stroke { control, key, down }, situation).pop()?.press
    }

    fn hold(directions: &[Direction], action: bool) -> Option<Press> {
        Some(Press::Hold { directions: directions.to_vec(), action })
    }

    #[test]
    fn a_tap_shorter_than_a_tick_is_sent_as_two_changes() {
        let mut steering = in_a_room(Keys::Held);
        let sent = [true, false].map(|down| send(&mut steering, Control::Up, Key::W, down));
        assert_eq!(sent, [hold(&[Direction::Up], false), hold(&[], false)]);
    }

    #[test]
    fn the_action_does_not_stop_the_walk_but_leaving_the_window_does() {
        let mut steering = in_a_room(Keys::Held);
        send(&mut steering, Control::Up, Key::W, true);
        let action = send(&mut steering, Control::Action, Key::Space, true);
        assert_eq!(action, hold(&[Direction::Up], true));
        steering.release_keys();
        assert_eq!(steering.held_change(Situation::default())[0].press, hold(&[], false));
    }

    #[test]
    fn a_reversal_that_would_kill_is_not_sent_even_if_a_pause_has_dropped_the_tap_before_it() {
        for turns in [None, Some(InputTurns { open: 5, drawn: 5, last: 13 })] {
            let mut steering = in_a_room(Keys::Tapped);
            let situation =
                Situation { heading: Direction::Right, reversal_kills: true, paused: false, turns };
            let sends = |steering: &mut Steering, control| {
                !steering.inputs(Stroke { control, key: Key::W, down: true }, situation).is_empty()
            };
            let sent = [Control::Left, Control::Up, Control::Down, Control::Left]
                .map(|control| sends(&mut steering, control));
            assert_eq!(sent, [false, true, false, true]);
            steering.forget_taps();
            assert!(!sends(&mut steering, Control::Left) && sends(&mut steering, Control::Down));
        }
    }

    #[test]
    fn only_a_change_of_direction_takes_a_place_in_the_queue() {
        let mut steering = in_a_room(Keys::Tapped);
        let sent = [Control::Right, Control::Up, Control::Up, Control::Right]
            .map(|control| send(&mut steering, control, Key::W, true).is_some());
        assert_eq!(sent, [false, true, false, true]);
    }
}
