//! Turns keys, touches and gamepads into one kind of event, the `ControlEvent`.

pub mod gamepad;
pub mod players;
pub mod touch;

use std::collections::HashSet;

use eframe::egui::{Context, Event, FocusDirection, Key};

use crate::{connection::model::Direction, profile::settings::Control};

/// A control that is pressed or released, on a keyboard, a touch screen or a gamepad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ControlEvent {
    pub control: Control,
    /// The physical key, which tells apart two keys that are bound to the same control.
    pub key: Key,
    pub down: bool,
}

impl ControlEvent {
    /// Creates the event of a finger or a gamepad, which stands in for the control's default key.
    pub fn without_key(control: Control, down: bool) -> Self {
        Self { control, key: control.usual_key(), down }
    }
}

/// Takes the bound keys out of this frame's input, in order and without auto-repeat, so that
/// they neither click a button nor move the focus.
pub fn take_control_events(
    ctx: &Context,
    control_of: impl Fn(Key) -> Option<Control>,
) -> Vec<ControlEvent> {
    let mut controls = Vec::new();
    let mut took_any = false;
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            let &Event::Key { key, physical_key, pressed, repeat, .. } = event else { return true };
            let key = physical_key.unwrap_or(key);
            let Some(control) = control_of(key) else { return true };
            took_any = true;
            if !repeat {
                controls.push(ControlEvent { control, key, down: pressed });
            }
            false
        });
    });
    if took_any {
        ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    controls
}

/// The places on the keyboard that are down.
#[derive(Default)]
pub struct KeysDown(HashSet<Key>);

impl KeysDown {
    /// egui finds repeats by what a key means. With Num Lock off the number pad means the arrows,
    /// and one player's key would pass for a repeat of another's.
    pub fn mark_repeats(&mut self, ctx: &Context) {
        ctx.input_mut(|input| {
            for event in &mut input.events {
                match event {
                    Event::Key { key, physical_key, pressed, repeat, .. } => {
                        let place = physical_key.unwrap_or(*key);
                        *repeat = *pressed && !self.0.insert(place);
                        if !*pressed {
                            self.0.remove(&place);
                        }
                    }
                    Event::WindowFocused(false) => self.0.clear(),
                    _ => {}
                }
            }
        });
    }
}

/// Takes a press of `key` out of this frame's input, and tells whether there was one.
pub fn take_key(ctx: &Context, key: Key) -> bool {
    ctx.input_mut(|input| input.consume_key(input.modifiers, key))
}

/// Adds a press of Esc to this frame's input.
pub fn press_escape(ctx: &Context) {
    let (key, modifiers) = (Key::Escape, Default::default());
    let press = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    ctx.input_mut(|input| input.events.push(press));
}

/// Keeps this frame's keys and buttons from whatever is shown after this.
pub fn hide_keys(ctx: &Context) {
    gamepad::hide_presses(ctx);
    ctx.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Key { .. })));
}

/// Takes every key out of this frame's input and from the focus, and gives the first that went down.
/// A gamepad's button is given as Esc.
pub fn take_all_keys(ctx: &Context) -> Option<Key> {
    ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    ctx.input_mut(|input| {
        let keys = input.events.extract_if(.., |event| matches!(event, Event::Key { .. }));
        keys.fold(None, |first, event| match event {
            Event::Key { physical_key: Some(gamepad::PAD_PLACE), pressed: true, .. } => {
                first.or(Some(Key::Escape))
            }
            Event::Key { key, physical_key, pressed: true, .. } => {
                first.or(physical_key).or(Some(key))
            }
            _ => first,
        })
    })
}

/// Keeps a key that is held from clicking its way through one screen after another.
pub fn drop_repeated_clicks(ctx: &Context) {
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            !matches!(
                event,
                Event::Key {
                    key: Key::Enter | Key::Space | Key::Escape | Key::F11,
                    repeat: true,
                    ..
                }
            )
        });
    });
}

/// The steering keys that are down, in the order in which they were pressed.
#[derive(Default)]
pub struct HeldKeys(Vec<(Key, Direction)>);

impl HeldKeys {
    pub fn apply(&mut self, event: ControlEvent) {
        self.0.retain(|&(key, _)| key != event.key);
        if let Some(direction) = event.control.direction().filter(|_| event.down) {
            self.0.push((event.key, direction));
        }
    }

    pub fn release_all(&mut self) {
        self.0.clear();
    }

    /// Each direction once.
    pub fn directions(&self) -> Vec<Direction> {
        let mut directions = Vec::new();
        for &(_, direction) in &self.0 {
            if !directions.contains(&direction) {
                directions.push(direction);
            }
        }
        directions
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::{Modifiers, RawInput};

    use super::*;
    use crate::profile::settings::Bindings;

    fn press(key: Key, place: Key) -> Event {
        let (physical_key, modifiers) = (Some(place), Modifiers::NONE);
        Event::Key { key, physical_key, pressed: true, repeat: false, modifiers }
    }

    fn controls_of(events: Vec<Event>) -> Vec<Control> {
        let mut controls = Vec::new();
        let output = Context::default().run_ui(RawInput { events, ..RawInput::default() }, |ui| {
            KeysDown::default().mark_repeats(ui.ctx());
            controls.extend(take_control_events(ui.ctx(), |key| Bindings::default().control(key)));
            assert!(!ui.input(|input| input.key_pressed(Key::Space)), "no button may see it");
        });
        output.drop_without_applying_deltas();
        controls.iter().map(|event| event.control).collect()
    }

    #[test]
    fn the_place_of_a_key_counts_and_not_its_letter() {
        let french = vec![press(Key::Z, Key::W), press(Key::Q, Key::A), press(Key::W, Key::Z)];
        assert_eq!(controls_of(french), [Control::Up, Control::Left]);
    }

    #[test]
    fn a_held_key_counts_once() {
        let keys = [Key::ArrowRight, Key::ArrowRight, Key::ArrowRight, Key::ArrowUp, Key::Space];
        let controls = controls_of(keys.map(|key| press(key, key)).into());
        assert_eq!(controls, [Control::Right, Control::Up, Control::Action]);
    }

    #[test]
    fn the_number_pad_does_not_hold_an_arrow_down() {
        let keys = vec![press(Key::ArrowUp, Key::Num8), press(Key::ArrowUp, Key::ArrowUp)];
        assert_eq!(controls_of(keys), [Control::Up]);
    }

    #[test]
    fn a_direction_is_held_until_both_of_its_keys_are_up() {
        let mut held = HeldKeys::default();
        let mut apply = |key, down| {
            held.apply(ControlEvent { control: Control::Up, key, down });
            held.directions().len()
        };
        let counts = [(Key::W, true), (Key::ArrowUp, true), (Key::W, false), (Key::ArrowUp, false)]
            .map(|(key, down)| apply(key, down));
        assert_eq!(counts, [1, 1, 1, 0]);
    }
}
