//! Turns fingers into the strokes that keys make, so that both steer by one path.

mod pad;
mod swipe;

use eframe::egui::{Context, Event, Pos2, Rect, TouchId, TouchPhase, Ui};

pub use self::pad::PAD_SIZE;
use self::{pad::Pad, swipe::Swipe};
use crate::{
    connection::model::{Keys, Mode},
    input::ControlEvent,
    profile::settings::Control,
};

/// Whether the screen has ever been touched.
pub fn is_in_use(ctx: &Context) -> bool {
    ctx.input(|input| input.has_touch_screen())
}

/// Whether this mode is played with the pad here.
pub fn needs_pad(ctx: &Context, mode: &Mode) -> bool {
    mode.keys() == Keys::Held && is_in_use(ctx)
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
    /// As it was last shown.
    pad: Option<Pad>,
}

impl Fingers {
    /// What this frame's touches mean, in order.
    pub fn strokes(&mut self, ctx: &Context, mode: &Mode) -> Vec<ControlEvent> {
        let touch = |event: &Event| match *event {
            Event::Touch { id, phase, pos, .. } => Some((id, phase, pos)),
            _ => None,
        };
        let touches: Vec<_> = ctx.input(|input| input.events.iter().filter_map(touch).collect());
        let is_covered = ctx.memory(|memory| memory.top_modal_layer().is_some());
        let mut strokes = Vec::new();
        for (id, phase, pos) in touches {
            let before = self.held();
            if phase == TouchPhase::Start {
                self.lift(id);
                let finger = self.finger_at(ctx, mode, pos).filter(|_| !is_covered);
                self.down.extend(finger.map(|finger| (id, finger)));
            }
            if phase != TouchPhase::Cancel {
                let turns = self.slide(id, pos).into_iter();
                strokes.extend(turns.flat_map(|turn| [(turn, true), (turn, false)]));
            }
            if matches!(phase, TouchPhase::End | TouchPhase::Cancel) {
                self.lift(id);
            }
            strokes.extend(changes(&before, &self.held()));
        }
        // A finger may have lifted while nobody asked.
        if !ctx.input(|input| input.any_touches()) {
            strokes.extend(changes(&self.held(), &[]));
            self.down.clear();
        }
        strokes
            .into_iter()
            .map(|(control, down)| ControlEvent::without_key(control, down))
            .collect()
    }

    /// Shows the pad and its button in the lower corners of `area`, or with none puts them away.
    pub fn show_pad(&mut self, ui: &Ui, area: Option<Rect>, action: &str) {
        self.pad = area.map(|area| Pad::new(area, ui.ctx().zoom_factor()));
        if let Some(pad) = &self.pad {
            pad.show(ui, &self.held(), action);
        }
    }

    fn finger_at(&self, ctx: &Context, mode: &Mode, pos: Pos2) -> Option<Finger> {
        if mode.keys() != Keys::Held {
            return Some(Finger::Swiping(Swipe::new(pos, ctx.zoom_factor())));
        }
        let pad = self.pad.as_ref()?;
        let on_button = pad.button_takes(pos).then_some(Finger::OnButton);
        on_button.or(pad.takes(pos).then_some(Finger::OnPad(Vec::new())))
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

    fn held(&self) -> Vec<Control> {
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

/// The level or upright part of a movement, as a direction.
fn way(is_level: bool, length: f32) -> Control {
    match (is_level, length > 0.0) {
        (true, true) => Control::Right,
        (true, false) => Control::Left,
        (false, true) => Control::Down,
        (false, false) => Control::Up,
    }
}
