//! Keeps the keys and touches that were meant for the game from dismissing its result.

use std::time::Duration;

use eframe::egui::{Context, Event, Key, TouchPhase};
use web_time::Instant;

use crate::{
    connection::model::{Cause, GameOver},
    input::{self, touch},
    profile::settings::{Bindings, Control},
};

/// The field stays uncovered for this long, to show what happened.
const LAST_LOOK: Duration = Duration::from_millis(650);
/// The dialog takes input once the player has left the keys and the screen alone for this long.
const QUIET_TIME: Duration = Duration::from_millis(500);
/// A touch may also be meant for a button, so touches are never ignored for longer than this.
const MAX_TOUCH_DELAY: Duration = Duration::from_millis(1500);

/// Says when the dialog appears, and when it starts to take keys and touches.
pub struct ResultDelay {
    shown_at: Instant,
    ignores_keys_until: Instant,
    /// Present on a touch screen, for as long as the buttons can't be pressed.
    ignores_touches_until: Option<Instant>,
}

impl ResultDelay {
    pub fn new(result: Option<&GameOver>, now: Instant) -> Self {
        let wait = match result {
            Some(result) if result.won => LAST_LOOK * 2,
            // Unlike a wall, fire or an enemy may come as a surprise.
            Some(result) if matches!(result.cause(), Cause::Burned | Cause::Caught) => {
                LAST_LOOK * 2
            }
            Some(result) if result.cause() == Cause::Finished => Duration::ZERO,
            _ => LAST_LOOK,
        };
        let shown_at = now + wait;
        let ready_at = shown_at + QUIET_TIME;
        Self { shown_at, ignores_keys_until: ready_at, ignores_touches_until: Some(ready_at) }
    }

    /// Takes the keys that were still meant for the game out of this frame's input.
    pub fn swallow_input(&mut self, ctx: &Context, bindings: &Bindings, now: Instant) {
        if now >= self.ignores_keys_until {
            let action = |key| bindings.control(key).filter(|&control| control == Control::Action);
            input::take_control_events(ctx, action);
        } else if input::take_all_keys(ctx).is_some_and(|key| key != Key::Enter) {
            self.ignores_keys_until = self.ignores_keys_until.max(now + QUIET_TIME);
        }
        if now < self.shown_at {
            ctx.request_repaint_after(self.shown_at - now);
        }
        self.ignores_touches_until.take_if(|until| *until <= now || !touch::is_in_use(ctx));
        let Some(until) = &mut self.ignores_touches_until else { return };
        let is_new = |event: &Event| matches!(event, Event::Touch { phase: TouchPhase::Start, .. });
        if ctx.input(|input| input.events.iter().any(is_new)) {
            *until = (now + QUIET_TIME).max(*until).min(self.shown_at + MAX_TOUCH_DELAY);
        }
        ctx.request_repaint_after(*until - now);
    }

    pub fn is_due(&self, now: Instant) -> bool {
        now >= self.shown_at
    }

    pub fn accepts_touches(&self) -> bool {
        self.ignores_touches_until.is_none()
    }
}
