//! A player with a touch screen.

use eframe::egui::{
    Event, Modifiers, PointerButton, Pos2, Rect, TouchDeviceId, TouchId, TouchPhase, Vec2, vec2,
};

use crate::{
    host::Host,
    player::{Player, flags, home},
};

pub const UPRIGHT: Vec2 = vec2(360.0, 640.0);
pub const SIDEWAYS: Vec2 = vec2(640.0, 360.0);

impl Player {
    /// A new player on the start screen of a phone, with `game` chosen.
    pub fn on_phone(host: &Host, game: &str) -> Self {
        let mut player = Self::open(home("name = 'Player'"), flags(host), None);
        player.turns_to(UPRIGHT);
        player.sees(", online");
        player.touches_at(Pos2::ZERO);
        player.opens(game);
        player
    }

    pub fn turns_to(&mut self, size: Vec2) {
        // The harness counts in zoomed points, and the zoom follows the size.
        for _ in 0..6 {
            let zoom = self.window.ctx.zoom_factor();
            self.window.set_size(size / zoom);
            self.paints();
        }
    }

    /// Finger 0 also works the pointer, as the first finger does in a window or a browser.
    pub fn finger(&mut self, finger: u64, phase: TouchPhase, pos: Pos2) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let press = |pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let events = &mut self.window.input_mut().events;
        let (device_id, id) = (TouchDeviceId(0), TouchId(finger));
        events.push(Event::Touch { device_id, id, phase, pos, force: None });
        match phase {
            _ if finger != 0 => {}
            TouchPhase::Start => events.extend([Event::PointerMoved(pos), press(true)]),
            TouchPhase::Move => events.push(Event::PointerMoved(pos)),
            TouchPhase::End => events.extend([press(false), Event::PointerGone]),
            TouchPhase::Cancel => events.push(Event::PointerGone),
        }
        self.paints();
    }

    pub fn touches_at(&mut self, pos: Pos2) {
        self.finger(0, TouchPhase::Start, pos);
        self.finger(0, TouchPhase::End, pos);
        self.runs_frames(2);
    }

    /// Where a control is, once it has been scrolled to and stands still.
    #[track_caller]
    pub fn finds(&mut self, name: &str) -> Rect {
        self.until(name, |player| player.control(name).map(|control| control.scroll_to_me()));
        self.until(name, |player| {
            let before = player.control(name)?.rect();
            player.runs_frames(3);
            (player.control(name)?.rect() == before).then_some(before)
        })
    }

    #[track_caller]
    pub fn touches(&mut self, name: &str) {
        let rect = self.finds(name);
        self.avoids_a_double_click(rect.center());
        self.touches_at(rect.center());
    }

    /// Draws these strokes with one finger, in small steps and without lifting it.
    pub fn drags(&mut self, from: Pos2, strokes: &[Vec2]) -> Pos2 {
        self.finger(0, TouchPhase::Start, from);
        let steps = strokes.iter().flat_map(|&stroke| [stroke / 5.0; 5]);
        steps.fold(from, |at, step| {
            self.finger(0, TouchPhase::Move, at + step);
            at + step
        })
    }

    pub fn swipes(&mut self, from: Pos2, strokes: &[Vec2]) {
        let end = self.drags(from, strokes);
        self.finger(0, TouchPhase::End, end);
    }
}
