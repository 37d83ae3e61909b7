//! Turns keys into the inputs of a match, whether they are tapped or held.

use crate::{
    input::{HeldKeys, Stroke},
    protocol::{
        Press, RoomInput,
        model::{Clock, Direction, Keys, Mode},
    },
    settings::Control,
};

pub struct Steering {
    keys: Keys,
    clock: Clock,
    held: HeldKeys,
    /// The held directions that the server knows of.
    sent: Vec<Direction>,
    /// The last tap sent, until the room has used it.
    queued: Option<Direction>,
    sequence: u32,
}

impl Steering {
    pub fn new(mode: &Mode) -> Self {
        let (keys, clock, held) = (mode.keys(), mode.clock(), HeldKeys::default());
        Self { keys, clock, held, sent: Vec::new(), queued: None, sequence: 0 }
    }

    /// What to send for a key. `heading` is where the player's snake goes now.
    pub fn input(&mut self, stroke: Stroke, heading: Direction, paused: bool) -> Option<RoomInput> {
        if self.keys == Keys::Held {
            self.held.apply(stroke);
            if stroke.control == Control::Action && stroke.down && !paused {
                return Some(
                    self.number(Press::Hold { directions: self.sent.clone(), action: true }),
                );
            }
            return self.held_change(paused);
        }
        let direction = stroke.control.direction().filter(|_| stroke.down && !paused)?;
        // A room queues few taps, so none is spent on the way that the snake goes anyway. On the
        // client's clock the turn timer decides that.
        if self.clock == Clock::Server && direction == self.queued.unwrap_or(heading) {
            return None;
        }
        self.queued = Some(direction);
        Some(self.number(Press::Tap(direction)))
    }

    /// The held directions, if the server does not know them. In a pause none is held.
    pub fn held_change(&mut self, paused: bool) -> Option<RoomInput> {
        let directions = if paused { Vec::new() } else { self.held.directions() };
        (directions != self.sent).then(|| {
            self.sent.clone_from(&directions);
            self.number(Press::Hold { directions, action: false })
        })
    }

    /// A turn has used the input with this sequence number.
    pub fn applied(&mut self, sequence: u32) {
        if sequence == self.sequence {
            self.queued = None;
        }
    }

    pub fn refused(&mut self) {
        self.queued = None;
    }

    pub fn release_keys(&mut self) {
        self.held.release_all();
    }

    /// The server has forgotten what it was sent.
    pub fn start_afresh(&mut self) {
        self.sent.clear();
        self.queued = None;
    }

    fn number(&mut self, press: Press) -> RoomInput {
        self.sequence = self.sequence.wrapping_add(1);
        RoomInput { press, sequence: self.sequence }
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::Key;

    use super::*;

    fn in_a_room(keys: Keys) -> Steering {
        Steering::new(&Mode { keys: keys.into(), clock: Clock::Server.into(), ..Mode::default() })
    }

    fn send(steering: &mut Steering, control: Control, key: Key, down: bool) -> Option<Press> {
        Some(steering.input(Stroke { control, key, down }, Direction::Right, false)?.press)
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
        assert_eq!(steering.held_change(false).map(|input| input.press), hold(&[], false));
    }

    #[test]
    fn only_a_change_of_direction_takes_a_place_in_the_queue() {
        let mut steering = in_a_room(Keys::Tapped);
        let sent = [Control::Right, Control::Up, Control::Up, Control::Right]
            .map(|control| send(&mut steering, control, Key::W, true).is_some());
        assert_eq!(sent, [false, true, false, true]);
    }
}
