//! Gamepads. Each button press becomes the key that it stands for in menus, unless a screen takes
//! the press itself with [`take_presses`].

mod menu_keys;
mod tracker;

use std::{
    mem,
    sync::{Arc, Weak},
    time::Duration,
};

use eframe::egui::{Context, Event, FocusDirection, Plugin, RawInput};
use futures_util::StreamExt;
pub use menu_keys::PAD_PLACE;
pub use tracker::PadPress;

use self::tracker::{PadChanges, Tracker};
use crate::{
    platform::{PadButton, PadId, Platform, Reporter, Task},
    profile::settings::Control,
};

/// A direction that is held in a menu repeats, as a key does. In seconds.
const REPEAT_DELAY: f64 = 0.4;
const REPEAT_INTERVAL: f64 = 0.12;

/// The gamepads are watched until this is dropped.
pub struct Gamepads(Arc<Task<PadChanges>>);

impl Gamepads {
    pub fn start(ctx: &Context, platform: &Arc<dyn Platform>) -> Self {
        let (mut readings, mut tracker) = (platform.gamepads(), Tracker::default());
        let task = Arc::new(Task::spawn(platform, |reporter: Reporter<PadChanges>| async move {
            while let Some(reading) = readings.next().await {
                let PadChanges { presses, lost } = tracker.note(reading);
                // Stick jitter that presses nothing must not wake the window.
                if !presses.is_empty() || !lost.is_empty() {
                    reporter.report(|changes| {
                        changes.presses.extend(presses);
                        changes.lost.extend(lost);
                    });
                }
            }
        }));
        ctx.add_plugin(Feed { task: Arc::downgrade(&task), ..Feed::default() });
        Self(task)
    }

    /// Returns the pads that have been unplugged since the last call.
    pub fn update(&self, ctx: &Context, has_attention: bool) -> Vec<PadId> {
        let lost = ctx.with_plugin(|feed: &mut Feed| {
            // A hidden window draws no frames. Drop its presses, or they would all arrive later.
            if !has_attention {
                feed.lost.extend(self.0.take().lost);
                feed.held = None;
            }
            if let Some((_, due)) = feed.held {
                let wait = due - ctx.input(|input| input.time);
                ctx.request_repaint_after(Duration::try_from_secs_f64(wait).unwrap_or_default());
            }
            mem::take(&mut feed.lost)
        });
        lost.unwrap_or_default()
    }
}

/// Puts the presses into each frame's input.
#[derive(Default)]
struct Feed {
    task: Weak<Task<PadChanges>>,
    /// This frame's presses, each with the key event that it produced.
    presses: Vec<(PadPress, Option<Event>)>,
    lost: Vec<PadId>,
    /// A direction that no screen has taken, and when it next repeats.
    held: Option<(PadPress, f64)>,
}

impl Plugin for Feed {
    fn debug_name(&self) -> &'static str {
        "gamepads"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        let mut changes = self.task.upgrade().map(|task| task.take()).unwrap_or_default();
        self.lost.append(&mut changes.lost);
        self.presses.clear();
        // Unlike keys, a pad's presses also come while they are meant for another window.
        changes.presses.retain(|press| input.focused || !press.down);
        let now = input.time.unwrap_or_default();
        for press in changes.presses {
            self.held.take_if(|(held, _)| press.down || PadPress { down: true, ..press } == *held);
            if press.down && direction(press.button).is_some() {
                self.held = Some((press, now + REPEAT_DELAY));
            }
            let events = press.down.then(|| menu_keys::events(ctx, press.button));
            self.presses.push((press, events.clone().map(|[down, _]| down)));
            input.events.extend(events.into_iter().flatten());
        }
        if let Some((press, due)) = self.held.as_mut().filter(|(_, due)| *due <= now) {
            *due = now + REPEAT_INTERVAL;
            input.events.extend(menu_keys::events(ctx, press.button));
        }
    }
}

/// Takes presses out of this frame's input, so that they neither click a button nor move the focus.
pub fn take_presses(ctx: &Context, mut wanted: impl FnMut(PadPress) -> bool) -> Vec<PadPress> {
    let taken = ctx.with_plugin(|feed: &mut Feed| {
        let taken = Vec::from_iter(feed.presses.extract_if(.., |(press, _)| wanted(*press)));
        feed.held.take_if(|(held, _)| taken.iter().any(|(press, _)| press == held));
        taken
    });
    let (presses, keys): (_, Vec<_>) = taken.into_iter().flatten().unzip();
    for key in keys.into_iter().flatten() {
        ctx.input_mut(|input| {
            if let Some(index) = input.events.iter().position(|event| *event == key) {
                input.events.remove(index);
            }
        });
        ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    presses
}

/// Hides this frame's button presses from the widgets that are drawn after this call.
pub fn hide_presses(ctx: &Context) {
    ctx.with_plugin(|feed: &mut Feed| feed.presses.retain(|(press, _)| !press.down));
}

pub fn direction(button: PadButton) -> Option<Control> {
    match button {
        PadButton::Up => Some(Control::Up),
        PadButton::Left => Some(Control::Left),
        PadButton::Down => Some(Control::Down),
        PadButton::Right => Some(Control::Right),
        _ => None,
    }
}
