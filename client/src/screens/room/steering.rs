//! Turns keys into a room's inputs, whether they are tapped or held.

use snakepit_proto::v1::{Direction, Input, Keys};

use crate::{
    input::{HeldKeys, Stroke},
    settings::Control,
};

pub struct Steering {
    keys: Keys,
    held: HeldKeys,
    /// The held directions that the room knows of.
    sent: Vec<i32>,
    /// The last turn sent, until the room has used it.
    queued: Option<Direction>,
}

impl Steering {
    pub fn new(keys: Keys) -> Self {
        Self { keys, held: HeldKeys::default(), sent: Vec::new(), queued: None }
    }

    /// What to send for a key. `heading` is where the player's snake goes now.
    pub fn input(&mut self, stroke: Stroke, heading: Direction, paused: bool) -> Option<Input> {
        if self.keys == Keys::Held {
            self.held.apply(stroke);
            let acts = stroke.control == Control::Action && stroke.down && !paused;
            let action = || Input { held: self.sent.clone(), action: true, ..Input::default() };
            return acts.then(action).or_else(|| self.held_change(paused));
        }
        // The room queues few turns, so none is spent on the way that the snake goes anyway.
        let going = self.queued.unwrap_or(heading);
        let direction =
            stroke.control.direction().filter(|&way| stroke.down && !paused && way != going)?;
        self.queued = Some(direction);
        Some(Input { direction: direction.into(), ..Input::default() })
    }

    /// The held directions, if the room does not know them. In a pause none is held.
    pub fn held_change(&mut self, paused: bool) -> Option<Input> {
        let held = if paused { Vec::new() } else { self.held.directions() };
        (held != self.sent).then(|| {
            self.sent.clone_from(&held);
            Input { held, ..Input::default() }
        })
    }

    pub fn caught_up(&mut self) {
        self.queued = None;
    }

    pub fn release_keys(&mut self) {
        self.held.release_all();
    }

    /// The room has forgotten what it was sent.
    pub fn start_afresh(&mut self) {
        self.sent.clear();
        self.queued = None;
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::Key;

    use super::*;

    fn send(steering: &mut Steering, control: Control, key: Key, down: bool) -> Option<Input> {
        steering.input(Stroke { control, key, down }, Direction::Right, false)
    }

    #[test]
    fn a_tap_shorter_than_a_tick_is_sent_as_two_changes() {
        let mut steering = Steering::new(Keys::Held);
        let held =
            [true, false].map(|down| send(&mut steering, Control::Up, Key::W, down).unwrap().held);
        assert_eq!(held, [vec![Direction::Up as i32], vec![]]);
    }

    #[test]
    fn a_bomb_does_not_stop_the_walk_but_leaving_the_window_does() {
        let mut steering = Steering::new(Keys::Held);
        send(&mut steering, Control::Up, Key::W, true);
        let bomb = send(&mut steering, Control::Action, Key::Space, true).unwrap();
        assert_eq!((bomb.action, bomb.held), (true, vec![Direction::Up as i32]));
        steering.release_keys();
        assert_eq!(steering.held_change(false), Some(Input::default()));
    }

    #[test]
    fn only_a_change_of_direction_takes_a_place_in_the_queue() {
        let mut steering = Steering::new(Keys::Tapped);
        let sent = [Control::Right, Control::Up, Control::Up, Control::Right]
            .map(|control| send(&mut steering, control, Key::W, true).is_some());
        assert_eq!(sent, [false, true, false, true]);
    }
}
