//! Pausing a game at this screen, and the moment to get ready afterwards.

use std::time::Duration;

use eframe::egui::{Context, Pos2};
use web_time::Instant;

use crate::ui::{
    Palette, big_text,
    widgets::{Form, banner, caption, dialog, heading, optional_choices},
};

const BEAT: Duration = Duration::from_millis(500);
const BEATS_TO_GET_READY: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pause {
    Off,
    On,
    /// The link is down. The pause ends by itself once that is back.
    Interrupted,
    EndsAt(Instant),
}

impl Pause {
    /// The moment to get ready, from `now` on.
    pub fn ending_after(now: Instant) -> Self {
        Self::EndsAt(now + BEAT * BEATS_TO_GET_READY)
    }

    pub fn toggle(&mut self, now: Instant) {
        *self = match self {
            Self::On => Self::ending_after(now),
            Self::Off | Self::Interrupted | Self::EndsAt(_) => Self::On,
        };
    }

    pub fn stops_the_clock(self) -> bool {
        self != Self::Off
    }

    /// While getting ready, a player may hold the keys to set off with.
    pub fn ignores_keys(self) -> bool {
        matches!(self, Self::On | Self::Interrupted)
    }

    /// Lets the moment to get ready pass, and gives how many of its beats are left.
    pub fn advance(&mut self, ctx: &Context, now: Instant) -> Option<u32> {
        let Self::EndsAt(end) = *self else { return None };
        let left = end.saturating_duration_since(now);
        if left.is_zero() {
            *self = Self::Off;
            return None;
        }
        let beats = left.div_duration_f32(BEAT).ceil() as u32;
        ctx.request_repaint_after(left.saturating_sub(BEAT * (beats - 1)));
        Some(beats)
    }
}

/// The dialog of a pause. Gives the offer that is picked.
pub fn show<T: Clone>(
    ctx: &Context,
    warning: Option<String>,
    offers: &[(&str, Option<T>)],
) -> Option<T> {
    dialog(ctx, "pause", (offers.len() as f32 * 120.0).max(320.0), |ui| {
        heading(ui, tr!("play-paused"));
        match warning {
            Some(warning) => ui.colored_label(Palette::of(ctx).warning, warning),
            None => caption(ui, tr!("play-clock-still")),
        };
        optional_choices(ui, offers)
    })
}

pub fn count_down(ctx: &Context, spot: Pos2, text: &str, count: u32) {
    let palette = Palette::of(ctx);
    banner(ctx, "countdown", spot, |ui| {
        let scale = Form::of(ctx).pick(1.0, 0.7);
        ui.set_min_height(46.0 * scale);
        big_text(ui, text, 22.0 * scale, palette.text);
        big_text(ui, &count.to_string(), 40.0 * scale, palette.accent);
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_starts_only_after_a_moment_to_get_ready() {
        let (ctx, now) = (Context::default(), Instant::now());
        let mut pause = Pause::On;
        pause.toggle(now);
        let beats = [0, 1, 2].map(|beats| pause.advance(&ctx, now + BEAT * beats));
        assert_eq!(beats, [Some(3), Some(2), Some(1)]);
        assert!(pause.stops_the_clock());
        pause.advance(&ctx, now + BEAT * 3);
        assert!(!pause.stops_the_clock());
    }
}
