//! Turns touches into the same events that keys make.

mod pad;
mod swipe;

use eframe::egui::{Context, Event, Id, Pos2, TouchId, TouchPhase};

pub use self::pad::*;
use self::swipe::Swipe;
use super::ControlEvent;
use crate::{
    connection::model::{Keys, Mode},
    profile::settings::Control,
};

#[derive(Clone)]
struct HasTouchScreen;

/// Notes that the device is worked by touch, before it has been touched.
pub fn expect_touches(ctx: &Context) {
    ctx.data_mut(|data| data.insert_temp(Id::NULL, HasTouchScreen));
}

/// Whether the pointer is a finger.
pub fn is_in_use(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp::<HasTouchScreen>(Id::NULL).is_some())
        || ctx.input(|input| input.has_touch_screen())
}

/// Whether this mode is played with the pad here.
pub fn needs_pad(ctx: &Context, mode: &Mode) -> bool {
    (mode.keys() == Keys::Held || !mode.action_label.is_empty()) && is_in_use(ctx)
}

/// What a finger does is settled by where it comes down.
enum Finger {
    Swiping(Swipe),
    OnPad(Vec<Control>),
    OnButton,
}

/// The fingers that play.
#[derive(Default)]
pub struct Fingers {
    down: Vec<(TouchId, Finger)>,
    /// Where the pad is, if it is on screen.
    pub pad: Option<TouchPad>,
}

impl Fingers {
    /// What this frame's touches mean, in order.
    pub fn events(&mut self, ctx: &Context, mode: &Mode) -> Vec<ControlEvent> {
        let touch = |event: &Event| match *event {
            Event::Touch { id, phase, pos, .. } => Some((id, phase, pos)),
            _ => None,
        };
        let touches: Vec<_> = ctx.input(|input| input.events.iter().filter_map(touch).collect());
        let is_covered = ctx.memory(|memory| memory.top_modal_layer().is_some());
        let mut events = Vec::new();
        for (id, phase, pos) in touches {
            let before = self.held();
            if phase == TouchPhase::Start {
                self.lift(id);
                let finger = self.finger_at(ctx, mode, pos).filter(|_| !is_covered);
                self.down.extend(finger.map(|finger| (id, finger)));
            }
            if phase != TouchPhase::Cancel {
                let turns = self.slide(id, pos).into_iter();
                events.extend(turns.flat_map(|turn| [(turn, true), (turn, false)]));
            }
            if matches!(phase, TouchPhase::End | TouchPhase::Cancel) {
                self.lift(id);
            }
            events.extend(changes(&before, &self.held()));
        }
        // A finger may have lifted while nobody asked.
        if !ctx.input(|input| input.any_touches()) {
            events.extend(changes(&self.held(), &[]));
            self.down.clear();
        }
        events.into_iter().map(|(control, down)| ControlEvent::without_key(control, down)).collect()
    }

    fn finger_at(&self, ctx: &Context, mode: &Mode, pos: Pos2) -> Option<Finger> {
        match self.pad.as_ref().and_then(|pad| pad.part_at(pos)) {
            Some(PadPart::Directions) => Some(Finger::OnPad(Vec::new())),
            Some(PadPart::Button) => Some(Finger::OnButton),
            None if mode.keys() == Keys::Held => None,
            None => Some(Finger::Swiping(Swipe::new(pos, ctx.zoom_factor()))),
        }
    }

    /// Gives the turns that a swipe makes on its way to `pos`.
    fn slide(&mut self, id: TouchId, pos: Pos2) -> Vec<Control> {
        match (self.down.iter_mut().find(|down| down.0 == id), &self.pad) {
            (Some((_, Finger::Swiping(swipe))), _) => return swipe.move_to(pos),
            (Some((_, Finger::OnPad(held))), Some(pad)) => *held = pad.directions(pos),
            _ => {}
        }
        Vec::new()
    }

    fn lift(&mut self, id: TouchId) {
        self.down.retain(|down| down.0 != id);
    }

    pub fn held(&self) -> Vec<Control> {
        let holds = |control: &Control| {
            self.down.iter().any(|(_, finger)| match finger {
                Finger::Swiping(_) => false,
                Finger::OnPad(held) => held.contains(control),
                Finger::OnButton => *control == Control::Action,
            })
        };
        Control::PLAYING.into_iter().filter(holds).collect()
    }
}

/// What went up, and then what went down.
fn changes(before: &[Control], after: &[Control]) -> Vec<(Control, bool)> {
    let up = before.iter().filter(|control| !after.contains(control)).map(|&up| (up, false));
    let down = after.iter().filter(|control| !before.contains(control)).map(|&down| (down, true));
    up.chain(down).collect()
}

/// The direction of a movement along one axis.
fn direction_along(is_horizontal: bool, length: f32) -> Control {
    match (is_horizontal, length > 0.0) {
        (true, true) => Control::Right,
        (true, false) => Control::Left,
        (false, true) => Control::Down,
        (false, false) => Control::Up,
    }
}
